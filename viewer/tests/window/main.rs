//! `uvn view` in a real window.

mod display;

use std::fs::{self, File};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use uvn_raster::Image;
use uvn_testkit::samples::{hdr, squares_with_variants};

use self::display::{Display, Process, eventually};

const UVN: &str = env!("CARGO_BIN_EXE_uvn");

struct Window {
    process: Process,
    display: Display,
    id: String,
}

impl Window {
    fn open(display: Display, arguments: &[&str], scale: &str) -> Self {
        let mut uvn = display.command(UVN);
        uvn.args(["view", "--json"]).args(arguments).env("WINIT_X11_SCALE_FACTOR", scale);
        let process = Process(
            uvn.stdout(File::create(display.folder().join("out")).unwrap()).spawn().unwrap(),
        );
        let titled = || display.xdotool("search --name ^uvn.-").lines().next().map(String::from);
        let id = eventually("a window", titled);
        display.xdotool(&format!("windowfocus --sync {id}"));
        Self { process, display, id }
    }

    fn send(&self, script: &str) {
        self.display.xdotool(&script.replace("WINDOW", &self.id));
    }

    fn output(&self) -> String {
        fs::read_to_string(self.display.folder().join("out")).unwrap()
    }

    /// Waits until the last frame is finished and as described.
    #[track_caller]
    fn frame(&self, what: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || {
            let last = self
                .output()
                .lines()
                .rev()
                .find_map(|line| serde_json::from_str::<Value>(line).ok());
            last.filter(|frame| frame["samples"] == 4 && is_so(frame))
        })
    }

    /// Saves the view, and checks that the printed command gives the same file, and that the screen
    /// shows it between the notices and the status line.
    #[track_caller]
    fn save(&self, name: &str) -> Image {
        self.send("key s");
        let again = format!("{name}.render.png");
        let command = eventually("the command", || {
            self.output().lines().find(|line| line.contains(&again)).map(String::from)
        });
        let script = format!("uvn() {{ \"$UVN\" \"$@\"; }}; {command}");
        assert!(
            self.display
                .command("sh")
                .args(["-c", &script])
                .env("UVN", UVN)
                .status()
                .unwrap()
                .success()
        );
        let [saved, rendered] = [format!("{name}.png"), again]
            .map(|name| Image::load(self.display.folder().join(name)).unwrap());
        assert!(saved == rendered, "{command}");

        let (size, width) = ([saved.width(), saved.height()], saved.width() as usize);
        let middle = 100 * width..saved.pixels().len() - 60 * width;
        eventually("the picture on the screen", || {
            let screen = self.display.screenshot(size);
            let pairs = screen.pixels()[middle.clone()].iter().zip(&saved.pixels()[middle.clone()]);
            // The screen's camera differs from the printed one by rounding.
            let unlike = pairs.filter(|(a, b)| (0..3).any(|i| a[i].abs_diff(b[i]) > 1)).count();
            (unlike < 10).then_some(())
        });
        saved
    }

    /// The clock ticks that all its threads have run for.
    fn ticks(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    #[track_caller]
    fn falls_idle(&self) {
        eventually("two seconds without work", || {
            let before = self.ticks();
            sleep(Duration::from_secs(2));
            (self.ticks() == before).then_some(())
        });
    }

    fn quit(mut self, key: &str) {
        self.send(&format!("key {key}"));
        assert!(eventually("the exit", || self.process.0.try_wait().unwrap()).success());
    }
}

#[test]
#[ignore = "needs xvfb, xdotool, mesa-vulkan-drivers and libxkbcommon-x11-0"]
fn the_lamp_is_turned_picked_saved_and_resized() {
    let window = Window::open(Display::new(), &["--size", "640x480"], "1");
    let home = window.frame("the lamp", |frame| frame["models"] == json!(["demo:lamp"]));
    let first = window.save("lamp-001");

    window.send("mousemove 330 420 click 1");
    window.frame("a selection", |frame| {
        frame["selection"].as_str().is_some_and(|text| text.starts_with("base, triangle"))
    });
    window.send(
        "mousemove 20 200 click 1 mousedown 1 mousemove 150 230 mouseup 1 click 4 key w f f p",
    );
    let turned = window.frame("a new view", |frame| {
        frame["camera"]["ortho"] == true && frame["selection"].is_null()
    });
    assert_ne!(turned["camera"]["up"], home["camera"]["up"]);
    assert!(window.save("lamp-002") != first);

    window.send("key w f p Home");
    window.frame("the first view", |frame| frame["camera"] == home["camera"]);
    let is_menu = |pixel: [u8; 4]| Some(pixel) != first.get(0, 0);
    window.send("mousemove 20 200 click 3");
    eventually("the menu", || {
        window.display.screenshot([640, 480]).get(24, 260).filter(|&pixel| is_menu(pixel))
    });
    window.send("key Escape");

    // Sizes change in the middle of frames.
    let sizes = (0..60).map(|step| {
        format!("windowsize WINDOW {} {} sleep 0.01", 1 + step * 37 % 700, 1 + step * 53 % 500)
    });
    window.send(&sizes.collect::<Vec<_>>().join(" "));
    window.send("windowunmap --sync WINDOW windowmap --sync WINDOW windowsize WINDOW 800 600 windowfocus --sync WINDOW");
    window.frame("the new size", |frame| frame["size"] == json!([800, 600]));
    window.save("lamp-003");

    window.falls_idle();
    window.quit("q");
}

