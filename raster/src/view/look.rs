//! The choices that change how a whole scene looks.

use uvn_asset::{Color, Cull, Shading};
use uvn_kernel::prelude::*;

use crate::error::Result;
use crate::light::Light;
use crate::scene::{Object, Scene};
use crate::style::{Fill, Style};

/// Changes to a whole scene. `None` leaves the scene's or the material's own choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// What shows where nothing is drawn.
    pub background: Option<Color>,
    /// Where the light is computed.
    pub shading: Option<Shading>,
    /// One white light from this direction in view axes, in place of all others.
    pub light: Option<[f64; 3]>,
    /// Whether the first light casts shadows.
    pub shadows: bool,
    /// The faces to leave out.
    pub cull: Option<Cull>,
    /// Faces, edges or both, for the objects whose style is the default.
    pub fill: Fill,
    /// Their width of lines and edges, in pixels. By default 1.
    pub line_width: f32,
    /// Their size of points, in pixels. By default 2.
    pub point_size: f32,
}

impl Look {
    /// Changes the scene. Fails if the light's direction is zero or not finite.
    pub fn apply(&self, scene: &mut Scene) -> Result<()> {
        let Self { fill, line_width, point_size, .. } = *self;
        if let Some(from) = self.light {
            let from = Vector3::<View>::from(from).normalize().map_err(|cause| match cause {
                Error::ZeroLength(_) => Error::ZeroLength("direction of the light"),
                _ => Error::NotFinite("direction of the light"),
            })?;
            scene.lights = vec![Light::directional(from, Color::WHITE)];
        }
        if let Some(main) = scene.lights.first_mut() {
            main.shadows |= self.shadows;
        }
        scene.background = self.background.unwrap_or(scene.background);
        for Object { material, style, .. } in &mut scene.objects {
            if *style == Style::default() {
                *style = Style { fill, line_width, point_size, ..*style };
            }
            material.shading = self.shading.unwrap_or(material.shading);
            material.cull = self.cull.unwrap_or(material.cull);
        }
        Ok(())
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            background: None,
            shading: None,
            light: None,
            shadows: false,
            cull: None,
            fill: Fill::Solid,
            line_width: 1.0,
            point_size: 2.0,
        }
    }
}
