//! The commands that measure and write models, as a script would run them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::tempdir;
use uvn_raster::import::{Asset, Encoding};

/// The exit status, standard output and standard error.
fn uvn(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_uvn"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn info(folder: &Path, model: &str) -> Value {
    let (status, json, errors) = uvn(folder, &["info", model, "--json"]);
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&json).unwrap()
}

#[test]
fn info_measures_a_cube() {
    let cube = info(Path::new("."), "demo:cube");
    let expected = json!({
        "vertices": 8, "triangles": 12, "area": 6.0, "volume": 1.0, "closed": true, "oriented": true,
        "euler": 2, "bounds": [[-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]], "materials": [],
        "centroid": [0.0, 0.0, 0.0], "center_of_mass": [0.0, 0.0, 0.0], "components": 1,
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&cube[key], value, "{key}"));
    assert!(uvn(Path::new("."), &["info", "demo:cube"]).1.contains("triangles  12\n"));
    assert_eq!(info(Path::new("."), "demo:grid")["volume"], Value::Null);
}

#[test]
fn every_listed_demo_has_a_surface() {
    let (status, _, message) = uvn(Path::new("."), &["info", "demo:unicorn"]);
    let names: Vec<_> =
        message.trim_end().rsplit_once("there are ").unwrap().1.split(", ").collect();
    assert!(status == 1 && names.contains(&"teapot"));
    for name in names {
        assert!(
            info(Path::new("."), &format!("demo:{name}"))["area"].as_f64().unwrap() > 0.0,
            "{name}"
        );
    }
}

#[test]
fn convert_and_hull_keep_every_bit() {
    let folder = tempdir().unwrap();
    let corners = [[512_000.01, 5_403_000.01, 0.1], [512_000.11, 5_403_000.21, 0.1 + 0.2]];
    let cloud = (0..8).map(|i| [0, 1, 2].map(|axis| corners[i >> axis & 1][axis])).chain([[
        512_000.05,
        5_403_000.1,
        0.2,
    ]]);
    fs::write(
        folder.path().join("cloud.obj"),
        cloud.map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect::<String>(),
    )
    .unwrap();
    for step in [
        ["hull", "cloud.obj", "a.ply"],
        ["convert", "a.ply", "b.STL"],
        ["convert", "b.STL", "c.obj"],
        ["convert", "c.obj", "c.obj"],
    ] {
        assert_eq!(
            uvn(folder.path(), &[step[0], step[1], "-o", step[2]]),
            (0, String::new(), String::new())
        );
        let facts = info(folder.path(), step[2]);
        assert_eq!(
            [&facts["vertices"], &facts["closed"], &facts["bounds"]],
            [&json!(8), &json!(true), &json!(corners)]
        );
    }
    assert_eq!(uvn(folder.path(), &["convert", "cloud.obj", "-o", "cloud.stl"]).0, 1);
    assert!(
        uvn(folder.path(), &["hull", "demo:grid", "-o", "flat.obj"]).2.contains("flat polygon")
    );
}

#[test]
fn bad_input_is_one_line_and_spares_the_output() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.obj"), "v 0 0 0\nf 1 2 3\n").unwrap();
    fs::write(folder.path().join("out.ply"), "earlier").unwrap();
    for command in ["convert", "hull"] {
        let (status, _, message) = uvn(folder.path(), &[command, "bad.obj", "-o", "out.ply"]);
        assert_eq!(
            (status, &*message),
            (1, "error: bad.obj: line 2: there is no vertex 2, only 1 in all\n")
        );
        assert_eq!(uvn(folder.path(), &[command, "demo:cube", "-o", "out.fbx"]).0, 2);
    }
    assert_eq!(fs::read(folder.path().join("out.ply")).unwrap(), b"earlier");
    assert_eq!(uvn(folder.path(), &["info", "absent.obj"]).0, 1);
}

