//! The BRDFs on their own, since `tiled` and `reference` share them.

use std::f64::consts::PI;

use uvn_asset::Color;
use uvn_kernel::prelude::*;

use super::brdf::Angles;
use super::film::reflectance_of_film;
use super::point::{Grain, Point, Sheen};
use crate::shading::Lighting;

const UP: [f32; 3] = [0.0, 0.0, 1.0];
const AXES: [[f32; 3]; 2] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
const ROUGHNESSES: [f64; 4] = [0.2, 0.4, 0.7, 1.0];

/// So many directions that cover the upper half of the sphere evenly.
fn directions(count: u32) -> impl Iterator<Item = Vector3> + Clone {
    (0..count).map(move |number| {
        let up = (f64::from(number) + 0.5) / f64::from(count);
        let (sin, cos) = libm::sincos(f64::from(number) * PI * (3.0 - 5.0_f64.sqrt()));
        vector3(cos, sin, 0.0) * (1.0 - up * up).sqrt() + vector3(0.0, 0.0, up)
    })
}

/// Each pair of ways to the light and to the eye, with the halfway direction, at each roughness.
fn for_each_case(mut check: impl FnMut([Vector3; 3], f64)) {
    for (l, v) in directions(23).flat_map(|l| directions(17).map(move |v| (l, v))) {
        let h = (l + v) / (l + v).length();
        ROUGHNESSES.into_iter().for_each(|roughness| check([l, v, h], roughness));
    }
}

fn single(direction: Vector3) -> [f32; 3] {
    direction.cast().to_array()
}

fn point(to_eye: Vector3, base: f32, metallic: f32, roughness: f64) -> Point<f32> {
    Point {
        to_eye: single(to_eye),
        surface_normal: UP,
        normal: UP,
        n_v: to_eye.z as f32,
        base: [base; 3],
        metallic,
        roughness: roughness as f32,
        reflectance: [0.04; 3],
        specular: 1.0,
        coat: None,
        sheen: None,
        film: None,
        grain: None,
    }
}

fn brdf(point: &Point<f32>, to_light: Vector3) -> f64 {
    f64::from(point.under_lamp(single(to_light), None)[0]) / (PI * to_light.z)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-3 * expected + 1e-6, "{found}, not {expected}");
}

#[test]
fn the_brdf_is_that_of_appendix_b() {
    for_each_case(|[l, v, h], roughness| {
        let a2 = libm::pow(roughness, 4.0);
        let distribution = a2 / (PI * libm::pow(h.z * h.z * (a2 - 1.0) + 1.0, 2.0));
        let lambda =
            |cosine: f64| ((1.0 + a2 * (1.0 / (cosine * cosine) - 1.0)).sqrt() - 1.0) / 2.0;
        let specular = distribution / ((1.0 + lambda(l.z) + lambda(v.z)) * 4.0 * l.z * v.z);
        let fresnel = |f0: f64| f0 + (1.0 - f0) * libm::pow(1.0 - v.dot(h), 5.0);
        let dielectric = (0.6 / PI).lerp(specular, fresnel(0.04));
        for metallic in [0.0, 0.5, 1.0] {
            let expected = dielectric.lerp(specular * fresnel(0.6), metallic);
            assert_near(brdf(&point(v, 0.6, metallic as f32, roughness), l), expected);
        }
    });
}

#[test]
fn the_stretched_lobe_is_that_of_its_extension() {
    for_each_case(|[l, v, h], roughness| {
        let (ab, at) = (roughness * roughness, (roughness * roughness).lerp(1.0, 0.49));
        let slope = vector3(h.x / at, h.y / ab, h.z).length_squared();
        let stretched = |it: Vector3| vector3(it.x * at, it.y * ab, it.z).length();
        let expected =
            0.5 / (PI * at * ab * slope * slope * (l.z * stretched(v) + v.z * stretched(l)));
        let angles = Angles::new(UP, single(l), single(v));
        assert_near(angles.stretched_specular(roughness as f32, 0.7, AXES).into(), expected);
        let plain = angles.stretched_specular(roughness as f32, 0.0, AXES);
        assert_near(plain.into(), angles.specular(roughness as f32).into());
    });
}

