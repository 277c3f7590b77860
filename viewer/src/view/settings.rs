//! The switches that change how a scene is drawn.

use std::path::{Path, PathBuf};

use anyhow::Result;
use uvn_raster::Lighting;
use uvn_raster::prelude::*;

use super::channel::Channel;
use super::ink::mix;

const BACK_FACES: Color = Color::linear(1.0, 0.02, 0.45);

pub(super) struct Settings {
    /// What `uvn render` has options for.
    pub(super) look: Look,
    /// The last environment that was loaded, which stays among the choices.
    loaded: Option<(PathBuf, Environment)>,
    pub(super) samples: Samples,
    pub(super) channel: Channel,
    pub(super) depth_test: bool,
    pub(super) back_faces: bool,
    pub(super) grid: bool,
    pub(super) turntable: bool,
    /// The display's pixels to one of an ordinary screen.
    pub(super) scale: f32,
}

impl Settings {
    /// `file` is where the look's environment came from.
    pub(super) fn new(look: Look, file: Option<&Path>) -> Self {
        let loaded = match (&look.lighting, file) {
            (Lighting::Environment(environment), Some(file)) => {
                Some((file.into(), environment.clone()))
            }
            _ => None,
        };
        Self {
            look,
            loaded,
            samples: Samples::Four,
            channel: Channel::Picture,
            depth_test: true,
            back_faces: false,
            grid: false,
            turntable: false,
            scale: 1.0,
        }
    }

    /// The look, with its sizes in the display's pixels.
    pub(super) fn scaled_look(&self) -> Look {
        let Look { line_width, point_size, .. } = self.look;
        Look {
            line_width: line_width * self.scale,
            point_size: point_size * self.scale,
            ..self.look.clone()
        }
    }

    pub(super) fn exposure(&self) -> f32 {
        self.look.exposure.unwrap_or(1.0)
    }

    pub(super) fn set_exposure(&mut self, factor: f32) {
        self.look.exposure = Some(factor.clamp(1e-6, 1e6)).filter(|&factor| factor != 1.0);
    }

    pub(super) fn load_environment(&mut self, file: &Path) -> Result<()> {
        let environment = Environment::load(file)?;
        self.look.lighting = Lighting::Environment(environment.clone());
        self.loaded = Some((file.into(), environment));
        Ok(())
    }

    /// From the default lighting to the studio, the loaded environment and none.
    pub(super) fn next_lighting(&mut self) {
        self.look.lighting = match (&self.look.lighting, &self.loaded) {
            (Lighting::Default, _) => Lighting::Environment(Environment::studio()),
            (Lighting::Environment(shown), Some((_, loaded))) if shown != loaded => {
                Lighting::Environment(loaded.clone())
            }
            (Lighting::Environment(_), _) => Lighting::None,
            (Lighting::None, _) => Lighting::Default,
        };
    }

    /// What `--environment` would say.
    pub(super) fn environment(&self) -> Option<&Path> {
        Some(match (&self.look.lighting, &self.loaded) {
            (Lighting::Default, _) => return None,
            (Lighting::Environment(shown), Some((file, loaded))) if shown == loaded => file,
            (Lighting::Environment(_), _) => Path::new("studio"),
            (Lighting::None, _) => Path::new("none"),
        })
    }

    pub(super) fn apply(&self, scene: &mut Scene) -> Result<()> {
        self.scaled_look().apply(scene)?;
        for Object { material, style, .. } in &mut scene.objects {
            if !self.depth_test {
                style.depth_test = DepthTest::Always;
            }
            if self.back_faces {
                material.cull = self.look.cull.map_or(Cull::None, |_| material.cull);
            }
        }
        Ok(())
    }
}

/// Gives back faces objects of their own, which glow so that no texture or vertex colour
/// can hide the pink.
pub(super) fn paint_back_faces(scene: &mut Scene) {
    let pink = Material {
        emissive: mix(BACK_FACES, Color::BLACK, 0.6),
        shading: Shading::Flat,
        cull: Cull::Front,
        ..mix(BACK_FACES, Color::BLACK, 0.4).into()
    };
    let mut backs = Vec::new();
    for object in scene.objects.iter_mut().filter(|it| it.geometry.triangle_count() > 0) {
        match object.material.cull {
            Cull::Back => {}
            Cull::Front => object.material = pink.clone(),
            Cull::None => {
                object.material.cull = Cull::Back;
                backs.push(object.clone().with_material(pink.clone()));
            }
        }
    }
    scene.objects.append(&mut backs);
}
