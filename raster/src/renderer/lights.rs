//! From a scene's lights, its models' and its environment to the lighting of one frame.

use std::f64::consts::PI;

use uvn_asset::{AssetLight, Color, Image, LightKind, Shading};
use uvn_kernel::prelude::*;

use super::draws::{Goal, Shot};
use super::ground::{self, GroundShadow};
use super::shadows::{self, ShadowView};
use super::{Pipeline, Renderer};
use crate::draw::Outputs;
use crate::environment::Environment;
use crate::error::Result;
use crate::frame::Samples;
use crate::light::{Light, Source};
use crate::scene::Scene;
use crate::setup::Screen;
use crate::shading::{Lighting, Sky};

/// Ambient occlusion looks for the sky in so many directions, through maps of this side.
const OCCLUSION_VIEWS: u32 = 48;
const OCCLUSION_SIDE: u32 = 384;

/// What the studio keeps of its light beside a key light that casts shadows.
const BESIDE_KEY_LIGHT: f32 = 0.5;

/// The most that a model's own lights add to the default ones, on a white surface at its middle.
const MOST_ADDED: f64 = 0.4;

impl Renderer {
    /// Places the lights before the camera, and draws those of their shadow maps that have changed.
    pub(super) fn set_up_lights(&mut self, scene: &Scene, camera: &Camera) -> Result<()> {
        let Self { pipeline, lighting, placements, casters, shadow_views, ground } = self;
        let has_shadows = scene.lights.iter().any(|light| light.shadows);
        if (has_shadows || scene.ambient_occlusion || scene.ground_shadow)
            && casters.update(scene, placements)
        {
            shadow_views.clear();
            *ground = None;
        }
        let mut old_maps = std::mem::take(&mut lighting.shadow_maps).into_iter();
        let mut old_views = std::mem::take(shadow_views).into_iter();
        lighting.reset(scene.ambient, camera, scene.exposure, scene.tone_map)?;

        let mut add_maps = |lighting: &mut Lighting, light: &Light, side: u32| -> Result<_> {
            let first = lighting.shadow_maps.len();
            for view in shadows::views(light, side, scene, placements, camera.pose)? {
                let mut map = view.map(camera.pose, lighting.scale, old_maps.next())?;
                if old_views.next() != Some(view) {
                    let rect = map.depths.rect();
                    let outputs = Outputs {
                        rect,
                        reversed_depth: Some(&mut map.depths),
                        ..Outputs::default()
                    };
                    pipeline.draw_depths(scene, placements, lighting, &view, outputs)?;
                }
                shadow_views.push(view);
                lighting.shadow_maps.push(map);
            }
            Ok(first..lighting.shadow_maps.len())
        };
        for direction in (0..OCCLUSION_VIEWS).filter(|_| scene.ambient_occlusion).flat_map(spread) {
            let light = Light::directional(direction, Color::WHITE).with_shadows();
            for map in add_maps(lighting, &light, OCCLUSION_SIDE)? {
                lighting.add_occluder(camera.pose.view() * *direction, map);
            }
        }
        let in_studio =
            if scene.environment.is_none() { Light::studio_among(&scene.lights) } else { 0 };
        for (index, light) in scene.lights.iter().enumerate() {
            let maps = add_maps(lighting, light, scene.shadow_size)?;
            lighting.add(light, camera.pose, maps)?.is_in_the_sky =
                index < in_studio && !light.shadows;
        }

        let is_physical = || scene.objects.iter().any(|it| it.material.shading == Shading::Pbr);
        if let Some(environment) = &scene.environment {
            lighting.set_sky(Sky::new(environment, scene.up, camera.pose)?, true);
        } else if in_studio > 0 && (scene.shows_environment || is_physical()) {
            let mut studio = Environment::studio();
            if scene.lights[..in_studio].iter().any(|light| light.shadows) {
                studio.intensity = BESIDE_KEY_LIGHT;
            }
            lighting.set_sky(Sky::new(&studio, scene.up, camera.pose)?, false);
        }
        self.add_model_lights(scene, camera)?;
        self.update_ground(scene, camera)
    }

