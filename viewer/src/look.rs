//! The options that change how a scene looks.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use uvn_raster::prelude::*;

use crate::numbers::numbers;

pub(crate) const SHADINGS: [(&str, Shading); 4] = [
    ("flat", Shading::Flat),
    ("gouraud", Shading::Gouraud),
    ("phong", Shading::Phong),
    ("unlit", Shading::Unlit),
];

pub(crate) const CULLS: [(&str, Cull); 3] =
    [("back", Cull::Back), ("front", Cull::Front), ("none", Cull::None)];

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct LookArgs {
    /// #rrggbb, #rrggbbaa, black, white, gray or transparent [default: a dark grey].
    #[arg(long, value_name = "COLOR")]
    background: Option<Color>,
    /// Where the light is computed [default: phong, or unlit where the file says so].
    #[arg(long, value_parser = one_of(&SHADINGS))]
    shading: Option<Shading>,
    /// One white light from this direction in view axes, in place of the three default ones.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    light: Option<[f64; 3]>,
    /// Lets the main light cast shadows.
    #[arg(long)]
    shadows: bool,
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

impl From<LookArgs> for Look {
    fn from(args: LookArgs) -> Self {
        let LookArgs { background, shading, light, shadows, cull, line_width, point_size, .. } =
            args;
        let fill = if args.wireframe {
            Fill::Wireframe
        } else {
            args.edges.map_or(Fill::Solid, Fill::Outlined)
        };
        Self { background, shading, light, shadows, cull, fill, line_width, point_size }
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
