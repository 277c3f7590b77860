//! What one object does at its vertices, at its triangles and at its pixels.

use arrayvec::ArrayVec;
use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;
use uvn_kernel::transform::NormalTransform;

use super::corners::Corners;
use super::lighting::{Finish, Lighting};
use super::vector::{add, cross, modulate, normalize, scale, splat, subtract, xyz};
use crate::geometry::Geometry;
use crate::material::{Material, Shading};

/// The most groups of four values that a shader interpolates.
pub(crate) const MAX_VARYINGS: usize = 2;

/// Something that is found at a triangle's corners and interpolated between them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Attribute {
    Color,
    /// In view axes, on the side that shows.
    Normal,
    /// The colour under light, at each corner.
    LitCorners,
    /// The colour under light, at the centroid.
    LitFace,
}

/// A geometry with its transforms and its material.
pub(crate) struct Shader {
    pub(crate) geometry: Geometry,
    pub(crate) attributes: ArrayVec<Attribute, MAX_VARYINGS>,
    to_clip: Projective<Model, Clip<OneToZero>, f32>,
    normal_to_view: NormalTransform<f32, 3, Model, View>,
    color: [f32; 3],
    finish: Finish,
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
        let attributes: &[_] = match material.shading {
            Shading::Unlit => &[Attribute::Color],
            Shading::Flat => &[Attribute::LitFace],
            Shading::Gouraud => &[Attribute::LitCorners],
            Shading::Phong if geometry.0.colors.is_some() => &[Attribute::Normal, Attribute::Color],
            Shading::Phong => &[Attribute::Normal],
        };
        Ok(Self {
            geometry: geometry.clone(),
            attributes: attributes.iter().copied().collect(),
            to_clip: Projective::from_rows(to_clip.map(|row| row.map(|entry| entry * scale)))?
                .cast(),
            normal_to_view: (camera.pose.view() * to_world).normal_transform()?.cast(),
            color: material.color.rgb(),
            finish: Finish::new(material),
        })
    }

    #[inline(always)]
    pub(crate) fn to_clip<L: Lanes>(&self, position: [L; 4]) -> [L; 4] {
        self.to_clip.apply_to_lanes(xyz(position))
    }

    /// An attribute at the three corners. `side` is 1 where the front shows, and −1 for the back.
    #[inline(always)]
    pub(crate) fn at_corners<L: Lanes>(
        &self,
        attribute: Attribute,
        lighting: &Lighting,
        corners: &impl Corners<L>,
        side: L,
    ) -> [[L; 4]; 3] {
        let geometry = &*self.geometry.0;
        let vertex_normals =
            geometry.normals.as_deref().filter(|_| attribute != Attribute::LitFace);
        let (mut colors, mut normals) = ([splat(side, self.color); 3], [[side; 3]; 3]);
        let mut positions = normals;
        for corner in 0..3 {
            if let (Some(table), true) = (&geometry.colors, attribute != Attribute::Normal) {
                colors[corner] = modulate(colors[corner], xyz(corners.load(corner, table)));
            }
            if attribute == Attribute::Color {
                continue;
            }
            if let Some(table) = vertex_normals {
                normals[corner] = self.in_view(xyz(corners.load(corner, table)), side);
            }
            if attribute != Attribute::Normal || vertex_normals.is_none() {
                positions[corner] = xyz(corners.load(corner, &geometry.positions));
            }
        }
        let [a, b, c] = positions;
        if attribute != Attribute::Color && vertex_normals.is_none() {
            normals = [self.in_view(normalize(cross(subtract(b, a), subtract(c, a))), side); 3];
        }

        let lit_corners = match attribute {
            Attribute::Color | Attribute::Normal => 0,
            Attribute::LitCorners => 3,
            Attribute::LitFace => {
                positions[0] = scale(add(add(a, b), c), side.splat(1.0 / 3.0));
                1
            }
        };
        for corner in 0..lit_corners {
            let [x, y, _, w] = self.to_clip.apply_to_lanes(positions[corner]);
            colors[corner] = lighting.shine(
                &self.finish,
                colors[corner],
                normals[corner],
                lighting.to_eye([x, y], w),
            );
        }
        let [a, b, c] = match attribute {
            Attribute::Normal => normals,
            Attribute::LitFace => [colors[0]; 3],
            Attribute::Color | Attribute::LitCorners => colors,
        };
        [opaque(a), opaque(b), opaque(c)]
    }

    #[inline(always)]
    fn in_view<L: Lanes>(&self, normal: [L; 3], side: L) -> [L; 3] {
        scale(self.normal_to_view.apply_to_lanes(normal), side)
    }

    /// The linear colour at these device coordinates, from the interpolated attributes.
    #[inline(always)]
    pub(crate) fn shade<L: Lanes>(
        &self,
        lighting: &Lighting,
        varyings: &[[L; 4]; MAX_VARYINGS],
        ndc: [L; 2],
    ) -> [L; 4] {
        let color = match self.attributes[..] {
            [Attribute::Normal] => splat(ndc[0], self.color),
            [Attribute::Normal, _] => xyz(varyings[1]),
            _ => return opaque(xyz(varyings[0])),
        };
        let to_eye = lighting.to_eye(ndc, ndc[0].splat(1.0));
        opaque(lighting.shine(&self.finish, color, xyz(varyings[0]), to_eye))
    }
}

#[inline(always)]
fn opaque<L: Lanes>([r, g, b]: [L; 3]) -> [L; 4] {
    [r, g, b, r.splat(1.0)]
}