    fn add_model_lights(&mut self, scene: &Scene, camera: &Camera) -> Result<()> {
        let mut nodes = scene.models.iter().flat_map(|model| &model.asset().nodes);
        if !(scene.model_lights_shine && nodes.any(|node| node.light.is_some())) {
            return Ok(());
        }
        let own = scene.model_lights()?.into_iter();
        let own: Vec<_> = own.filter_map(|(it, at)| Some((placed(it, at)?, it.range))).collect();
        // Files are made for exposures that differ a thousandfold, and would wash the defaults out.
        let mut dimming = 1.0;
        if scene.environment.is_none() && !scene.lights.is_empty() {
            let bounds = Aabb::around(shadows::corners(scene, &self.placements, |_| true));
            let sum = |bounds| own.iter().map(|(light, _)| brightness(light, bounds)).sum::<f64>();
            dimming = (MOST_ADDED / bounds.map_or(0.0, sum)).clamp(0.0, 1.0);
        }
        for (light, range) in own {
            let [r, g, b] = light.color.rgb().map(|it| (f64::from(it) * dimming) as f32);
            let (light, scale) =
                (Light { color: Color::linear(r, g, b), ..light }, self.lighting.scale);
            self.lighting.add(&light, camera.pose, 0..0)?.range =
                range.map(|it| (it * scale) as f32);
        }
        Ok(())
    }

    fn update_ground(&mut self, scene: &Scene, camera: &Camera) -> Result<()> {
        const SIDE: u32 = ground::SIDE as u32;
        let from_below = Light::directional(-scene.up, Color::WHITE);
        let from_below = Light { shadows: scene.ground_shadow, ..from_below };
        let Some(mut view) =
            shadows::views(&from_below, SIDE, scene, &self.placements, camera.pose)?.pop()
        else {
            self.ground = None;
            return Ok(());
        };
        view.camera.lens = view.camera.lens.zoom(0.55)?;
        if self.ground.as_ref().is_none_or(|(known, _)| *known != view) {
            let mut distances = Image::from_fn(SIDE, SIDE, |_, _| 0.0)?;
            let rect = distances.rect();
            let outputs = Outputs { rect, distance: Some(&mut distances), ..Outputs::default() };
            self.pipeline.draw_depths(scene, &self.placements, &self.lighting, &view, outputs)?;
            self.ground = Some((view, GroundShadow::new(&distances, view.camera)));
        }
        Ok(())
    }
}

impl Pipeline {
    fn draw_depths(
        &mut self,
        scene: &Scene,
        placements: &[Affine3<Model, World>],
        lighting: &Lighting,
        ShadowView { camera, side }: &ShadowView,
        outputs: Outputs<'_>,
    ) -> Result<()> {
        let screen = &Screen::new(*side, *side, camera, &scene.clip_planes)?;
        let (goal, whole_lens) = (Goal::Shadows, camera.lens);
        let shot = Shot {
            scene,
            placements,
            camera,
            whole_lens,
            screen,
            lighting,
            goal,
            background_depth: 1.0,
        };
        self.run(&shot, Samples::One, outputs)
    }
}

/// One of the directions of a Fibonacci spiral, which covers the sphere evenly.
fn spread(number: u32) -> Result<Unit3> {
    let up = 1.0 - f64::from(2 * number + 1) / f64::from(OCCLUSION_VIEWS);
    let (sin, cos) = radians(f64::from(number) * PI * (3.0 - 5.0_f64.sqrt())).sin_cos();
    let radius = (1.0 - up * up).sqrt();
    vector3(radius * cos, up, radius * sin).normalize()
}

/// `None` if its node is scaled to nothing, so that it points nowhere.
fn placed(light: &AssetLight, placement: Affine3) -> Option<Light> {
    let (position, backward) = (placement.origin(), placement.axes()[2].normalize().ok()?);
    let source = match light.kind {
        LightKind::Directional => Source::Directional(backward.into()),
        LightKind::Point => Source::Point(position),
        LightKind::Spot { inner, outer } => {
            Source::Spot { position, direction: -backward, inner, outer }
        }
    };
    // A matt white surface spreads an irradiance of π into a radiance of one.
    let [r, g, b] = light.color.rgb().map(|it| (it * light.intensity / PI as f32).clamp(0.0, 1e30));
    Some(Light { source, color: Color::linear(r, g, b), shadows: false })
}

/// About how bright a light makes a white surface of the scene within these bounds.
fn brightness(light: &Light, bounds: Aabb3) -> f64 {
    let mean = f64::from(light.color.rgb().iter().sum::<f32>()) / 3.0;
    match light.source {
        Source::Directional(_) => mean,
        Source::Point(position) | Source::Spot { position, .. } => {
            let least = bounds.size().length_squared() / 16.0;
            mean / (position - bounds.center())
                .length_squared()
                .clamp(least.clamp(1e-300, f64::MAX), f64::MAX)
        }
    }
}
