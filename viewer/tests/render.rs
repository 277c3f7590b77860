//! `uvn render` and `uvn diff`, as a user runs them.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;
use uvn_raster::Image;
use uvn_testkit::samples::{
    add_floats, arm, changed, hdr, png, square_with, squares_with_variants,
};

/// A square of side two at z = 0 that faces +z, as two triangles.
const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3\nf 1 3 4\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("square.obj", SQUARE);
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn run_with(&self, line: &str, simd: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_uvn"));
        command
            .args(line.split_whitespace())
            .env("UVN_SIMD", simd)
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    /// What the command prints, which must succeed.
    fn ok(&self, line: &str) -> String {
        let output = self.run_with(line, "best");
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn fails(&self, line: &str, status: i32, cause: &str) {
        let output = self.run_with(line, "best");
        let message =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(
            output.status.code() == Some(status) && message.contains(cause),
            "{line}: {message}"
        );
    }

    /// The picture that `render` draws with these arguments.
    fn picture(&self, arguments: &str) -> Image {
        self.ok(&format!("render -o picture.png --size 100x100 {arguments}"));
        Image::decode(&self.read("picture.png")).unwrap()
    }

    fn middle(&self, arguments: &str) -> [u8; 4] {
        self.picture(arguments).get(50, 50).unwrap()
    }

    /// The header and the 32-bit words of a NumPy file.
    fn array(&self, name: &str) -> (String, Vec<[u8; 4]>) {
        let bytes = self.read(name);
        assert_eq!(bytes[..10], *b"\x93NUMPY\x01\x00\x76\x00");
        (String::from_utf8(bytes[10..128].into()).unwrap(), bytes[128..].as_chunks().0.into())
    }
}

#[test]
fn a_demo_fills_the_frame_with_the_same_bytes_on_any_instructions_and_threads() {
    let folder = Folder::new();
    folder.ok("render demo:lamp -o a.png --size 150x100 --background transparent --shadows");
    for (simd, threads) in [("baseline", 1), ("avx2", 5)] {
        let line = format!(
            "render demo:lamp -o b.png --size 150x100 --background transparent --shadows --threads {threads} --repeat 2"
        );
        assert!(folder.run_with(&line, simd).status.success());
        assert!(folder.read("a.png") == folder.read("b.png"));
    }
    let image = Image::decode(&folder.read("a.png")).unwrap();
    let drawn: Vec<_> =
        image.rows(image.rect()).map(|row| row.iter().any(|pixel| pixel[3] > 0)).collect();
    assert!(
        !drawn[..4].contains(&true)
            && !drawn[6..94].contains(&false)
            && !drawn[96..].contains(&true)
    );
}

#[test]
fn opencv_arrays_follow_the_pinhole_formula() {
    let folder = Folder::new();
    folder.ok("render square.obj -o a.png --size 40x30 --intrinsics 20,16,19.25,12.25 \
        --camera-from-world 1,0,0,0,0,-1,0,0,0,0,-1,4 --depth d.npy --ids i.npy --objects o.npy --normals n.npy");
    let [depth, ids, objects, normals] =
        ["d.npy", "i.npy", "o.npy", "n.npy"].map(|name| folder.array(name));
    assert!(
        depth.0.contains("'<f4'")
            && ids.0.contains("'<u4'")
            && ids.0.contains("(30, 40)")
            && normals.0.contains("(30, 40, 3)")
    );
    for (i, (u, v)) in (0..30).flat_map(|v| (0..40).map(move |u| (u, v))).enumerate() {
        let (x, y) = ((f64::from(u) - 19.25) / 20.0 * 4.0, -(f64::from(v) - 12.25) / 16.0 * 4.0);
        let id = if x.abs() > 1.0 || y.abs() > 1.0 { 0 } else { 1 + u32::from(y > x) };
        let hit = id.min(1) as f32;
        assert_eq!([ids.1[i], objects.1[i]].map(u32::from_le_bytes), [id, id.min(1)]);
        assert!((f32::from_le_bytes(depth.1[i]) - 4.0 * hit).abs() < 1e-5);
        assert_eq!(
            [0, 1, 2].map(|axis| f32::from_le_bytes(normals.1[3 * i + axis])),
            [0.0, 0.0, -hit]
        );
    }
}

#[test]
fn printed_cameras_give_the_same_pictures_again() {
    let folder = Folder::new();
    let options = [
        "",
        "--ortho",
        "--eye -3,2,1",
        "--eye=-3,2,1 --fov 50",
        "--eye 0,9,0",
        "--intrinsics 90,90,30,20",
    ];
    let line = |(i, options)| {
        folder.ok(&format!("render demo:gear -o {i}.png --size 64x48 --json {options}"))
    };
    let records: Vec<Value> =
        options.iter().enumerate().map(|view| serde_json::from_str(&line(view)).unwrap()).collect();
    assert_eq!(records[2]["camera"]["eye"], json!([-3.0, 2.0, 1.0]));

    let cameras: Vec<_> = records.iter().map(|record| &record["camera"]).collect();
    // As PowerShell saves text: UTF-16 with a byte order mark.
    let utf16: Vec<u8> =
        format!("\u{feff}{}", json!(cameras)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("cameras.json", utf16);
    folder.ok("render demo:gear -o again.png --size 64x48 --cameras cameras.json");
    folder.write("lines.json", records.iter().map(|line| format!("{line}\n")).collect::<String>());
    folder.ok("render demo:gear -o lines.png --size 64x48 --cameras lines.json");
    for i in 0..options.len() {
        folder.ok(&format!("diff {i}.png again-00{i}.png"));
        folder.ok(&format!("diff {i}.png lines-00{i}.png"));
    }
}

#[test]
fn a_batch_goes_on_past_a_bad_model_and_overwrites_no_picture() {
    let folder = Folder::new();
    for name in
        ["in/a/part.obj", "in/b/part.obj", "in/b/PART.OBJ", "in/a-part-obj.obj", "in/notes.txt"]
    {
        folder.write(name, SQUARE);
    }
    folder.write("in/broken.obj", "v 0 0 0\nf 1 2 3\n");
    folder.fails("render in -o out --size 8x8", 1, "broken.obj");
    let models = ["in", "in/a", "in/b"]
        .iter()
        .flat_map(|name| folder.list(name))
        .filter(|name| name.to_lowercase().contains("part"));
    assert_eq!(folder.list("out").len(), models.count());

    folder.ok("render square.obj demo:lamp -o turns --size 8x8 --turntable 2 --depth z.npy");
    let expected = ["lamp-000.png", "lamp-001.png", "lamp.z-000.npy", "lamp.z-001.npy"];
    assert_eq!(folder.list("turns")[..4], expected);
    assert!(folder.read("turns/lamp-000.png") != folder.read("turns/lamp-001.png"));
}

#[test]
fn the_look_options_do_what_they_say() {
    let folder = Folder::new();
    folder.write("red.obj", SQUARE.replace(" 0\n", " 0 0.8 0.2 0.4\n"));
    let middle = |options: &str| {
        folder.ok(&format!(
            "render red.obj -o a.png --size 16x16 --eye 0,0,5 --background #010203 {options}"
        ));
        Image::decode(&folder.read("a.png")).unwrap().get(10, 10).unwrap()
    };
    assert_eq!(middle("--shading unlit"), [204, 51, 102, 255]);
    assert_eq!([middle("--cull front"), middle("--wireframe")], [[1, 2, 3, 255]; 2]);
    assert!(middle("--light 0,0,1")[0] > 204 && middle("--light -1,0,-1")[0] < 80);
    folder.ok("render red.obj -o a.svg --shading unlit");
    assert_eq!(
        String::from_utf8(folder.read("a.svg")).unwrap().matches("fill=\"#cc3366\"").count(),
        2
    );
}

#[test]
fn bad_input_and_bad_usage_name_their_cause_and_keep_an_earlier_picture() {
    let folder = Folder::new();
    folder.write("a.png", "earlier");
    folder.write("typo.json", r#"[{}, {"eyes": [1, 2, 3]}]"#);
    for (options, status, cause) in [
        ("--size 32769x10", 2, "from 1 to 32768"),
        ("--samples 2", 2, "possible values"),
        ("--eye 1,nan,3", 2, "not a finite number"),
        ("--eye 1,2", 2, "expected 3 numbers"),
        ("--depth x.npy --ids x.npy", 2, "same file name"),
        ("square.obj", 2, "need a folder"),
        ("--eye 1,1,1 --target 1,1,1", 1, "no view direction"),
        ("--eye 0,0,5 --up 0,0,1", 1, "parallel to the view"),
        ("--intrinsics 9,9,4,4", 2, "--size"),
        ("--animation Walk", 1, "the model has none"),
        ("--fps 0", 2, "greater than zero"),
        ("--fov 180", 1, "field of view"),
        ("--near 5 --far 2", 1, "beyond the near plane"),
        ("--light 0,0,0", 1, "zero length"),
        ("--cameras typo.json", 1, "camera 1: eyes: unknown field"),
    ] {
        folder.fails(&format!("render square.obj {options} -o a.png"), status, cause);
    }
    folder.fails("render missing.obj -o a.png", 1, "missing.obj");
    folder.fails("render square.obj -o a.gif", 2, ".webp or .svg");
    folder.fails("render square.obj -o - --json", 2, "one picture");
    folder.fails("render square.obj -o a.png --depth a.png", 2, "the picture's file name");
    folder.fails("render square.obj -o nowhere/a.png", 1, "cannot write");
    assert_eq!(folder.read("a.png"), b"earlier");
}

#[test]
fn diff_exits_as_cmp_does() {
    let folder = Folder::new();
    for (name, options) in
        [("a", "4x4 --background #101010"), ("b", "4x4 --background #101013"), ("c", "5x4")]
    {
        folder.ok(&format!(
            "render square.obj -o {name}.png --cull back --eye 0,0,-5 --size {options}"
        ));
    }
    folder.ok("diff a.png a.png");
    folder.ok("diff a.png b.png --tolerance 3");
    folder.fails("diff a.png b.png -o d.png", 1, "16 of 16 pixels differ, by up to 3");
    assert_eq!(Image::decode(&folder.read("d.png")).unwrap().get(0, 0), Some([255, 0, 0, 255]));
    folder.fails("diff a.png c.png", 1, "4x4 and 5x4");
    folder.fails("diff a.png square.obj", 2, "square.obj");
}

#[test]
fn a_picture_never_replaces_a_texture() {
    let folder = Folder::new();
    folder.write("models/wood.obj", SQUARE);
    folder.write("models/table.obj", format!("mtllib table.mtl\nusemtl top\n{SQUARE}"));
    folder.write("models/table.mtl", "newmtl top\nmap_Kd wood.png\n");
    folder.ok("render demo:cube --size 8x8 -o models/wood.png");
    let texture = folder.read("models/wood.png");

    for line in ["render models/table.obj -o models/../models/wood.png", "render models -o models"]
    {
        folder.fails(line, 1, "would replace the texture");
        assert_eq!(folder.read("models/wood.png"), texture, "{line}");
    }
    // An earlier picture is no texture.
    let earlier = folder.read("models/table.png");
    folder.ok("render models/table.obj --size 9x9 -o models/table.png");
    assert_ne!(folder.read("models/table.png"), earlier);
}

#[test]
fn the_lamp_of_the_readme_is_current() {
    let (folder, line) =
        (Folder::new(), "render demo:lamp --size 560x420 --shadows --background transparent");
    folder.ok(&format!("{line} -o lamp.png"));
    let published = concat!(env!("CARGO_MANIFEST_DIR"), "/../book/src/reference/lamp.png");
    let [drawn, published] =
        [folder.0.path().join("lamp.png"), published.into()].map(|file| Image::load(file).unwrap());
    assert!(drawn == published, "it is stale: uvn {line}");
}

#[test]
fn no_output_replaces_a_file_that_any_given_model_names() {
    let ply = "ply\ncomment TextureFile a.png\ncomment TextureFile fox.png\n";
    for (name, text, library) in [
        ("fox.obj", format!("mtllib a.mtl\nusemtl a\n{SQUARE}"), "newmtl a\nmap_Bump fox.png"),
        ("den/cub.obj", format!("mtllib ../a.mtl\n{SQUARE}"), "newmtl idle\nmap_Kd fox.png"),
        ("cub.obj", "f 1 2 3\nmtllib a.mtl".into(), "newmtl a\nmap_Kd fox.png"),
        ("cub.ply", ply.into(), ""),
        ("cub.dae", "<init_from>fox.png</init_from>".into(), ""),
    ] {
        let folder = Folder::new();
        folder.write("in/fox.obj", SQUARE);
        folder.write("in/fox.png", png());
        folder.write("in/a.mtl", library);
        folder.write(&format!("in/{name}"), text);
        folder.fails("render in -o in --size 8x8", 1, "would replace");
        assert_eq!(folder.read("in/fox.png"), png(), "{name}");
    }
    let folder = Folder::new();
    folder.write("a.gltf", square_with(&[("/images/0/uri", json!("d.npy"))]).to_string());
    folder.fails("render a.gltf -o a.png --depth d.npy", 1, "would replace");
}

#[test]
#[cfg(unix)]
fn a_batch_reports_what_it_passes_over_and_goes_on() {
    let folder = Folder::new();
    folder.write("empty/notes.txt", "");
    folder.write("in/a.obj", SQUARE);
    folder.write("in/b.fbx", "");
    folder.fails("render in -o out --size 8x8", 0, "b.fbx: skipped: this is FBX");
    assert!(
        Command::new("mkfifo").arg(folder.0.path().join("in/c.obj")).status().unwrap().success()
    );
    for cause in
        ["c.obj: this is not a regular file", "empty: there is no model", "2 of 4 models failed"]
    {
        folder.fails("render empty in square.obj -o all --size 8x8", 1, cause);
    }
    assert_eq!(folder.list("all"), ["a.png", "square.png"]);
    folder.fails("render empty -o none", 1, "there is no model");
}

/// A line as version 0.1 at its first release printed it.
const RELEASED_LINE: &str = r#"{"camera":{"camera_from_world":[1.0,0.0,0.0,0.0,0.0,-1.0,0.0,0.0,0.0,0.0,-1.0,4.0],"eye":null,"far":4.0625,"fov":null,"intrinsics":[20.0,16.0,19.25,12.25],"near":2.0,"ortho":false,"target":null,"up":null},"load_ms":0.2,"model":"square.obj","output":"a.png","render_ms":0.1,"save_ms":0.1,"size":[40,30]}"#;

#[test]
fn a_camera_file_may_hold_released_lines_or_numpys_matrices() {
    let folder = Folder::new();
    let pose = "--camera-from-world 1,0,0,0,0,-1,0,0,0,0,-1,4";
    folder.ok(&format!(
        "render square.obj -o a.png --size 40x30 --intrinsics 20,16,19.25,12.25 {pose}"
    ));
    folder.ok(&format!("render square.obj -o b.png --size 80x60 --intrinsics 40,32,39,25 {pose}"));
    let nested = json!({
        "intrinsics": [[20, 0, 19.25], [0, 16, 12.25], [0, 0, 1]], "size": [40, 30],
        "camera_from_world": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 4], [0, 0, 0, 1]],
    });
    folder.write("c.json", format!("{RELEASED_LINE}\n{nested}"));
    for (size, expected) in [("", "a.png"), ("--size 80x60", "b.png")] {
        folder.ok(&format!("render square.obj -o c.png --cameras c.json {size}"));
        assert!(
            ["c-000.png", "c-001.png"]
                .iter()
                .all(|name| folder.read(name) == folder.read(expected))
        );
    }
    for (camera, cause) in [
        (json!({"intrinsics": [9, 9, 4, 4]}), "camera 0: intrinsics need the size"),
        (
            json!({"intrinsics": [[9, 1, 4], [0, 9, 4], [0, 0, 1]]}),
            "camera 0: intrinsics: expected",
        ),
        (
            json!({"camera_from_world": [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 4]]}),
            "camera_from_world: expected",
        ),
        (json!({"camera": {"fov": "wide"}}), "fov: invalid type"),
        (json!({"size": [40]}), "size: invalid length"),
    ] {
        folder.write("c.json", camera.to_string());
        folder.fails("render square.obj -o c.png --cameras c.json", 1, cause);
    }
}

