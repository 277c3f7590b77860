//! Small files that each show a kind of fault, against their right answers.

use std::fs;

use uvn_raster::Rgba;
use uvn_raster::import::{Encoding, Format, Options};
use uvn_raster::prelude::*;
use uvn_testkit::files::file_of;

use crate::files::{corpus, files};

fn load(name: &str) -> Asset {
    println!("{name}");
    Asset::load(corpus("faults").join(name)).unwrap()
}

fn picture(asset: &Asset, options: &RenderOptions) -> Image {
    uvn_raster::render(asset, options).unwrap().color().clone()
}

fn small() -> RenderOptions {
    RenderOptions { size: Some([160, 120]), ..RenderOptions::default() }
}

fn unlit() -> RenderOptions {
    RenderOptions { look: Look { shading: Some(Shading::Unlit), ..Look::default() }, ..small() }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn what_is_not_ambiguous_loads() {
    for (name, area, warning) in [
        ("gltf_hidden_node.gltf", 0.0, None),
        ("gltf_empty_default_scene.gltf", 0.0, Some("the other scenes are 1")),
        ("stl_facet_on_one_line.stl", 12.0, None),
        ("stl_endsolid_glued.stl", 12.0, None),
        ("stl_no_endsolid.stl", 12.0, Some("cut off")),
        ("obj_nan_uv.obj", 12.0, Some("texture coordinates")),
        ("obj_face_tiny_twist.obj", 24.0, None),
        ("obj_bow_tie.obj", 2.0, None),
        ("ply_nan_points.ply", 0.0, Some("2 of 6")),
    ] {
        let asset = load(name);
        let found = asset.summary().unwrap().area;
        assert!((found - area).abs() < 1e-4, "{found}");
        assert!(
            warning.is_none_or(|text| asset.warnings.concat().contains(text)),
            "{:?}",
            asset.warnings
        );
    }
    for name in ["gltf_integer_as_decimal.gltf", "glb_unknown_chunk.glb", "obj_shift_jis_name.obj"]
    {
        assert!(load(name).summary().unwrap().triangles > 0);
    }
    let with_commas = fs::read_to_string(corpus("faults/obj_decimal_comma.obj")).unwrap();
    let with_points =
        Asset::from_bytes(with_commas.replace(',', ".").as_bytes(), &Options::default());
    assert_eq!(load("obj_decimal_comma.obj").to_mesh(), with_points.unwrap().to_mesh());
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn colours_show() {
    let [red, green, blue] = [0, 1, 2];
    for (name, channel) in [
        ("stl_facet_colours.stl", red),
        ("stl_facet_colours.stl", blue),
        ("obj_no_usemtl.obj", green),
        ("ply_face_and_vertex_colours.ply", red),
        ("ply_splat_colours.ply", red),
    ] {
        let leads = |pixel: &Rgba| {
            (0..3).all(|other| other == channel || pixel[other] < pixel[channel] / 2)
        };
        assert!(picture(&load(name), &unlit()).pixels().iter().any(leads));
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn writing_keeps_what_the_format_holds() {
    let again = |asset: &Asset, name: &str| {
        let folder = tempfile::tempdir().unwrap();
        asset.save(folder.path().join(name), Encoding::Exact).unwrap();
        Asset::load(folder.path().join(name)).unwrap()
    };
    let text = |name| String::from_utf8(file_of(&load(name), Format::Obj, Encoding::Text)).unwrap();
    assert_eq!(
        text("obj_shared_positions.obj").lines().filter(|it| it.starts_with("v ")).count(),
        8
    );
    assert!(text("gltf_unnamed_material.gltf").contains("usemtl material_0\n"));

    let cloud = load("ply_extra_properties.ply");
    assert_eq!(cloud.parts[0].properties.len(), 2);
    assert_eq!(again(&cloud, "a.ply").parts[0].properties, cloud.parts[0].properties);

    let (mask, infinite) = (load("gltf_mask.gltf"), load("gltf_infinite_colour.gltf"));
    for name in ["a.obj", "a.glb"] {
        assert!(picture(&again(&mask, name), &unlit()) == picture(&mask, &unlit()), "{name}");
        assert_eq!(
            again(&infinite, name).to_mesh().unwrap().area(),
            infinite.to_mesh().unwrap().area()
        );
    }
    let atlas = again(&Asset::load(&files("faults/obj_shared_atlas", "obj")[0]).unwrap(), "a.obj");
    assert_eq!(atlas.other_files.len(), 2, "one library and one image");
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn a_trip_through_glb_changes_no_picture_and_no_pose() {
    for path in [files("poses", "glb"), files("faults", "gltf")].concat() {
        println!("{}", path.display());
        let asset = Asset::load(&path).unwrap();
        let bytes = file_of(&asset, Format::Gltf, Encoding::Binary);
        let again = Asset::from_bytes(&bytes, &Options::default()).unwrap();
        for animation in [None].into_iter().chain((0..asset.animations.len()).map(Some)) {
            let (time, animation) = (animation.map(|_| 0.4), animation.map(Into::into));
            let options = RenderOptions { animation, time, ..small() };
            assert!(
                picture(&again, &options) == picture(&asset, &options),
                "{:?}",
                options.animation
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn glass_masks_filters_and_lines_draw_as_they_should() {
    let on_nothing = |asset: &Asset| {
        let look = Look { background: Some(Color::TRANSPARENT), ..Look::default() };
        let options =
            RenderOptions { size: Some([64, 48]), samples: Samples::One, look, ..small() };
        let pixels = picture(asset, &options).into_pixels();
        pixels.into_iter().filter(|pixel| pixel[3] > 0).collect::<Vec<_>>()
    };
    assert!(on_nothing(&load("gltf_glass_cover.gltf")).iter().any(|pixel| pixel[1] < pixel[0] / 2));
    assert!(
        on_nothing(&load("gltf_emissive_line.gltf")).iter().any(|pixel| pixel[0] < pixel[1] / 2)
    );

    let even = on_nothing(&load("gltf_nearest_with_mipmaps.gltf"));
    let greys = || even.iter().map(|pixel| pixel[1]);
    assert!(greys().max().unwrap() - greys().min().unwrap() < 40);

    let mut plate = load("gltf_mask_vanishes.gltf");
    let covered = on_nothing(&plate).len();
    plate.materials[0].alpha = AlphaMode::Opaque;
    let share = covered as f64 / on_nothing(&plate).len() as f64;
    assert!((share - 5.0 / 16.0).abs() < 0.02, "{share}");
}
