//! Assets as scenes: poses, instances, materials, and the one call that draws them.

use serde_json::{Value, json};
use uvn_raster::import::Options;
use uvn_raster::kernel::shapes::{cuboid, grid};
use uvn_raster::prelude::*;
use uvn_raster::{Rendering, render};
use uvn_testkit::samples::{arm, changed, png, square_with, uri};

fn load(file: impl ToString) -> Asset {
    Asset::from_bytes(file.to_string().as_bytes(), &Options::default()).unwrap()
}

/// From in front, with all arrays.
fn front() -> RenderOptions {
    let (eye, target) = (Some([1.0, 2.0, 12.0]), Some([1.0, 2.0, 0.0]));
    RenderOptions {
        size: Some([96, 64]),
        camera: CameraSpec {
            eye,
            target,
            fov: Some(40.0),
            near: Some(1.0),
            far: Some(20.0),
            ..Default::default()
        },
        arrays: Arrays { depth: true, ids: true, objects: true, normals: true },
        ..RenderOptions::default()
    }
}

/// The triangle's id and the instance's at a point in view.
fn ids_at(picture: &Rendering, x: f64, y: f64) -> [u32; 2] {
    let viewport: Viewport = Viewport::new(96.0, 64.0).unwrap();
    let pixel = picture.camera.project(point3(x, y, 0.0), viewport).unwrap().pixel;
    [picture.ids(), picture.objects()]
        .map(|ids| ids.unwrap().get(pixel.x as u32, pixel.y as u32).unwrap())
}

#[test]
fn a_scene_posed_again_and_again_equals_an_asset_posed_once() -> Result<(), Error> {
    let mut scene = Scene::from(load(arm()));
    let at_rest = render(&scene, &front())?.frame;
    for (animation, time) in [("bend", 1.0), ("swell", 0.5), ("bend", 2.0)] {
        let mut asset = load(arm());
        asset.pose(animation, time)?;
        scene.pose(animation, time)?;
        let posed = render(&scene, &front())?.frame;
        assert!(posed == render(asset, &front())?.frame && posed != at_rest, "{animation}");
    }
    scene.rest()?;
    assert!(render(&scene, &front())?.frame == at_rest);
    Ok(())
}

#[test]
fn posing_prepares_only_what_bends_otherwise_than_before() -> Result<(), Error> {
    let mut scene = Scene::from(load(arm()));
    let mut renewed = |change: &dyn Fn(&mut Scene) -> Result<(), Error>| {
        let before = scene.objects.clone();
        change(&mut scene).unwrap();
        let pairs = scene.objects.iter().zip(before);
        Vec::from_iter(
            pairs.filter(|(a, b)| !a.geometry.is_shared_with(&b.geometry)).map(|(_, it)| it.name),
        )
    };
    assert_eq!(renewed(&|scene| scene.pose("bend", 2.0)), ["strip"]);
    assert_eq!(renewed(&|scene| scene.pose("bend", 3.0)), [""; 0], "it holds at its end");
    let turn = |name: &'static str| {
        move |scene: &mut Scene| {
            let joint = scene.find(name).unwrap();
            scene.objects[joint].transform = Affine3::rotation_z(degrees(10.0)).with_source();
            scene.deform()
        }
    };
    assert_eq!(renewed(&turn("shoulder")), [""; 0], "the whole figure moves as it is");
    assert_eq!(renewed(&turn("elbow")), ["strip"]);
    Ok(())
}

#[test]
fn an_appended_model_still_poses() -> Result<(), Error> {
    let mut scene = Scene::from(cuboid([0.1; 3])?);
    let holder = scene.add(Object::group().moved(Affine3::translation(vector3(-10.0, 0.0, 0.0))));
    scene.append(Some(holder), load(arm()).into());
    scene.pose("bend", 2.0)?;
    assert!((Aabb::around(scene.outline()?)?.min().x + 12.0).abs() < 1e-6);
    scene.objects.truncate(3);
    assert!(scene.pose("bend", 1.0).is_err());
    Ok(())
}

#[test]
fn instances_are_numbered_in_file_order_and_named() -> Result<(), Error> {
    let primitive = square_with(&[])["meshes"][0]["primitives"][0].clone();
    let at = |name, x: f64| json!({"name": name, "mesh": 0, "translation": [x, 0, 0], "scale": [0.25, 1, 1]});
    let file = square_with(&[
        ("/meshes/0/primitives", json!([primitive, primitive])),
        (
            "/nodes",
            json!([at("first", 0.0), {"children": [3, 0]}, at("second", 2.0), at("third", -2.0)]),
        ),
        ("/scenes/0/nodes", json!([2, 1])),
    ]);
    let picture = render(load(file), &front())?;
    assert_eq!(picture.names, ["first", "second", "third"]);
    assert_eq!([0.8, 2.8, -1.2].map(|x| ids_at(&picture, x, 0.5)), [[1, 1], [5, 2], [9, 3]]);
    Ok(())
}

#[test]
fn faces_keep_their_ids_and_materials_when_materials_alternate() -> Result<(), Error> {
    let face =
        |i: i32| format!("v {i} 0 0\nv {} 0 0\nv {i} 4 0\nusemtl {}\nf -3 -2 -1\n", i + 1, i % 2);
    let files = [
        ("a.obj", format!("mtllib a.mtl\n{}", String::from_iter((0..4).map(face)))),
        ("a.mtl", "newmtl 0\nKd 1 0 0\nnewmtl 1\nKd 0 0 1".into()),
    ];
    let scene = Scene::from(Asset::from_files("a.obj", &files, Default::default())?);
    let picture = render(&scene, &front())?;
    for i in 0..4_u8 {
        let x = f64::from(i) + 0.3;
        assert_eq!(ids_at(&picture, x, 1.0), [u32::from(i) + 1, 1]);
        let pick =
            scene.pick_ray(Ray::new(point3(x, 1.0, 1.0), vector3(0.0, 0.0, -1.0))?)?.unwrap();
        assert_eq!(
            (pick.triangle, scene.objects[pick.object].material.color.b),
            (i.into(), f32::from(i % 2))
        );
    }
    Ok(())
}

