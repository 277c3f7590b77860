//! The choices that change how a whole scene looks.

use uvn_asset::{AlphaMode, Color, Cull, Material, Shading};
use uvn_kernel::prelude::*;

use crate::error::Result;
use crate::light::Light;
use crate::scene::{Object, Scene};
use crate::style::{Fill, Style};
use crate::{Environment, ToneMap};

/// Changes to a whole scene. `None` leaves the scene's or the material's own choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// The model's way up, for fitted cameras, the environment and the ground.
    pub up: Option<Unit3>,
    /// What shows where nothing is drawn.
    pub background: Option<Color>,
    /// The colour of what has neither a material nor vertex colours.
    pub color: Option<Color>,
    /// How the light is computed.
    pub shading: Option<Shading>,
    /// What takes the place of the default lights.
    pub lighting: Lighting,
    /// Whether the environment is the background. That of the default lighting is the studio.
    pub shows_environment: bool,
    /// How far the environment is turned about the way up. Where there is none, this asks for the studio.
    pub environment_rotation: Option<Angle>,
    /// One white light from this direction in view axes, in place of the default ones and the model's.
    pub light: Option<[f64; 3]>,
    /// White lights that stay where they are when the camera moves, likewise.
    pub world_lights: Vec<WorldLight>,
    /// Whether the first light casts shadows. An environment alone gets a key light for that.
    pub shadows: bool,
    /// Whether creases and hollows get less of the light from all around.
    pub ambient_occlusion: bool,
    /// Whether the model casts a soft shadow on the ground under it.
    pub ground_shadow: bool,
    /// A factor on the light.
    pub exposure: Option<f32>,
    /// How the light of all materials is brought into the picture's range.
    pub tone_map: Option<ToneMap>,
    /// The faces to leave out.
    pub cull: Option<Cull>,
    /// Faces, edges or both, for the objects whose style is the default.
    pub fill: Fill,
    /// Their width of lines and edges, in pixels. By default 1.
    pub line_width: f32,
    /// Their size of points, in pixels. By default 2.
    pub point_size: f32,
}

/// The light from all around.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Lighting {
    /// The scene's own, which by default suits any model.
    #[default]
    Default,
    /// This environment, in place of the scene's lights and its ambient light. A model's own lights
    /// shine as well.
    Environment(Environment),
    /// None, so that only a model's own lights shine.
    None,
}

/// A white light from far away, fixed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldLight {
    /// The direction towards it.
    pub from: [f64; 3],
    /// What a white surface that faces it reflects.
    pub strength: f32,
}

impl Look {
    /// Changes the scene. Fails if a light's direction is zero or not finite.
    pub fn apply(&self, scene: &mut Scene) -> Result<()> {
        self.set_environment(scene);
        self.set_lights(scene)?;
        if let Some(color) = self.color {
            paint_plain_objects(scene, color);
        }
        scene.up = self.up.unwrap_or(scene.up);
        scene.background = self.background.unwrap_or(scene.background);
        scene.exposure = self.exposure.unwrap_or(scene.exposure);
        scene.tone_map = self.tone_map.or(scene.tone_map);
        scene.ambient_occlusion |= self.ambient_occlusion;
        scene.ground_shadow |= self.ground_shadow;

        let Self { fill, line_width, point_size, .. } = *self;
        for Object { material, style, .. } in &mut scene.objects {
            if *style == Style::default() {
                *style = Style { fill, line_width, point_size, ..*style };
            }
            material.shading = self.shading.unwrap_or(material.shading);
            material.cull = self.cull.unwrap_or(material.cull);
        }
        Ok(())
    }

    fn set_environment(&self, scene: &mut Scene) {
        let needs_one = self.environment_rotation.is_some() && scene.environment.is_none();
        let mut replace_lighting = |environment| {
            scene.environment = environment;
            scene.lights.clear();
            scene.ambient = Color::BLACK;
        };
        match &self.lighting {
            Lighting::Environment(environment) => replace_lighting(Some(environment.clone())),
            Lighting::None => replace_lighting(None),
            Lighting::Default if needs_one => replace_lighting(Some(Environment::studio())),
            Lighting::Default => {}
        }
        if let Some(environment) = &mut scene.environment {
            environment.rotation = self.environment_rotation.unwrap_or(environment.rotation);
        }
        scene.shows_environment |= self.shows_environment;
    }

    fn set_lights(&self, scene: &mut Scene) -> Result<()> {
        let mut lights = Vec::new();
        if let Some(from) = self.light {
            lights.push(Light::directional(towards_light::<View>(from)?, Color::WHITE));
        }
        for &WorldLight { from, strength } in &self.world_lights {
            lights.push(Light::directional(towards_light::<World>(from)?, Color::gray(strength)));
        }
        if !lights.is_empty() {
            scene.lights = lights;
            scene.model_lights_shine = false;
        } else if self.shadows && scene.lights.is_empty() && scene.environment.is_some() {
            scene.lights.extend(Light::studio().first());
        }
        if let Some(main) = scene.lights.first_mut() {
            main.shadows |= self.shadows;
        }
        Ok(())
    }
}

fn towards_light<S: Space>(from: [f64; 3]) -> Result<Unit3<S>> {
    Vector3::from(from).normalize().map_err(|cause| match cause {
        Error::ZeroLength(_) => Error::ZeroLength("direction of the light"),
        _ => Error::NotFinite("direction of the light"),
    })
}

fn paint_plain_objects(scene: &mut Scene, color: Color) {
    let plain = Material::plain(false);
    let stated = scene.models.iter().filter_map(|model| model.asset().default_material.as_ref());
    let defaults: Vec<_> = stated.chain([&plain]).collect();
    let alpha = if color.a < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
    for Object { geometry, material, .. } in &mut scene.objects {
        if geometry.0.colors.is_none() && defaults.contains(&&*material) {
            *material = Material { alpha, cull: material.cull, ..color.into() };
        }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            up: None,
            background: None,
            color: None,
            shading: None,
            lighting: Lighting::Default,
            shows_environment: false,
            environment_rotation: None,
            light: None,
            world_lights: Vec::new(),
            shadows: false,
            ambient_occlusion: false,
            ground_shadow: false,
            exposure: None,
            tone_map: None,
            cull: None,
            fill: Fill::Solid,
            line_width: 1.0,
            point_size: 2.0,
        }
    }
}
