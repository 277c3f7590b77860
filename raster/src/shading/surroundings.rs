//! Looking up what lies around a surface: the environment, and the picture behind glass.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use uvn_asset::{Color, Filter, Sampler, Wrap};
use uvn_kernel::prelude::*;
use uvn_kernel::simd::IntLanes;

use super::curves::atan2;
use super::tone::expanded;
use super::vector::{mix, modulate, scale};
use crate::environment::{Environment, Levels};
use crate::packet::Gather;
use crate::texture::{Lookup, Mipmaps, read_table};

/// An environment, as a camera sees it.
pub(crate) struct Sky {
    levels: Arc<Levels>,
    from_view: Affine3<View, View, f32>,
    intensity: f32,
}

impl Sky {
    /// `up` is the scene's. Fails if the intensity or the rotation is not finite.
    pub(crate) fn new(environment: &Environment, up: Unit3, pose: Pose) -> Result<Self, Error> {
        let axes = if environment.follows_camera {
            Affine3::<View, View>::identity().axes()
        } else {
            // Where z is up, x stays and the picture's z is the scene's −y.
            let side = up.cross(Unit3::z()).normalize().unwrap_or(Unit3::x());
            [*side, *up, side.cross(up)].map(|axis| pose.view() * axis)
        };
        let (sin, cos) = environment.rotation.sin_cos();
        let [x, y, z] = axes;
        let rows = [x * cos - z * sin, y, z * cos + x * sin];
        let columns = [0, 1, 2].map(|column| rows.map(|row| row[column]).into());
        let from_view = Affine3::from_axes(Point3::origin(), columns).cast();
        if !(environment.intensity.is_finite() && from_view.is_finite()) {
            return Err(Error::NotFinite("environment"));
        }
        let intensity = environment.intensity.clamp(0.0, 1e18);
        Ok(Self { levels: environment.levels.clone(), from_view, intensity })
    }

    /// What a matt white surface with this normal reflects.
    #[inline(always)]
    pub(super) fn irradiance<L: Gather>(&self, normal: [L; 3]) -> [L; 3] {
        self.radiance(normal, normal[0].splat(1.0))
    }

    /// The light from a direction of any length, as a surface of this roughness blurs it.
    #[inline(never)]
    pub(crate) fn radiance<L: Gather>(&self, direction: [L; 3], roughness: L) -> [L; 3] {
        roughness.vectorize(
            #[inline(always)]
            || {
                let [x, y, z] = self.from_view.apply_to_lanes(direction);
                let u = (atan2(z, x) * (1.0 / TAU) + 0.5).within(0.0, 1.0);
                let v = (atan2((x * x + z * z).sqrt(), y) * (1.0 / PI)).within(0.0, 1.0);
                let place = roughness.within(0.0, 1.0) * Levels::LAST as f32;
                let level = place.truncate();
                let rougher = place - level.to_f32();
                let mut light = self.read(level, [u, v]);
                if L::any(u.splat(0.0).less(rougher)) {
                    light = mix(light, self.read(level + level.splat(1), [u, v]), rougher);
                }
                scale(light, u.splat(self.intensity))
            },
        )
    }

    #[inline(always)]
    fn read<L: Gather>(&self, level: L::Int, [u, v]: [L; 2]) -> [L; 3] {
        let Levels { texels, layouts } = &*self.levels;
        let [width, height, first, brightest] =
            L::gather_alike(layouts.as_flattened(), level.shift_left(2));
        let place = [u * width + 0.5, (v * height - 0.5).at_least(v.splat(0.0))];
        let roots = read_table(texels, first.to_bits(), (width + 2.0).truncate(), place);
        scale(modulate(roots, roots), brightest)
    }
}

impl Environment {
    /// The light from a direction in its own axes, as a surface of this roughness blurs it. At a
    /// roughness of one, that is what a matt white surface with this normal reflects.
    pub fn light_from(&self, direction: Vector3, roughness: f32) -> Color {
        let sky = Sky {
            levels: self.levels.clone(),
            from_view: Affine3::identity(),
            intensity: self.intensity,
        };
        let [r, g, b] = sky.radiance(direction.cast().to_array(), roughness);
        Color::linear(r, g, b)
    }
}

/// A picture of all but the transmissive surfaces, for those to show.
pub(crate) struct Backdrop {
    /// Its light is [compressed](super::tone::Tone::Compressed).
    pub(crate) mipmaps: Mipmaps,
    /// From view space in the lighting's units.
    pub(crate) to_clip: Projective<View, Clip<OneToZero>, f32>,
}

impl Backdrop {
    /// The light at a point and how much it covers there, blurred from 0 for not at all to 1 for
    /// the mean of the whole picture.
    #[inline(never)]
    pub(super) fn behind<L: Gather>(&self, point: [L; 3], blur: L) -> [L; 4] {
        const SAMPLER: Sampler = Sampler { filter: Filter::Trilinear, wrap: [Wrap::Clamp; 2] };
        blur.vectorize(
            #[inline(always)]
            || {
                let [x, y, _, w] = self.to_clip.apply_to_lanes(point);
                let uv = [x / w * 0.5 + 0.5, y / w * 0.5 + 0.5];
                let mut lookup = Lookup::filled(blur);
                lookup.aim_at_level(SAMPLER, uv, blur.within(0.0, 1.0) * self.mipmaps.last_level());
                lookup.weigh(&self.mipmaps, SAMPLER);
                let [r, g, b, a] = lookup.fetch(&self.mipmaps);
                [expanded(r), expanded(g), expanded(b), a]
            },
        )
    }
}
