//! Pictures and arrays as files, in the formats of their names.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use uvn_raster::prelude::*;

use super::names::is_standard_output;
use crate::model::has_extension;
use crate::report::{Usage, warn};

pub(super) fn save_picture(picture: &Image, path: &Path) -> Result<()> {
    if is_standard_output(path) {
        ensure!(
            !io::stdout().is_terminal(),
            Usage("a terminal cannot show a PNG; pipe it or name a file")
        );
        // Encoding first keeps a closed pipe's own error, which is no failure.
        let mut bytes = Vec::new();
        picture.write_png(&mut bytes)?;
        let mut out = BufWriter::new(io::stdout().lock());
        return Ok(out.write_all(&bytes).and_then(|()| out.flush())?);
    }
    if has_extension(path, &["jpg", "jpeg"])
        && picture.pixels().iter().any(|pixel| pixel[3] < u8::MAX)
    {
        warn(path, "the format has no room for transparency, so the picture is laid on white");
    }
    Ok(picture.save(path)?)
}

/// Gives the scale again if the depths went into a PNG.
pub(super) fn save_arrays(
    frame: &Frame,
    paths: [Option<PathBuf>; 4],
    scale: f64,
) -> Result<Option<f64>> {
    let [depth, ids, objects, normals] = paths;
    let is_png = |path: &PathBuf| has_extension(path, &["png"]);
    let used_scale = depth.as_ref().is_some_and(is_png).then_some(scale);
    match frame.depth().zip(depth) {
        Some((depth, path)) if is_png(&path) => {
            let comment = format!("The distance along the view axis times {scale}, or 0 for none");
            scaled(depth, scale)?.save_png_16(&comment, path)?;
        }
        Some((depth, path)) => depth.save_npy(path)?,
        None => {}
    }
    for (ids, path) in [frame.ids().zip(ids), frame.objects().zip(objects)].into_iter().flatten() {
        if is_png(&path) {
            let most = ids.pixels().iter().max().copied().unwrap_or(0);
            ensure!(
                most <= u16::MAX.into(),
                "the id {most} does not fit a PNG's 16 bits; use .npy"
            );
            ids.map(|id| id as u16)
                .save_png_16("1 + an index in file order, or 0 for none", path)?;
        } else {
            ids.save_npy(path)?;
        }
    }
    if let Some((normals, path)) = frame.normals().zip(normals) {
        normals.save_npy(path)?;
    }
    Ok(used_scale)
}

/// Fails rather than clamp a depth, or round one to the 0 that stands for none.
fn scaled(depth: &Image<f32>, scale: f64) -> Result<Image<u16>> {
    let code = |distance: f32| (f64::from(distance) * scale).round();
    let mut drawn = depth.pixels().iter().filter(|&&distance| distance != 0.0);
    if let Some(distance) = drawn.find(|&&distance| !(1.0..=65_535.0).contains(&code(distance))) {
        anyhow::bail!(
            "the depth {distance} times {scale} is not from 1 to 65535, as a PNG needs; change --depth-scale or use .npy"
        );
    }
    Ok(depth.map(|distance| code(distance) as u16))
}
