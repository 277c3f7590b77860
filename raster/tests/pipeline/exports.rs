//! OBJ files as exporters really write them, against the pictures that their authors meant.

use std::fmt::Write;

use uvn_raster::import::{Encoding, Limits};
use uvn_raster::kernel::shapes::sphere;
use uvn_raster::prelude::*;
use uvn_raster::{Rgba, render};

const CORNERS: &str = "v 0 0 0\nv 4 0 0.3\nv 4 3 0.5\nv 0 3 0.2\n";
const UVS: &str = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
const SQUARE: &str = "usemtl a\nf 1/1 2/2 3/3 4/4\n";
const PAINTS: &str = "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n";

/// A model whose library and image, `t.png`, are these.
fn load(model: &str, library: &str, texels: [Rgba; 2]) -> Asset {
    let mut png = Vec::new();
    Image::new(2, 1, texels.to_vec()).unwrap().write_png(&mut png).unwrap();
    let model = format!("mtllib m.mtl\n{model}");
    let files = [("m.obj", model.as_bytes()), ("m.mtl", library.as_bytes()), ("t.png", &png)];
    Asset::from_files("m.obj", &files, Limits::default()).unwrap()
}

fn untextured(model: &str, library: &str) -> Asset {
    load(model, library, [[0; 4]; 2])
}

fn picture(asset: &Asset, eye: [f64; 3], shading: Option<Shading>) -> Image {
    let options = RenderOptions {
        size: Some([64, 48]),
        camera: CameraSpec { eye: Some(eye), ..CameraSpec::default() },
        look: Look { shading, ..Look::default() },
        ..RenderOptions::default()
    };
    render(asset, &options).unwrap().color().clone()
}

fn shows(asset: &Asset, z: f64, color: Rgba) -> bool {
    picture(asset, [2.0, 1.5, z], Some(Shading::Unlit)).pixels().contains(&color)
}

/// The asset after a trip through a file, and the text of its library if it has one.
fn saved(asset: &Asset, name: &str) -> (Asset, String) {
    let folder = tempfile::tempdir().unwrap();
    asset.save(folder.path().join(name), Encoding::Exact).unwrap();
    let library = std::fs::read_to_string(folder.path().join(format!("{name}.mtl")));
    (Asset::load(folder.path().join(name)).unwrap(), library.unwrap_or_default())
}

/// A ball with normals to choose from, each of whose triangles is written by `face`.
fn ball(face: impl Fn(usize, [u32; 3]) -> String) -> Image {
    let (ball, mut text) = (sphere(1.0, [24, 12]).unwrap(), String::new());
    for [x, y, z] in ball.positions().iter().map(|position| position.to_array()) {
        writeln!(text, "v {x} {y} {z}\nvn {x} {y} {z}").unwrap();
    }
    for (index, triangle) in ball.triangles().iter().enumerate() {
        writeln!(text, "{}", face(index, triangle.map(|vertex| vertex + 1))).unwrap();
    }
    picture(&untextured(&text, "newmtl a\nnewmtl b\n"), [1.0, 2.0, 3.0], None)
}

fn assert_alike(found: &Image, expected: &Image) {
    let pairs = found.pixels().as_flattened().iter().zip(expected.pixels().as_flattened());
    let worst = pairs.map(|(a, b)| a.abs_diff(*b)).max();
    assert!(worst <= Some(1), "{worst:?}");
}

#[test]
fn faces_stored_for_each_side_show_the_side_that_faces_the_eye() {
    let [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]];
    // The quads are cut along different diagonals, and a lone face shares a material with one.
    let lone = "v 5 0 0\nv 6 0 0\nv 5 3 0\nusemtl red\nf 5 6 7\n";
    let faces = "g inside\nusemtl blue\nf 4 3 2 1\ng outside\nusemtl red\nf 1 2 3 4\n";
    let alone = untextured(&format!("{CORNERS}{faces}"), PAINTS);
    assert!(shows(&alone, 9.0, red) && !shows(&alone, 9.0, blue));
    assert!(shows(&alone, -9.0, blue) && !shows(&alone, -9.0, red));

    let mixed = untextured(&format!("{CORNERS}{faces}{lone}"), PAINTS);
    assert!(!shows(&mixed, 9.0, blue) && shows(&mixed, -9.0, red));
    assert_eq!(saved(&mixed, "a.obj").1.matches("newmtl").count(), 2);
    for name in ["a.obj", "a.glb"] {
        let from_behind = |asset: &Asset| picture(asset, [2.0, 1.5, -9.0], Some(Shading::Unlit));
        assert!(from_behind(&saved(&mixed, name).0) == from_behind(&mixed), "{name}");
    }
}

