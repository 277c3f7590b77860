//! The switches that change how a scene is drawn.

use anyhow::Result;
use uvn_raster::prelude::*;

use super::channel::Channel;
use super::ink::mix;

const BACK_FACES: Color = Color::linear(1.0, 0.02, 0.45);

pub(super) struct Settings {
    /// What `uvn render` has options for.
    pub(super) look: Look,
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
    pub(super) fn new(look: Look) -> Self {
        Self {
            look,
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
            ..self.look
        }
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
