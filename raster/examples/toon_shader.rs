//! A shader of your own: three bands of light, and ink where the surface turns away.

use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

fn main() -> Result<(), Error> {
    let toon = Shader::new(
        |vertex, transforms| {
            (transforms.to_clip * vertex.position, transforms.normal_to_view(vertex.normal))
        },
        |normal, _pixel| {
            let normal = normal / normal.length_squared().sqrt();
            let band = (normal.dot([-0.48, 0.6, 0.64]) * 3.0).ceil().clamp(0.4, 3.0) / 3.0;
            if normal.z.abs() < 0.3 {
                Color::BLACK
            } else {
                Color::linear(0.9 * band, 0.4 * band, 0.1 * band)
            }
        },
    );
    let scene = Scene {
        background: Color::WHITE,
        ..Object::new(&shapes::teapot(12)?).with_shader(toon).into()
    };
    let mut frame = Frame::new(800, 600)?.with_samples(Samples::Four);
    Renderer::new().render(
        &scene,
        &scene.fit_camera(Framing::default(), frame.aspect())?,
        &mut frame,
    )?;
    frame.color().save_png("toon.png")
}
