//! Holding the published figures against the code that draws them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use uvn_raster::Image;

use crate::Result;

/// Fails unless the figure `name` has these pixels. With `UVN_REDRAW` set, it gets them instead.
pub fn check_png(name: &str, image: &Image) -> Result {
    let path = path_of(name, "png");
    let is_current = Image::load(&path).is_ok_and(|published| published == *image);
    settle(&path, is_current, || small_png(image))
}

/// Fails unless the figure `name` is this document. With `UVN_REDRAW` set, it becomes that instead.
pub fn check_svg(name: &str, document: &str) -> Result {
    let path = path_of(name, "svg");
    let is_current = fs::read_to_string(&path).is_ok_and(|text| text.lines().eq(document.lines()));
    settle(&path, is_current, || Ok(document.into()))
}

fn path_of(name: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/figures").join(name).with_extension(extension)
}

fn settle(path: &Path, is_current: bool, contents: impl FnOnce() -> Result<Vec<u8>>) -> Result {
    match (is_current, env::var_os("UVN_REDRAW")) {
        (true, _) => Ok(()),
        (false, Some(_)) => Ok(fs::write(path, contents()?)?),
        (false, None) => Err(format!("{} is stale; set UVN_REDRAW=1", path.display()).into()),
    }
}

/// `Image::write_png` is tuned for speed, and these files are kept in the repository.
fn small_png(image: &Image) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    encoder.write_header()?.write_image_data(image.pixels().as_flattened())?;
    Ok(bytes)
}
