//! What comes back from GLB, glTF and MTL, and what a format is said to lose.

use serde_json::{Value, json};
use uvn_asset::*;
use uvn_kernel::prelude::*;
use uvn_testkit::files::{dressed, file_of};
use uvn_testkit::samples::{arm, busy, png, square_with};

fn read(bytes: impl AsRef<[u8]>) -> Asset {
    Asset::from_bytes(bytes.as_ref(), &Options::default()).unwrap()
}

fn through_gltf(asset: &Asset) -> [Asset; 2] {
    [Encoding::Binary, Encoding::Text].map(|encoding| read(file_of(asset, Format::Gltf, encoding)))
}

#[test]
fn gltf_keeps_the_whole_asset() {
    for file in [arm(), busy()] {
        let asset = read(file.to_string());
        for again in through_gltf(&asset) {
            assert_eq!(
                (&again.nodes, &again.skins, &again.animations),
                (&asset.nodes, &asset.skins, &asset.animations)
            );
            assert_eq!((&again.materials, &again.copyright), (&asset.materials, &asset.copyright));
            for (again, part) in again.parts.iter().zip(&asset.parts) {
                assert_eq!(
                    (&again.mesh, &again.properties, &again.targets),
                    (&part.mesh, &part.properties, &part.targets)
                );
            }
            let [mut again, mut asset] = [again, asset.clone()];
            assert_eq!(again.pose(0, 0.7).is_ok(), asset.pose(0, 0.7).is_ok());
            assert_eq!(again.to_mesh(), asset.to_mesh());
        }
    }
    let [again, _] = through_gltf(&read(busy().to_string()));
    assert!(again.materials[0].textures().all(|texture| texture.image.encoded() == Some(&png())));
    assert_eq!(again.materials[0].maps.len(), 3);
}

#[test]
fn a_model_at_survey_coordinates_keeps_its_millimetres_in_gltf() {
    let ring = dressed(5);
    let [again, _] = through_gltf(&ring.clone().into());
    let corners = again.to_mesh().unwrap().corners().flatten().collect::<Vec<_>>();
    assert_eq!(corners.len(), 3 * ring.triangles().len());
    assert!(ring.corners().flatten().zip(corners).all(|(a, b)| a.distance_to(b) < 1e-6));
    let summary = again.summary().unwrap();
    assert_eq!((summary.lines, summary.points), (2, 2));
}

