//! Physically based materials in whole pictures, and what came with them.

use serde_json::json;
use uvn_raster::import::Options;
use uvn_raster::kernel::shapes::{cuboid, sphere};
use uvn_raster::prelude::*;
use uvn_raster::{Sampler, Slot};
use uvn_testkit::samples::square_with;

type Outcome = Result<(), Error>;

/// A square from −1 to 1 at this z, whose texture coordinates run from 0 to 1.
fn plate(z: f64, material: impl Into<Material>) -> Object {
    let uvs = vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let corners =
        uvs.iter().map(|&[u, v]| point3(f64::from(u) * 2.0 - 1.0, f64::from(v) * 2.0 - 1.0, z));
    let mesh = Mesh::from_faces(corners.collect(), [[0, 1, 2, 3]]).unwrap();
    Object::new(mesh.with_uvs(uvs).unwrap()).with_material(material)
}

/// With no light, and no tone mapping.
fn dark(objects: impl Into<Vec<Object>>) -> Scene {
    let (objects, black) = (objects.into(), Color::BLACK);
    Scene {
        objects,
        lights: Vec::new(),
        ambient: black,
        background: black,
        tone_map: Some(ToneMap::None),
        ..Scene::default()
    }
}

fn seen_from(eye: Point3, scene: &Scene, [width, height]: [u32; 2]) -> Image {
    let pose = Pose::look_at(eye, Point3::origin(), Unit3::y()).unwrap();
    let camera =
        Camera::new(pose, Lens::orthographic([-1.0, 1.0], [-1.0, 1.0], 0.1, 20.0).unwrap());
    let mut frame = Frame::new(width, height).unwrap();
    Renderer::new().render(scene, &camera, &mut frame).unwrap();
    frame.into_color()
}

fn front(scene: &Scene) -> Image {
    seen_from(point3(0.0, 0.0, 5.0), scene, [33, 33])
}

#[track_caller]
fn assert_shows(picture: &Image, [x, y]: [u32; 2], expected: [f32; 3]) {
    let found = Color::from_srgba(picture.get(x, y).unwrap()).rgb();
    assert!(
        (0..3).all(|at| (found[at] - expected[at]).abs() < 0.015),
        "{found:?}, not {expected:?}"
    );
}

const MIDDLE: [u32; 2] = [16, 16];

fn mirror() -> Material {
    Material::pbr(Color::WHITE, Pbr { metallic: 1.0, roughness: 0.0, ..Pbr::default() })
}

fn texture(pixel: impl FnMut(u32, u32) -> [u8; 4], filter: Filter) -> Texture {
    let sampler = Sampler { filter, ..Sampler::default() };
    Texture { sampler, ..Texture::new(Image::from_fn(256, 256, pixel).unwrap()) }
}

/// Red along +x, green along +y, blue along +z, and black along the other three.
fn compass() -> Environment {
    let light = |column, row| match (column / 8, row / 8) {
        (_, 0) => [0.0, 1.0, 0.0],
        (3 | 4, 1 | 2) => [1.0, 0.0, 0.0],
        (5 | 6, 1 | 2) => [0.0, 0.0, 1.0],
        _ => [0.0; 3],
    };
    Environment::new(&Image::from_fn(64, 32, light).unwrap())
}

#[test]
fn a_mirror_shows_the_environment_however_that_is_turned() -> Outcome {
    let ball = Object::new(sphere(1.0, [64, 32])?).with_material(mirror());
    let mut scene = Scene { environment: Some(compass()), ..dark([ball]) };
    let [red, green, blue] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    for (pixel, color) in [(MIDDLE, blue), ([28, 16], red), ([16, 4], green), ([4, 16], [0.0; 3])] {
        assert_shows(&front(&scene), pixel, color);
    }
    scene.up = Unit3::z();
    assert_shows(&front(&scene), MIDDLE, green);

    let mut turned = compass();
    (turned.rotation, turned.intensity) = (degrees(90.0), 0.5);
    scene = Scene { environment: Some(turned), up: Unit3::y(), shows_environment: true, ..scene };
    assert_shows(&front(&scene), [28, 16], [0.0, 0.0, 0.5]);
    assert_shows(&front(&scene), [0, 0], [0.5, 0.0, 0.0]);
    Ok(())
}

