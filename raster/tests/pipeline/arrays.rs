//! Depth, normals and ids, against the pinhole formula and the kernel's ray casts.

use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

use crate::setups::*;

const INTRINSICS: Intrinsics =
    Intrinsics { fx: 110.0, fy: 96.0, cx: 51.25, cy: 37.0, width: 96.0, height: 80.0 };

fn camera(pose: Pose) -> Camera {
    Camera::new(pose, Lens::from_intrinsics(INTRINSICS, 0.05, 1e4).unwrap())
}

#[test]
fn a_point_lands_on_the_pixel_of_the_pinhole_formula() -> Result<(), Error> {
    let pose = Pose::from_extrinsics([[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.]])?;
    for (u, v, z) in [(0, 0, 1.0), (95, 79, 40.0), (51, 37, 0.3), (10, 60, 900.0)] {
        let point = point3((f64::from(u) - 51.25) / 110.0 * z, (f64::from(v) - 37.0) / 96.0 * z, z);
        // So small a point shows only if it is within a fiftieth of a pixel of the centre.
        let speck = Object::new(built(Topology::Points, [point]))
            .with_style(Style { point_size: 0.04, ..Style::default() });
        let frame = render(&speck.into(), &camera(pose), Frame::new(96, 80)?.with_depth());
        let depth = frame.depth().unwrap();
        assert!((f64::from(depth.get(u, v).unwrap()) / z - 1.0).abs() < 1e-6);
        assert_eq!(depth.pixels().iter().filter(|&&distance| distance != 0.0).count(), 1);
    }
    Ok(())
}

#[test]
fn arrays_agree_with_ray_casts_whatever_the_samples_even_at_survey_coordinates() -> Result<(), Error>
{
    let site = Affine3::translation(vector3(512_000.01, 5_403_000.01, 300.0));
    let (ring, floor) =
        (shapes::torus(1.0, 0.4, [12, 8])?.transformed(site)?, shapes::grid([40.0; 2], [2; 2])?);
    let flat = Material { shading: Shading::Flat, ..Material::default() };
    let scene = on_black(
        [Object::new(&ring), Object::new(&floor).moved(site)]
            .map(|object| object.with_material(flat.clone())),
    );
    let camera = camera(Pose::look_at(site * point3(2.0, 3.0, 1.5), site.origin(), Unit3::z())?);
    let [frame, smooth] = [Samples::One, Samples::Four]
        .map(|n| render(&scene, &camera, with_arrays(Frame::new(96, 80).unwrap().with_samples(n))));
    assert_eq!(
        (frame.depth(), frame.ids(), frame.normals()),
        (smooth.depth(), smooth.ids(), smooth.normals())
    );

    let mut disagreements = 0;
    for (x, y) in (0..96).flat_map(|x| (0..80).map(move |y| (x, y))) {
        let ray = camera.pick_ray(
            Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5),
            Viewport::new(96.0, 80.0)?,
        )?;
        let hit = scene.pick_ray(ray)?;
        let ids = hit.map_or([0; 2], |hit| {
            [hit.object, hit.object * ring.triangles().len() + hit.triangle]
                .map(|index| index as u32 + 1)
        });
        if [frame.objects(), frame.ids()].map(|image| image.unwrap().get(x, y).unwrap()) != ids {
            disagreements += 1;
            continue;
        }
        let (distance, normal) = (
            frame.depth().unwrap().get(x, y).unwrap(),
            frame.normals().unwrap().get(x, y).unwrap(),
        );
        let Some(hit) = hit else {
            assert_eq!((distance, normal), (0.0, [0.0; 3]));
            continue;
        };
        assert!((f64::from(distance) / -camera.pose.to_view(hit.point).z - 1.0).abs() < 1e-3);
        let [a, b, c] = [&ring, &floor][hit.object].corners().nth(hit.triangle).unwrap();
        assert!(
            (camera.pose.view() * *Normal3::spanned_by(b - a, c - a)?
                - Vector3::<View, f32>::from(normal).cast())
            .length()
                < 1e-5
        );
    }
    // Snapping moves an edge by up to 1/512 of a pixel, past a few centres.
    assert!(disagreements <= 8, "{disagreements}");
    Ok(())
}

#[test]
fn attributes_are_perspective_correct_across_a_clipped_triangle() -> Result<(), Error> {
    let corners = [point3(-9.0, -1.0, -30.0), point3(0.5, -1.0, 6.0), point3(12.0, -1.0, -20.0)];
    let colors = vec![[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]];
    let mesh = built(Topology::Triangles, corners).with_colors(colors, ColorEncoding::Linear)?;
    let camera = camera(Pose::look_at(Point3::origin(), point3(0.0, -0.2, -1.0), Unit3::y())?);
    let frame = render(
        &on_black([Object::new(&mesh).with_material(unlit(Color::WHITE))]),
        &camera,
        Frame::new(96, 80)?,
    );
    for (x, y) in (35..70).flat_map(|x| (30..80).map(move |y| (x, y))) {
        let ray = camera.pick_ray(
            Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5),
            Viewport::new(96.0, 80.0)?,
        )?;
        let [r, g, b] =
            ray.at((-1.0 - ray.origin().y) / ray.direction().y).barycentric_on_triangle(corners)?;
        assert_close(color_at(&frame, x, y), Color::linear(r as f32, g as f32, b as f32));
    }
    Ok(())
}

#[test]
fn a_model_looks_the_same_at_any_scale() -> Result<(), Error> {
    let pictures = [1.0, 1e-60, 1e60].map(|scale| {
        let mut scene = Scene::from(&shapes::teapot(3)?.transformed(Affine3::scale(scale))?);
        (scene.lights[0].shadows, scene.shadow_size) = (true, 256);
        Ok::<_, Error>(
            render(&scene, &scene.fit_camera(Framing::default(), 1.0)?, Frame::new(64, 64)?)
                .into_color(),
        )
    });
    let [normal, tiny, huge] = pictures.map(Result::unwrap);
    assert!(normal.compare(&tiny, 2)?.pixels < 8 && normal.compare(&huge, 2)?.pixels < 8);
    Ok(())
}
