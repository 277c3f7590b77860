//! One point of a surface, with its maps read.

use uvn_kernel::simd::Lanes;

use super::brdf::{LEAST_COSINE, fresnel};
use super::factors::{Factor, Factors, Weighted};
use super::film::reflectance_of_film;
use crate::packet::Gather;
use crate::shading::maps::{MapId, Texels};
use crate::shading::vector::*;

/// What every varnish reflects head on.
const COAT_REFLECTANCE: f32 = 0.04;

/// The colours of a material's maps at one fragment.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a, L> {
    pub(super) texels: &'a Texels<L>,
    pub(super) fragment: usize,
    pub(super) like: L,
}

/// All directions are in view axes, and of length one.
pub(super) struct Point<L> {
    pub(super) to_eye: [L; 3],
    /// Before any map turns it.
    pub(super) surface_normal: [L; 3],
    pub(super) normal: [L; 3],
    pub(super) n_v: L,
    pub(super) base: [L; 3],
    pub(super) metallic: L,
    pub(super) roughness: L,
    /// What the dielectric reflects head on, and a weight on that at every angle.
    pub(super) reflectance: [L; 3],
    pub(super) specular: L,
    pub(super) coat: Option<Coat<L>>,
    pub(super) sheen: Option<Sheen<L>>,
    pub(super) film: Option<Film<L>>,
    pub(super) grain: Option<Grain<L>>,
}

pub(super) struct Coat<L> {
    pub(super) normal: [L; 3],
    pub(super) roughness: L,
    /// How much of the light it reflects.
    pub(super) share: L,
}

pub(super) struct Sheen<L> {
    pub(super) color: [L; 3],
    pub(super) roughness: L,
}

pub(super) struct Film<L> {
    pub(super) strength: L,
    /// What it reflects over the dielectric, and over the metal.
    pub(super) reflectances: [[L; 3]; 2],
}

pub(super) struct Grain<L> {
    pub(super) strength: L,
    /// Along the grain and across it.
    pub(super) axes: [[L; 3]; 2],
}

impl<L: Lanes> Sample<'_, L> {
    #[inline(always)]
    pub(super) fn map(self, id: MapId) -> [L; 4] {
        self.texels[id][self.fragment]
    }

    #[inline(always)]
    pub(super) fn of<const N: usize>(self, factor: &Factor<N>) -> [L; N] {
        let mut values = [self.like; N];
        for (at, value) in values.iter_mut().enumerate() {
            *value = match factor.map {
                Some((id, first)) => self.texels[id][self.fragment][first + at] * factor.value[at],
                None => self.like.splat(factor.value[at]),
            };
        }
        values
    }

    #[inline(always)]
    pub(super) fn share(self, factor: &Factor<1>) -> L {
        self.of(factor)[0].within(0.0, 1.0)
    }

    /// A normal, as a map turns it between a tangent and a bitangent.
    #[inline(always)]
    fn turned(self, normal: [L; 3], map: Weighted, tangents: Option<[[L; 3]; 2]>) -> [L; 3] {
        let (Some((id, strength)), Some([tangent, bitangent])) = (map, tangents) else {
            return normal;
        };
        let [x, y, z, _] = self.map(id);
        let aside =
            add(scale(tangent, (x - 0.5) * strength), scale(bitangent, (y - 0.5) * strength));
        normalize(add(aside, scale(normal, z - 0.5)))
    }
}

impl<L: Gather> Point<L> {
    /// `tangent` ends with the sign of its bitangent. No direction need have length one.
    #[inline(always)]
    pub(super) fn new(
        factors: &Factors,
        sample: Sample<'_, L>,
        base: [L; 3],
        [normal, to_eye]: [[L; 3]; 2],
        tangent: Option<[L; 4]>,
    ) -> Self {
        let (surface_normal, to_eye, one) =
            (normalize(normal), normalize(to_eye), base[0].splat(1.0));
        let mut tangents = None;
        if let Some(tangent) = tangent {
            let along = normalize(xyz(tangent));
            let sign = L::select(tangent[3].less(one * 0.0), -one, one);
            tangents = Some([along, scale(cross(surface_normal, along), sign)]);
        }
        let normal = sample.turned(surface_normal, factors.normal, tangents);
        let (roughness, [r, g, b]) =
            (sample.share(&factors.roughness), sample.of(&factors.reflectance));
        let mut point = Self {
            to_eye,
            surface_normal,
            normal,
            n_v: dot(normal, to_eye).within(LEAST_COSINE, 1.0),
            base,
            metallic: sample.share(&factors.metallic),
            roughness: if factors.is_glossiness { one - roughness } else { roughness },
            reflectance: [r.at_most(one), g.at_most(one), b.at_most(one)],
            specular: sample.share(&factors.specular),
            coat: None,
            sheen: None,
            film: None,
            grain: None,
        };
        if let Some(coat) = &factors.coat {
            let normal = sample.turned(surface_normal, coat.normal, tangents);
            let cosine = dot(normal, to_eye).within(0.0, 1.0);
            let share =
                sample.share(&coat.strength) * fresnel([one * COAT_REFLECTANCE; 3], cosine)[0];
            point.coat = Some(Coat { normal, roughness: sample.share(&coat.roughness), share });
        }
        if let Some(sheen) = &factors.sheen {
            point.sheen = Some(Sheen {
                color: sample.of(&sheen.color),
                roughness: sample.share(&sheen.roughness),
            });
        }
        if let Some(film) = &factors.film {
            let thickness = sample.of(&film.excess)[0] + film.thinnest;
            let reflectances = [
                reflectance_of_film(film.ior, thickness, point.reflectance, point.n_v),
                reflectance_of_film(film.ior, thickness, base, point.n_v),
            ];
            let strength =
                L::select((one * 0.0).less(thickness), sample.share(&film.strength), one * 0.0);
            point.film = Some(Film { strength, reflectances });
        }
        if let (Some(grain), Some([tangent, bitangent])) = (&factors.grain, tangents) {
            let ((sin, cos), mut way) = (grain.turn, [one, one * 0.0]);
            if let Some((id, _)) = grain.strength.map {
                way = [sample.map(id)[0] - 0.5, sample.map(id)[1] - 0.5];
            }
            let [x, y] = [way[0] * cos - way[1] * sin, way[0] * sin + way[1] * cos];
            let across = normalize(cross(normal, add(scale(tangent, x), scale(bitangent, y))));
            let axes = [cross(across, normal), across];
            point.grain = Some(Grain { strength: sample.share(&grain.strength), axes });
        }
        point
    }
}