#[test]
fn an_even_environment_lights_both_models_alike() -> Outcome {
    let grey = Some(Environment::new(&Image::new(1, 1, vec![[0.5; 3]])?));
    for material in [Color::WHITE.into(), Material::pbr(Color::WHITE, Pbr::default()), mirror()] {
        assert_shows(
            &front(&Scene { environment: grey.clone(), ..dark([plate(0.0, material)]) }),
            MIDDLE,
            [0.5; 3],
        );
    }
    Ok(())
}

#[test]
fn a_normal_map_turns_the_reflection_along_generated_tangents() {
    for (normal, flip, color) in [
        ([218, 128, 218], [1.0, 1.0], [1.0, 0.0, 0.0]),
        ([128, 218, 218], [1.0, 1.0], [0.0, 1.0, 0.0]),
        ([37, 128, 218], [-1.0, 1.0], [1.0, 0.0, 0.0]),
        ([128, 37, 218], [1.0, -1.0], [0.0, 1.0, 0.0]),
    ] {
        let map = texture(|_, _| [normal[0], normal[1], normal[2], 255], Filter::Trilinear);
        let object = plate(0.0, Material { maps: [(Slot::Normal, map)].into(), ..mirror() });
        let object = object.moved(Affine3::scale_axes([flip[0], flip[1], 1.0]));
        assert_shows(
            &front(&Scene { environment: Some(compass()), ..dark([object]) }),
            MIDDLE,
            color,
        );
    }
}

#[test]
fn light_stays_unclamped_until_exposure_and_tone_mapping() {
    let glow = |light| Material {
        emissive: Color::gray(light),
        ..Material::pbr(Color::BLACK, Pbr::default())
    };
    assert_shows(
        &front(&Scene { exposure: 0.1, ..dark([plate(0.0, glow(5.0))]) }),
        MIDDLE,
        [0.5; 3],
    );
    for (light, mapped) in [(0.04, 0.01), (0.5, 0.46), (2.0, 0.96)] {
        assert_shows(
            &front(&Scene { tone_map: None, ..dark([plate(0.0, glow(light))]) }),
            MIDDLE,
            [mapped; 3],
        );
    }
    let unlit = dark([plate(0.0, Material::unlit(Color::gray(0.5)))]);
    assert_shows(&front(&Scene { tone_map: None, ..unlit.clone() }), MIDDLE, [0.5; 3]);
    assert_shows(&front(&Scene { tone_map: Some(ToneMap::Neutral), ..unlit }), MIDDLE, [0.46; 3]);
}

#[test]
fn glass_shows_what_is_behind_it_less_what_it_absorbs() {
    let factors = Pbr {
        transmission: 1.0,
        roughness: 0.0,
        thickness: 2.0,
        attenuation_color: [1.0, 0.5, 0.1],
        attenuation_distance: 1.0,
        ..Pbr::default()
    };
    let scene = dark([
        plate(0.0, Material::pbr(Color::WHITE, factors)),
        plate(-3.0, Material::unlit(Color::gray(0.8))),
    ]);
    assert_shows(&front(&scene), MIDDLE, [1.0, 0.25, 0.01].map(|left| 0.8 * 0.96 * left));
}

#[test]
fn a_models_own_light_shines_and_cannot_wash_out_the_default_ones() -> Outcome {
    let lit_by = |lux: f64| {
        let file = square_with(&[
            (
                "/materials",
                json!([{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0.4, 0.4, 0.4, 1]}}]),
            ),
            ("/nodes/0/extensions", json!({"KHR_lights_punctual": {"light": 0}})),
            (
                "/extensions",
                json!({"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": lux}]}}),
            ),
        ]);
        Scene::from(Asset::from_bytes(file.to_string().as_bytes(), &Options::default()).unwrap())
    };
    let Scene { objects, models, .. } = lit_by(std::f64::consts::PI);
    assert_shows(&front(&Scene { models, ..dark(objects) }), [24, 8], [0.4 * 0.96 + 0.01; 3]);
    let [without, with] = [0.0, 1e5].map(|lux| front(&lit_by(lux)).get(24, 8).unwrap()[0]);
    assert!(without < with && with < 220, "{without} {with}");
    Ok(())
}

