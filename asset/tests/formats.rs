//! Reading and writing OBJ, MTL, STL and PLY.

use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_asset::*;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::torus;
use uvn_testkit::files::{check_mtl, check_reading, dressed, file_of, files, read_as};
use uvn_testkit::samples::png;

const SQUARE: &str = "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\n";
const XYZ: &str = "property float x\nproperty float y\nproperty float z\n";
const FACES: &str = "element face 1\nproperty list uchar int vertex_indices\n";
const CORNERS: &str = "0 0 0\n4 0 0\n4 3 0\n0 3 0\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Asset, LoadError> {
    Asset::from_bytes(bytes.as_ref(), &Options::default())
}

#[track_caller]
fn mesh(bytes: impl AsRef<[u8]>) -> Mesh {
    Mesh::clone(&read(bytes).unwrap().parts[0].mesh)
}

fn obj_of(asset: &Asset) -> Vec<u8> {
    file_of(asset, Format::Obj, Encoding::Exact)
}

fn ply(header: &str, body: &str) -> String {
    format!("ply\nformat ascii 1.0\n{header}end_header\n{body}")
}

#[test]
fn numbers_are_rounded_as_the_standard_library_rounds_them() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut digits = |most| {
        (0..random.random_range(1..=most))
            .map(|_| random.random_range('0'..='9'))
            .collect::<String>()
    };
    let mut words: Vec<_> = (0..30_000)
        .map(|i| format!("{}{}.{}", ["", "-", "+"][i % 3], digits(10), digits(11)))
        .collect();
    words.extend(
        ["-0", "7.", ".5", "-.8e-1", "1E+02", "4.9e-324", "1.7976931348623157e308"]
            .map(String::from),
    );
    let text: String = words.iter().map(|word| format!("v {word} 0 {word}\n")).collect();
    for (word, position) in words.iter().zip(mesh(text).positions()) {
        assert_eq!(
            [position.x.to_bits(), position.z.to_bits()],
            [word.parse::<f64>().unwrap().to_bits(); 2],
            "{word}"
        );
    }
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    // Long enough to cross many of the blocks that text is decoded in.
    for file in &files(&dressed(30))[..3] {
        let (text, expected) = (String::from_utf8(file.clone()).unwrap(), read(file).unwrap());
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>()
        };
        let ends = ["\r\n", "\r", " \n\n", "\r\r\n"].map(|end| text.replace('\n', end));
        let others = [
            format!("\u{feff}{text}"),
            text.replace(' ', " \t"),
            text.trim_end().into(),
            format!("\n{text}\x1a"),
        ];
        let variants = ends.into_iter().chain(others).map(String::into_bytes);
        for (index, variant) in
            variants.chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]).enumerate()
        {
            assert!(read(variant).unwrap() == expected, "variant {index} of {:?}", &text[..9]);
        }
    }
}

#[test]
fn obj_faces_come_in_many_spellings() {
    let expected = mesh(format!("{SQUARE}f 1 2 3 4"));
    for face in [
        "f -4 -3 -2 -1",
        "f 1 2 \\\r\n 3 \\\n4",
        "# C:\\\nf 1 2 3 4 # quad",
        "f 1/1/1 2/2/2 3// 4/0",
        "f +1 000000002 3 4",
    ] {
        assert_eq!(mesh(format!("{SQUARE}{face}")), expected, "{face}");
    }
    assert_eq!(mesh(SQUARE).points(), [0, 1, 2, 3]);
    assert_eq!(mesh(format!("{SQUARE}l 1 2 3")).lines(), [[0, 1], [1, 2]]);
    assert_eq!(mesh("v 0 0 0 255 51 0").colors().unwrap().values, [[1.0, 0.2, 0.0, 1.0]]);
    assert_eq!(mesh("v 1 2 3 0.5").positions(), [Point3::new(1.0, 2.0, 3.0)]);
    assert_eq!(read("o nothing").unwrap(), Asset::default());
    assert_eq!(read(format!("{SQUARE}f 1 2\nsurf 0 1 0 1 1 2 3 4")).unwrap().warnings.len(), 2);
}

