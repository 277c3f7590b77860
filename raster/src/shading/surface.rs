//! A geometry with its transforms and its material, and what that needs interpolated.

use std::sync::Arc;

use uvn_asset::{AlphaMode, Color, Cull, Material, Shading, Texture};
use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_kernel::transform::NormalTransform;

use super::lighting::{Finish, Lighting};
use crate::error::Result;
use crate::geometry::{Focus, Geometry, Packed, Primitives};
use crate::packet::Record;
use crate::shader::{MAX_NUMBERS, Shader, Transforms};
use crate::texture::BoundTexture;

/// The most groups of four numbers that are interpolated: a user's, the side, and a normal.
pub(crate) const MAX_VARYINGS: usize = MAX_NUMBERS / 4 + 2;

/// What a pass wants of a surface.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Color,
    /// The normal as a colour, with the surface's alpha.
    Normals,
    /// Only the alpha, if that.
    Depth,
}

/// Where a geometry stands before a camera.
#[derive(Clone)]
pub(crate) struct Placement {
    /// Its positions, as they are packed for that camera.
    pub(crate) packed: Arc<Packed>,
    /// These three start from those.
    pub(crate) to_clip: Projective<Model, Clip<OneToZero>, f32>,
    /// In the lighting's units.
    pub(super) to_view: Affine3<Model, View, f32>,
    /// For the edges of a face: at any size, and without the translation.
    pub(super) edge_to_view: Affine3<Model, View, f32>,
    /// `None` if the transform is singular, so that only faces have normals.
    pub(super) normal_to_view: Option<NormalTransform<3, Model, View, f32>>,
    /// Whether the transform turns counter-clockwise faces clockwise.
    pub(crate) mirrored: bool,
    /// The distance of the geometry's middle along the view axis.
    pub(crate) distance: f64,
}

impl Placement {
    pub(crate) fn new(
        geometry: &Geometry,
        focus: Focus,
        to_view: Affine3<Model, View>,
        projection: Projective<View, Clip<OneToZero>>,
        lighting: &Lighting,
    ) -> Result<Self> {
        // In f64, a far-off model and a camera beside it cancel before anything is rounded.
        let packed = geometry.0.positions.packed_for(focus, to_view)?;
        let packed_to_view = to_view * packed.unpack;
        let to_clip = (projection * packed_to_view).to_rows();
        // A multiple of a projection is the same projection, and this one keeps w in f32's range.
        let scale = f64::safe_scale(&to_clip[3]);
        let axes = to_view.axes();
        let edge_scale = f64::safe_scale(axes.map(Vector3::to_array).as_flattened());
        Ok(Self {
            to_clip: Projective::from_rows(to_clip.map(|row| row.map(|entry| entry * scale)))?
                .cast(),
            to_view: packed_to_view.then(Affine3::scale(lighting.scale)).cast(),
            edge_to_view: Affine3::from_axes(Point3::origin(), axes.map(|axis| axis * edge_scale))
                .cast(),
            normal_to_view: to_view.normal_transform().ok().map(NormalTransform::cast),
            mirrored: to_view.flips_winding() == Ok(true),
            distance: -(to_view * geometry.0.positions.whole.unpack.origin()).z,
            packed,
        })
    }
}

/// Where the light on a surface is computed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lit {
    Nowhere,
    AtCentroid,
    AtCorners,
    AtPixels,
}

/// The index among the varyings of each thing that a surface interpolates.
#[derive(Default)]
pub(super) struct Layout {
    /// Both textures' coordinates. These come first, where the slopes are known.
    pub(super) uv: Option<usize>,
    pub(super) color: Option<usize>,
    /// In view axes, on the side that shows.
    pub(super) normal: Option<usize>,
    pub(super) position: Option<usize>,
    /// How many are a user's own, if a user's stages give the colour. Those come first.
    pub(super) own: Option<usize>,
    /// 1 on a front and −1 on a back, where a user's stage may see both.
    pub(super) side: Option<usize>,
    pub(super) count: usize,
}