#[test]
fn a_models_cameras_and_lights_move_with_their_nodes() -> Result<(), Error> {
    let light = json!({"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 7}]}});
    let file = changed(
        arm(),
        &[
            (
                "/cameras",
                json!([{"name": "top", "type": "orthographic", "orthographic": {"xmag": 9, "ymag": 3, "znear": 0, "zfar": 9}}]),
            ),
            ("/extensions", light),
            ("/nodes/0/camera", json!(0)),
            ("/nodes/0/extensions", json!({"KHR_lights_punctual": {"light": 0}})),
        ],
    );
    let options = RenderOptions {
        model_camera: Some("top".into()),
        time: Some(2.0),
        ..RenderOptions::default()
    };
    let Camera { pose, lens } = render(load(&file), &options)?.camera;
    assert!(pose.v().x < -0.999_999 && pose.eye() == point3(0.0, 2.0, 0.0));
    assert!(lens.window().max().distance_to(Point2::new(4.0, 3.0)) < 1e-9);
    let scene = Scene::from(load(file));
    let (light, placement) = scene.model_lights()?[0];
    assert_eq!((light.intensity, placement.origin()), (7.0, point3(0.0, 2.0, 0.0)));
    Ok(())
}

#[test]
fn a_damaged_texture_is_left_out_with_a_warning() -> Result<(), Error> {
    let damaged = square_with(&[("/images/0/uri", json!(uri(&png()[..png().len() - 25])))]);
    let bare = square_with(&[("/materials/0/pbrMetallicRoughness", json!({}))]);
    let [damaged, bare] = [damaged, bare].map(|file| render(load(file), &front()).unwrap());
    assert!(damaged.frame == bare.frame && bare.warnings.is_empty());
    assert!(
        matches!(&damaged.warnings[..], [only] if only.starts_with("cannot use the texture \"images[0]\""))
    );
    Ok(())
}

#[test]
fn an_empty_picture_says_why() -> Result<(), Error> {
    let why = |scene: Scene, camera: CameraSpec, look| {
        let options = RenderOptions { camera: camera.or(front().camera), look, ..front() };
        render(scene, &options).unwrap().warnings.concat()
    };
    let plate = || Scene::from(grid([2.0; 2], [1; 2]).unwrap());
    let (any, plain) = (CameraSpec::default(), Look::default);
    let file = |pointer, value: Value| Scene::from(load(square_with(&[(pointer, value)])));
    let white = Look { background: Some(Color::WHITE), ..plain() };
    for (warning, cause) in [
        (why(Scene::default(), any, plain()), "nothing to draw"),
        (
            why(file("/scenes", json!([{}, {"name": "B", "nodes": [0]}])), any, plain()),
            "the other scenes are 1 \"B\"",
        ),
        (why(file("/nodes/0/scale", json!([0, 0, 0])), any, plain()), "hidden"),
        (
            why(plate(), CameraSpec { target: Some([1.0, 2.0, 20.0]), ..any }, plain()),
            "behind the camera",
        ),
        (why(plate(), CameraSpec { near: Some(15.0), ..any }, plain()), "near plane"),
        (why(plate(), CameraSpec { far: Some(5.0), ..any }, plain()), "far plane"),
        (
            why(plate(), CameraSpec { target: Some([14.0, 2.0, 0.0]), ..any }, plain()),
            "outside the camera's view",
        ),
        (why(plate(), any, Look { cull: Some(Cull::Front), ..plain() }), "culled"),
        (why(cuboid([1e-4; 3])?.into(), any, plain()), "too small"),
        (
            why(
                plate().objects.remove(0).with_material(Material::unlit(Color::WHITE)).into(),
                any,
                white,
            ),
            "background's colour",
        ),
    ] {
        assert!(
            warning.contains("the picture is empty: ") && warning.contains(cause),
            "{warning}, not {cause}"
        );
    }
    assert_eq!(why(plate(), any, plain()), "");
    Ok(())
}

/// The lists of all tiles would hold ten million entries.
#[test]
fn many_large_triangles_are_drawn_in_bands() -> Result<(), Error> {
    let (layers, side) = (10_000_u32, 2048);
    let corners = |z: f32| [[-9.0, -9.0, z], [90.0, -9.0, z], [-9.0, 90.0, z]];
    let positions = Vec::from_iter((0..layers).flat_map(|layer| corners(-(layer as f32) / 2e3)));
    let triangles = Vec::from_iter((0..layers).map(|layer| [0, 1, 2].map(|i| 3 * layer + i)));
    let draw = |triangles| {
        let scene = Scene::from(Object::new(Geometry::from_buffers(&positions, triangles)?));
        let arrays = Arrays { depth: true, ids: true, ..Arrays::default() };
        render(
            scene,
            &RenderOptions { size: Some([side; 2]), samples: Samples::One, arrays, ..front() },
        )
    };
    assert!(draw(&triangles)?.frame == draw(&triangles[..1])?.frame);
    Ok(())
}
