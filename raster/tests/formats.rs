//! Reading and writing OBJ, MTL, STL and PLY.

use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_kernel::formats::*;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::torus;
use uvn_testkit::files::{check_mtl, check_reading, dressed, files, written};

const SQUARE: &str = "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\n";
const XYZ: &str = "property float x\nproperty float y\nproperty float z\n";
const FACES: &str = "element face 1\nproperty list uchar int vertex_indices\n";
const CORNERS: &str = "0 0 0\n4 0 0\n4 3 0\n0 3 0\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Contents, ReadError> {
    Format::detect(bytes.as_ref(), None)?.read(bytes.as_ref(), MAX_PRIMITIVES)
}

#[track_caller]
fn mesh(bytes: impl AsRef<[u8]>) -> Mesh<Model> {
    read(bytes).unwrap().parts.remove(0).mesh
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
    assert_eq!(read("o nothing"), Ok(Contents::default()));
    assert_eq!(read(format!("{SQUARE}f 1 2\nsurf 0 1 0 1 1 2 3 4")).unwrap().warnings.len(), 2);
}

#[test]
fn obj_parts_follow_names_and_materials_in_file_order() {
    let faces = b"o hut\nusemtl gr\xfcn\ns 2\nf 1 2 3\ns off\nf 1 3 4\ng door\nf 4 3 2\nusemtl red oak\ng door\nf 1 2 3";
    let contents = read([SQUARE.as_bytes(), faces].concat()).unwrap();
    let labels: Vec<_> = contents
        .parts
        .iter()
        .map(|part| (&*part.name, part.material.as_deref().unwrap()))
        .collect();
    assert_eq!(
        labels,
        [("hut", &b"gr\xfcn"[..]), ("hut/door", b"gr\xfcn"), ("hut/door", b"red oak")]
    );
    assert_eq!(contents.parts[0].smoothing_groups, Some(vec![2, 0]));
    assert_eq!(contents.parts[1].mesh.triangles(), [[2, 1, 0]]);
    assert_eq!(read(written(|out| write_obj(&contents, out))), Ok(contents));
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
    let (materials, faults) = read_mtl(text);
    let map = TextureMap {
        path: b"my maps\\1 b.png".into(),
        scale: [2.0, 3.0],
        offset: [0.5, 0.0],
        clamp: true,
    };
    let expected = MtlMaterial {
        name: b"a b".into(),
        diffuse: Some([0.5; 3]),
        opacity: Some(0.75),
        diffuse_map: Some(map),
        ..Default::default()
    };
    assert_eq!((&materials, faults[0].place), (&vec![expected], Some(Place::Line(4))));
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
        let exact = written(|out| write_stl(&original, Encoding::Exact, out));
        assert_eq!(exact.starts_with(b"solid"), is_text);
        assert!(mesh(exact).corners().eq(original.corners()));
    }
    assert!(files(&Mesh::default()).iter().all(|file| read(file) == Ok(Contents::default())));
}

#[test]
fn a_name_cannot_start_a_statement() {
    let part = Part { name: "a\nv 9 9 9\\".into(), ..dressed(3).into() };
    let contents = Contents { parts: vec![part], ..Contents::default() };
    let again = read(written(|out| write_obj(&contents, out))).unwrap().parts.remove(0);
    assert_eq!((&*again.name, again.mesh), ("a_v 9 9 9_", dressed(3)));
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
    let formats = [Format::Obj, Format::Ply, Format::Stl, Format::Ply, Format::Stl];
    for (format, file) in formats.into_iter().zip(files(&dressed(3))) {
        // OBJ states no counts, and the name after `endsolid` is optional.
        let needed = if format == Format::Obj { 0 } else { file.len() - " mesh\n".len() };
        assert!(
            (0..needed).all(|length| format.read(&file[..length], 1000).is_err()),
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
    for file in files(&torus(2.0, 1.0, [3; 2]).unwrap().in_space()) {
        let read = |limit| Format::detect(&file, None).unwrap().read(&file, limit);
        assert!(read(18).is_ok());
        assert!(matches!(read(17).unwrap_err().cause, Cause::Geometry(Error::TooMany { .. })));
    }
}

#[test]
fn the_limit_counts_the_pieces_of_polylines_and_polygons() {
    let corners: String = CORNERS.lines().map(|corner| format!("vertex {corner}\n")).collect();
    let stl = format!("solid\n{}endsolid\n", format!("facet\n{corners}endfacet\n").repeat(2));
    for (format, file) in [(Format::Obj, format!("{SQUARE}l 1 2 3 4 1")), (Format::Stl, stl)] {
        assert!(format.read(file.as_bytes(), 4).is_ok(), "{file}");
        assert!(format.read(file.as_bytes(), 3).is_err(), "{file}");
    }
}

#[test]
fn an_obj_point_cloud_keeps_its_name() {
    assert_eq!(read(format!("o dust\n{SQUARE}")).unwrap().parts[0].name, "dust");
}

#[test]
fn a_ply_file_has_one_texture_or_none() {
    let with =
        |comments| read(ply(&format!("{comments}element vertex 4\n{XYZ}"), CORNERS)).unwrap();
    let one = with("comment TextureFile a.png\n");
    assert_eq!((one.texture, one.warnings.len()), (Some(b"a.png".into()), 0));
    let two = with("comment TextureFile a.png\ncomment TextureFile b.png\n");
    assert_eq!((two.texture, two.warnings.len()), (None, 1));
}
