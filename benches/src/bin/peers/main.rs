//! Times uvn beside its peers on the same input, checks that they agree, and prints the ratios.

mod race;
mod raster;

use clap::Parser;

fn main() -> anyhow::Result<()> {
    let races = race::Races::parse();
    raster::run(&races)
}