#[test]
fn names_from_a_file_stay_text() {
    let (folder, name) = (tempdir().unwrap(), "a\x1b[2J\"\u{9b}\u{202e}b");
    fs::write(
        folder.path().join("odd.obj"),
        format!("mtllib {name}\nusemtl {name}\nv 0 0 0\np 1\n"),
    )
    .unwrap();
    for arguments in [&["info", "odd.obj"][..], &["info", "odd.obj", "--json"]] {
        let (status, out, warnings) = uvn(folder.path(), arguments);
        assert!(status == 0 && warnings.starts_with("warning: odd.obj: "));
        assert!((out + &warnings).chars().all(|letter| matches!(letter, ' '..='~' | '\n')));
    }
    assert_eq!(info(folder.path(), "odd.obj")["materials"][0]["name"], name);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(env!("CARGO_BIN_EXE_uvn"))
        .args(["info", "demo:cube"])
        .stdout(writer)
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_header_cannot_claim_memory() {
    let folder = tempdir().unwrap();
    let ply = |format| {
        format!(
            "ply\nformat {format} 1.0\nelement vertex 700000000\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n"
        )
    };
    let stl = [&[0; 80][..], &200_000_000_u32.to_le_bytes(), &[0; 50]].concat();
    for (name, bytes) in
        [("a.ply", ply("ascii").into()), ("b.ply", ply("binary_big_endian").into()), ("c.stl", stl)]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
        let capped =
            ["-c", "ulimit -v 2097152 && exec \"$0\" info \"$1\"", env!("CARGO_BIN_EXE_uvn"), name];
        let output = Command::new("sh").current_dir(&folder).args(capped).output().unwrap();
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains("cut off"),
            "{name}"
        );
    }
}

#[test]
fn each_command_has_examples_and_completions() {
    let here = Path::new(".");
    let (status, script, _) = uvn(here, &["completions", "bash"]);
    assert!(status == 0 && script.contains("--camera-from-world"));
    let commands = "view render info convert hull boolean repair slice simplify diff completions";
    for command in commands.split(' ') {
        assert!(uvn(here, &[command, "--help"]).1.contains(&format!("Examples:\n  uvn {command}")));
        assert!(script.contains(command), "{command}");
    }
}

#[test]
fn every_command_takes_a_pose() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("arm.gltf"), uvn_testkit::samples::arm().to_string()).unwrap();
    let animations = json!([{"name": "bend", "duration": 2.0}, {"name": "swell", "duration": 1.0}]);
    assert_eq!(info(folder.path(), "arm.gltf")["animations"], animations);

    let posed = |start: &[&str]| {
        uvn(folder.path(), &[start, &["arm.gltf", "--animation", "swell", "--time", "9"]].concat())
    };
    let facts: Value = serde_json::from_str(&posed(&["info", "--json"]).1).unwrap();
    assert_eq!(facts["area"], 12.5);
    assert!((facts["centroid"][1].as_f64().unwrap() - 29.0 / 15.0).abs() < 1e-12);
    assert!(posed(&["convert", "-o", "a.obj"]).2.contains("animations"));
    assert_eq!(posed(&["hull", "-o", "b.obj"]).0, 0);
    assert_eq!(
        ["a.obj", "b.obj"].map(|name| info(folder.path(), name)["area"].as_f64()),
        [Some(12.5), Some(16.0)]
    );
}

#[test]
fn info_weighs_instances_together_and_finds_where_they_cross() {
    let folder = tempdir().unwrap();
    let mut file = json!({"asset": {"version": "2.0"}});
    let cube = uvn_raster::kernel::shapes::cuboid([1.0; 3]).unwrap();
    let corners: Vec<_> =
        cube.corners().flatten().flat_map(|it| it.cast::<f32>().to_array()).collect();
    let positions = uvn_testkit::samples::add_floats(&mut file, "VEC3", &corners);
    file["meshes"] = json!([{"primitives": [{"attributes": {"POSITION": positions}}]}]);
    let mut measure = |x: f64| {
        file["nodes"] = json!([{"mesh": 0}, {"mesh": 0, "translation": [x, x / 2.0, 0]}]);
        fs::write(folder.path().join("a.gltf"), file.to_string()).unwrap();
        let printed = uvn(folder.path(), &["info", "a.gltf", "--json", "--self-intersections"]).1;
        serde_json::from_str::<Value>(&printed).unwrap()
    };
    let apart = measure(4.0);
    assert_eq!(
        [&apart["center_of_mass"], &apart["components"], &apart["self_intersections"]],
        [&json!([2.0, 1.0, 0.0]), &json!(2), &json!(0)]
    );
    let inertia: [[f64; 3]; 3] = serde_json::from_value(apart["inertia"].clone()).unwrap();
    let expected =
        [[2.0 + 1.0 / 3.0, -4.0, 0.0], [-4.0, 8.0 + 1.0 / 3.0, 0.0], [0.0, 0.0, 10.0 + 1.0 / 3.0]];
    assert!(
        inertia
            .as_flattened()
            .iter()
            .zip(expected.as_flattened())
            .all(|(a, b)| (a - b).abs() < 1e-12)
    );
    assert!(measure(0.5)["self_intersections"].as_u64().unwrap() > 0);
}