#[test]
fn a_sequence_has_one_camera_that_holds_all_of_it() {
    let folder = Folder::new();
    folder.write("arm.gltf", arm().to_string());
    let printed = folder.ok("render arm.gltf -o f --animation bend --fps 2 --size 64x48 --json --objects o.npy --background transparent");
    let lines: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().map(|line| line["time"].as_f64().unwrap()).eq([0.0, 0.5, 1.0, 1.5, 2.0]));
    assert!(lines.iter().all(|line| line["camera"] == lines[0]["camera"]));
    assert_eq!(lines[4]["objects"], json!({"1": "strip", "2": "stone"}));

    folder.write("lines.json", printed);
    folder.ok("render arm.gltf -o again.png --cameras lines.json --background transparent");
    for i in 0..5 {
        let image = Image::decode(&folder.read(&format!("f/arm-00{i}.png"))).unwrap();
        assert!((0..48).all(|y| [0, 63].iter().all(|&x| image.get(x, y).unwrap()[3] == 0)));
        folder.ok(&format!("diff f/arm-00{i}.png again-00{i}.png"));
    }
    folder.fails("diff f/arm-000.png f/arm-001.png", 1, "differ");
    folder.ok("render arm.gltf -o g --frames 3 --size 8x8");
    assert_eq!(folder.list("g").len(), 3);
}