#[test]
fn what_is_not_finite_is_refused() -> Outcome {
    let sun = Light::directional(Unit3::<World>::z(), Color::gray(f32::INFINITY)).with_shadows();
    let mut sky = compass();
    sky.intensity = f32::NAN;
    let plain = || dark([plate(0.0, Color::WHITE)]);
    for (scene, what) in [
        (Scene { lights: vec![sun], ..plain() }, "light"),
        (Scene { environment: Some(sky), ..plain() }, "environment"),
        (Scene { exposure: f32::NAN, ..plain() }, "exposure"),
    ] {
        assert_eq!(
            uvn_raster::render(scene, &RenderOptions::default()).err(),
            Some(Error::NotFinite(what))
        );
    }
    Ok(())
}

#[test]
fn an_anisotropic_filter_keeps_stripes_that_a_trilinear_one_blurs() {
    let contrast = |filter| {
        let stripes =
            texture(|x, _| if x / 4 % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }, filter);
        let picture = seen_from(
            point3(0.0, 0.0, 5.0),
            &dark([plate(0.0, Material::unlit(stripes))]),
            [256, 16],
        );
        picture.get(1, 8).unwrap()[0] - picture.get(5, 8).unwrap()[0]
    };
    assert_eq!([Filter::Trilinear, Filter::Anisotropic].map(contrast), [0, 255]);
}

#[test]
fn a_pixelated_texture_is_blocky_from_near_and_even_from_afar() {
    let checks =
        texture(|x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }, Filter::Pixelated);
    let scene = dark([plate(0.0, Material::unlit(checks))]);
    let near = seen_from(point3(0.0, 0.0, 5.0), &scene, [700, 700]);
    assert!(near.pixels().iter().all(|pixel| matches!(pixel[0], 0 | 255)));
    assert!(front(&scene).pixels().iter().all(|pixel| pixel[0] == 188));
}

#[test]
fn thin_bars_keep_their_coverage_and_their_colour_from_afar() {
    let bars = texture(
        |x, _| if x % 4 == 0 { [0, 255, 0, 255] } else { [255, 0, 0, 0] },
        Filter::Trilinear,
    );
    let scene =
        dark([plate(0.0, Material { alpha: AlphaMode::Mask(0.5), ..Material::unlit(bars) })]);
    for side in [32, 50, 64, 100, 1000] {
        let picture = seen_from(point3(0.0, 0.0, 5.0), &scene, [side; 2]);
        let covered = picture.pixels().iter().filter(|pixel| pixel[1] > 0).count();
        assert!(
            (covered as f64 / f64::from(side * side) - 0.25).abs() < 0.03,
            "{covered} at {side}"
        );
        assert!(picture.pixels().iter().all(|pixel| pixel[0] <= 2));
    }
}

#[test]
fn lines_glow_and_points_are_lit_from_the_side_that_shows() -> Outcome {
    let ends = || Mesh::new(vec![point3(0.0, 0.0, 0.0), point3(1.0, 0.0, 0.0)], Vec::new());
    let glow = Material { emissive: Color::linear(0.0, 1.0, 0.0), ..Color::BLACK.into() };
    let line = Object::new(ends()?.with_lines(vec![[0, 1]])?).with_material(glow);
    assert_shows(&front(&dark([line])), [20, 16], [0.0, 1.0, 0.0]);

    let [toward, away] = [1.0, -1.0].map(|z| {
        let points =
            ends()?
                .with_points(vec![0])?
                .with_normals_along(vec![vector3(0.3, 0.0, 1.0) * z; 2])?;
        Ok::<_, Error>(front(&Scene::from(points)))
    });
    assert!(toward? == away?);
    Ok(())
}

#[test]
fn the_foot_of_a_wall_is_half_occluded() -> Outcome {
    let wall =
        Object::new(cuboid([2.0, 40.0, 8.0])?).moved(Affine3::translation(vector3(1.9, 0.0, 0.0)));
    let floor = plate(0.0, Color::WHITE).moved(Affine3::scale(2.0));
    let scene = Scene { ambient: Color::WHITE, ambient_occlusion: true, ..dark([floor, wall]) };
    let grey = |scene: &Scene| Color::from_srgba(front(scene).get(28, 16).unwrap()).r;
    assert!((0.45..0.7).contains(&grey(&scene)), "{}", grey(&scene));
    assert_eq!(grey(&Scene { objects: scene.objects[..1].to_vec(), ..scene }), 1.0);
    Ok(())
}

