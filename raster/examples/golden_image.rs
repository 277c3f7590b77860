//! A golden-image test. `--store` keeps the picture, and other runs, on any machine, must match it.

use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scene = Scene::from(&shapes::torus(1.0, 0.4, [48, 24])?);
    let mut frame = Frame::new(256, 256)?.with_samples(Samples::Four);
    Renderer::new().render(&scene, &scene.fit_camera(Framing::default(), 1.0)?, &mut frame)?;

    if std::env::args().any(|argument| argument == "--store") {
        return Ok(frame.color().save_png("golden.png")?);
    }
    let difference = Image::load("golden.png")?.compare(frame.color(), 0)?;
    if difference.pixels > 0 {
        difference.picture.save_png("difference.png")?;
        return Err(format!("{} pixels differ; see difference.png", difference.pixels).into());
    }
    Ok(())
}
