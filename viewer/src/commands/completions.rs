//! `uvn completions`.

use std::io::{self, Write};

use clap_complete::Shell;

const EXAMPLES: &str = "Examples:
  uvn completions bash > ~/.local/share/bash-completion/completions/uvn
  uvn completions zsh > ~/.zfunc/_uvn
  uvn completions fish > ~/.config/fish/completions/uvn.fish";

/// Prints a script with which a shell completes uvn's commands and options.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell.
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, mut uvn: clap::Command) -> anyhow::Result<()> {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut uvn, "uvn", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