#[test]
fn the_ground_darkens_under_a_ball_and_only_from_above() -> Outcome {
    let scene = Scene {
        ground_shadow: true,
        background: Color::TRANSPARENT,
        ..sphere(0.4, [32, 16])?.into()
    };
    let picture = seen_from(point3(0.0, 2.0, 2.0), &scene, [65, 65]);
    let [near, far, beyond] = [46, 52, 64].map(|row| picture.get(32, row).unwrap()[3]);
    assert!(
        255 > near && near > 40 && near > far && far > beyond && beyond == 0,
        "{near} {far} {beyond}"
    );
    let below = seen_from(point3(0.0, -2.0, 2.0), &scene, [65, 65]);
    assert!(below.pixels().iter().all(|pixel| matches!(pixel[3], 0 | 255)));
    Ok(())
}

#[test]
fn kept_shadow_maps_follow_every_change() -> Outcome {
    let ball = Object::new(sphere(0.4, [16, 8])?);
    let sun = Light::directional(vector3(1.0, 1.0, 2.0).normalize()?, Color::WHITE).with_shadows();
    let mut scene = Scene {
        lights: vec![sun],
        shadow_size: 128,
        ground_shadow: true,
        ..dark([plate(-0.5, Color::WHITE), ball])
    };
    let camera = scene.fit_camera(Framing::default(), 1.0)?;
    let changes: [fn(&mut Scene); 7] = [
        |_| {},
        |scene| {
            scene.objects[1].transform = Affine3::translation(vector3(0.2, 0.0, 0.0)).with_source()
        },
        |scene| scene.objects[1].geometry = cuboid([0.8; 3]).unwrap().into(),
        |scene| scene.objects[1].style.fill = Fill::Wireframe,
        |scene| scene.objects[1].material.alpha = AlphaMode::Blend,
        |scene| scene.objects[1].material.alpha = AlphaMode::Opaque,
        |scene| scene.lights[0].source = Light::point(point3(0.0, 0.5, 1.0), Color::WHITE).source,
    ];
    let (mut renderer, mut frames) = (Renderer::new(), [Frame::new(64, 64)?, Frame::new(64, 64)?]);
    for (number, change) in changes.iter().flat_map(|change| [change; 2]).enumerate() {
        change(&mut scene);
        renderer.render(&scene, &camera, &mut frames[0])?;
        Renderer::new().render(&scene, &camera, &mut frames[1])?;
        assert!(frames[0] == frames[1], "frame {number}");
    }
    Ok(())
}

/// A strip across the seam of a wide frame, and of a tall one, is as a camera on that strip sees it.
#[test]
fn a_large_frame_has_no_seam() -> Outcome {
    let ball = Object::new(sphere(1.0, [24, 12])?).with_material(mirror());
    let shader = Shader::new(
        |vertex, to| (to.to_clip * vertex.position, vertex.normal),
        |it, _| Color::gray(it.z),
    );
    let bead = Object::new(sphere(0.3, [12, 6])?)
        .with_shader(shader)
        .moved(Affine3::translation(vector3(0.1, 0.0, 1.0)));
    let scene = Scene { objects: vec![ball, bead], ..Scene::default() };
    let pose = Pose::look_at(point3(0.0, 0.0, 4.0), Point3::origin(), Unit3::y())?;
    let picture = |[left, top]: [u32; 2], size: [u32; 2]| {
        let side = |before: u32, all: u32| {
            [-f64::from(before), f64::from(all - before)].map(|it| it / 100.0)
        };
        let [high, low] = side(top, size[1]).map(|it| -it);
        let camera = Camera::new(pose, Lens::frustum(side(left, size[0]), [low, high], 1.0, 9.0)?);
        let mut frame = Frame::new(size[0], size[1])?.with_samples(Samples::Four);
        Renderer::new().render(&scene, &camera, &mut frame)?;
        let strip = frame.color().rows(Rect { x: left - 32, y: top - 32, width: 64, height: 64 });
        Image::new(64, 64, strip.flatten().copied().collect())
    };
    let expected = picture([32, 32], [64, 64])?;
    for (middle, size) in [([8192, 32], [9000, 64]), ([32, 24_576], [64, 32_768])] {
        assert!(picture(middle, size)?.compare(&expected, 1)?.pixels <= 8, "{size:?}");
    }
    Ok(())
}
