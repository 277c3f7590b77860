//! The interface, given the events that the shell would give it.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape};

use uvn_testkit::samples::{hdr, squares_with_variants};

use super::Interface;
use super::bindings::{self, MOUSE};
use crate::view::tests::empty_viewer;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

struct Desk {
    interface: Interface,
    picture: Vec<[u8; 4]>,
    /// The words on the screen, and where they are.
    words: Vec<(String, Pos2)>,
}

impl Desk {
    fn showing(models: &[&Path]) -> Self {
        let interface =
            Interface::new(empty_viewer(), models.iter().map(PathBuf::from).collect(), None, false);
        Self { interface, picture: vec![[0; 4]; 640 * 480], words: Vec::new() }
    }

    fn frame(&mut self, input: RawInput) {
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, Pos2::new(640.0, 480.0)));
        let output =
            self.interface.frame(RawInput { screen_rect, ..input }, [640, 480], &mut self.picture);
        let text = |shape| match shape {
            Shape::Text(text) => {
                Some((text.galley.text().into(), text.visual_bounding_rect().center()))
            }
            _ => None,
        };
        self.words = output.shapes.into_iter().filter_map(|clipped| text(clipped.shape)).collect();
    }

    fn send(&mut self, event: Event) {
        self.frame(RawInput { events: vec![event], ..RawInput::default() });
    }

    fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
    }

    fn click(&mut self, button: PointerButton, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.send(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
    }

    fn drop_file(&mut self, path: &Path) {
        let dropped_files = vec![DroppedFile { path: Some(path.into()), ..DroppedFile::default() }];
        self.frame(RawInput { dropped_files, ..RawInput::default() });
    }

    fn find(&self, words: &str) -> Option<Pos2> {
        self.words.iter().find(|(text, _)| text.contains(words)).map(|(_, place)| *place)
    }

    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed().as_secs() < 60, "the screen still says {:?}", self.words);
            sleep(Duration::from_millis(5));
            self.frame(RawInput::default());
        }
    }

    #[track_caller]
    fn read(&mut self, words: &str) -> Pos2 {
        self.frame(RawInput::default());
        self.until(|desk| desk.find(words).is_some());
        self.find(words).unwrap()
    }
}

#[test]
fn a_dropped_file_opens_and_a_bad_one_leaves_the_scene() {
    let folder = tempfile::tempdir().unwrap();
    let [good, bad] = ["good\u{1b}.obj", "bad.obj"].map(|name| folder.path().join(name));
    fs::write(&good, TRIANGLE).unwrap();
    fs::write(&bad, "v 0 0 0\nf 1 2 3\n").unwrap();

    let mut desk = Desk::showing(&["demo:cube".as_ref()]);
    desk.read("12 triangles");
    desk.drop_file(&good);
    desk.read("good\\u{1b}.obj");
    let picture = desk.picture.clone();
    desk.drop_file(&bad);
    desk.read("bad.obj: line 2");
    assert!(desk.picture == picture && desk.interface.name().starts_with("good"));
    assert!(matches!(&desk.interface.reports[..], [("error", text)] if text.contains("line 2")));

    fs::write(&bad, TRIANGLE.repeat(3)).unwrap();
    desk.read("3 triangles");
    assert_eq!(desk.find("line 2"), None);
}

#[test]
fn a_model_reloads_under_the_same_camera_when_it_or_a_distant_material_changes() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("models")).unwrap();
    let [model, paints, new] =
        ["models/flag.obj", "paints.mtl", "new"].map(|name| folder.path().join(name));
    let flag = format!("mtllib ../paints.mtl\nusemtl paint\n{TRIANGLE}");
    fs::write(&model, &flag).unwrap();
    fs::write(&paints, "newmtl paint\nKd 1 0 0\n").unwrap();
    let shows = |channel: usize| {
        move |desk: &Desk| desk.picture.iter().any(|p| p[channel] > 150 && p[1] < 100)
    };

    let mut desk = Desk::showing(&[&model]);
    desk.until(shows(0));
    desk.key(Key::Num1);
    fs::write(&paints, "newmtl paint\nKd 0 0 1\n").unwrap();
    desk.until(shows(2));
    let picture = desk.picture.clone();

    fs::write(&new, flag + "f 1 2 3\n").unwrap();
    fs::rename(&new, &model).unwrap();
    desk.read("2 triangles");
    assert!(desk.picture == picture);
}

