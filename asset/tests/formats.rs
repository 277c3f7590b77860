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
    let firsts = asset.parts[1].mesh.corners().map(|[first, second, _]| [first.y, second.y]);
    assert!(firsts.eq([[3.0, 3.0], [0.0, 0.0], [0.0, 3.0]]));
    assert_eq!(asset.parts[1].mesh.materials().unwrap(), [0, 1, 0]);
    assert_eq!(asset.parts[2].mesh.lines().len(), 1);
    let faces = |asset: &Asset| {
        let face = |part: &Part, (index, corners)| {
            (
                part.name.clone(),
                part.material(part.mesh.materials().map_or(0, |all: &[u32]| all[index])),
                corners,
            )
        };
        Vec::from_iter(asset.parts.iter().flat_map(|part| {
            part.mesh.corners().enumerate().map(move |it: (usize, _)| face(part, it))
        }))
    };
    assert_eq!(faces(&read(obj_of(&asset)).unwrap()), faces(&asset));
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
        ("Dear reader".into(), "this is not an OBJ, STL, PLY, glTF, 3MF, OFF or XYZ model"),
        ("\n<!DOCTYPE html>".into(), "this is a web page"),
        ("#VRML V2.0 utf8".into(), "this is VRML"),
        ("  0\r\nSECTION".into(), "this is DXF"),
        ("v 1,5,0".into(), "line 1: expected a finite number such as -1.5, found \"1,5,0\""),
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
            (0..needed).all(|length| !read_as(format, &file[..length], 1000)
                .is_ok_and(|it| it.warnings.is_empty())),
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

/// The colour at the first corner of each triangle and at each point, and the warnings.
fn colors_and_warnings(file: impl AsRef<[u8]>) -> (Vec<[f32; 3]>, String) {
    let asset = read(file).unwrap();
    let mesh = &asset.parts[0].mesh;
    let firsts =
        mesh.triangles().iter().map(|triangle| triangle[0]).chain(mesh.points().iter().copied());
    let color = |vertex: u32| Some(*mesh.colors()?.values[vertex as usize].first_chunk()?);
    (firsts.filter_map(color).collect(), asset.warnings.concat())
}

#[test]
fn text_stl_is_read_by_its_words() {
    let tidy = String::from_utf8(files(&mesh(format!("{SQUARE}f 1 2 3 4")))[2].clone()).unwrap();
    let untidy = [
        tidy.replace('\n', " "),
        tidy.replace(' ', "\n").replace("\nmesh", " mesh"),
        tidy.replace("end", "END ")
            .replace("outer loop", "outerloop")
            .replace("facet normal", "facetnormal"),
        tidy.replace("endsolid ", "endsolid").replace("vertex ", "vertex"),
        tidy.replace("endsolid", "endsolid a\nendsolid")
            .replace("solid mesh\nf", "solid a\nsolid mesh\nf"),
        tidy.replace(" endloop\n", "").replace("normal 0.0 0.0 1.0", "normal -1.#IND nan"),
        tidy.replace('.', ","),
    ];
    for text in untidy {
        let asset = read(&text).unwrap();
        assert!(asset.to_mesh().unwrap().corners().eq(mesh(&tidy).corners()), "{text}");
        assert_eq!((&*asset.parts[0].name, asset.warnings), ("mesh", vec![]), "{text}");
    }
    let cut = read(tidy.replace("endsolid mesh\n", "")).unwrap();
    assert!(cut.parts[0].mesh.area() == 12.0 && cut.warnings[0].contains("may be cut off"));
    let twice = read(tidy.repeat(2)).unwrap();
    assert!(twice.parts.len() == 2 && twice.parts[0] == twice.parts[1]);
}

#[test]
fn binary_stl_has_colours_in_two_conventions() {
    let colored = |header: &[u8], spare: [u16; 2]| {
        let mut file = files(&mesh(format!("{SQUARE}f 1 2 3 4")))[4].clone();
        file[..header.len()].copy_from_slice(header);
        for (place, bits) in [132, 182].into_iter().zip(spare) {
            file[place..][..2].copy_from_slice(&bits.to_le_bytes());
        }
        colors_and_warnings(file).0
    };
    let (red, green, blue) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]);
    assert_eq!(colored(b"COLOR=\0\xff\0\xff", [0x001f, 0x8000]), [red, green]);
    assert_eq!(colored(b"", [0x801f, 0xfc00]), [blue, red]);
    assert!([[0x2020; 2], [0xffff; 2]].into_iter().all(|filler| colored(b"", filler).is_empty()));
}

