//! What allocates, and what does not. The counter is global, so there is only one test here.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use uvn_benches::scenes::blob;
use uvn_raster::prelude::*;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn bytes_allocated(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    region.change().bytes_allocated
}

/// The bytes that the second frame of a scene allocates, with the eye among its objects.
fn second_frame(objects: u32, triangles: u32, threads: usize) -> anyhow::Result<usize> {
    let object = Object::new(&blob(1, triangles, 0.0)?);
    let mut scene = Scene { shadow_size: 128, ..Scene::default() };
    scene.lights[0].shadows = true;
    for i in 0..objects {
        let alpha = [AlphaMode::Opaque, AlphaMode::Blend][i as usize % 2];
        let place = Affine3::translation(vector3(f64::from(i % 7) * 0.4, 0.0, f64::from(i) * -0.5));
        scene.add(
            object.clone().with_material(Material { alpha, ..Material::default() }).moved(place),
        );
    }
    let camera = scene
        .fit_camera(Framing { eye: Some(point3(0.5, 0.2, 0.6)), ..Framing::default() }, 1.0)?;
    let mut frame = Frame::new(200, 200)?.with_samples(Samples::Four).with_depth().with_ids();
    let mut renderer = Renderer::new().with_threads(threads)?;
    renderer.render(&scene, &camera, &mut frame)?;
    Ok(bytes_allocated(|| renderer.render(&scene, &camera, &mut frame).unwrap()))
}

#[test]
fn clipping_and_later_frames_allocate_nothing_that_grows() -> anyhow::Result<()> {
    let volume =
        ClipVolume::<ZeroToOne>::new().with_plane(ClipPlane::new([1.0, 1.0, 0.0, 1.5])?)?;
    let corners = [[-3.0, -1.2, -0.4, 1.0], [3.0, -1.1, 0.5, 1.0], [0.0, 2.2, 1.6, 1.0]]
        .map(Homogeneous3::from);
    assert_eq!(bytes_allocated(|| assert!(volume.clip_polygon(corners).unwrap().len() > 4)), 0);

    let small = second_frame(2, 100, 1)?;
    assert_eq!(second_frame(100, 2_000, 1)?, small);
    // Handing a job to another thread takes a few bytes, and which thread gets which tile varies.
    assert!(second_frame(100, 2_000, 2)? < small + 64 * 1024);
    Ok(())
}
