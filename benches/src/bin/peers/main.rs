//! Times uvn beside its peers on the same input, checks that they agree, and prints the ratios.

mod race;

use clap::Parser;

fn main() -> anyhow::Result<()> {
    let _races = race::Races::parse();
    Ok(())
}
