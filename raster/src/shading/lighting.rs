//! The light of a frame, in view axes.

use std::ops::Range;

use uvn_asset::Color;
use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use super::crop::Crop;
use super::shadow::ShadowMap;
use super::surroundings::{Backdrop, Sky};
use super::tone::{Tone, ToneMap};
use super::vector::{add, dot, scale, splat, subtract};
use crate::light::{Light, Source};
use crate::packet::Gather;

/// The lights of a frame, as its camera sees them.
#[derive(Default)]
pub(crate) struct Lighting {
    /// Takes lengths to the lighting's units, in which their squares fit an `f32` at any scale.
    pub(crate) scale: f64,
    pub(crate) shadow_maps: Vec<ShadowMap>,
    pub(super) ambient: [f32; 3],
    pub(super) lamps: Vec<Lamp>,
    pub(crate) sky: Option<Sky>,
    /// Whether the sky lights every material, and not only the physically based ones.
    pub(super) sky_lights_all: bool,
    /// For ambient occlusion: directions, each with the shadow map of a light from there.
    occluders: Vec<([f32; 3], usize)>,
    pub(crate) backdrop: Option<Backdrop>,
    /// Whether the picture is to be that.
    pub(crate) is_for_backdrop: bool,
    exposure: f32,
    tone_map: Option<ToneMap>,
    /// How the screen lies in the whole picture, unless it is all of it.
    pub(crate) crop: Option<Crop>,
    /// The middle and half the size of the lens's window; `None` if lines of sight are parallel.
    window: Option<([f32; 2], [f32; 2])>,
}

pub(crate) struct Lamp {
    /// Whether physically based materials see it in the sky already.
    pub(crate) is_in_the_sky: bool,
    /// It fades to nothing at this distance, as `KHR_lights_punctual` suggests.
    pub(crate) range: Option<f32>,
    /// Where it stands, or else the direction towards it.
    place: [f32; 3],
    is_distant: bool,
    /// Its brightness is `axis · to_light + offset`, clamped to 0..1 and squared.
    cone: Option<([f32; 3], f32)>,
    color: [f32; 3],
    shadow_maps: Range<usize>,
}

impl Lighting {
    /// Starts over, with no lights. Fails unless the exposure is finite and not negative.
    pub(crate) fn reset(
        &mut self,
        ambient: Color,
        camera: &Camera,
        exposure: f32,
        tone_map: Option<ToneMap>,
    ) -> uvn_kernel::Result<()> {
        if !(0.0..=f32::MAX).contains(&exposure) {
            return Err(if exposure < 0.0 {
                Error::NotPositive("exposure")
            } else {
                Error::NotFinite("exposure")
            });
        }
        self.lamps.clear();
        self.occluders.clear();
        *self = Self {
            scale: f64::safe_scale(&[camera.lens.near(), camera.pose.target_distance()]),
            ambient: ambient.rgb(),
            lamps: std::mem::take(&mut self.lamps),
            occluders: std::mem::take(&mut self.occluders),
            exposure,
            tone_map,
            ..Self::default()
        };
        self.look_through(camera.lens, None);
        Ok(())
    }

    /// Takes the lens of the screen, which may be a part of the whole picture.
    pub(crate) fn look_through(&mut self, lens: Lens, crop: Option<Crop>) {
        let window = lens.window();
        let (middle, reach) = (window.center().cast().into(), (window.size() / 2.0).cast().into());
        (self.window, self.crop) = (lens.is_perspective().then_some((middle, reach)), crop);
    }

    /// A sky that does not light all stands in for the ambient light too.
    pub(crate) fn set_sky(&mut self, sky: Sky, lights_all: bool) {
        (self.sky, self.sky_lights_all) = (Some(sky), lights_all);
    }

    pub(crate) fn add_occluder(&mut self, direction: Vector3<View>, shadow_map: usize) {
        self.occluders.push((direction.cast().into(), shadow_map));
    }

    /// The last step for a surface that is physically based, or for one that is not.
    pub(crate) fn tone(&self, is_physical: bool) -> Tone {
        let own = if is_physical { ToneMap::Neutral } else { ToneMap::None };
        match self.is_for_backdrop {
            true => Tone::Compressed,
            false => Tone::Exposed(self.exposure, self.tone_map.unwrap_or(own)),
        }
    }