#[test]
fn simplify_keeps_a_model_closed_and_in_its_materials() {
    let folder = tempdir().unwrap();
    let run = |line: &str| uvn(folder.path(), &line.split(' ').collect::<Vec<_>>());
    assert_eq!(run("simplify demo:torus -o a.stl --triangles 500").0, 0);
    let ring = info(folder.path(), "a.stl");
    assert_eq!(
        [&ring["triangles"], &ring["closed"], &ring["euler"]],
        [&json!(500), &json!(true), &json!(0)]
    );

    assert_eq!(run("simplify demo:lamp -o b.obj --tolerance 0.1").0, 0);
    let [lamp, simpler] = ["demo:lamp", "b.obj"].map(|model| info(folder.path(), model));
    assert_eq!(simpler["materials"], lamp["materials"]);
    assert!(simpler["triangles"].as_u64().unwrap() < lamp["triangles"].as_u64().unwrap() / 2);
    assert!(run("simplify demo:cube -o c.stl --triangles 1").2.contains("topology need"));
    assert_eq!(run("simplify demo:cube -o c.stl").0, 2);
}

#[test]
fn convert_turns_and_scales_on_request() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3").unwrap();
    for (options, expected) in [
        ("--up z --scale 1000", json!([[0.0, -3000.0, 0.0], [1000.0, 0.0, 2000.0]])),
        ("--from-up z --up y", json!([[0.0, 0.0, -2.0], [1.0, 3.0, 0.0]])),
        ("--up y --rotate 0,0,-90", json!([[0.0, -1.0, 0.0], [2.0, 0.0, 3.0]])),
    ] {
        let line = format!("convert a.obj -o b.stl {options}");
        assert_eq!(uvn(folder.path(), &line.split(' ').collect::<Vec<_>>()).0, 0);
        assert_eq!(info(folder.path(), "b.stl")["bounds"], expected, "{options}");
    }
}

/// A folder with two cubes of side 2, the second moved by (1, 1, 1), and a call of `uvn` there.
fn with_cubes() -> (tempfile::TempDir, impl Fn(&str) -> (i32, String, String)) {
    let folder = tempdir().unwrap();
    for (name, low) in [("a.stl", 0.0), ("b.obj", 1.0)] {
        let cube = uvn_testkit::solids::shapes::block([low; 3], [low + 2.0; 3]);
        Asset::from(cube).save(folder.path().join(name), Encoding::Exact).unwrap();
    }
    let path = folder.path().to_owned();
    (folder, move |line: &str| uvn(&path, &line.split(' ').collect::<Vec<_>>()))
}

#[test]
fn booleans_are_closed_in_every_format() {
    let (folder, run) = with_cubes();
    let volumes = [("union", 15.0), ("intersection", 1.0), ("difference", 7.0), ("xor", 14.0)];
    for (operation, volume) in volumes {
        for output in ["c.obj", "c.stl", "c.ply", "c.glb", "c.3mf"] {
            let outcome = run(&format!("boolean {operation} a.stl b.obj -o {output}"));
            assert_eq!(outcome, (0, String::new(), String::new()));
            assert_eq!(info(folder.path(), output)["volume"], volume, "{operation} {output}");
        }
    }
    for output in ["d.obj", "d.stl", "d.ply", "d.glb", "d.3mf"] {
        let (status, _, errors) = run(&format!("boolean difference a.stl b.obj a.stl -o {output}"));
        assert!(status == 0 && errors.contains("the result is empty"), "{errors}");
        assert_eq!(info(folder.path(), output)["triangles"], 0, "{output}");
    }
}

