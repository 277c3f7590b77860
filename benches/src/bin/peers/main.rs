//! Times uvn beside its peers on the same input, checks that they agree, and prints the ratios.

mod files;
mod physical;
mod points;
mod race;
mod raster;
mod solids;
mod surfaces;

use clap::Parser;

fn main() -> anyhow::Result<()> {
    let races = race::Races::parse();
    raster::run(&races)?;
    physical::run(&races)?;
    files::run(&races)?;
    points::run(&races)?;
    surfaces::run(&races)?;
    solids::run(&races)
}
