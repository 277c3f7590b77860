//! The options that change how a scene looks.

use anyhow::{Context, Result};
use clap::ValueEnum;
use uvn_raster::prelude::*;

use crate::numbers::numbers;

#[derive(Clone, clap::Args)]
pub(crate) struct Look {
    /// #rrggbb, #rrggbbaa, black, white, gray or transparent [default: a dark grey].
    #[arg(long, value_name = "COLOR")]
    pub(crate) background: Option<Color>,
    /// Where the light is computed [default: phong, or unlit where the file says so].
    #[arg(long)]
    pub(crate) shading: Option<ShadingName>,
    /// One white light from this direction in view axes, in place of the three default ones.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    pub(crate) light: Option<[f64; 3]>,
    /// Lets the main light cast shadows.
    #[arg(long)]
    pub(crate) shadows: bool,
    /// Draws the triangles' edges in place of their faces.
    #[arg(long)]
    pub(crate) wireframe: bool,
    /// Draws the triangles' edges over their faces, in this colour.
    #[arg(long, value_name = "COLOR", conflicts_with = "wireframe")]
    pub(crate) edges: Option<Color>,
    /// The faces to leave out [default: none, or as the file says].
    #[arg(long)]
    pub(crate) cull: Option<CullName>,
    /// The width of lines and edges, in pixels.
    #[arg(long, value_name = "PX", default_value_t = 1.0)]
    pub(crate) line_width: f32,
    /// The size of points, in pixels.
    #[arg(long, value_name = "PX", default_value_t = 2.0)]
    pub(crate) point_size: f32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum ShadingName {
    Unlit,
    Flat,
    Gouraud,
    Phong,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum CullName {
    Back,
    Front,
    None,
}

impl Look {
    pub(crate) fn apply(&self, scene: &mut Scene) -> Result<()> {
        scene.background = self.background.unwrap_or(scene.background);
        if let Some(from) = self.light {
            let from = Vector3::<View>::from(from).normalize().context("--light")?;
            scene.lights = vec![Light::directional(from, Color::WHITE)];
        }
        scene.lights[0].shadows = self.shadows;

        let fill = if self.wireframe {
            Fill::Wireframe
        } else {
            self.edges.map_or(Fill::Solid, Fill::Outlined)
        };
        for Object { material, style, .. } in &mut scene.objects {
            *style =
                Style { fill, line_width: self.line_width, point_size: self.point_size, ..*style };
            material.shading = self.shading.map_or(material.shading, |name| match name {
                ShadingName::Unlit => Shading::Unlit,
                ShadingName::Flat => Shading::Flat,
                ShadingName::Gouraud => Shading::Gouraud,
                ShadingName::Phong => Shading::Phong,
            });
            material.cull = self.cull.map_or(material.cull, |name| match name {
                CullName::Back => Cull::Back,
                CullName::Front => Cull::Front,
                CullName::None => Cull::None,
            });
        }
        Ok(())
    }
}

/// A value as the command line spells it.
#[cfg(feature = "window")]
pub(crate) fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}
