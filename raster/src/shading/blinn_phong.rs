//! The Blinn-Phong model, in view axes.

use uvn_asset::Material;
use uvn_kernel::simd::Lanes;

use super::lighting::{Lamp, Lighting};
use super::vector::{add, dot, modulate, normalize, scale, splat, with_w, xyz};
use crate::packet::Gather;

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
    /// Adds the sky's light to a reflection, and takes away from all diffuse light what is occluded.
    #[inline(never)]
    pub(super) fn surround<L: Gather>(
        &self,
        finish: &Finish,
        normal: [L; 3],
        point: [L; 3],
        reflection: &mut Reflection<L>,
    ) {
        normal[0].vectorize(
            #[inline(always)]
            || {
                let diffuse = &mut reflection.diffuse;
                if let Some(sky) = self.sky.as_ref().filter(|_| self.sky_lights_all) {
                    let caught = modulate(sky.irradiance(normal), splat(normal[0], finish.ambient));
                    *diffuse = add(*diffuse, caught);
                }
                if self.has_occluders() {
                    *diffuse = scale(*diffuse, self.openness(point, normalize(normal)));
                }
            },
        );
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
        let (to_light, light) = self.arriving(lamp, point, scale(normal, *per_length));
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