#[test]
fn an_open_operand_is_named_and_repair_closes_it() {
    let (folder, run) = with_cubes();
    let text = fs::read_to_string(folder.path().join("b.obj")).unwrap();
    fs::write(folder.path().join("open.obj"), &text[..text.rfind("f ").unwrap()]).unwrap();
    let (status, _, errors) = run("boolean union a.stl open.obj -o c.obj");
    assert!(
        status == 1 && errors.contains("open.obj: it is open") && errors.contains("uvn repair")
    );

    let (status, steps, _) = run("repair open.obj -o closed.obj");
    let holes = steps.lines().find(|line| line.starts_with("holes filled"));
    assert!(status == 0 && holes.unwrap().ends_with(" 1"), "{steps}");
    assert_eq!(info(folder.path(), "closed.obj")["volume"], 8.0);
}

#[test]
fn slices_are_polygons_or_for_an_open_model_lines() {
    let (folder, run) = with_cubes();
    let layers = |line: &str, key: &str| -> Vec<Value> {
        assert_eq!(run(&format!("slice {line} -o s.json")).0, 0);
        let text = fs::read_to_string(folder.path().join("s.json")).unwrap();
        let stack: Value = serde_json::from_str(&text).unwrap();
        stack["layers"].as_array().unwrap().iter().map(|layer| layer[key].clone()).collect()
    };
    run("boolean union a.stl b.obj -o c.stl");
    assert_eq!(layers("c.stl", "area"), [7.0]);
    assert_eq!(layers("c.stl --layers 3 --axis x", "area"), [4.0, 7.0, 4.0]);
    assert_eq!(layers("c.stl --spacing 1.5", "height"), [0.75, 2.25]);
    assert_eq!(layers("c.stl --at -1,0,3", "area"), [0.0, 4.0, 4.0]);

    fs::write(folder.path().join("fin.obj"), "v 0 0 0\nv 4 0 0\nv 0 0 2\nf 1 2 3").unwrap();
    let line = &layers("fin.obj --axis z", "lines")[0][0];
    assert!(
        [json!([[0.0, 0.0], [2.0, 0.0]]), json!([[2.0, 0.0], [0.0, 0.0]])].contains(line),
        "{line}"
    );
    assert!(run("slice fin.obj --axis z -o s.svg").2.contains("open"));
    assert!(run("slice c.stl --at 9 -o s.svg").2.contains("empty"));
    assert_eq!(run("slice c.stl --layers 3 -o s.svg").0, 0);
    let drawing = fs::read_to_string(folder.path().join("s.svg")).unwrap();
    assert_eq!([drawing.matches("<path").count(), drawing.matches('Z').count()], [3, 3]);
    assert!(run("slice c.stl --spacing 1e-9 -o s.svg").2.contains("more than"));
}

#[test]
fn a_solid_at_survey_coordinates_fits_glb_but_not_binary_stl() {
    let (folder, run) = with_cubes();
    let low = [512_000.25, 5_403_000.125, 300.0];
    let part = uvn_testkit::solids::shapes::block(low, low.map(|at| at + 0.0625));
    Asset::from(part).save(folder.path().join("far.obj"), Encoding::Exact).unwrap();
    assert_eq!(run("boolean union far.obj -o far.glb").2, "");
    assert_eq!(info(folder.path(), "far.glb")["bounds"], info(folder.path(), "far.obj")["bounds"]);
    let (status, _, errors) = run("boolean union far.obj -o far.stl --binary");
    assert!(status == 1 && errors.contains("32 bits cannot hold"), "{errors}");
}

#[test]
fn what_the_commands_on_solids_leave_out_is_named() {
    let (folder, run) = with_cubes();
    fs::write(folder.path().join("arm.gltf"), uvn_testkit::samples::arm().to_string()).unwrap();
    assert!(run("simplify arm.gltf -o c.glb --triangles 99").2.contains("animations"));

    let hollow = uvn_testkit::solids::shapes::cube().flipped();
    Asset::from(hollow).save(folder.path().join("c.stl"), Encoding::Exact).unwrap();
    for line in ["boolean union a.stl c.stl -o d.stl", "slice c.stl -o d.svg"] {
        assert!(run(line).2.contains("c.stl: its faces point inward"));
    }
    run("render a.stl -o a.png --size 8x8");
    assert_eq!(run("diff a.png a.png -o ./a.png").0, 2);
}