#[test]
fn what_is_written_can_be_read() {
    let mut file = square_with(&[]);
    let colors = uvn_testkit::samples::add_floats(
        &mut file,
        "VEC3",
        [[f32::INFINITY, 3e38, -7.0]; 4].as_flattened(),
    );
    file["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = json!(colors);
    for asset in [read(file.to_string()), Asset::default()] {
        for format in [Format::Obj, Format::Ply, Format::Stl, Format::Gltf] {
            let again = read(file_of(&asset, format, Encoding::Exact));
            assert_eq!(again.summary().unwrap().area, asset.summary().unwrap().area);
        }
    }
}

#[test]
fn mtl_keeps_its_further_maps_and_a_cutoff() {
    let folder = tempfile::tempdir().unwrap();
    let library = "newmtl a\nPr 0.25\nPm 1\nNi 1.5\nillum 2\nbump -bm 2 a.png\nnorm a.png\nmap_Ks a.png\nmap_Pr a.png\ndisp a.png";
    let files =
        [("a.obj", b"mtllib a.mtl\nv 0 0 0".to_vec()), ("a.mtl", library.into()), ("a.png", png())];
    let mut asset = Asset::from_files("a.obj", &files, Limits::default()).unwrap();
    let material = &mut asset.materials[0];
    assert!(material.maps.keys().eq(&[
        Slot::Normal,
        Slot::Roughness,
        Slot::Bump,
        Slot::Specular,
        Slot::Mtl("disp".into())
    ]));
    assert_eq!(material.pbr_or_nearest(), Pbr { metallic: 1.0, roughness: 0.25, ..Pbr::default() });
    assert_eq!(
        (material.maps[&Slot::Bump].strength, &*material.mtl_statements),
        (2.0, "Ni 1.5\nillum 2\n")
    );

    material.alpha = AlphaMode::Mask(0.25);
    asset.save(folder.path().join("b.obj"), Encoding::Exact).unwrap();
    assert_eq!(Asset::load(folder.path().join("b.obj")).unwrap().materials, asset.materials);
}

#[test]
fn a_warning_names_all_that_a_format_has_no_room_for() {
    let folder = tempfile::tempdir().unwrap();
    let losses = |file: Value, name| {
        read(file.to_string()).save(folder.path().join(name), Encoding::Exact).unwrap().concat()
    };
    assert_eq!([losses(arm(), "a.glb"), losses(busy(), "a.gltf")], ["", ""]);
    assert_eq!(
        losses(arm(), "a.obj"),
        "the format has no room for skins; morph targets; animations"
    );
    assert!(losses(arm(), "a.stl").contains("for parts; normals; skins"));
    for lost in [
        "other properties",
        "glTF's maps",
        "material extensions",
        "cutoff",
        "turning",
        "hidden",
        "cameras",
        "lights",
    ] {
        let hidden = json!({"mesh": 1, "extensions": {"KHR_node_visibility": {"visible": false}}});
        let mut file = busy();
        let (nodes, mesh) =
            (&mut file["nodes"], json!({"primitives": [{"attributes": {"POSITION": 0}}]}));
        nodes.as_array_mut().unwrap().push(hidden);
        file["meshes"].as_array_mut().unwrap().push(mesh);
        assert!(losses(file, "a.obj").contains(lost), "{lost}");
    }
}

#[test]
fn a_transform_moves_a_model_in_any_pose() {
    let transform = Affine3::rotation_x(degrees(90.0)).then(Affine3::scale(1000.0));
    for mut asset in [read(arm().to_string()), read("v 0 1 0\nv 1 0 0\nv 0 0 0\nf 1 2 3")] {
        let mut moved = asset.clone();
        moved.transform(transform).unwrap();
        assert_eq!(moved.pose(0, 1.0).is_ok(), asset.pose(0, 1.0).is_ok());
        let [moved, expected] =
            [moved.to_mesh(), asset.to_mesh().unwrap().transformed(transform)].map(Result::unwrap);
        assert!(
            moved
                .positions()
                .iter()
                .zip(expected.positions())
                .all(|(a, b)| a.distance_to(*b) < 1e-9)
        );
    }
}

#[test]
fn ply_keeps_positions_shared_across_seams_or_warns() {
    let corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
    let seam = format!("{corners}vt 0 0\nvt 1 0.5\nf 1/1 2/1 3/1\nf 1/2 3/2 4/2");
    let crease = format!("{corners}vn 0 0 1\nvn 0 1 0\nf 1//1 2//1 3//1\nf 1//2 3//2 4//2");
    let painted = "OFF\n4 2 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 255 0 0\n3 0 2 3 0 0 255";
    let at_corners = |asset: &Asset| {
        let mesh = asset.to_mesh().unwrap();
        let values = |&at: &u32| {
            let at = at as usize;
            (
                mesh.positions()[at],
                mesh.uvs().map(|it| it[at]),
                mesh.colors().map(|it| it.values[at]),
            )
        };
        mesh.triangles().as_flattened().iter().map(values).collect::<Vec<_>>()
    };
    for (file, vertices) in [(&*seam, 4), (painted, 4), (&crease, 6)] {
        let (asset, mut text) = (read(file), Vec::new());
        let warnings = asset.write(Format::Ply, Encoding::Text, &mut text).unwrap();
        assert!(String::from_utf8_lossy(&text).contains(&format!("vertex {vertices}\n")), "{file}");
        assert_eq!(warnings.concat().contains("shared positions"), vertices > 4);
        assert_eq!(at_corners(&read(text)), at_corners(&asset));
    }
}
