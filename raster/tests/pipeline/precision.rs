//! Detail near the camera, whatever else a mesh holds and wherever the clip planes are.

use uvn_raster::kernel::shapes::sphere;
use uvn_raster::prelude::*;
use uvn_raster::{Rendering, render};

const SURVEY: [f64; 3] = [512_000.25, 5_403_000.5, 300.0];

/// A ball at `center`, and in the same mesh perhaps a point elsewhere.
fn ball(center: Point3, stray: Option<Point3>) -> Result<Mesh, Error> {
    let ball = sphere(1.0, [24, 12])?.transformed(Affine3::translation(center.to_vector()))?;
    let Some(stray) = stray else { return Ok(ball) };
    Mesh::merged([&ball, &Mesh::new(vec![stray], Vec::new())?.with_points(vec![0])?])
}

fn seen(mesh: Mesh, center: Point3, camera: CameraSpec) -> Result<Rendering, Error> {
    let eye = Some((center + vector3(0.3, 0.4, 4.0)).into());
    let camera = CameraSpec { eye, target: Some(center.into()), fov: Some(40.0), ..camera };
    let arrays = Arrays { depth: true, ids: true, ..Arrays::default() };
    render(
        mesh,
        &RenderOptions { size: Some([64, 48]), camera, arrays, ..RenderOptions::default() },
    )
}

/// Equal but for the last bits of depths, and for what those bits can tip.
#[track_caller]
fn assert_alike(found: &Frame, expected: &Frame) {
    let depths = [found, expected].map(|frame| frame.depth().unwrap().pixels());
    assert!(depths[1].iter().filter(|&&depth| depth > 3.0).count() > 500);
    let tipped =
        depths[0].iter().zip(depths[1]).filter(|&(a, b)| (*a == 0.0) != (*b == 0.0)).count();
    let mut both = depths[0].iter().zip(depths[1]).filter(|&(a, b)| *a != 0.0 && *b != 0.0);
    assert!(tipped <= 1 && both.all(|(a, b)| (a - b).abs() < 1e-3), "{tipped}");
    assert!(found.color().compare(expected.color(), 1).unwrap().pixels <= 2);
}

#[test]
fn a_stray_vertex_changes_nothing_near_the_camera() -> Result<(), Error> {
    let far_off = [[1e8; 3], [-1e8, 1e8, -1e8], [3e38, 0.0, 0.0], [1e4, 0.0, -1e4]];
    let cases = far_off.map(|stray| ([0.0; 3], stray)).into_iter().chain([(SURVEY, [0.0; 3])]);
    for (center, stray) in cases.map(|(center, stray)| (center.into(), stray.into())) {
        for ortho in [false, true] {
            for (near, far) in [(None, None), (Some(1.0), Some(10.0))] {
                println!("{stray:?} {ortho} {near:?}");
                let camera = CameraSpec { ortho, near, far, ..CameraSpec::default() };
                let expected = seen(ball(center, None)?, center, camera)?;
                assert_alike(&seen(ball(center, Some(stray))?, center, camera)?.frame, &expected);
            }
        }
    }
    Ok(())
}

#[test]
fn a_ray_picks_the_same_point_beside_a_stray_vertex() -> Result<(), Error> {
    let ray = Ray::new(point3(0.3, 0.4, 4.0), vector3(0.0, 0.0, -1.0))?;
    let pick = |stray| Scene::from(ball(Point3::origin(), stray)?).pick_ray(ray);
    assert!(pick(None)?.is_some() && pick(Some(point3(1e8, 1e8, 1e8)))? == pick(None)?);
    Ok(())
}

#[test]
fn distant_clip_planes_cost_no_depths() -> Result<(), Error> {
    let center = Point3::origin();
    for (ortho, near) in [(true, None), (true, Some(-1e12)), (false, None)] {
        let camera = CameraSpec { ortho, ..CameraSpec::default() };
        let expected = seen(ball(center, None)?, center, camera)?;
        for far in [1e7, 1e39, 1e300].map(Some) {
            assert_alike(
                &seen(ball(center, None)?, center, CameraSpec { near, far, ..camera })?.frame,
                &expected,
            );
        }
    }
    Ok(())
}

#[test]
fn a_picture_does_not_depend_on_those_drawn_before_it() -> Result<(), Error> {
    let scene =
        || Ok::<_, Error>(Scene::from(ball(Point3::origin(), Some(point3(1e8, 1e8, 1e8)))?));
    let from = |scene: &Scene, z| {
        let camera = CameraSpec {
            eye: Some([0.1, 0.2, z]),
            target: Some([0.0; 3]),
            ..CameraSpec::default()
        };
        let arrays = Arrays { depth: true, ..Arrays::default() };
        render(
            scene,
            &RenderOptions { size: Some([32, 32]), camera, arrays, ..RenderOptions::default() },
        )
    };
    let used = scene()?;
    for z in [3.0, 3.001, 40.0, 3.0] {
        assert!(from(&used, z)?.frame == from(&scene()?, z)?.frame);
    }
    Ok(())
}