/// What the corners and the pixels of one draw are computed from.
pub(crate) struct Surface {
    pub(crate) geometry: Geometry,
    pub(crate) placement: Placement,
    pub(super) purpose: Purpose,
    pub(super) lit: Lit,
    pub(super) layout: Layout,
    /// Whether normals come from faces, not from vertices.
    pub(super) faceted: bool,
    /// On the front and on the back.
    pub(super) colors: [[f32; 4]; 2],
    pub(super) vertex_colors: bool,
    pub(super) finish: Finish,
    /// For the colour and for the emission.
    pub(super) textures: [Option<BoundTexture>; 2],
    pub(super) custom: Option<(Shader, Transforms)>,
}

impl Surface {
    pub(crate) fn new(
        geometry: &Geometry,
        primitives: Primitives,
        placement: Placement,
        material: &Material,
        custom: Option<(Shader, Transforms)>,
        purpose: Purpose,
        lighting: &Lighting,
    ) -> Result<Self> {
        let buffers = &*geometry.0;
        let has_faces = matches!(primitives, Primitives::Triangles | Primitives::Edges);
        let has_vertex_normals = buffers.normals.is_some() && placement.normal_to_view.is_some();
        let has_normals = has_faces || has_vertex_normals;
        let lit = match material.shading {
            _ if purpose != Purpose::Color || custom.is_some() || !has_normals => Lit::Nowhere,
            Shading::Unlit => Lit::Nowhere,
            Shading::Flat if has_faces => Lit::AtCentroid,
            Shading::Flat | Shading::Gouraud => Lit::AtCorners,
            Shading::Phong | Shading::Pbr => Lit::AtPixels,
        };
        let colored = purpose == Purpose::Color || material.alpha != AlphaMode::Opaque;
        let built_in = colored && custom.is_none();
        let [color_map, glow_map] =
            [(&material.texture, built_in), (&material.emissive_texture, lit != Lit::Nowhere)].map(
                |(texture, wanted)| texture.as_ref().filter(|_| wanted && buffers.uvs.is_some()),
            );
        let bind = |texture: Option<&Texture>| texture.map_or(Ok(None), BoundTexture::new);
        let textures = [bind(color_map)?, bind(glow_map)?];
        // Without its texture, a glow meant for a few spots would cover the whole surface.
        let finish = match glow_map.is_some() && textures[1].is_none() {
            true => Finish::new(&Material { emissive: Color::BLACK, ..material.clone() }),
            false => Finish::new(material),
        };
        let vertex_colors = built_in && buffers.colors.is_some();
        let varies = vertex_colors
            || material.back_color.is_some()
            || matches!(lit, Lit::AtCentroid | Lit::AtCorners);

        let own =
            custom.as_ref().filter(|_| colored).map(|(shader, _)| shader.0.numbers().div_ceil(4));
        let mut count = own.unwrap_or(0);
        let mut place = |wanted: bool| {
            count += usize::from(wanted);
            wanted.then(|| count - 1)
        };
        let layout = Layout {
            uv: place(textures.iter().any(Option::is_some)),
            color: place(built_in && varies),
            own,
            // Shadow maps, among others, draw back faces whatever the material says.
            side: place(
                own.is_some() && (material.cull != Cull::Back || purpose == Purpose::Depth),
            ),
            normal: place(lit == Lit::AtPixels || (purpose == Purpose::Normals && has_normals)),
            position: place(lit == Lit::AtPixels && lighting.needs_positions()),
            count,
        };
        Ok(Self {
            geometry: geometry.clone(),
            placement,
            purpose,
            lit,
            layout,
            faceted: has_faces && (material.shading == Shading::Flat || !has_vertex_normals),
            colors: [material.color, material.back_color.unwrap_or(material.color)].map(Into::into),
            vertex_colors,
            finish,
            textures,
            custom,
        })
    }

    /// The surface in its material's colour, whatever its vertices or a user's stages would give.
    pub(crate) fn in_one_color(self) -> Self {
        Self { layout: Layout::default(), ..self }
    }

    /// Its packed positions.
    #[inline(always)]
    pub(crate) fn positions(&self) -> &[Record] {
        &self.placement.packed.positions
    }

    /// How many groups of four numbers are interpolated.
    pub(crate) fn varyings(&self) -> usize {
        self.layout.count
    }

    /// How many pairs of texture coordinates the first of them holds. Those need their slopes.
    pub(crate) fn texture_pairs(&self) -> usize {
        self.layout.uv.map_or(0, |_| 1 + usize::from(self.textures[1].is_some()))
    }
}
