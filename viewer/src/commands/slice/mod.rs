//! `uvn slice`.

mod json;
mod layers;
mod svg;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use uvn_raster::import::internal::{destination, save};
use uvn_raster::prelude::*;

use self::layers::Stack;
use super::convert::AXES;
use crate::look::one_of;
use crate::model::{ModelArgs, has_extension, warn_if_inside_out};
use crate::numbers::{direction, number, positive};
use crate::report::warn;

const MAX_LAYERS: u32 = 1_000_000;

const EXAMPLES: &str = "Examples:
  uvn slice part.stl -o section.svg --at 12.5
  uvn slice part.stl -o layers.json --spacing 0.2
  uvn slice demo:torus -o ribs.svg --axis x --layers 9";

/// Writes the outlines in which a plane, or evenly spaced layers, meet a model.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("heights"))]
pub(crate) struct Slice {
    /// A model file, or demo:NAME. One that is open gives lines in place of polygons.
    model: PathBuf,
    /// The file to write: .svg, with the layers side by side, or .json.
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(writable))]
    output: PathBuf,
    /// The axis that the planes face along [default: the model's way up].
    #[arg(long, value_parser = one_of(&AXES))]
    axis: Option<usize>,
    /// Any other direction for them to face.
    #[arg(long, value_name = "X,Y,Z", value_parser = direction, allow_hyphen_values = true, conflicts_with = "axis")]
    normal: Option<Unit3>,
    /// Cuts at these distances from the origin [default: through the middle].
    #[arg(long, value_name = "HEIGHT,...", group = "heights", value_parser = number, value_delimiter = ',', allow_hyphen_values = true)]
    at: Vec<f64>,
    /// Divides the model into this many layers, and cuts through the middle of each.
    #[arg(long, value_name = "N", group = "heights", value_parser = 1..=i64::from(MAX_LAYERS))]
    layers: Option<i64>,
    /// The same for layers of this thickness, from the bottom up.
    #[arg(long, value_name = "THICKNESS", group = "heights", value_parser = positive)]
    spacing: Option<f64>,
    /// Draws each unit as one millimetre, as a laser cutter needs [default: 800 pixels across].
    #[arg(long)]
    millimetres: bool,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Slice {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let asset = self.loading.load_surface(&self.model)?;
        let is_named = destination(&self.output).is_ok_and(|it| asset.other_files.contains(&it));
        ensure!(
            !is_named,
            "{}: the model names that file as one of its own",
            self.output.display()
        );

        let stack = self.cut(&asset).with_context(|| self.model.display().to_string())?;
        if stack.is_open {
            let advice = "so the layers are lines; `uvn repair` closes it";
            warn(&self.model, &format!("it is open where it is cut, {advice}"));
        }
        if stack.points().next().is_none() {
            warn(&self.output, "it is empty, since no plane meets any material");
        }
        Ok(save(&self.output, |out| match has_extension(&self.output, &["svg"]) {
            true => svg::write(&stack, self.millimetres, out),
            false => json::write(&stack, out),
        })?)
    }

    fn cut(&self, asset: &Asset) -> anyhow::Result<Stack> {
        let axis = self.axis.map(|index| [Unit3::x(), Unit3::y(), Unit3::z()][index]);
        let normal = self.normal.or(axis).unwrap_or(asset.up);
        let mesh = asset.to_mesh()?;
        warn_if_inside_out(&self.model, &mesh);
        Ok(Stack::cut(&mesh, normal, self.heights(&mesh, normal)?)?)
    }

    fn heights(&self, mesh: &Mesh, normal: Unit3) -> anyhow::Result<Vec<f64>> {
        if !self.at.is_empty() {
            return Ok(self.at.clone());
        }
        let heights = || mesh.corners().flatten().map(|corner| normal.dot(corner.to_vector()));
        let bottom = heights().min_by(f64::total_cmp).unwrap_or_default();
        let extent = heights().max_by(f64::total_cmp).unwrap_or_default() - bottom;
        let (count, thickness) = match (self.spacing, self.layers.unwrap_or(1) as f64) {
            (Some(thickness), _) => ((extent / thickness).round(), thickness),
            (None, count) => (count, extent / count),
        };
        ensure!(count <= MAX_LAYERS.into(), "that spacing makes more than {MAX_LAYERS} layers");
        Ok((0..count as u32).map(|layer| bottom + (f64::from(layer) + 0.5) * thickness).collect())
    }
}

fn writable(path: PathBuf) -> Result<PathBuf, &'static str> {
    let fits = has_extension(&path, &["svg", "json"]);
    fits.then_some(path).ok_or("the name must end in .svg or .json")
}
