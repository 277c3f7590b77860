//! 3MF, OFF and XYZ.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_asset::*;
use uvn_kernel::prelude::*;
use uvn_testkit::files::{check_reading, dressed, file_of, read_as};
use uvn_testkit::packages::{archive, check_3mf, colorful, model, package, tetrahedron};
use uvn_testkit::samples::{CLOUD, OFF, picture, square};

const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
const BLUE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

fn load(extension: &str, bytes: impl AsRef<[u8]>) -> Asset {
    read_as(extension, bytes.as_ref(), 1 << 20).unwrap()
}

#[track_caller]
fn check_refusal(extension: &str, bytes: impl AsRef<[u8]>, message: &str) {
    let refusal = read_as(extension, bytes.as_ref(), 1 << 20).unwrap_err().to_string();
    assert!(refusal.contains(message), "{refusal}");
}

fn through_3mf(asset: &Asset) -> Asset {
    let file = file_of(asset, Format::ThreeMf, Encoding::Exact);
    Asset::from_bytes(&file, &Options::default()).unwrap()
}

fn solid(attributes: &str) -> String {
    format!(r#"<object id="1" {attributes}>{}</object>"#, tetrahedron([""; 4]))
}

fn corner_colors(mesh: &Mesh, triangle: usize) -> [[f32; 4]; 3] {
    mesh.triangles()[triangle].map(|vertex| mesh.colors().unwrap().values[vertex as usize])
}

#[test]
fn components_in_other_files_are_placed_in_millimetres() {
    let assembly = r#"<object id="1" name="pair"><components>
        <component p:path="/3D/Objects/Die.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/>
        <component objectid="2"/></components></object>"#;
    let jig = solid(r#"type="other""#).replacen("id=\"1\"", "id=\"2\"", 1);
    let item = r#"<item objectid="1" transform="1 0 0 0 1 0 0 0 1 2 0 1"/>"#;
    let root = model("centimeter", &(jig + assembly), item);
    let utf16: Vec<u8> =
        format!("\u{feff}{root}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let rels =
        r#"<Relationships><Relationship Target="/main.model" Type="a/3dmodel"/></Relationships>"#;
    let die = model("centimeter", &solid(""), "");
    let files = [
        ("_rels/.rels", rels.as_bytes()),
        ("main.model", &utf16),
        ("3D/objects/die.model", die.as_bytes()),
    ];
    let asset = load("3mf", archive(&files));
    let summary = asset.summary().unwrap();
    let bounds = summary.bounds.unwrap();
    assert_eq!([bounds.min(), bounds.max()], [point3(0.0, 0.0, 10.0), point3(20.0, 10.0, 40.0)]);
    assert_eq!((summary.volume, asset.up), (Some(1000.0), Unit3::z()));
    assert_eq!((asset.nodes[0].name.as_str(), asset.warnings.len()), ("pair", 1));
}

#[test]
fn every_kind_of_property_is_read_and_written() {
    let original = load("3mf", package(colorful()));
    assert_eq!((original.parts.len(), original.summary().unwrap().volume), (1, Some(2.0)));
    for asset in [&original, &through_3mf(&original)] {
        assert_eq!(asset.warnings, [""; 0]);
        let (part, mesh) = (&asset.parts[0], &asset.parts[0].mesh);
        let material =
            |triangle: usize| asset.material_of(part, mesh.materials().unwrap()[triangle]);
        let shown = |triangle| {
            let [r, g, b, _] = corner_colors(mesh, triangle)[0];
            let own = material(triangle).color.to_srgba();
            [r * f32::from(own[0]), g * f32::from(own[1]), b * f32::from(own[2])].map(f32::round)
        };
        assert_eq!([shown(0), shown(3)], [[51.0, 102.0, 153.0]; 2]);
        assert_eq!(corner_colors(mesh, 1), [RED, BLUE, RED]);
        let texture = material(2).texture.clone().unwrap();
        assert_eq!(texture.image, picture().into());
        assert_eq!(texture.sampler.wrap, [Wrap::Mirror, Wrap::Clamp]);
        let uvs = mesh.triangles()[2].map(|vertex| mesh.uvs().unwrap()[vertex as usize]);
        assert_eq!(uvs, [[0.0, 0.0], [1.0, 0.0], [0.5, 1.0]]);
    }
    assert_eq!(original.materials[0].name.as_deref(), Some("tin & lead"));
    assert_eq!(original.materials[0].alpha, AlphaMode::Opaque);
}

#[test]
fn a_mesh_takes_the_colour_of_its_assembly_or_the_top_layer() {
    let groups = r##"<m:colorgroup id="2"><m:color color="#FF0000"/><m:color color="#0000FF"/></m:colorgroup>
        <m:multiproperties id="3" pids="9 2"><m:multi pindices="0 1"/></m:multiproperties>"##;
    let assembly = |id, group| {
        format!(
            r#"<object id="{id}" pid="{group}"><components><component objectid="1"/></components></object>"#
        )
    };
    let resources = [groups.into(), solid(""), assembly(4, 2), assembly(5, 3)].concat();
    let asset = load(
        "3mf",
        package(model("inch", &resources, r#"<item objectid="4"/><item objectid="5"/>"#)),
    );
    let colors: Vec<_> = asset.parts.iter().map(|part| asset.material_of(part, 0).color).collect();
    assert_eq!(colors, [RED.into(), BLUE.into()]);
    assert!(asset.warnings[0].contains("layers"));
}

#[test]
fn a_faulty_property_costs_only_its_colour() {
    let asset = load(
        "3mf",
        package(
            colorful().replace("p3=\"2\"", "p3=\"9\"").replace("<mesh>", "<mesh><b:beamlattice/>"),
        ),
    );
    assert_eq!(asset.summary().unwrap().triangles, 8);
    assert!(asset.warnings[0].contains("beam lattices") && asset.warnings[1].contains("lacks"));
}

#[test]
fn what_is_written_is_closed_by_its_indices_and_keeps_its_names() {
    let name = "<a b=\"&amp;\"/>'\té\n";
    let halves = load("3mf", package(model("millimeter", &solid(""), "<item objectid=\"1\"/>")));
    let corners: Vec<_> = halves.to_mesh().unwrap().corners().collect();
    let part = |(index, pair): (usize, &[[Point3; 3]])| Part {
        name: format!("{name}\0"),
        materials: vec![Some(index)],
        ..Mesh::new(pair.concat(), vec![[0, 1, 2], [3, 4, 5], [0, 1, 1]]).unwrap().into()
    };
    let paint = |color| Material {
        name: Some(format!("{name}{color:?}").into()),
        ..Color::from(color).into()
    };
    let parts: Vec<_> = corners.chunks(2).enumerate().map(part).collect();
    let asset = Asset { materials: vec![paint(RED), paint(BLUE)], ..parts.into() };

    let again = through_3mf(&asset);
    let mesh = &again.parts[0].mesh;
    assert!(mesh.positions().len() == 4 && mesh.topology().is_closed && mesh.corners().eq(corners));
    assert_eq!(
        (mesh.materials().unwrap(), &again.materials),
        (&[0, 0, 1, 1][..], &asset.materials)
    );
    assert_eq!(again.parts[0].name, format!("{name}\u{fffd}"));
}

#[test]
fn closed_shells_that_touch_keep_their_own_vertices() {
    let die = load("3mf", package(model("millimeter", &solid(""), "<item objectid=\"1\"/>")));
    let die = die.to_mesh().unwrap();
    let beside = die.transformed(Affine3::translation(vector3(1.0, 0.0, 0.0))).unwrap();
    let pair = Mesh::merged([&die, &beside]).unwrap();
    assert_eq!(*through_3mf(&pair.clone().into()).parts[0].mesh, pair);
}

#[test]
fn coordinates_keep_every_bit_and_textures_their_bytes() {
    let ring = dressed(5);
    assert!(through_3mf(&ring.clone().into()).to_mesh().unwrap().corners().eq(ring.corners()));
    let square = load("gltf", square().to_string());
    let bytes = |asset: &Asset| {
        asset.materials[0].texture.clone().unwrap().image.encoded().unwrap().to_vec()
    };
    assert_eq!(bytes(&through_3mf(&square)), bytes(&square));
    assert_eq!(through_3mf(&Asset::default()).parts, []);
    assert!(load("xyz", CLOUD).write(Format::ThreeMf, Encoding::Exact, Vec::new()).is_err());
}

#[test]
fn bad_3mf_gets_one_clear_line() {
    let whole = colorful();
    for (from, to, message) in [
        ("v3=\"1\"", "v3=\"4\"", "line 12: there is no vertex 4, only 4 in all"),
        ("y=\"2\"", "y=\"nan\"", "found y=\"nan\""),
        ("v1=\"2\"", "", "found no attribute v1"),
        ("millimeter", "mile", "a unit such as"),
        ("5 0 0", "5 0", "twelve numbers"),
        ("<item objectid=\"8\"", "<item objectid=\"9\"", "9, which none has"),
        ("<component objectid=\"7\"/>", "<component objectid=\"8\"/>", "levels of components"),
        ("<item ", "<item p:path=\"/lost.model\" ", "none named \"lost.model\""),
        ("</build></model>", "", "cut off"),
        ("</mesh>", "</mess>", "well-formed XML"),
    ] {
        check_refusal("3mf", package(whole.replace(from, to)), message);
    }
    check_refusal("3mf", &package(&whole)[..300], "damaged or cut off");

    let doubled = |id: u32| {
        let component = format!("<component objectid=\"{}\"/>", id - 1);
        format!("<object id=\"{id}\"><components>{component}{component}</components></object>")
    };
    let tower = solid("") + &(2..=80).map(doubled).collect::<String>();
    check_refusal("3mf", package(model("inch", &tower, "<item objectid=\"80\"/>")), "triangles");

    let limits = Limits { file_bytes: 10_000, ..Limits::default() };
    let padded = package(whole + &" ".repeat(10_000));
    let refusal =
        Asset::from_bytes(&padded, &Options { limits, ..Options::default() }).unwrap_err();
    assert!(refusal.to_string().contains("inflated"));
}

#[test]
fn off_is_read_in_all_its_spellings() {
    let body = "0 0 0\n4 0 0 # far\n\n4 3 0\n0 3 0\n4 0 1 2 3\n";
    for header in ["OFF\n4 1 0", "OFF4 1 0", "# by hand\nOFF 4 1", "\u{feff}COFF\r\n#\r4 1 4"] {
        let asset = Asset::from_bytes(format!("{header}\n{body}").as_bytes(), &Options::default());
        assert_eq!(asset.unwrap().summary().unwrap().area, 12.0, "{header}");
    }
    assert_eq!(load("off", format!("4 1 0\n{body}")).summary().unwrap().area, 12.0);
    assert_eq!(load("off", format!("OFF 4 1\n{body}3 0 1 2")).warnings.len(), 1);
    assert_eq!(load("off", "OFF 1 0 0\n1 2 3").parts[0].mesh.points(), [0]);
}

#[test]
fn off_has_colours_by_vertex_or_by_face() {
    let dressed = &load("off", OFF).parts[0].mesh;
    assert_eq!(corner_colors(dressed, 0), [RED, BLUE, [0.2, 0.2, 0.2, 0.2]]);
    assert_eq!((dressed.uvs().unwrap()[2], dressed.normals().unwrap()[1].z), ([0.5, 1.0], 1.0));
    for (red, blue) in [("255 0 0", "0 0 255 255"), ("1.0 0 0 1", "0 0 1")] {
        let file = format!(
            "OFF\n4 3 0\n0 0 0\n4 0 0\n4 3 0\n0 3 0\n3 0 1 2 {red}\n3 0 2 3 {blue}\n2 1 3\n"
        );
        let mesh = &load("off", file).parts[0].mesh;
        assert_eq!([corner_colors(mesh, 0), corner_colors(mesh, 1)], [[RED; 3], [BLUE; 3]]);
        assert_eq!(mesh.lines().len(), 1);
    }
}

#[test]
fn bad_off_gets_a_place_and_a_cause() {
    check_refusal("off", "OFF\n999999 1 0\n0 0 0\n", "ends before vertex 1 of 999999");
    check_refusal("off", "OFF\n4000000000 1 0\n", "vertices");
    check_refusal("off", "OFF\n1 1 0\n0 0 0\n3 0 0 1\n", "line 4: there is no vertex 1");
    check_refusal("off", "OFF\n1 1 0\n0 0 0\n4000000000 0\n", "the index of a vertex");
    check_refusal("off", "OFF\n1 0 0\n0 inf 0\n", "line 3: expected a finite number");
    check_refusal("off", "OFF BINARY\n\0\0\0\x01", "OFF as text");
    check_refusal("off", "4OFF\n1 0 0\n0 0 0 1\n", "three dimensions");
}

#[test]
fn xyz_is_read_however_its_fields_are_parted() {
    for file in [
        "1.5 2 3\n4\t5  6e0\n",
        "2\n1.5,2,3\r\n4, 5, 6,\r\n,,\r\n",
        "Survey of 3 May\n\"X\";\"Y\";\"Z\"\n1,5;2;3\n4;5;6",
        "# metres\n1,5 2 3\n4 5 6 # last\n",
        "\"1,5\",2,3\n4,5,6",
        "id,z,y,x\n0,3,2,1.5\n1,6,5,4\n",
    ] {
        let asset = load("xyz", file);
        let expected = [point3(1.5, 2.0, 3.0), point3(4.0, 5.0, 6.0)];
        assert_eq!(asset.parts[0].mesh.positions(), expected, "{file}");
        assert_eq!((asset.parts[0].mesh.points(), asset.warnings.len()), (&[0, 1][..], 0));
    }
    assert_eq!(Format::detect(b"1 2 3\n", None), Ok(Format::Xyz));
}

#[test]
fn xyz_columns_are_told_by_their_names_or_their_values() {
    // Whether there are colours and normals, the other properties, and the warnings.
    for (header, rest, expected) in [
        ("", "255 51 0", (true, false, 0, 0)),
        ("", "1 0.2 0", (true, false, 0, 0)),
        ("", "255.0 51.0 0.0 255.0", (true, false, 0, 0)),
        ("", "0 0.6 0.8", (false, true, 0, 0)),
        ("", "255 51 0 0 0.6 0.8", (true, true, 0, 0)),
        ("", "0 0.6 0.8 255 51 0", (true, true, 0, 0)),
        ("", "-900 255 51 0", (true, false, 1, 0)),
        ("", "255 51 0 0.5", (true, false, 1, 0)),
        ("", "17 255 51 0", (true, false, 1, 1)),
        ("", "17", (false, false, 1, 0)),
        ("//X Y Z R G B Label Nx Ny Nz", "255 51 0 7 0 3 4", (true, true, 1, 0)),
    ] {
        let asset = load("xyz", format!("{header}\n1 2 3 {rest}\n"));
        let Part { mesh, properties, .. } = &asset.parts[0];
        let (colors, normals) = (mesh.colors(), mesh.normals());
        let found = (colors.is_some(), normals.is_some(), properties.len(), asset.warnings.len());
        assert_eq!(found, expected, "{rest}");
        assert!(colors.is_none_or(|it| it.values == [[1.0, 0.2, 0.0, 1.0]]), "{rest}");
        assert!(normals.is_none_or(|it| (it[0].y - 0.6).abs() < 1e-9), "{rest}");
    }
}

#[test]
fn bad_xyz_is_refused_or_warned_of() {
    check_refusal("xyz", "1 2 3\n4 5\n", "line 2: expected x, y and z");
    check_refusal("xyz", "1 2 3 9\n4 5 6\n", "line 2: expected as many numbers");
    check_refusal("xyz", "1 2 x\n", "line 1: expected a number");
    check_refusal("xyz", "2\nhydrogen\nH 0 0 0\nH 0 0 0.74\n", "x, y and z");
    let warnings = load("xyz", "3\n1 2 3\nnan 0 0\n").warnings;
    assert!(warnings[0].contains("left out 1 of") && warnings[1].contains("cut off"));
}

#[test]
fn no_damage_causes_a_panic() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut damaged = |file: &[u8]| {
        let (mut file, letters) = (file.to_vec(), b"0123456789-e.,; \n\"<>/#\xff");
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..file.len());
            file[at] = letters[random.random_range(0..letters.len())];
        }
        file
    };
    let (model, archive) = (colorful(), package(colorful()));
    for _ in 0..1000 {
        check_reading("off", &damaged(OFF.as_bytes()));
        check_reading("xyz", &damaged(CLOUD.as_bytes()));
        check_3mf(&damaged(model.as_bytes()));
        check_3mf(&damaged(&archive));
    }
}