    /// Adds a light that these of the shadow maps belong to. Fails if it is not finite.
    pub(crate) fn add(
        &mut self,
        light: &Light,
        pose: Pose,
        shadow_maps: Range<usize>,
    ) -> uvn_kernel::Result<&mut Lamp> {
        let standing_at =
            |position| (pose.to_view(position).to_vector() * self.scale, self.scale * self.scale);
        let ((place, gain), cone) = match light.source {
            Source::Directional(from) => ((from.in_view(pose), 1.0), None),
            Source::Point(position) => (standing_at(position), None),
            Source::Spot { position, direction, inner, outer } => {
                let [full, none] = [inner, outer].map(|angle| angle.sin_cos().1);
                let steepness = 1.0 / (full - none).clamp(1e-4, 2.0);
                (
                    standing_at(position),
                    Some((pose.view() * (direction * -steepness), -none * steepness)),
                )
            }
        };
        let has_color = light.color.rgb().iter().all(|channel| channel.is_finite());
        if !(has_color && place.is_finite() && cone.is_none_or(|(_, offset)| offset.is_finite())) {
            return Err(Error::NotFinite("light"));
        }
        Ok(self.lamps.push_mut(Lamp {
            is_in_the_sky: false,
            range: None,
            place: place.cast().into(),
            is_distant: matches!(light.source, Source::Directional(_)),
            cone: cone.map(|(axis, offset)| (axis.cast().into(), offset as f32)),
            color: light
                .color
                .rgb()
                .map(|channel| (f64::from(channel) * gain).clamp(-1e18, 1e18) as f32),
            shadow_maps,
        }))
    }

    /// Whether the light on a surface depends on where it is.
    pub(super) fn needs_positions(&self) -> bool {
        self.has_occluders()
            || self.lamps.iter().any(|lamp| !lamp.is_distant || !lamp.shadow_maps.is_empty())
    }

    #[inline(always)]
    pub(super) fn has_occluders(&self) -> bool {
        !self.occluders.is_empty()
    }

    /// Whether Blinn-Phong needs [`surround`](Self::surround).
    #[inline(always)]
    pub(super) fn varies_all_around(&self) -> bool {
        self.sky_lights_all || self.has_occluders()
    }

    /// The light from all around that a physically based surface of this roughness sees in a direction.
    #[inline(always)]
    pub(super) fn surroundings<L: Gather>(&self, direction: [L; 3], roughness: L) -> [L; 3] {
        let ambient = splat(roughness, self.ambient);
        match &self.sky {
            Some(sky) if self.sky_lights_all => add(sky.radiance(direction, roughness), ambient),
            Some(sky) => sky.radiance(direction, roughness),
            None => ambient,
        }
    }

    /// The share of an even sky's light that reaches a point with this unit normal.
    #[inline(never)]
    pub(super) fn openness<L: Gather>(&self, point: [L; 3], normal: [L; 3]) -> L {
        point[0].vectorize(
            #[inline(always)]
            || {
                let zero = point[0].splat(0.0);
                let (mut open, mut all) = (zero + 1e-9, zero + 1e-9);
                for &(direction, map) in &self.occluders {
                    let cosine = dot(normal, splat(zero, direction)).within(0.0, 1.0);
                    if L::any(zero.less(cosine)) {
                        open = open
                            + cosine * self.shadow_maps[map].light_at(point, normal, zero + 1.0);
                        all = all + cosine;
                    }
                }
                open / all
            },
        )
    }

    /// The unit direction from a point towards a lamp, and the light that gets there past any shadow.
    #[inline(always)]
    pub(super) fn arriving<L: Gather>(
        &self,
        lamp: &Lamp,
        point: [L; 3],
        unit_normal: [L; 3],
    ) -> ([L; 3], [L; 3]) {
        let (to_light, light) = lamp.arriving_at(point);
        if lamp.shadow_maps.is_empty() {
            return (to_light, light);
        }
        let mut unblocked = point[0].splat(1.0);
        for map in &self.shadow_maps[lamp.shadow_maps.clone()] {
            unblocked = map.light_at(point, unit_normal, unblocked);
        }
        (to_light, scale(light, unblocked))
    }

    /// The way to the eye from a point in view space.
    #[inline(always)]
    pub(super) fn to_eye_from<L: Lanes>(&self, [x, y, z]: [L; 3]) -> [L; 3] {
        if self.window.is_some() { [-x, -y, -z] } else { splat(x, [0.0, 0.0, 1.0]) }
    }

    /// The way to the eye from whatever appears at these device coordinates.
    #[inline(always)]
    pub(super) fn to_eye_at<L: Lanes>(&self, [x, y]: [L; 2]) -> [L; 3] {
        let (middle, reach) = self.window.unwrap_or_default();
        [x * -reach[0] - middle[0], y * -reach[1] - middle[1], x.splat(1.0)]
    }
}

impl Lamp {
    /// The unit direction from a point towards the lamp, and the light that gets there.
    #[inline(always)]
    fn arriving_at<L: Lanes>(&self, point: [L; 3]) -> ([L; 3], [L; 3]) {
        let (place, color) = (splat(point[0], self.place), splat(point[0], self.color));
        if self.is_distant {
            return (place, color);
        }
        let offset = subtract(place, point);
        let mut share = point[0].splat(1.0) / dot(offset, offset).at_least(point[0].splat(1e-20));
        let to_light = scale(offset, share.sqrt());
        if let Some(range) = self.range {
            let squared = dot(offset, offset) * (1.0 / (range * range));
            share = share * (share.splat(1.0) - squared * squared).within(0.0, 1.0);
        }
        if let Some((axis, offset)) = self.cone {
            let within = (dot(splat(share, axis), to_light) + offset).within(0.0, 1.0);
            share = share * within * within;
        }
        (to_light, scale(color, share))
    }
}
