//! What one object does at its vertices and at its pixels.

use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;
use uvn_kernel::transform::NormalTransform;

use super::fragment::{Fragment, Gather};
use super::lighting::{Finish, Lighting, Surface};
use super::vector::{add, cross, modulate, scale, select, splat, subtract, xyz};
use crate::geometry::{Geometry, Record};
use crate::material::{Material, Shading};

/// The colours that Gouraud shading gave to a geometry's vertices, on the front and on the back.
pub(crate) type LitVertices<'a> = [&'a [Record]; 2];

/// A geometry with its transforms and its material.
pub(crate) struct Shader {
    pub(crate) geometry: Geometry,
    to_clip: Projective<Model, Clip<OneToZero>, f32>,
    normal_to_view: NormalTransform<f32, 3, Model, View>,
    color: [f32; 3],
    finish: Finish,
    shading: Shading,
}

impl Shader {
    pub(crate) fn new(
        geometry: &Geometry,
        to_world: Affine3<Model, World>,
        material: &Material,
        camera: &Camera,
    ) -> uvn_kernel::Result<Self> {
        // In f64, a far-off model and a camera beside it cancel before anything is rounded.
        let packed_to_view = camera.pose.view() * (to_world * geometry.0.unpack);
        let to_clip = (camera.lens.projection(OneToZero) * packed_to_view).to_rows();
        // A multiple of a projection is the same projection, and this one keeps w in f32's range.
        let scale = f64::safe_scale(&to_clip[3]);
        let shading = match material.shading {
            Shading::Gouraud if geometry.0.normals.is_none() => Shading::Phong,
            shading => shading,
        };
        Ok(Self {
            geometry: geometry.clone(),
            to_clip: Projective::from_rows(to_clip.map(|row| row.map(|entry| entry * scale)))?
                .cast(),
            normal_to_view: (camera.pose.view() * to_world).normal_transform()?.cast(),
            color: material.color.rgb(),
            finish: Finish::new(material),
            shading,
        })
    }

    #[inline(always)]
    pub(crate) fn to_clip<L: Lanes>(&self, position: [L; 4]) -> [L; 4] {
        self.to_clip.apply_to_lanes(xyz(position))
    }

    /// The vertex normals, if the light is computed at the vertices.
    pub(crate) fn normals_to_light(&self) -> Option<&[Record]> {
        self.geometry.0.normals.as_deref().filter(|_| self.shading == Shading::Gouraud)
    }

    /// The colour of a vertex's front and back under Gouraud shading.
    #[inline(always)]
    pub(crate) fn light_vertex<L: Lanes>(
        &self,
        lighting: &Lighting,
        [x, y, _, w]: [L; 4],
        normal: [L; 4],
        color: Option<[L; 4]>,
    ) -> [[L; 4]; 2] {
        let base = splat(w, self.color);
        let front = Surface {
            color: if let Some(color) = color { modulate(base, xyz(color)) } else { base },
            normal: self.normal_to_view.apply_to_lanes(xyz(normal)),
            to_eye: lighting.to_eye([x, y], w),
        };
        let back = Surface { normal: scale(front.normal, w.splat(-1.0)), ..front };
        [opaque(lighting.shine(&self.finish, &front)), opaque(lighting.shine(&self.finish, &back))]
    }

    /// Gathers what [`shade`](Self::shade) needs, for a fragment at these device coordinates.
    #[inline(always)]
    pub(crate) fn surface<L: Gather>(
        &self,
        lighting: &Lighting,
        lit: LitVertices<'_>,
        fragment: &Fragment<L>,
        ndc: [L; 2],
    ) -> Surface<L> {
        let (geometry, one) = (&*self.geometry.0, ndc[0].splat(1.0));
        let base = splat(one, self.color);
        let color = match (self.shading, &geometry.colors) {
            (Shading::Gouraud, _) => {
                select(fragment.back, fragment.interpolate(lit[1]), fragment.interpolate(lit[0]))
            }
            (Shading::Flat, Some(colors)) => modulate(base, fragment.at_corner(0, colors)),
            (_, Some(colors)) => modulate(base, fragment.interpolate(colors)),
            (_, None) => base,
        };
        let mut to_eye = lighting.to_eye(ndc, one);
        let normal = match (self.shading, &geometry.normals) {
            (Shading::Unlit | Shading::Gouraud, _) => {
                return Surface { color, normal: to_eye, to_eye };
            }
            (Shading::Phong, Some(normals)) => fragment.interpolate(normals),
            (shading, _) => {
                let a = fragment.at_corner(0, &geometry.positions);
                let b = fragment.at_corner(1, &geometry.positions);
                let c = fragment.at_corner(2, &geometry.positions);
                if shading == Shading::Flat {
                    let centroid = scale(add(add(a, b), c), one.splat(1.0 / 3.0));
                    let [x, y, _, w] = self.to_clip.apply_to_lanes(centroid);
                    to_eye = lighting.to_eye([x, y], w);
                }
                cross(subtract(b, a), subtract(c, a))
            }
        };
        let side = L::select(fragment.back, -one, one);
        Surface { color, normal: scale(self.normal_to_view.apply_to_lanes(normal), side), to_eye }
    }

    /// The linear colour that a surface shows.
    #[inline(always)]
    pub(crate) fn shade<L: Lanes>(&self, lighting: &Lighting, surface: &Surface<L>) -> [L; 4] {
        opaque(match self.shading {
            Shading::Unlit | Shading::Gouraud => surface.color,
            Shading::Flat | Shading::Phong => lighting.shine(&self.finish, surface),
        })
    }
}

#[inline(always)]
fn opaque<L: Lanes>([r, g, b]: [L; 3]) -> [L; 4] {
    [r, g, b, r.splat(1.0)]
}