/// Each is a few kilobytes, and within the limits.
#[test]
#[cfg(target_os = "linux")]
fn small_files_that_ask_for_much_get_a_picture_or_a_refusal_under_a_cap() {
    let folder = Folder::new();
    let zeros = |count: usize| json!({"componentType": 5126, "count": count, "type": "VEC3"});
    let many = |item: Value, count| json!(vec![item; count]);
    let mut base = json!({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}]});
    let triangle = add_floats(&mut base, "VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    base["accessors"].as_array_mut().unwrap().extend([zeros(2000), zeros(60_000)]);
    let primitive = |positions| json!({"attributes": {"POSITION": positions}});
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}});
    let hidden = many(json!({"mesh": 0, "scale": [0, 0, 0]}), 5000);
    for (primitives, nodes, status, cause) in [
        (
            many(primitive(triangle), 1000),
            json!([{"mesh": 0, "extensions": instancing}]),
            1,
            "not enough memory",
        ),
        (many(primitive(2), 1), many(json!({"mesh": 0}), 5000), 1, "not enough memory"),
        (many(primitive(2), 1), hidden, 0, "hidden"),
    ] {
        let file = changed(
            base.clone(),
            &[("/meshes", json!([{"primitives": primitives}])), ("/nodes", nodes)],
        );
        folder.write("a.gltf", file.to_string());
        let capped = [
            "-c",
            "ulimit -v 2097152 && exec \"$0\" render a.gltf -o a.png --threads 2",
            env!("CARGO_BIN_EXE_uvn"),
        ];
        let output = Command::new("sh").current_dir(&folder.0).args(capped).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(cause), "{message}");
    }
}

