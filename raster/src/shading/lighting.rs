//! The Blinn-Phong model, in view axes.

use std::ops::Range;

use uvn_asset::Color;
use uvn_asset::Material;
use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use super::shadow::ShadowMap;
use super::vector::{add, dot, modulate, scale, splat, subtract, with_w, xyz};
use crate::light::{Light, Source};
use crate::packet::Gather;

/// The lights of a frame, as its camera sees them.
#[derive(Default)]
pub(crate) struct Lighting {
    /// Takes lengths to the lighting's units, in which their squares fit an `f32` at any scale.
    pub(crate) scale: f64,
    pub(crate) shadow_maps: Vec<ShadowMap>,
    ambient: [f32; 3],
    pub(super) lamps: Vec<Lamp>,
    /// The middle and half the size of the lens's window; `None` if lines of sight are parallel.
    window: Option<([f32; 2], [f32; 2])>,
}

pub(super) struct Lamp {
    /// Where it stands, or else the direction towards it.
    place: [f32; 3],
    is_distant: bool,
    /// Its brightness is `axis · to_light + offset`, clamped to 0..1 and squared.
    cone: Option<([f32; 3], f32)>,
    color: [f32; 3],
    shadow_maps: Range<usize>,
}

/// What a material does with light, apart from its base colour.
pub(super) struct Finish {
    specular: [f32; 3],
    ambient: [f32; 3],
    pub(super) emissive: [f32; 3],
    shininess: u32,
    /// Below this squared cosine a highlight is under a millionth of its peak, and is left out.
    faintest: f32,
}

/// The light that one point of a surface reflects, gathered lamp by lamp.
#[derive(Clone, Copy)]
pub(crate) struct Reflection<L> {
    to_eye: [L; 3],
    eye_distance: L,
    normal_squared: L,
    per_length: L,
    diffuse: [L; 3],
    specular: [L; 3],
}

impl<L: Lanes> Reflection<L> {
    /// Neither vector need have length one.
    #[inline(always)]
    pub(super) fn new(normal: [L; 3], to_eye: [L; 3], ambient: [f32; 3]) -> Self {
        let (normal_squared, eye_distance) = (dot(normal, normal), dot(to_eye, to_eye).sqrt());
        let per_length = normal[0].splat(1.0) / normal_squared.sqrt();
        let (diffuse, specular) = (splat(per_length, ambient), splat(per_length, [0.0; 3]));
        Self { to_eye, eye_distance, normal_squared, per_length, diffuse, specular }
    }

    /// What the eye sees of a surface with this base colour.
    #[inline(always)]
    pub(super) fn of(&self, finish: &Finish, color: [L; 4]) -> [L; 4] {
        let highlight = modulate(splat(color[0], finish.specular), self.specular);
        with_w(add(modulate(xyz(color), self.diffuse), highlight), color[3])
    }
}

impl Finish {
    pub(super) fn new(material: &Material) -> Self {
        let shininess = material.shininess.max(1);
        let faintest = libm::exp2f(-40.0 / shininess as f32);
        Self {
            specular: material.specular.rgb(),
            ambient: material.ambient.rgb(),
            emissive: material.emissive.rgb(),
            shininess,
            faintest,
        }
    }

    /// The power of a cosine, from its square.
    #[inline(always)]
    fn highlight<L: Lanes>(&self, squared: L) -> L {
        let squared = squared.at_most(squared.splat(1.0));
        let mut power = squared;
        for bit in (1..self.shininess.ilog2()).rev() {
            power = power * power;
            if self.shininess >> bit & 1 == 1 {
                power = power * squared;
            }
        }
        match self.shininess {
            1 => squared.sqrt(),
            odd if odd % 2 == 1 => power * squared.sqrt(),
            _ => power,
        }
    }
}

impl Lighting {
    /// Starts over, with no lights.
    pub(crate) fn reset(&mut self, ambient: Color, camera: &Camera) {
        let window = camera.lens.window();
        let (middle, reach) = (window.center().cast().into(), (window.size() / 2.0).cast().into());
        self.window = camera.lens.is_perspective().then_some((middle, reach));
        self.scale = f64::safe_scale(&[camera.lens.near(), camera.pose.target_distance()]);
        self.ambient = ambient.rgb();
        self.lamps.clear();
    }

    /// Adds a light that these of the shadow maps belong to. Fails if it is not finite.
    pub(crate) fn add(
        &mut self,
        light: &Light,
        pose: Pose,
        shadow_maps: Range<usize>,
    ) -> uvn_kernel::Result<()> {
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
        if !(place.is_finite() && cone.is_none_or(|(_, offset)| offset.is_finite())) {
            return Err(Error::NotFinite("light"));
        }
        self.lamps.push(Lamp {
            place: place.cast().into(),
            is_distant: matches!(light.source, Source::Directional(_)),
            cone: cone.map(|(axis, offset)| (axis.cast().into(), offset as f32)),
            color: light.color.rgb().map(|channel| (f64::from(channel) * gain) as f32),
            shadow_maps,
        });
        Ok(())
    }

    /// Whether the light on a surface depends on where it is.
    pub(super) fn needs_positions(&self) -> bool {
        self.lamps.iter().any(|lamp| !lamp.is_distant || !lamp.shadow_maps.is_empty())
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

    /// What a surface catches whichever way it faces.
    #[inline(always)]
    pub(super) fn ambient_on(&self, finish: &Finish) -> [f32; 3] {
        modulate(self.ambient, finish.ambient)
    }

    /// Adds the light of one lamp to a reflection. A zero normal catches none.
    #[inline(always)]
    pub(super) fn shine<L: Gather>(
        &self,
        lamp: &Lamp,
        finish: &Finish,
        normal: [L; 3],
        point: [L; 3],
        reflection: &mut Reflection<L>,
    ) {
        let Reflection { to_eye, eye_distance, normal_squared, per_length, diffuse, specular } =
            reflection;
        let zero = normal[0].splat(0.0);
        let (to_light, mut light) = lamp.arriving_at(point);
        if !lamp.shadow_maps.is_empty() {
            let mut unblocked = zero.splat(1.0);
            for map in &self.shadow_maps[lamp.shadow_maps.clone()] {
                unblocked = map.light_at(point, scale(normal, *per_length), unblocked);
            }
            light = scale(light, unblocked);
        }
        let halfway = add(scale(to_light, *eye_distance), *to_eye);
        let (incidence, alignment) = (dot(normal, to_light), dot(normal, halfway));
        *diffuse = add(*diffuse, scale(light, (incidence * *per_length).at_least(zero)));
        // Comparing squares spares a square root, on which all the rest would wait.
        let (squared, lengths) = (alignment * alignment, *normal_squared * dot(halfway, halfway));
        let shows =
            zero.less(incidence.at_most(alignment)) & (lengths * finish.faintest).less(squared);
        if L::any(shows) {
            let highlight = finish.highlight(L::select(shows, squared / lengths, zero));
            *specular = add(*specular, scale(light, highlight));
        }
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
        if let Some((axis, offset)) = self.cone {
            let within = (dot(splat(share, axis), to_light) + offset).within(0.0, 1.0);
            share = share * within * within;
        }
        (to_light, scale(color, share))
    }
}
