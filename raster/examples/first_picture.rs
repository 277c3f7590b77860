//! A mesh becomes a PNG.

use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

fn main() -> Result<(), Error> {
    let scene = Scene::from(&shapes::teapot(12)?);
    let mut frame = Frame::new(800, 600)?.with_samples(Samples::Four);
    let camera = scene.fit_camera(Framing::default(), frame.aspect())?;
    Renderer::new().render(&scene, &camera, &mut frame)?;
    frame.color().save_png("teapot.png")
}