#[test]
#[ignore = "needs xvfb, xdotool, mesa-vulkan-drivers and libxkbcommon-x11-0"]
fn a_file_that_changes_on_a_dense_display() {
    let display = Display::new();
    fs::create_dir(display.folder().join("my models")).unwrap();
    fs::write(display.folder().join("paints.mtl"), "newmtl red\nKd 1 0 0\n").unwrap();
    let (model, path) = ("my models/$flag.obj", display.folder().join("my models/$flag.obj"));
    let flag = "mtllib ../paints.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\n";
    fs::write(&path, flag).unwrap();

    let window = Window::open(display, &[model, "--size", "400x300", "--edges", "white"], "2");
    window.frame("the flag", |frame| frame["triangles"] == 1 && frame["size"] == json!([800, 600]));
    fs::write(&path, format!("{flag}f 3 2 4\n")).unwrap();
    window.frame("the longer flag", |frame| frame["triangles"] == 2);
    let [red, green, ..] = window.save("$flag-001").get(300, 400).unwrap();
    assert!(red > 150 && green < 100);
    window.send("mousemove 300 400 click 1");
    window.frame("a selection", |frame| {
        frame["selection"].as_str().is_some_and(|text| text.contains("triangle 0"))
    });
    window.quit("Escape");
}

#[test]
#[ignore = "needs xvfb, xdotool, mesa-vulkan-drivers and libxkbcommon-x11-0"]
fn a_window_that_is_resized_during_its_frames_goes_on_drawing() {
    let window = Window::open(Display::new(), &["--size", "640x480"], "1");
    window.frame("the lamp", |frame| frame["models"] == json!(["demo:lamp"]));
    // While it plays, there is always a frame under way.
    window.send("key space");
    for step in 0..20 {
        let [width, height] = [300 + step * 137 % 700, 200 + step * 53 % 500];
        window.send(&format!("windowsize WINDOW {width} {height}"));
        window.frame("the new size", |frame| frame["size"] == json!([width, height]));
    }
    window.quit("q");
}

#[test]
#[ignore = "needs xvfb, xdotool, mesa-vulkan-drivers and libxkbcommon-x11-0"]
fn the_printed_command_has_the_light_the_variant_and_the_way_up() {
    let display = Display::new();
    fs::write(display.folder().join("sky.hdr"), hdr()).unwrap();
    fs::write(display.folder().join("a.gltf"), squares_with_variants().to_string()).unwrap();
    let line = "a.gltf --size 400x300 --environment sky.hdr --environment-rotation 33.3 --world-light 1,2,3,0.3";
    let window = Window::open(display, &line.split(' ').collect::<Vec<_>>(), "1");
    window.frame("the squares", |frame| frame["triangles"] == 4);
    let first = window.save("a-001");

    window.send("key v");
    eventually("the variant", || {
        window.display.xdotool("search --name Summer").lines().next().map(drop)
    });
    window.send("key y plus shift+b shift+t shift+a shift+g");
    assert!(window.save("a-002") != first);
    window.send("key F2 ctrl+o");
    window.falls_idle();
}

#[test]
#[ignore = "needs xvfb and libxkbcommon-x11-0"]
fn without_a_graphics_adapter_one_message_points_to_render() {
    assert_refused(
        Display::new().command(UVN).arg("view").env("WGPU_BACKEND", "metal"),
        "no graphics adapter",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_one_message_points_to_render() {
    assert_refused(Command::new(UVN).arg("view").env_clear(), "no display");
}

#[test]
fn a_mistyped_model_is_refused_at_the_prompt() {
    for model in ["nowhere.obj", "demo:nothing"] {
        let output = Command::new(UVN).args(["view", model]).output().unwrap();
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains(model)
        );
    }
}

fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains(cause) && message.contains("uvn render"), "{message}");
}
