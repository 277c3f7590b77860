//! `uvn view`.

use std::path::PathBuf;

use anyhow::Result;
use uvn_raster::import::Key;
use uvn_raster::prelude::*;

use crate::look::LookArgs;
use crate::model::PoseArgs;
use crate::numbers::{direction, size};

const EXAMPLES: &str = "Examples:
  uvn view
  uvn view scan.ply --up 0,0,1
  uvn view parts/ --edges black --background white

In the window, H lists the keys, F2 opens the panel and a right click opens the menu.";

/// Shows models in a window.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct View {
    /// Model files, folders of them, or demo:NAME. Page Down shows the next.
    #[arg(value_name = "MODEL", default_value = "demo:lamp")]
    models: Vec<PathBuf>,
    /// The window's width and height, before any scaling by the desktop.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// The model's way up [default: z for STL and 3MF, else y].
    #[arg(long, value_name = "x,y,z", value_parser = direction, allow_hyphen_values = true)]
    up: Option<Unit3>,
    #[command(flatten)]
    pose: PoseArgs,
    /// Gives the model one of its other sets of materials, which `uvn info` lists.
    #[arg(long, value_name = "NAME|INDEX")]
    variant: Option<Key>,
    /// Prints a line of JSON for each frame, with the camera, the selection and the time.
    #[arg(long)]
    json: bool,
    /// Caps the instruction set: baseline, avx2 or best. The bytes stay the same.
    #[arg(long, env = "UVN_SIMD", default_value = "best", value_name = "CAP")]
    simd: InstructionSet,

    #[command(flatten, next_help_heading = "Look (at the start)")]
    look: LookArgs,
}

#[cfg(feature = "window")]
impl View {
    pub(crate) fn run(self) -> Result<()> {
        use anyhow::Context;

        use crate::view::Viewer;
        use crate::window::{self, Interface};
        use crate::{demos, model, search};

        let models = search::find_models(&self.models)?.models;
        // A mistyped name is better told at the prompt than in a window.
        for model in &self.models {
            match model::demo_name(model) {
                Some(name) => _ = demos::find(name)?,
                None => _ = model.metadata().with_context(|| model.display().to_string())?,
            }
        }
        let renderer = Renderer::new().with_all_cores()?.with_instructions(self.simd);
        let look = Look { up: self.up, ..self.look.load()? };
        let mut viewer = Viewer::new(look, self.look.environment_file(), renderer)?;
        viewer.first_moment = self.pose.options().moment();
        window::run(self.size, Interface::new(viewer, models, self.variant, self.json))
    }
}

#[cfg(not(feature = "window"))]
impl View {
    pub(crate) fn run(self) -> Result<()> {
        anyhow::bail!("this uvn was built without its window; `uvn render` draws into a file")
    }
}