#[test]
fn the_sheen_is_that_of_its_extension() {
    for_each_case(|[l, v, h], roughness| {
        let alpha = roughness * roughness;
        let term = |rough: f64, smooth: f64| rough.lerp(smooth, (1.0 - alpha) * (1.0 - alpha));
        let fit = |x: f64| {
            let curve = 1.0 + term(3.82987, 3.32435) * libm::pow(x, term(0.19823, 0.16801));
            term(21.5473, 25.3245) / curve + term(-1.9776, -1.27393) * x + term(-4.32054, -4.85967)
        };
        let lambda =
            |x: f64| libm::exp(if x < 0.5 { fit(x) } else { 2.0 * fit(0.5) - fit(1.0 - x) });
        let visibility = 1.0 / ((1.0 + lambda(l.z) + lambda(v.z)) * 4.0 * l.z * v.z);
        let distribution =
            (2.0 + 1.0 / alpha) * libm::pow(1.0 - h.z * h.z, 0.5 / alpha) / (2.0 * PI);
        let found = Angles::new(UP, single(l), single(v)).sheen(roughness as f32);
        assert_near(found.into(), distribution * visibility.clamp(0.0, 1.0));
    });
}

/// Head on, a film of index 1.22 over glass cancels green at a quarter of a wave, and is as good as
/// absent at half of one.
#[test]
fn a_film_interferes_as_optics_says() {
    let green = |waves: f32| reflectance_of_film(1.2247, 545.0 * waves / 1.2247, [0.04; 3], 1.0)[1];
    assert!(green(0.25) < 0.002, "{}", green(0.25));
    assert!((green(0.5) - 0.04).abs() < 0.004, "{}", green(0.5));
}

/// A clearcoat and a film are weighed by n·v alone in their extensions, and so are not among these.
fn layered(to_eye: Vector3, roughness: f64) -> [Point<f32>; 4] {
    let sheen = Some(Sheen { color: [1.0; 3], roughness: roughness as f32 });
    let grain = Some(Grain { strength: 0.7, axes: AXES });
    let [metal, paint] = [1.0, 0.0].map(|metallic| move || point(to_eye, 1.0, metallic, roughness));
    [metal(), Point { grain, ..metal() }, paint(), Point { sheen, ..paint() }]
}

#[test]
fn light_and_eye_can_change_places() {
    for_each_case(|[l, v, _], roughness| {
        for (forth, back) in layered(v, roughness).iter().zip(&layered(l, roughness)) {
            assert_near(brdf(forth, l), brdf(back, v));
        }
    });
}

/// Appendix B dims diffuse light by v·h, so a white dielectric's two lobes together pass one at a
/// grazing angle. Each alone does not.
#[test]
fn no_lobe_reflects_more_of_a_lamp_than_arrives() {
    const COUNT: u32 = 40_000;
    let albedo = |point: Point<f32>| {
        directions(COUNT).map(|l| brdf(&point, l) * l.z).sum::<f64>() * 2.0 * PI / f64::from(COUNT)
    };
    for (v, roughness) in directions(5).flat_map(|v| ROUGHNESSES.map(|roughness| (v, roughness))) {
        let [plain, brushed, paint, cloth] = layered(v, roughness).map(albedo);
        let gloss = albedo(point(v, 0.0, 0.0, roughness));
        for lobe in [plain, brushed, paint - gloss, cloth - gloss] {
            assert!((0.3..1.01).contains(&lobe), "{lobe} at {v:?}");
        }
        assert!(v.z < 0.4 || paint < 1.05, "{paint} at {v:?}");
    }
}

#[test]
fn a_white_surface_vanishes_in_a_white_furnace() -> Result<(), Error> {
    let pose = Pose::look_at(point3(0.0, 0.0, 1.0), Point3::origin(), Unit3::y())?;
    let mut lighting = Lighting::default();
    lighting.reset(
        Color::WHITE,
        &Camera::new(pose, Lens::perspective(degrees(30.0), 1.0, 1.0, 2.0)?),
        1.0,
        None,
    )?;
    for_each_case(|[_, v, _], roughness| {
        for point in layered(v, roughness) {
            assert_near(point.under_surroundings(&lighting, UP, None)[0].into(), 1.0);
        }
    });
    Ok(())
}