#[test]
fn damage_to_an_obj_attribute_costs_only_that_and_a_warning() {
    for (damage, warning) in [
        ("vt nan nan\nf 1/1 2/1 3/1 4/1", "texture coordinates are not finite"),
        ("vt 1e39 0\nf 1/1 2/1 3/1 4/1", "texture coordinates are not finite"),
        ("vn 0 -1.#IND 0\nf 1//1 2//1 3//1 4//1", "normals are not finite"),
        ("vt 0 0\nvn 0 0 1\nf 1/1/1 2/2/1 3/1/-7 4/1/1", "do not exist"),
        ("v 0 0 0 inf 0 0\nf 1 2 3 4", "colours are not finite"),
    ] {
        let asset = read(format!("{SQUARE}{damage}")).unwrap();
        assert!(
            asset.parts[0].mesh.area() == 12.0 && asset.warnings.concat().contains(warning),
            "{damage}"
        );
    }
}

#[test]
fn obj_reads_as_its_authors_meant() {
    assert_eq!(mesh("v 1,5 -0,25 2,0e1").positions(), [point3(1.5, -0.25, 20.0)]);
    for name in [&b"o \x95\\\n"[..], b"g C:\\parts\\\n"] {
        assert_eq!(mesh([name, SQUARE.as_bytes()].concat()).positions().len(), 4);
    }
    let files = [
        ("a.obj", format!("mtllib a.mtl\n{SQUARE}f 1 2 3")),
        ("a.mtl", "newmtl only\nKd 0 1 0".into()),
    ];
    let asset = Asset::from_files("a.obj", &files, Limits::default()).unwrap();
    assert_eq!(asset.material_of(&asset.parts[0], 0).color.rgb(), [0.0, 1.0, 0.0]);
}

#[test]
fn ply_colours_come_in_many_forms() {
    let rgb = |kind: &str| {
        ["red", "green", "blue"].map(|name| format!("property {kind} {name}\n")).concat()
    };
    let point = |columns: &str, row| {
        ply(&format!("element vertex 1\n{XYZ}{columns}"), &format!("0 0 0 {row}"))
    };
    assert_eq!(colors_and_warnings(point(&rgb("float"), "255 51 0")).0, [[1.0, 0.2, 0.0]]);
    assert_eq!(colors_and_warnings(point(&rgb("float"), "1 0.2 0")).0, [[1.0, 0.2, 0.0]]);
    let splat = "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n";
    assert_eq!(colors_and_warnings(point(splat, "9 0 -1")).0, [[1.0, 0.5, 0.5 - 0.282_094_8]]);

    let both = |vertex: &str, face: &str| {
        let header = format!("element vertex 4\n{XYZ}{}{FACES}{}", rgb("uchar"), rgb("uchar"));
        colors_and_warnings(ply(
            &header,
            &format!("{}3 0 1 2 {face}", CORNERS.replace('\n', &format!(" {vertex}\n"))),
        ))
        .0
    };
    let (white, red, blue) = ("255 255 255", "255 0 0", "0 0 255");
    assert_eq!(
        [both(white, red), both(red, white), both(red, blue)].concat(),
        [[1.0, 0.0, 0.0]; 3]
    );
}

#[test]
fn ply_vertices_that_are_not_finite_are_left_out_and_counted() {
    let body = format!("nan nan nan\n{CORNERS}");
    let cloud = read(ply(&format!("element vertex 5\n{XYZ}"), &body)).unwrap();
    assert_eq!(
        (&*cloud.parts[0].mesh, &cloud.warnings[0][..15]),
        (&mesh(SQUARE), "1 of 5 vertices")
    );
    let faces = FACES.replace('1', "2");
    let surface =
        read(ply(&format!("element vertex 5\n{XYZ}{faces}"), &(body + "3 0 1 2\n4 1 2 3 4")))
            .unwrap();
    assert!(
        surface.parts[0].mesh.area() == 12.0 && surface.warnings[0].contains("the 1 triangles")
    );
}

