use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;
use uvn_raster::{Direction, Source};

use crate::setups::*;

fn tinted() -> Material {
    let (specular, ambient, emissive) =
        (Color::gray(0.4), Color::gray(0.5), Color::linear(0.0, 0.05, 0.0));
    Material { specular, shininess: 5, ambient, emissive, ..Color::linear(0.6, 0.3, 0.1).into() }
}

/// The material's documented formula for one light, in `f64`.
fn formula(light: Light, point: Point3, normal: Vector3, eye: Point3) -> Color {
    let fading = |position: Point3| (position - point, 1.0 / (position - point).length_squared());
    let (to_light, strength) = match light.source {
        Source::Directional(Direction::World(from)) => (*from, 1.0),
        Source::Directional(Direction::View(_)) => unreachable!(),
        Source::Point(position) => fading(position),
        Source::Spot { position, direction, inner, outer } => {
            let (to_light, strength) = fading(position);
            let [full, none] = [inner, outer].map(|angle| angle.sin_cos().1);
            let share = ((-direction.dot(to_light.normalize().unwrap()) - none) / (full - none))
                .clamp(0.0, 1.0);
            (to_light, strength * share * share)
        }
    };
    let unit = |vector: Vector3| *vector.normalize().unwrap();
    let (incidence, alignment) =
        (normal.dot(unit(to_light)), normal.dot(unit(unit(to_light) + unit(eye - point))));
    let arriving = if incidence > 0.0 { strength * f64::from(light.color.r) } else { 0.0 };
    let channel = |base: f64, glow: f64| {
        (glow + base * 0.5 * 0.1 + arriving * (base * incidence + 0.4 * libm::pow(alignment, 5.0)))
            as f32
    };
    Color::linear(channel(0.6, 0.0), channel(0.3, 0.05), channel(0.1, 0.0))
}

fn over_a_floor() -> Result<(Camera, Viewport, Mesh), Error> {
    let pose = Pose::look_at(point3(1.0, -3.0, 5.0), Point3::origin(), Unit3::z())?;
    Ok((
        Camera::new(pose, Lens::perspective(degrees(40.0), 1.0, 1.0, 30.0)?),
        Viewport::new(64.0, 64.0)?,
        shapes::grid([20.0; 2], [1; 2])?,
    ))
}

fn lights() -> Result<[Light; 3], Error> {
    let (from, color) = (point3(-1.0, 0.5, 3.0), Color::gray(8.0));
    let direction = from.to_vector().normalize()?;
    Ok([
        Light::directional(direction, Color::WHITE),
        Light::point(from, color),
        Light::spot(from, -direction, degrees(35.0), color),
    ])
}

#[test]
fn each_kind_of_light_follows_the_formula_on_either_side() -> Result<(), Error> {
    let (camera, viewport, floor) = over_a_floor()?;
    for (light, floor) in lights()?
        .into_iter()
        .flat_map(|light| [(light, floor.clone()), (light, floor.clone().flipped())])
    {
        let scene =
            Scene { lights: vec![light], ..Object::new(&floor).with_material(tinted()).into() };
        let frame = render(&scene, &camera, Frame::new(64, 64)?);
        for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
            let ray =
                camera.pick_ray(Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5), viewport)?;
            let point = ray.at(-ray.origin().z / ray.direction().z);
            assert_close(
                color_at(&frame, x, y),
                formula(light, point, *Unit3::z(), camera.pose.eye()),
            );
        }
    }
    Ok(())
}

#[test]
fn flat_lights_the_centroid_and_gouraud_the_corners() -> Result<(), Error> {
    let ((camera, viewport, _), light) = (over_a_floor()?, lights()?[1]);
    let corners = [point3(-1.5, -1.0, 0.0), point3(1.5, -1.0, 0.0), point3(0.0, 1.5, 0.0)];
    let tilted = Normal3::new(vector3(0.3, 0.0, 1.0))?;
    let mesh = Builder::default().normal(tilted).vertices(corners).build()?;
    let pixel = Point2::new(30.5, 33.5);
    let ray = camera.pick_ray(pixel, viewport)?;
    let weights = ray.at(-ray.origin().z / ray.direction().z).barycentric_on_triangle(corners)?;
    let at_corners =
        corners.map(|corner| <[f32; 4]>::from(formula(light, corner, *tilted, camera.pose.eye())));
    let gouraud = [0, 1, 2, 3]
        .map(|channel| (0..3).map(|i| at_corners[i][channel] * weights[i] as f32).sum())
        .into();
    let flat = formula(light, Point3::centroid(&corners)?, *Unit3::z(), camera.pose.eye());

    for (shading, expected) in
        [(Shading::Flat, flat), (Shading::Gouraud, gouraud), (Shading::Unlit, tinted().color)]
    {
        let scene = Scene {
            lights: vec![light],
            ..Object::new(&mesh).with_material(Material { shading, ..tinted() }).into()
        };
        assert_close(color_at(&render(&scene, &camera, Frame::new(64, 64)?), 30, 33), expected);
    }
    Ok(())
}