#[test]
fn obj_parts_follow_names_and_keep_their_faces_in_file_order() {
    let faces = b"o hut\nusemtl gr\xfcn\ns 2\nf 1 2 3\ns off\nf 1 3 4\ng door\nf 4 3 2\nusemtl red oak\ng door\nf 1 2 3\n\
        l 1 2\nusemtl gr\xfcn\nf 1 3 4";
    let asset = read([SQUARE.as_bytes(), faces].concat()).unwrap();
    assert_eq!(asset.material_names(), ["gr%FCn", "red oak"]);
    let labels: Vec<_> =
        asset.parts.iter().map(|part| (&*part.name, &part.materials[..])).collect();
    assert_eq!(
        labels,
        [("hut", &[Some(0)][..]), ("hut/door", &[Some(0), Some(1)]), ("hut/door", &[Some(1)])]
    );
    assert_eq!(asset.parts[0].smoothing, Smoothing::Groups([2, 0].into()));
    assert_eq!(asset.parts[1].mesh.triangles(), [[3, 2, 1], [0, 1, 2], [0, 2, 3]]);
    assert_eq!(asset.parts[1].mesh.materials().unwrap(), [0, 1, 0]);
    assert_eq!(asset.parts[2].mesh.lines().len(), 1);
    assert_eq!(read(obj_of(&asset)).unwrap().parts, asset.parts);
}

#[test]
fn obj_materials_that_alternate_share_one_part_and_its_vertices() {
    let asset =
        read(SQUARE.to_owned() + &"usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n".repeat(500)).unwrap();
    let [part] = &asset.parts[..] else { panic!("{} parts", asset.parts.len()) };
    assert_eq!(
        (part.mesh.positions().len(), part.mesh.materials().unwrap()),
        (4, &[0, 1].repeat(500)[..])
    );
}

#[test]
fn obj_vertices_split_where_their_attributes_differ() {
    let square = mesh(format!(
        "{SQUARE}vt 0 0\nvt 1 1\nvn 0 0 2\nvn nan -1.#IND 0\nf 1/1/1 2/1/1 3/1/1\nf 1/2/1 3/1/1 4/2/2"
    ));
    let uvs = square
        .triangles()
        .as_flattened()
        .iter()
        .map(|&vertex| square.uvs().unwrap()[vertex as usize][0]);
    assert!(uvs.eq([0.0, 0.0, 0.0, 1.0, 0.0, 1.0]));
    assert_eq!(square.normals().unwrap(), [Normal3::z(); 5]);
}

#[test]
fn mtl_options_and_paths() {
    let text = b"newmtl a b\nKd 0.5\nTr 0.25\nKs spectral x\nmap_Kd -s 2 3 1 -bm 1 -clamp on -o 0.5 my maps\\1 b.png";
    let model = format!("mtllib a.mtl\nusemtl a b\n{SQUARE}").into_bytes();
    let files = [("a.obj", model), ("a.mtl", text.into()), ("my maps/1 b.png", png())];
    let asset = Asset::from_files("a.obj", &files, Limits::default()).unwrap();
    let Material { color, texture: Some(texture), .. } = &asset.materials[0] else {
        panic!("no texture")
    };
    assert_eq!(<[f32; 4]>::from(*color), [0.5, 0.5, 0.5, 0.75]);
    assert_eq!(
        (texture.transform * point2(1.0, 1.0), texture.sampler.wrap),
        (point2(2.5, 3.0), [Wrap::Clamp; 2])
    );
    assert!(matches!(&asset.warnings[..], [only] if only.starts_with("a.mtl: line 4:")));
    check_mtl(text);
}

