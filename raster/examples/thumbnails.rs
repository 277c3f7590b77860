//! A thumbnail beside each model named, in parallel. A bad model is reported, and the rest go on.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rayon::prelude::*;
use uvn_raster::import::Asset;
use uvn_raster::prelude::*;

fn thumbnail(model: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let asset = Asset::load(model)?;
    let scene = Scene { background: Color::TRANSPARENT, ..Scene::from(&asset) };
    let camera = scene.fit_camera(Framing { up: Some(*asset.up), ..Framing::default() }, 1.0)?;
    let mut frame = Frame::new(256, 256)?.with_samples(Samples::Four);
    Renderer::new().with_threads(1)?.render(&scene, &camera, &mut frame)?;
    Ok(frame.color().save_png(model.with_added_extension("png"))?)
}

fn main() -> ExitCode {
    let models: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let failed =
        |model: &&PathBuf| thumbnail(model).inspect_err(|error| eprintln!("{error}")).is_err();
    if models.par_iter().filter(failed).count() == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