#[test]
fn shadows_fall_where_rays_are_blocked_and_nowhere_else() -> Result<(), Error> {
    let (camera, viewport, floor) = over_a_floor()?;
    let (center, radius) = (point3(-0.4, 0.3, 1.0), 0.5);
    let ball = Object::new(&shapes::sphere(radius, [48, 24])?)
        .moved(Affine3::translation(center.to_vector()));
    for light in lights()? {
        let scene = |light| Scene {
            lights: vec![light],
            shadow_size: 1024,
            ..on_black([Object::new(&floor), ball.clone()])
        };
        let frame = Frame::new(64, 64)?.with_objects();
        let [lit, shadowed, dark] =
            [light, light.with_shadows(), Light { color: Color::BLACK, ..light }]
                .map(|light| render(&scene(light), &camera, frame.clone()));
        let mut in_shadow = 0;
        for (x, y) in (0..64)
            .flat_map(|x| (0..64).map(move |y| (x, y)))
            .filter(|&(x, y)| lit.objects().unwrap().get(x, y) == Some(1))
        {
            let ray =
                camera.pick_ray(Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5), viewport)?;
            let point = ray.at(-ray.origin().z / ray.direction().z);
            let from =
                if let Source::Directional(_) = light.source { Point3::origin() } else { point };
            let clearance =
                (center - point).reject_from(point3(-1.0, 0.5, 3.0) - from)?.length() - radius;
            if clearance.abs() > 0.1 {
                in_shadow += usize::from(clearance < 0.0);
                assert_close(
                    color_at(&shadowed, x, y),
                    Color::from_srgba(color_at(if clearance < 0.0 { &dark } else { &lit }, x, y)),
                );
            }
        }
        assert!(in_shadow > 20);
    }
    Ok(())
}

#[test]
fn a_high_roof_casts_its_shadow_near_the_origin_and_far_from_it() -> Result<(), Error> {
    for center in [point3(0.0, 0.0, 0.0), point3(5e5, 5e6, 0.0)] {
        let slab = |side, z| -> Result<Object, Error> {
            let lift = Affine3::translation(center.to_vector() + vector3(0.0, 0.0, z));
            Ok(Object::new(&shapes::grid([side; 2], [1; 2])?).moved(lift))
        };
        // The eye is under the roof, and looks at the floor.
        let pose = Pose::look_at(center + vector3(0.0, 0.0, 1.0), center, Unit3::y())?;
        let camera = Camera::new(pose, Lens::orthographic([-2.0, 2.0], [-2.0, 2.0], 0.5, 2.0)?);
        let (sun, slabs) = (
            Light::directional(Unit3::<World>::z(), Color::WHITE),
            [slab(4.0, 0.0)?, slab(2.0, 3.0)?],
        );
        let [lit, shadowed, dark] = [sun, sun.with_shadows(), Light { color: Color::BLACK, ..sun }]
            .map(|light| {
                let scene =
                    Scene { lights: vec![light], shadow_size: 128, ..on_black(slabs.clone()) };
                let frame = render(&scene, &camera, Frame::new(16, 16).unwrap());
                [2, 8].map(|x| color_at(&frame, x, 8))
            });
        assert!(lit[1] != dark[1] && shadowed == [lit[0], dark[1]], "{center:?}: {shadowed:?}");
    }
    Ok(())
}

#[test]
fn a_scene_of_one_point_may_have_shadows() {
    let lights = vec![Light::directional(Unit3::<World>::z(), Color::WHITE).with_shadows()];
    for place in [at(0.0, 0.0, 0.0), at(4.5, 4.5, 0.0)] {
        let dot = Object::new(built(Topology::Points, [place])).with_material(unlit(Color::WHITE));
        let plain = on_black([dot]);
        assert_eq!(draw(&Scene { lights: lights.clone(), ..plain.clone() }), draw(&plain));
    }
}
