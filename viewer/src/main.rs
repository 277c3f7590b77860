//! The `uvn` program.

mod commands;
mod demos;
mod model;
mod report;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::report::report;

/// Renders, inspects and converts 3D models, without a GPU.
#[derive(Parser)]
#[command(name = "uvn", version)]
enum Command {
    Info(commands::info::Info),
    Convert(commands::convert::Convert),
    Hull(commands::hull::Hull),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Info(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Hull(command) => command.run(),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            report("error", &format!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whether the reader of the output has had enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
