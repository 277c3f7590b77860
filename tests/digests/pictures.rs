//! The rasterizer's results.

use uvn_kernel::shapes;
use uvn_raster::import::Options;
use uvn_raster::prelude::*;

use crate::digest::{Digest, Job, Outcome};
use uvn_testkit::comparison::bytes;
use uvn_testkit::files::written;
use uvn_testkit::random::Random;
use uvn_testkit::samples;

pub(crate) const JOBS: &[(&str, Job)] = &[
    ("random scenes, tiled", |digest, set| random_scenes(digest, tiled(set), 120)),
    ("random scenes, reference", |digest, _| random_scenes(digest, Renderer::reference(), 12)),
    ("shadows, a viewport and picking", still_life),
    ("SVG", figure),
    ("glTF to PNG and NPY", conversion),
];

fn tiled(instructions: InstructionSet) -> Renderer {
    Renderer::new().with_instructions(instructions)
}

fn add_frame(digest: &mut Digest, frame: &Frame) {
    bytes(frame).iter().for_each(|array| digest.add_bytes(bytemuck::cast_slice(array)));
}

/// Between them, these scenes use every setting of a material, a style, a light and a frame.
fn random_scenes(digest: &mut Digest, mut renderer: Renderer, count: u64) -> Outcome {
    for mut random in (0..count).map(Random::new) {
        let (scene, camera, mut frame) = (random.scene(), random.camera(), random.frame());
        renderer.render(&scene, &camera, &mut frame)?;
        add_frame(digest, &frame);
    }
    Ok(())
}

/// A teapot on a textured floor, under each kind of light.
fn teapot(steps: usize) -> Result<(Scene, Camera), Error> {
    let mut scene = Scene::from(&shapes::teapot(steps)?);
    let camera = scene.fit_camera(Framing::default(), 1.5)?;
    let floor = Object::new(&shapes::grid([30.0; 2], [2; 2])?);
    scene.add_child(0, floor.with_material(Texture::new(samples::picture())));
    let (lamp, glow) = (point3(3.0, 6.0, 2.0), Color::gray(9.0));
    scene
        .lights
        .extend([Light::point(lamp, glow), Light::spot(lamp, -Unit3::y(), degrees(40.0), glow)]);
    scene.lights.iter_mut().for_each(|light| light.shadows = true);
    scene.shadow_size = 128;
    Ok((scene, camera))
}

fn still_life(digest: &mut Digest, instructions: InstructionSet) -> Outcome {
    let ((scene, camera), viewport) = (teapot(6)?, Rect { x: 7, y: 3, width: 180, height: 120 });
    let mut frame = Frame::new(200, 130)?.with_samples(Samples::Four).with_depth().with_normals();
    tiled(instructions).render_in(viewport, &scene, &camera, &mut frame)?;
    add_frame(digest, &frame);
    let ray = camera.pick_ray(Point2::new(85.0, 70.0), Viewport::new(180.0, 120.0)?)?;
    digest.add(scene.pick_ray(ray)?.ok_or("the ray misses")?);
    Ok(())
}

fn figure(digest: &mut Digest, instructions: InstructionSet) -> Outcome {
    let (scene, camera) = teapot(2)?;
    digest.add(tiled(instructions).render_svg(&scene, &camera, [180, 120])?);
    Ok(())
}

fn conversion(digest: &mut Digest, instructions: InstructionSet) -> Outcome {
    let asset = Asset::from_bytes(samples::square().to_string().as_bytes(), &Options::default())?;
    let (scene, mut frame) = (Scene::from(&asset), Frame::new(64, 64)?.with_depth());
    tiled(instructions).render(&scene, &scene.fit_camera(Framing::default(), 1.0)?, &mut frame)?;
    digest.add_bytes(&written(|out| frame.color().write_png(out)));
    digest.add_bytes(&written(|out| frame.depth().unwrap().write_npy(out)));
    Ok(())
}
