//! An X server of our own, with a mouse, keys and screenshots.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use uvn_raster::Image;

/// A process that ends with the test.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(crate) struct Display {
    _server: Process,
    name: String,
    folder: TempDir,
}

impl Display {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(
            "-displayfd 1 -screen 0 1024x768x24 -nocursor -noreset -nolisten tcp -fbdir".split(' '),
        );
        let mut server =
            Process(server.arg(folder.path()).stdout(Stdio::piped()).spawn().expect("Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, name: format!(":{number}"), folder }
    }

    /// Where its programs run.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env("XDG_RUNTIME_DIR", self.folder());
        command
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .current_dir(self.folder());
        command
    }

    /// Runs xdotool's commands, and gives what they print.
    pub(crate) fn xdotool(&self, script: &str) -> String {
        let output = self.command("xdotool").args(script.split(' ')).output().expect("xdotool");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The top left corner of the screen, from the XWD file that is the server's frame buffer.
    pub(crate) fn screenshot(&self, [width, height]: [u32; 2]) -> Image {
        let file = fs::read(self.folder().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (header, row, colors) = (field(0), field(12), field(19));
        let pixel = |x, y| {
            let bgr = &file[(header + 12 * colors + y * row + 4 * x) as usize..];
            [bgr[2], bgr[1], bgr[0], u8::MAX]
        };
        Image::from_fn(width, height, pixel).unwrap()
    }
}

/// Asks until there is an answer. The limit only keeps a failure from hanging.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match ask() {
            Some(answer) => return answer,
            None => assert!(start.elapsed().as_secs() < 60, "this never came: {what}"),
        }
        sleep(Duration::from_millis(30));
    }
}