#[test]
fn ply_tables_come_in_any_order_and_shape() {
    let vertices = format!("element vertex 4\n{XYZ}");
    let expected = mesh(ply(&format!("{vertices}{FACES}"), &format!("{CORNERS}4 0 1 2 3\n")));
    let faces_first = ply(
        &format!("{FACES}element note 1\nproperty list int short a\n{vertices}"),
        &format!("4 0 1 2 3\n1 7\n{CORNERS}"),
    );
    assert_eq!((expected.area(), &mesh(faces_first)), (12.0, &expected));
    let strips = format!("{vertices}element tristrips 1\nproperty list int int vertex_indices\n");
    assert_eq!(
        mesh(ply(&strips, &format!("{CORNERS}5 1 2 0 3 -1"))).triangles(),
        [[1, 2, 0], [2, 3, 0]]
    );

    let by_face = "property list uchar float texcoord\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n";
    let painted = mesh(ply(
        &format!("{vertices}{FACES}{by_face}"),
        &format!("{CORNERS}4 0 1 2 3 8 0 0 1 0 1 1 0 1 255 51 0"),
    ));
    assert_eq!(painted.uvs().unwrap(), [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
    assert_eq!(painted.colors().unwrap().values, [[1.0, 0.2, 0.0, 1.0]; 4]);

    let mut big = ply(&format!("{vertices}{}", FACES.replace('1', "2")), "")
        .replace("ascii", "binary_big_endian")
        .into_bytes();
    big.extend(CORNERS.split_whitespace().flat_map(|x| x.parse::<f32>().unwrap().to_be_bytes()));
    big.extend([
        3, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 4, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3,
    ]);
    assert_eq!(mesh(big).triangles(), [[0, 1, 2], [0, 1, 2], [0, 2, 3]]);
}

#[test]
fn writing_and_reading_back_changes_nothing_that_the_format_holds() {
    let cloud = Mesh::new(vec![Point3::new(0.1, -0.0, 1e-300); 2], vec![])
        .unwrap()
        .with_points(vec![0, 1])
        .unwrap();
    for original in [dressed(5), cloud] {
        let [obj, text_ply, _, binary_ply, _] = files(&original);
        assert_eq!([obj, text_ply, binary_ply].map(mesh), [(); 3].map(|()| original.clone()));
    }
    let [.., rounded] = files(&dressed(5));
    assert!(
        mesh(&rounded)
            .corners()
            .eq(dressed(5).corners().map(|corners| corners.map(|p| p.cast::<f32>().cast())))
    );
    for (original, is_text) in [(dressed(5), true), (mesh(&rounded), false)] {
        let exact = file_of(&original.clone().into(), Format::Stl, Encoding::Exact);
        assert_eq!(exact.starts_with(b"solid"), is_text);
        assert!(mesh(exact).corners().eq(original.corners()));
    }
    assert!(files(&Mesh::default()).iter().all(|file| read(file).unwrap().parts.is_empty()));
}

#[test]
fn a_name_cannot_start_a_statement() {
    let part = Part { name: "a\nv 9 9 9\\".into(), ..dressed(3).into() };
    let again = read(obj_of(&vec![part].into())).unwrap().parts.remove(0);
    assert_eq!((&*again.name, &*again.mesh), ("a_v 9 9 9_", &dressed(3)));
}

#[test]
fn bad_files_get_a_place_and_a_cause() {
    let vertices = format!("element vertex 4\n{XYZ}");
    let huge = ply(&format!("element vertex 400000000\n{XYZ}"), "");
    for (file, message) in [
        (" \n".into(), "the file is empty"),
        ("Dear reader".into(), "this is not an OBJ, STL, PLY or glTF model"),
        ("\n<!DOCTYPE html>".into(), "this is a web page"),
        ("#VRML V2.0 utf8".into(), "this is VRML"),
        ("  0\r\nSECTION".into(), "this is DXF"),
        ("v 1,5 0 0".into(), "line 1: expected a finite number such as -1.5, found \"1,5\""),
        (format!("{SQUARE}v\u{a0}1 2 3"), "line 5: expected v, vt, vn or f between plain spaces"),
        (ply("element\u{a0}face 1\n", ""), "line 3: expected a keyword between plain spaces"),
        ("v 0 0 1e999".into(), "found \"1e999\""),
        ("v 0 0 \x7f".into(), "found \"\\u{7f}\""),
        (
            "\r\nv 0 \\\r\n0".into(),
            "line 3: expected a finite number such as -1.5, found the end of the line",
        ),
        (format!("{SQUARE}f 1 2 -5"), "line 5: there is no vertex -5, only 4 in all"),
        (format!("{SQUARE}f 0 1 2"), "line 5: expected an index that counts from 1"),
        (format!("{SQUARE}f 1 2 99999999999999999999"), "line 5:"),
        (format!("{SQUARE}vt 0 0\nf 1/1 2/1 3/2"), "line 6: there is no texture coordinate 2"),
        (format!("{SQUARE}f 1 2"), "line 5: the file is cut off"),
        (
            "solid a\nfacet normal 0 0 1\n".into(),
            "line 2: the file is cut off: it ends before endsolid",
        ),
        (
            ply(&format!("{vertices}{FACES}"), &format!("{CORNERS}3 0 1 4")),
            "line 14: there is no vertex 4",
        ),
        (ply("element vertex -1\n", ""), "line 3: expected a count"),
        (huge.clone(), "line 7: the file is cut off: it ends before row 1 of the 400000000"),
        (huge.replace("ascii", "binary_little_endian"), "offset 123: the file is cut off"),
    ] {
        let refusal = read(&file).unwrap_err().to_string();
        assert!(refusal.contains(message), "{file:?} gave {refusal}");
    }
    assert_eq!(
        Format::detect(b"MM\x10\0", Some(Path::new("a.3DS"))),
        Err(Cause::Unsupported("3DS").into())
    );
}

#[test]
fn cutting_a_file_short_is_noticed_and_damage_never_panics() {
    let mut random = Pcg64::seed_from_u64(2);
    let formats = ["obj", "ply", "stl", "ply", "stl"];
    for (format, file) in formats.into_iter().zip(files(&dressed(3))) {
        // OBJ states no counts, and the name after `endsolid` is optional.
        let needed = if format == "obj" { 0 } else { file.len() - " mesh\n".len() };
        assert!(
            (0..needed).all(|length| read_as(format, &file[..length], 1000).is_err()),
            "{format:?}"
        );
        for _ in 0..2000 {
            let mut damaged = file.clone();
            for _ in 0..3 {
                damaged[random.random_range(0..file.len())] =
                    b"\0\n\r \\/-.019ef\xff"[random.random_range(0..14)];
            }
            check_reading(format, &damaged);
        }
    }
}

#[test]
fn the_limit_is_exact() {
    for file in files(&torus(2.0, 1.0, [3; 2]).unwrap()) {
        let read = |limit| read_as("model", &file, limit);
        assert!(read(18).is_ok());
        assert!(read(17).unwrap_err().to_string().contains("more than"));
    }
}

#[test]
fn the_limit_counts_the_pieces_of_polylines_and_polygons() {
    let corners: String = CORNERS.lines().map(|corner| format!("vertex {corner}\n")).collect();
    let stl = format!("solid\n{}endsolid\n", format!("facet\n{corners}endfacet\n").repeat(2));
    for (format, file) in [("obj", format!("{SQUARE}l 1 2 3 4 1")), ("stl", stl)] {
        assert!(read_as(format, file.as_bytes(), 4).is_ok(), "{file}");
        assert!(read_as(format, file.as_bytes(), 3).is_err(), "{file}");
    }
}

#[test]
fn an_obj_point_cloud_keeps_its_name() {
    assert_eq!(read(format!("o dust\n{SQUARE}")).unwrap().parts[0].name, "dust");
}

#[test]
fn a_ply_file_has_one_texture_or_none() {
    let with = |comments| {
        let model = ply(&format!("{comments}element vertex 4\n{XYZ}"), CORNERS).into_bytes();
        let files = [("a.ply", model), ("a.png", png()), ("b.png", png())];
        let asset = Asset::from_files("a.ply", &files, Limits::default()).unwrap();
        (asset.material_names(), asset.warnings.len(), asset.other_files.len())
    };
    assert_eq!(with("comment TextureFile a.png\n"), (vec!["a.png".into()], 0, 1));
    assert_eq!(with("comment TextureFile a.png\ncomment TextureFile b.png\n"), (vec![], 1, 2));
}
