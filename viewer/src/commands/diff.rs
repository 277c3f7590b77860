//! `uvn diff`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use uvn_raster::import::internal::destination;
use uvn_raster::{Difference, Image};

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
    /// Overlooks differences of up to this many codes in a channel. They are of 16 bits if either
    /// picture is.
    #[arg(long, value_name = "CODES", default_value_t = 0)]
    tolerance: u16,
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
        let deep = [Image::load_16(&self.first)?, Image::load_16(&self.second)?];
        let difference = if let [None, None] = deep {
            let tolerance = self.tolerance.try_into().unwrap_or(u8::MAX);
            let difference =
                Image::load(&self.first)?.compare(&Image::load(&self.second)?, tolerance);
            difference.map(|Difference { pixels, largest, picture }| Difference {
                pixels,
                largest: largest.into(),
                picture,
            })
        } else {
            let [first, second] = deep;
            deepened(first, &self.first)?
                .compare_16(&deepened(second, &self.second)?, self.tolerance)
        };
        let Difference { pixels, largest, picture } = match difference {
            Ok(difference) => difference,
            Err(sizes) => return Ok(Some(sizes.to_string())),
        };
        if let Some(path) = &self.output {
            let place = destination(path).ok();
            let is_input =
                [&self.first, &self.second].iter().any(|it| destination(it).ok() == place);
            ensure!(
                place.is_none() || !is_input,
                "{}: that is one of the two pictures",
                path.display()
            );
            picture.save_png(path)?;
        }
        let all = picture.pixels().len();
        Ok((pixels > 0).then(|| format!("{pixels} of {all} pixels differ, by up to {largest}")))
    }
}

/// A picture in sixteen bits, which `loaded` is if its file has that many.
fn deepened(loaded: Option<Image<[u16; 4]>>, path: &Path) -> anyhow::Result<Image<[u16; 4]>> {
    let widened = |pixel: [u8; 4]| pixel.map(|code| u16::from(code) * 257);
    loaded.map_or_else(|| Ok(Image::load(path)?.map(widened)), Ok)
}
