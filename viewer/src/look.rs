//! The options that change how a scene looks.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use uvn_raster::prelude::*;
use uvn_raster::{Lighting, ToneMap, WorldLight};

use crate::numbers::{number, numbers, positive};

pub(crate) const SHADINGS: [(&str, Shading); 5] = [
    ("flat", Shading::Flat),
    ("gouraud", Shading::Gouraud),
    ("phong", Shading::Phong),
    ("pbr", Shading::Pbr),
    ("unlit", Shading::Unlit),
];

pub(crate) const CULLS: [(&str, Cull); 3] =
    [("back", Cull::Back), ("front", Cull::Front), ("none", Cull::None)];

pub(crate) const TONE_MAPS: [(&str, ToneMap); 2] =
    [("neutral", ToneMap::Neutral), ("none", ToneMap::None)];

#[derive(clap::Args)]
pub(crate) struct LookArgs {
    /// #rrggbb, #rrggbbaa, black, white, gray or transparent [default: a dark grey].
    #[arg(long, value_name = "COLOR")]
    background: Option<Color>,
    /// The colour of what has neither a material nor vertex colours [default: a light grey].
    #[arg(long, value_name = "COLOR")]
    color: Option<Color>,
    /// How the light is computed; pbr is physically based [default: as each material says].
    #[arg(long, value_parser = one_of(&SHADINGS))]
    shading: Option<Shading>,
    /// Light from all around, in place of the default lighting. A model's own lights shine as well.
    #[arg(long, value_name = "FILE.hdr|studio|none")]
    environment: Option<PathBuf>,
    /// Shows the environment, or else the studio, as the background.
    #[arg(long)]
    show_environment: bool,
    /// Turns the environment, or else the studio, about the way up.
    #[arg(long, value_name = "DEG", value_parser = number, allow_hyphen_values = true)]
    environment_rotation: Option<f64>,
    /// One white light from this direction in view axes, in place of the default ones and the model's.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    light: Option<[f64; 3]>,
    /// Likewise, but fixed in the world, and by default of strength 1. Repeat it for more lights.
    #[arg(long, value_name = "x,y,z[,STRENGTH]", value_parser = world_light, allow_hyphen_values = true)]
    world_light: Vec<WorldLight>,
    /// Lets the main light cast shadows. An environment alone gets a key light for that.
    #[arg(long)]
    shadows: bool,
    /// Darkens creases and hollows.
    #[arg(long)]
    ambient_occlusion: bool,
    /// Lays a soft shadow on the ground under the model.
    #[arg(long)]
    ground_shadow: bool,
    /// A factor on the light [default: 1].
    #[arg(long, value_name = "X", value_parser = factor, allow_hyphen_values = true)]
    exposure: Option<f32>,
    /// Khronos PBR Neutral or none, for all materials [default: neutral for physically based ones only].
    #[arg(long, value_parser = one_of(&TONE_MAPS))]
    tone_map: Option<ToneMap>,
    /// Draws the triangles' edges in place of their faces.
    #[arg(long)]
    wireframe: bool,
    /// Draws the triangles' edges over their faces, in this colour.
    #[arg(long, value_name = "COLOR", conflicts_with = "wireframe")]
    edges: Option<Color>,
    /// The faces to leave out [default: none, or as the file says].
    #[arg(long, value_parser = one_of(&CULLS))]
    cull: Option<Cull>,
    /// The width of lines and edges, in pixels.
    #[arg(long, value_name = "PX", default_value_t = 1.0)]
    line_width: f32,
    /// The size of points, in pixels.
    #[arg(long, value_name = "PX", default_value_t = 2.0)]
    point_size: f32,
}

impl LookArgs {
    /// Fails if the environment cannot be loaded.
    pub(crate) fn load(&self) -> Result<Look> {
        let lighting = match (self.environment_file(), &self.environment) {
            (Some(file), _) => Lighting::Environment(Environment::load(file)?),
            (_, Some(name)) if name == "studio" => Lighting::Environment(Environment::studio()),
            (_, Some(_)) => Lighting::None,
            (_, None) => Lighting::Default,
        };
        let fill = if self.wireframe {
            Fill::Wireframe
        } else {
            self.edges.map_or(Fill::Solid, Fill::Outlined)
        };
        Ok(Look {
            up: None,
            background: self.background,
            color: self.color,
            shading: self.shading,
            lighting,
            shows_environment: self.show_environment,
            environment_rotation: self.environment_rotation.map(degrees),
            light: self.light,
            world_lights: self.world_light.clone(),
            shadows: self.shadows,
            ambient_occlusion: self.ambient_occlusion,
            ground_shadow: self.ground_shadow,
            exposure: self.exposure,
            tone_map: self.tone_map,
            cull: self.cull,
            fill,
            line_width: self.line_width,
            point_size: self.point_size,
        })
    }

    pub(crate) fn environment_file(&self) -> Option<&Path> {
        self.environment.as_deref().filter(|&name| name != "studio" && name != "none")
    }
}

/// A number above zero that 32 bits can hold.
fn factor(text: &str) -> Result<f32, String> {
    let factor = Some(positive(text)? as f32).filter(|factor| factor.is_normal());
    factor.ok_or("it is too large or too small".into())
}

fn world_light(text: &str) -> Result<WorldLight, String> {
    match text.rsplit_once(',') {
        Some((from, strength)) if from.split(',').count() == 3 => {
            Ok(WorldLight { from: numbers(from)?, strength: factor(strength)? })
        }
        _ => Ok(WorldLight { from: numbers(text)?, strength: 1.0 }),
    }
}

/// Parses the names of a table into its values.
pub(crate) fn one_of<T: Copy + Send + Sync>(
    table: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let value =
        move |given: String| table.iter().find(|(name, _)| *name == given).map(|entry| entry.1);
    PossibleValuesParser::new(table.iter().map(|entry| entry.0))
        .try_map(move |given| value(given).ok_or("unknown"))
}

/// A value as the command line spells it.
#[cfg(feature = "window")]
pub(crate) fn name_of<T: PartialEq>(table: &[(&str, T)], value: Option<T>) -> Option<String> {
    table.iter().find(|(_, known)| Some(known) == value.as_ref()).map(|(name, _)| (*name).into())
}
