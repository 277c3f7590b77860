//! A golden-image test. The first run stores the picture, and later ones, on any machine, match it exactly.

use std::path::Path;

use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scene = Scene::from(&shapes::torus(1.0, 0.4, [48, 24])?);
    let mut frame = Frame::new(256, 256)?.with_samples(Samples::Four);
    Renderer::new().render(&scene, &scene.fit_camera(Framing::default(), 1.0)?, &mut frame)?;

    if !Path::new("golden.png").exists() {
        return Ok(frame.color().save_png("golden.png")?);
    }
    let difference = Image::load("golden.png")?.compare(frame.color(), 0)?;
    if difference.pixels > 0 {
        difference.picture.save_png("difference.png")?;
        return Err(format!("{} pixels differ; see difference.png", difference.pixels).into());
    }
    Ok(())
}