#[test]
fn files_that_come_late_are_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let [build, model, paints] =
        ["build", "build/flag.obj", "build/paints.mtl"].map(|name| folder.path().join(name));
    let mut desk = Desk::showing(&[&model]);
    for _ in 0..2 {
        desk.read("flag.obj: ");
        fs::create_dir(&build).unwrap();
        fs::write(&model, format!("mtllib paints.mtl\nusemtl paint\n{TRIANGLE}")).unwrap();
        desk.read("paints.mtl");
        fs::write(&paints, "newmtl paint\nKd 1 0 0\n").unwrap();
        desk.until(|desk| desk.picture.iter().any(|p| p[0] > 150 && p[1] < 100));
        fs::remove_dir_all(&build).unwrap();
    }
}

#[test]
fn a_model_opens_once_its_buffer_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let [model, buffer] = ["dot.gltf", "dot.bin"].map(|name| folder.path().join(name));
    let document = serde_json::json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "dot.bin", "byteLength": 12}],
        "bufferViews": [{"buffer": 0, "byteLength": 12}],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3",
            "min": [0, 0, 0], "max": [0, 0, 0],
        }],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
    });
    fs::write(&model, document.to_string()).unwrap();
    fs::write(&buffer, [0; 5]).unwrap();
    let mut desk = Desk::showing(&[&model]);
    desk.read("dot.gltf: ");
    fs::write(&buffer, [0; 12]).unwrap();
    desk.read("1 point ");
}

#[cfg(unix)]
#[test]
fn a_link_reloads_when_it_leads_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, link, new] =
        ["1.obj", "2.obj", "latest.obj", "new"].map(|name| folder.path().join(name));
    for (file, link, count) in [(&one, &link, 1), (&two, &new, 2)] {
        fs::write(file, TRIANGLE.repeat(count)).unwrap();
        std::os::unix::fs::symlink(file, link).unwrap();
    }
    let mut desk = Desk::showing(&[&link]);
    desk.read("1 triangle ");
    fs::rename(&new, &link).unwrap();
    desk.read("2 triangles");
    fs::write(&two, TRIANGLE.repeat(3)).unwrap();
    desk.read("3 triangles");
}

#[test]
fn neither_a_bad_drop_nor_a_bad_model_costs_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b, bad] = ["a.obj", "b.obj", "bad.obj"].map(|name| folder.path().join(name));
    for (file, text) in [(&a, TRIANGLE), (&b, TRIANGLE), (&bad, "f 1 2 3\n")] {
        fs::write(file, text).unwrap();
    }
    let mut desk = Desk::showing(&[&a, &b]);
    desk.read("a.obj (1 of 2)");
    desk.drop_file(&bad);
    desk.read("bad.obj: line 1");
    desk.key(Key::PageUp);
    desk.read("b.obj (2 of 3)");
    desk.key(Key::M);
    desk.read("2 triangles");
    desk.read("bad.obj: line 1");
}

#[test]
fn many_models_show_in_turn_or_together() {
    let mut desk = Desk::showing(&["demo:cube".as_ref(), "demo:tetrahedron".as_ref()]);
    desk.read("demo:cube (1 of 2)");
    desk.key(Key::PageUp);
    desk.read("demo:tetrahedron (2 of 2)");
    desk.key(Key::M);
    desk.read("16 triangles");
}

#[test]
fn the_menu_works_switches_and_opens_demos() {
    let mut desk = Desk::showing(&["demo:cube".as_ref()]);
    for [group, item, result] in
        [["Look", "Fill: faces", "Fill: wireframe"], ["Demos", "octahedron", "8 triangles"]]
    {
        desk.click(PointerButton::Secondary, Pos2::new(20.0, 20.0));
        for words in [group, item] {
            let place = desk.read(words);
            desk.click(PointerButton::Primary, place);
        }
        desk.read(result);
        assert_eq!(desk.find("Quit"), None);
    }
}

