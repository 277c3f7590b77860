//! `uvn diff`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use uvn_raster::Image;

use crate::report::report;

const EXAMPLES: &str = "Examples:
  uvn diff golden.png new.png
  uvn diff golden.png new.png --tolerance 2 -o where.png";

/// Compares two pictures. Exits with 0 if they agree, 1 if they differ and 2 for any trouble.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Diff {
    #[arg(value_name = "A.png")]
    first: PathBuf,
    #[arg(value_name = "B.png")]
    second: PathBuf,
    /// Saves a picture with the differing pixels in red.
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    /// Overlooks differences of up to this many codes in a channel.
    #[arg(long, value_name = "CODES", default_value_t = 0)]
    tolerance: u8,
}

impl Diff {
    pub(crate) fn run(self) -> ExitCode {
        match self.compare() {
            Ok(None) => ExitCode::SUCCESS,
            Ok(Some(how)) => {
                // The status tells the same if nobody reads this.
                let _ = writeln!(io::stdout(), "{how}");
                ExitCode::FAILURE
            }
            Err(error) => {
                report("error", &format!("{error:#}"));
                ExitCode::from(2)
            }
        }
    }

    /// How the pictures differ, if they do.
    fn compare(&self) -> anyhow::Result<Option<String>> {
        let (first, second) = (Image::load(&self.first)?, Image::load(&self.second)?);
        let difference = match first.compare(&second, self.tolerance) {
            Ok(difference) => difference,
            Err(sizes) => return Ok(Some(sizes.to_string())),
        };
        if let Some(path) = &self.output {
            difference.picture.save_png(path)?;
        }
        let (differing, all) = (difference.pixels, first.pixels().len());
        Ok((differing > 0).then(|| {
            format!("{differing} of {all} pixels differ, by up to {}", difference.largest)
        }))
    }
}
