//! The light that a point sends to the eye.

use std::f32::consts::PI;

use super::albedo;
use super::brdf::{Angles, fresnel};
use super::factors::{Factors, Glass};
use super::point::{Grain, Point, Sample};
use crate::packet::Gather;
use crate::setup::Screen;
use crate::shading::curves::exp2;
use crate::shading::fragment::{Fragment, Layout};
use crate::shading::lighting::Lighting;
use crate::shading::maps::{CHUNK, Texels};
use crate::shading::vector::*;

/// The way that light takes through glass.
pub(super) struct Passage<L> {
    share: L,
    /// From the eye, once it is bent.
    direction: [L; 3],
    length: L,
    /// The base colour, after absorption.
    tint: [L; 3],
    /// An index near that of the air blurs nothing.
    blur: f32,
}

impl Factors {
    /// Turns each fragment's colour from a factor on the base colour into the light that leaves it.
    #[inline(never)]
    pub(in crate::shading) fn shade<L: Gather>(
        &self,
        lighting: &Lighting,
        screen: &Screen,
        layout: &Layout,
        fragments: &mut [Fragment<L>],
    ) {
        let like = fragments[0].pixel[0];
        like.vectorize(
            #[inline(always)]
            || {
                let mut texels = Texels::new();
                self.maps.make_room(like, &mut texels);
                for chunk in fragments.chunks_mut(CHUNK) {
                    self.maps.read(chunk, &mut texels);
                    for (at, fragment) in chunk.iter_mut().enumerate() {
                        let sample = Sample { texels: &texels, fragment: at, like };
                        let to_eye = lighting.to_eye_at(screen.to_ndc(fragment.pixel));
                        fragment.color = self.color(lighting, layout, sample, to_eye, fragment);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn color<L: Gather>(
        &self,
        lighting: &Lighting,
        layout: &Layout,
        sample: Sample<'_, L>,
        to_eye: [L; 3],
        Fragment { varyings, color, .. }: &Fragment<L>,
    ) -> [L; 4] {
        let (mut base, mut alpha, one) = (xyz(*color), color[3], color[3].splat(1.0));
        if let Some(id) = self.color {
            base = modulate(base, xyz(sample.map(id)));
            alpha = if self.has_alpha { alpha * sample.map(id)[3] } else { alpha };
        }
        let [normal, position] = [layout.normal, layout.position].map(Option::unwrap_or_default);
        let tangent = layout.tangent.map(|at| &varyings[at]).copied();
        let point = Point::new(self, sample, base, [xyz(varyings[normal]), to_eye], tangent);
        let position = xyz(varyings[position]);
        let mut passage = None;
        if let Some(glass) = &self.glass {
            passage = Some(point.passage(glass, sample));
        }

        let mut light = point.under_surroundings(lighting, position, passage.as_ref());
        if let Some((id, strength)) = self.occlusion {
            light = scale(light, (sample.map(id)[0] - 1.0) * strength + 1.0);
        }
        if lighting.has_occluders() {
            light = scale(light, lighting.openness(position, point.surface_normal));
        }
        for lamp in lighting.lamps.iter().filter(|lamp| !lamp.is_in_the_sky) {
            let (to_light, arriving) = lighting.arriving(lamp, position, point.surface_normal);
            light = add(light, modulate(arriving, point.under_lamp(to_light, passage.as_ref())));
        }
        if let Some(emission) = &self.emission {
            let passing = if let Some(coat) = &point.coat { one - coat.share } else { one };
            light = add(light, scale(sample.of(emission), passing));
        }
        with_w(light, alpha)
    }
}

impl<L: Gather> Point<L> {
    #[inline(always)]
    fn passage(&self, glass: &Glass, sample: Sample<'_, L>) -> Passage<L> {
        let (ratio, cosine) = (1.0 / glass.ior, self.n_v);
        let inside = ((cosine * cosine - 1.0) * (ratio * ratio) + 1.0).sqrt();
        let direction = subtract(
            scale(self.normal, cosine * ratio - inside),
            scale(self.to_eye, cosine.splat(ratio)),
        );
        let (length, mut tint) = (sample.of(&glass.thickness)[0], self.base);
        for (tint, absorption) in tint.iter_mut().zip(glass.absorption) {
            *tint = *tint * exp2(length * absorption);
        }
        let blur = (glass.ior * 2.0 - 2.0).clamp(0.0, 1.0);
        Passage { share: sample.share(&glass.share), direction, length, tint, blur }
    }

    /// Mixes what the inside scatters with what the surface mirrors, by how much the dielectric and
    /// the metal reflect.
    #[inline(always)]
    fn mixed(&self, scattered: [L; 3], mirrored: [L; 3], mut reflectances: [[L; 3]; 2]) -> [L; 3] {
        if let Some(film) = &self.film {
            for (plain, iridescent) in reflectances.iter_mut().zip(film.reflectances) {
                *plain = mix(*plain, iridescent, film.strength);
            }
        }
        let ([dielectric, metal], one) = (reflectances, self.n_v.splat(1.0));
        let entering = (one - greatest(dielectric)) * (one - self.metallic);
        add(scale(scattered, entering), modulate(mirrored, mix(dielectric, metal, self.metallic)))
    }

    /// What it reflects of the environment and the ambient light, and shows of what lies behind it.
    #[inline(always)]
    pub(super) fn under_surroundings(
        &self,
        lighting: &Lighting,
        position: [L; 3],
        passage: Option<&Passage<L>>,
    ) -> [L; 3] {
        let one = self.n_v.splat(1.0);
        let irradiance = lighting.surroundings(self.normal, one);
        let mut scattered = modulate(self.base, irradiance);
        if let Some(passage) = passage {
            let blur = self.roughness * passage.blur;
            let mut behind = lighting.surroundings(passage.direction, blur);
            if let Some(backdrop) = &lighting.backdrop {
                let seen =
                    backdrop.behind(add(position, scale(passage.direction, passage.length)), blur);
                behind = mix(behind, xyz(seen), seen[3]);
            }
            scattered = mix(scattered, modulate(passage.tint, behind), passage.share);
        }
        let normal =
            if let Some(grain) = &self.grain { self.bent_normal(grain) } else { self.normal };
        let radiance = lighting.surroundings(mirrored(self.to_eye, normal), self.roughness);
        let albedo = albedo::Specular::new(self.n_v, self.roughness);
        let reflectances = [albedo.of(self.reflectance, self.specular), albedo.of(self.base, one)];
        let mut light = self.mixed(scattered, radiance, reflectances);

        if let Some(sheen) = &self.sheen {
            let caught = scale(sheen.color, albedo::sheen(self.n_v, sheen.roughness));
            light = add(scale(light, one - greatest(caught)), modulate(caught, irradiance));
        }
        if let Some(coat) = &self.coat {
            let radiance =
                lighting.surroundings(mirrored(self.to_eye, coat.normal), coat.roughness);
            light = mix(light, radiance, coat.share);
        }
        light
    }

    /// Stands in for a stretched lobe when the environment is read once, as the extension suggests.
    #[inline(always)]
    fn bent_normal(&self, Grain { strength, axes: [_, across] }: &Grain<L>) -> [L; 3] {
        let bent = cross(cross(*across, self.to_eye), *across);
        let straight = (self.roughness - 1.0) * *strength + 1.0;
        normalize(mix(bent, self.normal, straight * straight * straight * straight))
    }

    /// What it reflects of a light that would show a matt white surface as white: π times the BRDF
    /// times the cosine.
    #[inline(always)]
    pub(super) fn under_lamp(&self, to_light: [L; 3], passage: Option<&Passage<L>>) -> [L; 3] {
        let (angles, one) = (Angles::new(self.normal, to_light, self.to_eye), self.n_v.splat(1.0));
        let mut scattered = scale(self.base, angles.n_l);
        if let Some(passage) = passage {
            let image = subtract(to_light, scale(self.normal, dot(self.normal, to_light) * 2.0));
            let through = Angles::new(self.normal, image, self.to_eye);
            let lobe = through.specular(self.roughness * passage.blur.sqrt()) * through.n_l * PI;
            scattered = mix(scattered, scale(passage.tint, lobe), passage.share);
        }
        let lobe = match &self.grain {
            Some(grain) => angles.stretched_specular(self.roughness, grain.strength, grain.axes),
            None => angles.specular(self.roughness),
        };
        let dielectric = scale(fresnel(self.reflectance, angles.v_h), self.specular);
        let reflectances = [dielectric, fresnel(self.base, angles.v_h)];
        let mut light = self.mixed(scattered, [lobe * angles.n_l * PI; 3], reflectances);

        if let Some(sheen) = &self.sheen {
            let caught = albedo::sheen(angles.n_v, sheen.roughness)
                .at_least(albedo::sheen(angles.n_l, sheen.roughness));
            let own = scale(sheen.color, angles.sheen(sheen.roughness) * angles.n_l * PI);
            light = add(scale(light, one - greatest(sheen.color) * caught), own);
        }
        if let Some(coat) = &self.coat {
            let angles = Angles::new(coat.normal, to_light, self.to_eye);
            light = mix(light, [angles.specular(coat.roughness) * angles.n_l * PI; 3], coat.share);
        }
        light
    }
}