#[test]
fn escape_closes_the_help_before_the_window() {
    let mut desk = Desk::showing(&["demo:cube".as_ref()]);
    desk.key(Key::H);
    desk.read("Mouse and keys");
    desk.key(Key::Escape);
    assert!(desk.find("Mouse and keys").is_none() && !desk.interface.wants_to_quit);
    desk.key(Key::Escape);
    assert!(desk.interface.wants_to_quit);
}

#[test]
fn a_dropped_environment_lights_the_model_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [sky, bad] = ["sky.HDR", "bad.hdr"].map(|name| folder.path().join(name));
    fs::write(&sky, hdr()).unwrap();
    fs::write(&bad, "#?RADIANCE").unwrap();
    let mut desk = Desk::showing(&["demo:sphere".as_ref()]);
    desk.read("triangles");
    desk.key(Key::F2);
    desk.drop_file(&sky);
    desk.read("Environment: sky.HDR");
    let [red, green, blue, _] = desk.picture[240 * 640 + 320];
    assert!(green < red.max(blue) / 2, "the sky has no green");
    desk.drop_file(&bad);
    desk.read("bad.hdr");
    for name in ["none", "default", "studio", "sky.HDR"] {
        desk.chord(Modifiers::SHIFT, Key::E);
        desk.read(&format!("Environment: {name}"));
    }
}

#[test]
fn a_key_goes_through_the_variants_and_hidden_parts_stay_hidden() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("squares.gltf");
    fs::write(&model, squares_with_variants().to_string()).unwrap();
    let shows_only = |channel: usize| {
        move |desk: &Desk| {
            let is_vivid = |pixel: &&[u8; 4]| pixel[..3].iter().any(|&it| it > 150);
            let mut vivid = desk.picture.iter().filter(is_vivid).peekable();
            vivid.peek().is_some() && vivid.all(|pixel| pixel[channel] > 150)
        }
    };
    let mut desk = Desk::showing(&[&model]);
    desk.until(shows_only(0));
    desk.key(Key::F2);
    let first_part = desk.read("only");
    desk.click(PointerButton::Primary, first_part);
    for (name, channel) in [("Summer", 1), ("Winter", 2), ("default", 0)] {
        desk.key(Key::V);
        desk.read(&format!("Variant: {name}"));
        desk.until(shows_only(channel));
    }
}

#[test]
fn the_panel_lists_parts_and_its_slider_sets_the_time() {
    let mut desk = Desk::showing(&["demo:lamp".as_ref()]);
    desk.key(Key::F2);
    let part = desk.read("upper arm");
    desk.click(PointerButton::Primary, part);
    desk.read("Drag moves it");
    let at_rest = desk.picture.clone();
    let track = Pos2::new(desk.read("Up axis").x, desk.read("Time").y);
    desk.click(PointerButton::Primary, track);
    desk.read("Next animation: hinges");
    assert!(desk.picture != at_rest);
    desk.key(Key::Escape);
    assert!(desk.find("Time").is_none() && !desk.interface.wants_to_quit);
}

#[test]
fn the_file_dialog_keeps_the_keys_to_itself() {
    let mut desk = Desk::showing(&["demo:cube".as_ref()]);
    desk.chord(Modifiers::COMMAND, Key::O);
    desk.read("Cancel");
    desk.key(Key::Q);
    desk.key(Key::Escape);
    desk.until(|desk| desk.find("Cancel").is_none());
    assert!(!desk.interface.wants_to_quit);
}

#[test]
fn the_manual_lists_every_key_and_gesture() {
    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../book/src/reference/viewer.md");
    let manual = fs::read_to_string(manual).unwrap();
    let keys = bindings::all().map(|binding| format!("| `{}` | {}", binding.keys(), binding.label));
    for row in keys.chain(MOUSE.iter().map(|(gesture, effect)| format!("| {gesture} | {effect}"))) {
        assert!(manual.contains(&row), "{row}");
    }
}
