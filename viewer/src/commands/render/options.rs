//! The command line of `uvn render`.

use std::path::PathBuf;

use anyhow::Result;
use uvn_raster::prelude::*;

use super::views::Views;
use crate::look::{LookArgs, one_of};
use crate::model::ModelArgs;
use crate::numbers::{positive, size};

const EXAMPLES: &str = "Examples:
  uvn render demo:teapot -o teapot.png
  uvn render part.stl -o part.png --size 512x512 --background transparent
  uvn render part.stl -o top.png --from top --ortho --margin 0.1 --color '#c87533'
  uvn render shoe.glb -o shoe.png --environment park.hdr --exposure 1.5 --ground-shadow
  uvn render models/ -o thumbnails/
  uvn render scan.ply -o view.png --eye -3,2,1 --depth depth.npy --ids ids.npy
  uvn render scan.ply -o frames/ --turntable 36
  uvn render fox.glb -o fox.png --animation Walk --time 0.2
  uvn render fox.glb -o frames/ --animation Run --fps 30";

/// Draws models into PNG, JPEG, WebP or SVG files.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Render {
    /// Model files, folders of them, or demo:NAME.
    #[arg(required = true, value_name = "MODEL")]
    pub(super) models: Vec<PathBuf>,
    /// A .png, .jpg, .webp or .svg file, a folder, or - for one PNG on standard output. Many models
    /// need a folder; many views are numbered.
    #[arg(short, long, value_name = "OUT")]
    pub(super) output: PathBuf,
    /// The kind of the pictures in a folder.
    #[arg(long, default_value = "png", value_parser = ["png", "jpg", "webp", "svg"])]
    pub(super) format: String,
    /// The picture's width and height, each up to 32768 [default: a camera's own in --cameras, or 1024x768].
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Samples a pixel: 4 smooths the edges.
    #[arg(long, default_value = "4", value_parser = one_of(&[("1", Samples::One), ("4", Samples::Four)]))]
    pub(super) samples: Samples,
    #[command(flatten)]
    pub(super) loading: ModelArgs,
    /// How many threads to use [default: one a core].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Renderer::MAX_THREADS as i64))]
    pub(super) threads: Option<u16>,
    /// Clears and draws each frame this many times, for timing.
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) repeat: u32,
    /// Prints a line of JSON for each picture, with the camera used and the times.
    #[arg(long)]
    pub(super) json: bool,
    /// Caps the instruction set: baseline, avx2 or best. The bytes stay the same.
    #[arg(long, env = "UVN_SIMD", default_value = "best", value_name = "CAP")]
    pub(super) simd: InstructionSet,

    #[command(flatten, next_help_heading = "Camera (whatever is left out is fitted to the model)")]
    pub(super) views: Views,
    #[command(flatten, next_help_heading = "Look")]
    pub(super) look: LookArgs,
    #[command(
        flatten,
        next_help_heading = "Arrays (height × width, top row first, at pixel centres)"
    )]
    pub(super) arrays: ArrayFiles,
}

#[derive(clap::Args)]
pub(super) struct ArrayFiles {
    /// f32: the distance along the view axis, or 0 where nothing is drawn.
    #[arg(long, value_name = "F.npy|F.png")]
    pub(super) depth: Option<PathBuf>,
    /// A PNG of depths holds each distance times this, rounded to 16 bits. Metres become millimetres.
    #[arg(long, value_name = "FACTOR", default_value_t = 1000.0, value_parser = positive)]
    pub(super) depth_scale: f64,
    /// u32: 1 + the index of the triangle in file order, or 0 for none.
    #[arg(long, value_name = "F.npy|F.png")]
    pub(super) ids: Option<PathBuf>,
    /// u32: 1 + the index of the instance in file order, or 0 for none. --json gives their names.
    #[arg(long, value_name = "F.npy|F.png")]
    pub(super) objects: Option<PathBuf>,
    /// f32 × 3: the unit normal, in OpenCV's axes with --intrinsics and else in view axes.
    #[arg(long, value_name = "F.npy")]
    pub(super) normals: Option<PathBuf>,
}

impl ArrayFiles {
    pub(super) fn paths(&self) -> [Option<&PathBuf>; 4] {
        [&self.depth, &self.ids, &self.objects, &self.normals].map(Option::as_ref)
    }
}

impl Render {
    /// All that the options say of every view, but for its camera.
    pub(super) fn shared_options(&self) -> Result<RenderOptions> {
        let [depth, ids, objects, normals] = self.arrays.paths().map(|path| path.is_some());
        Ok(RenderOptions {
            size: self.size,
            samples: self.samples,
            look: Look { up: self.views.model_up(), ..self.look.load()? },
            arrays: Arrays { depth, ids, objects, normals },
            ..self.loading.pose.options()
        })
    }
}