#[test]
fn smoothing_crosses_materials_and_keeps_the_two_sides_of_a_face_apart() {
    for smoothing in ["", "s 1\n"] {
        let plain = ball(|_, [a, b, c]| format!("{smoothing}f {a} {b} {c}"));
        let striped =
            ball(|i, [a, b, c]| format!("{smoothing}usemtl {}\nf {a} {b} {c}", ["a", "b"][i % 2]));
        assert_alike(&striped, &plain);
        let doubled = ball(|_, [a, b, c]| format!("{smoothing}f {c} {b} {a}\nf {a} {b} {c}"));
        assert_alike(&doubled, &plain);
    }
}

#[test]
fn a_winding_against_the_normals_is_lit_as_if_it_agreed() {
    let wound = |is_reversed: fn(usize) -> bool| {
        ball(|i, [a, b, c]| {
            let [a, c] = if is_reversed(i) { [c, a] } else { [a, c] };
            format!("f {a}//{a} {b}//{b} {c}//{c}")
        })
    };
    assert_alike(&wound(|_| true), &wound(|_| false));
    assert_alike(&wound(|i| i % 3 == 0), &wound(|_| false));
}

#[test]
fn the_alpha_of_a_texture_counts_unless_the_material_states_its_opacity() {
    let [green, clear] = [[0, 255, 0, 255], [255, 0, 0, 0]];
    for (statement, texels, alpha) in [
        ("", [green, clear], AlphaMode::Blend),
        ("", [green, green], AlphaMode::Opaque),
        ("d 1", [green, clear], AlphaMode::Opaque),
        ("Tr 0", [green, clear], AlphaMode::Opaque),
        ("Tr 1", [green, clear], AlphaMode::Opaque),
    ] {
        let library = format!("newmtl a\n{statement}\nmap_Kd t.png\n");
        let leaf = load(&format!("{CORNERS}{UVS}{SQUARE}"), &library, texels);
        assert_eq!(leaf.materials[0].alpha, alpha, "{statement}");
        assert_eq!(saved(&leaf, "a.obj").0.materials[0].alpha, alpha, "{statement}");
    }
}

#[test]
fn a_matt_material_has_no_highlight_and_is_written_as_it_was_stated() {
    for (statement, highlight) in
        [("Ns 1", 0.005), ("Ns 0", 0.0), ("Ns 10", 0.5), ("illum 1", 0.0), ("illum 2", 0.5)]
    {
        let library = format!("newmtl a\nKs 0.5 0.5 0.5\n{statement}\n");
        let mut asset = untextured(&format!("{CORNERS}{UVS}{SQUARE}"), &library);
        assert_eq!(asset.materials[0].specular, Color::gray(highlight), "{statement}");
        let (again, text) = saved(&asset, "a.obj");
        assert_eq!(again.materials[0].specular, asset.materials[0].specular);
        assert!(text.contains("Ks 0.5 0.5 0.5\n") && text.contains(statement), "{text}");
        assert_eq!(text.matches("Ks").count(), 1);

        asset.materials[0].specular = Color::gray(0.25);
        assert!(saved(&asset, "a.obj").1.contains("Ks 0.25 0.25 0.25\n"));
    }
}

#[test]
fn only_vertex_colours_that_repeat_the_texture_are_whitened() -> Result<(), Error> {
    let texels = [[200, 120, 40, 255], [40, 120, 200, 255]];
    for (left, right, repeats) in [
        ("0.78 0.47 0.16", "0.16 0.47 0.78", true),
        ("0.7 0.47 0.25", "0.25 0.47 0.7", true),
        ("0.16 0.47 0.78", "0.78 0.47 0.16", false),
        ("0.5 0.5 0.5", "0.5 0.5 0.5", false),
        ("1 1 1", "0.9 0.9 0.9", false),
    ] {
        let corners = format!("v 0 0 0 {left}\nv 4 0 0 {right}\nv 4 3 0 {right}\nv 0 3 0 {left}\n");
        let scan = load(&format!("{corners}{UVS}{SQUARE}"), "newmtl a\nmap_Kd t.png\n", texels);
        let mut whitened = scan.clone();
        whitened.whiten_repeated_colors()?;
        let colors = |asset: &Asset| asset.parts[0].mesh.colors().unwrap().values.clone();
        assert_eq!(colors(&whitened), if repeats { vec![[1.0; 4]; 4] } else { colors(&scan) });
    }
    Ok(())
}