#[test]
fn pictures_come_as_jpeg_and_webp_and_on_standard_output() {
    let folder = Folder::new();
    let line = |output: &str| format!("render demo:lamp --size 64x48 -o {output}");
    ["a.png", "a.webp", "a.JPG"].map(line).iter().for_each(|line| _ = folder.ok(line));
    assert_eq!(folder.run_with(&line("-"), "best").stdout, folder.read("a.png"));
    folder.ok("diff a.png a.webp");
    folder.ok("diff a.png a.JPG --tolerance 40");
    folder.fails(&line("b.jpg --background transparent"), 0, "laid on white");
    assert_eq!(Image::decode(&folder.read("b.jpg")).unwrap().get(0, 0), Some([255; 4]));
    folder.ok(&line("out --format webp"));
    assert_eq!(folder.read("out/lamp.webp"), folder.read("a.webp"));
    folder.write("a.gltf", square_with(&[]).to_string());
    folder.fails("render a.gltf -o a.svg", 0, "no room for textures");
}

#[test]
fn depths_and_ids_come_as_png_of_sixteen_bits() {
    let folder = Folder::new();
    let line = |options: &str| {
        format!("render square.obj -o a.png --size 8x8 --fov 60 --target 0,0,0 {options}")
    };
    let printed = folder.ok(&line("--eye 0,0,4 --depth d.png --ids i.png --json"));
    assert!(printed.contains(r#""depth_scale":1000.0"#));
    let read = |name| Image::load_16(folder.0.path().join(name)).unwrap().unwrap();
    assert_eq!([(0, 0), (4, 4)].map(|(x, y)| read("d.png").get(x, y).unwrap()[0]), [0, 4000]);
    assert_eq!([(3, 3), (4, 4)].map(|(x, y)| read("i.png").get(x, y).unwrap()[0]), [2, 1]);

    folder.ok(&line("--eye 0,0,4.003 --depth e.png"));
    folder.fails("diff d.png e.png", 1, "by up to 3");
    folder.ok("diff d.png e.png --tolerance 3");
    folder.fails(&line("--eye 0,0,4 --depth d.png --depth-scale 20000"), 1, "--depth-scale");
}

#[test]
fn a_side_follows_the_way_up_and_a_margin_is_kept() {
    let folder = Folder::new();
    let flat = "square.obj --ortho --background transparent";
    let front = folder.picture(&format!("{flat} --from front --margin 0.2"));
    let is_drawn = |x| front.get(x, 50).unwrap()[3] > 0;
    assert_eq!([19, 20, 79, 80].map(is_drawn), [false, true, true, false]);
    for same in ["--from 0,0,1e9", "--from top --up 0,0,1", "--from top --model-up 0,0,1"] {
        assert!(folder.picture(&format!("{flat} {same} --margin 0.2")) == front, "{same}");
    }
    folder.write("cameras.json", r#"{"from": "front", "margin": 0.2}"#);
    folder.ok(&format!("render {flat} --cameras cameras.json --from left -o a.png --size 100x100"));
    assert!(Image::decode(&folder.read("a-000.png")).unwrap() == front);

    let line = folder.ok("render square.obj -o b.png --size 50x50 --from back --margin 0.3 --json");
    folder.write("line.json", line);
    folder.ok("render square.obj -o c.png --cameras line.json");
    assert!(folder.read("b.png") == folder.read("c-000.png"));

    folder.fails("render square.obj -o a.png --from above", 2, "front, back");
    folder.fails("render square.obj -o a.png --from top --eye 1,2,3", 2, "cannot be used with");
    folder.fails("render square.obj -o a.png --margin 0.5", 2, "less than 0.5");
}

#[test]
fn a_colour_is_only_for_what_has_none() {
    let folder = Folder::new();
    folder.write("red.gltf", squares_with_variants().to_string());
    let bare = square_with(&[("/meshes/0/primitives/0/material", Value::Null)]);
    folder.write("bare.gltf", bare.to_string());
    let options = "--from front --shading unlit --color #204060";
    for model in ["square.obj", "bare.gltf"] {
        assert_eq!(folder.middle(&format!("{model} {options}")), [0x20, 0x40, 0x60, 0xff]);
    }
    assert!(folder.picture("red.gltf --color #204060") == folder.picture("red.gltf"));
}

#[test]
fn a_world_light_stays_when_the_camera_moves() {
    let folder = Folder::new();
    let red = |options: &str| folder.middle(&format!("square.obj --environment none {options}"))[0];
    assert!(red("--from front --world-light 0,0,1") > 200);
    assert_eq!(red("--from back --world-light 0,0,1"), 0);
    assert!(red("--from back --light 0,0,1") > 200);
    let halves = "--from front --world-light 0,0,1,0.25 --world-light 0,0,2,0.25";
    assert_eq!(red(halves), red("--from front --world-light 0,0,1 --exposure 0.5"));
    folder.fails("render square.obj -o a.png --world-light 0,0,0", 1, "direction of the light");
    folder.fails("render square.obj -o a.png --exposure 1e99", 2, "too large");
}

#[test]
fn an_environment_lights_turns_shows_on_request_and_is_never_replaced() {
    let folder = Folder::new();
    folder.write("sky.hdr", hdr());
    let lit = "square.obj --shading pbr --from front --environment sky.hdr";
    let [red, _, blue, _] = folder.middle(lit);
    let [turned_red, _, turned_blue, _] =
        folder.middle(&format!("{lit} --environment-rotation 180"));
    assert!(blue > red && turned_red > turned_blue);
    let corner = |options: &str| folder.picture(options).get(0, 0).unwrap();
    assert_eq!(corner(lit), corner("square.obj"));
    assert!(corner(&format!("{lit} --show-environment"))[0] > 200);
    assert_eq!(folder.middle("square.obj --shading pbr --environment none"), [0, 0, 0, 255]);

    folder.write("sky.png", hdr());
    folder.fails("render square.obj -o ./sky.png --environment sky.png", 1, "the environment");
    assert!(folder.read("sky.png") == hdr());
    folder.fails("render square.obj -o a.png --environment nowhere.hdr", 1, "nowhere.hdr");
}

#[test]
fn each_effect_changes_the_picture() {
    let folder = Folder::new();
    let lamp = "demo:lamp --environment studio --background white";
    let mut seen = vec![folder.picture(lamp)];
    for effect in ["--shadows", "--ambient-occlusion", "--ground-shadow", "--tone-map neutral"] {
        let picture = folder.picture(&format!("{lamp} {effect}"));
        assert!(!seen.contains(&picture), "{effect}");
        seen.push(picture);
    }
}

#[test]
fn variants_are_listed_drawn_and_converted() {
    let folder = Folder::new();
    folder.write("a.gltf", squares_with_variants().to_string());
    assert!(folder.ok("info a.gltf").contains(r#"variants   0 "Summer", 1 "Winter""#));
    let winter = folder.picture("a.gltf --variant Winter");
    assert!(winter != folder.picture("a.gltf"));
    folder.ok("convert a.gltf -o all.glb");
    folder.ok("convert a.gltf -o one.glb --variant 1");
    assert!(folder.picture("all.glb --variant 1") == winter && folder.picture("one.glb") == winter);
    folder.fails("hull a.gltf -o a.obj --variant Spring", 1, r#"0 "Summer", 1 "Winter""#);
}