#[test]
fn ply_keeps_other_properties_of_vertices_and_names_what_it_does_not() {
    let header = format!(
        "element vertex 1\n{XYZ}property double GPS_time\nproperty short label\nelement camera 1\nproperty float k\n"
    );
    let asset = read(ply(&header, "1 2 3 1234567890.125 -7\n0")).unwrap();
    assert_eq!(asset.warnings, ["these are left out: the element camera"]);
    for encoding in [Encoding::Text, Encoding::Binary] {
        assert_eq!(read(file_of(&asset, Format::Ply, encoding)).unwrap().parts, asset.parts);
    }
    let [time, label] = &asset.parts[0].properties[..] else { panic!("expected two properties") };
    assert_eq!(
        (&time.attribute, label.number()),
        (&Attribute::Custom("GPS_time".into()), Number::I16)
    );
    assert!(time.values().chain(label.values()).eq([1_234_567_890.125, -7.0]));
}

#[test]
fn each_face_of_a_ply_file_may_choose_a_texture() {
    let faces =
        FACES.replace('1', "2") + "property list uchar float texcoord\nproperty int texnumber\n";
    let header = format!(
        "comment TextureFile a.png\ncomment TextureFile b.png\nelement vertex 4\n{XYZ}{faces}"
    );
    let model =
        ply(&header, &format!("{CORNERS}3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 0 0 0.5 1 0 1 0"));
    let files = [("a.ply", model.into_bytes()), ("a.png", png()), ("b.png", png())];
    let asset = Asset::from_files("a.ply", &files, Limits::default()).unwrap();
    let part = &asset.parts[0];
    let names = part
        .mesh
        .materials()
        .unwrap()
        .iter()
        .map(|&group| asset.material_of(part, group).name.clone());
    assert!(names.eq([Some("b.png".into()), Some("a.png".into())]) && asset.warnings.is_empty());
    assert_eq!(part.mesh.positions().len(), 5, "only the corner whose coordinates differ is split");
}

#[test]
fn shared_positions_stay_shared() {
    let count = |file: &[u8], start: &str| {
        String::from_utf8_lossy(file).lines().filter(|it| it.starts_with(start)).count()
    };
    let cube = read(obj_of(&uvn_kernel::shapes::cuboid([1.0; 3]).unwrap().into())).unwrap();
    assert_eq!((count(&obj_of(&cube), "v "), cube.parts[0].mesh.positions().len()), (8, 24));
    let groups = read(format!("{SQUARE}g a\nf 1 2 3\ng b\nf 1 3 4")).unwrap();
    assert_eq!(count(&obj_of(&groups), "v "), 4);

    let soup =
        read(file_of(&torus(2.0, 1.0, [150; 2]).unwrap().into(), Format::Stl, Encoding::Text))
            .unwrap();
    for format in [Format::Obj, Format::Ply] {
        assert_eq!(mesh(file_of(&soup, format, Encoding::Exact)).positions().len(), 150 * 150);
    }
    let twins = read("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 0\nf 1 2 3\nf 4 3 2").unwrap();
    assert_eq!(count(&obj_of(&twins), "v "), 4, "what the file kept apart stays apart");
}

#[test]
fn a_flat_face_that_crosses_itself_covers_what_it_outlines() {
    let corners = ["0 0 0", "2 2 0", "2 0 0", "0 2 0"];
    let rows = |before: &str, after: [&str; 4]| -> String {
        (0..4).map(|at| format!("{before}{} {}\n", corners[at], after[at])).collect()
    };
    let uvs = ["0 0", "1 1", "1 0", "0 1"];
    let obj = rows("v ", [""; 4]) + &uvs.map(|uv| format!("vt {uv}\n")).concat();
    let header = format!("element vertex 4\n{XYZ}property float s\nproperty float t\n{FACES}");
    let stl = rows("vertex ", [""; 4]);
    for file in [
        // A vertex after the face keeps its number.
        obj + "f 1/1 2/2 3/3 4/4\nv 7 7 7\np 5\n",
        ply(&header, &(rows("", uvs) + "4 0 1 2 3\n")),
        format!("STOFF\n4 1 0\n{}4 0 1 2 3\n", rows("", uvs)),
        format!("solid\nfacet\nouter loop\n{stl}endloop\nendfacet\nendsolid\n"),
    ] {
        let mesh = read(&file).unwrap().to_mesh().unwrap();
        assert_eq!(mesh.area(), 2.0, "{file}");
        let middle = mesh.positions().iter().position(|&it| it == point3(1.0, 1.0, 0.0)).unwrap();
        assert!(file.starts_with("solid") || mesh.uvs().unwrap()[middle] == [0.5, 0.5], "{file}");
        let points = mesh.points().iter().map(|&it| mesh.positions()[it as usize]);
        assert!(!file.starts_with('v') || points.eq([point3(7.0, 7.0, 7.0)]));
    }
}
