//! A geometry with its transforms and its material, and what that needs interpolated.

use std::sync::Arc;

use uvn_asset::{AlphaMode, Cull, Filter, Material, Shading, Texture};
use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_kernel::transform::NormalTransform;

use super::blinn_phong::Finish;
use super::crop::Crop;
use super::fragment::Layout;
use super::lighting::Lighting;
use super::maps::Maps;
use super::pbr::Factors;
use super::tone::Tone;
use crate::error::Result;
use crate::geometry::{Focus, Geometry, Packed, Primitives};
use crate::packet::Record;
use crate::shader::{Shader, Transforms};
use crate::texture::{BoundTexture, Content};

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

    /// Takes the mesh's lengths to the lighting's, on average over its axes.
    fn stretch(&self) -> f64 {
        let sum: f64 = self.to_view.cast::<f64>().axes().iter().map(|axis| axis.length()).sum();
        sum / (3.0 * self.packed.unpack.axes()[0].length())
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

/// How a surface's textures are read.
pub(super) enum Texturing {
    /// The colour's and the emission's, once a pixel, at coordinates that the corners have moved.
    Direct([Option<BoundTexture>; 2]),
    /// The same two, as often as their filters ask.
    Filtered(Box<[Maps; 2]>),
    Physical(Box<Factors>),
}

impl Texturing {
    /// For the colour and the emission, if they are wanted. Tells which of the two it can read.
    fn of_two(
        material: &Material,
        wanted: [Option<&Texture>; 2],
        dithers: bool,
    ) -> Result<(Self, [bool; 2])> {
        if let [None, None] = wanted {
            return Ok((Self::Direct([None, None]), [false; 2]));
        }
        let (sets, contents) = (material.uv_sets(), [Content::of_color(material), Content::Color]);
        let is_filtered =
            dithers || wanted.iter().flatten().any(|it| it.sampler.filter == Filter::Anisotropic);
        let (mut direct, mut filtered) = ([None, None], <[Maps; 2]>::default());
        let mut has = [false; 2];
        for (at, texture) in wanted.into_iter().enumerate() {
            let Some(texture) = texture else { continue };
            if is_filtered {
                has[at] = filtered[at].add(texture, contents[at], sets)?.is_some();
            } else {
                direct[at] = BoundTexture::new(texture, contents[at], sets)?;
                has[at] = direct[at].is_some();
            }
        }
        Ok((if is_filtered { Self::Filtered(filtered.into()) } else { Self::Direct(direct) }, has))
    }

    /// How many pairs of coordinates it needs.
    fn pairs(&self) -> usize {
        match self {
            Self::Direct(textures) => {
                textures.iter().rposition(Option::is_some).map_or(0, |at| at + 1)
            }
            Self::Filtered(both) => both[0].pairs().max(both[1].pairs()),
            Self::Physical(factors) => factors.maps.pairs(),
        }
    }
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
    /// Whether it adds its emission.
    pub(super) emits: bool,
    /// Whether its normals turn towards the eye, as those of points do.
    pub(super) faces_the_eye: bool,
    pub(super) texturing: Texturing,
    /// Whether the colour's map gives its alpha through [`Maps::dither_alpha`].
    pub(super) dithers: bool,
    pub(super) tone: Tone,
    pub(super) custom: Option<(Shader, Transforms)>,
    /// How the screen lies in the whole picture, which is what a user's stages know.
    pub(super) crop: Option<Crop>,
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
        let is_colored = purpose == Purpose::Color && custom.is_none();
        let emits =
            is_colored && material.shading != Shading::Unlit && material.emissive.rgb() != [0.0; 3];
        let [color_map, glow_map] =
            [(&material.texture, built_in), (&material.emissive_texture, emits)].map(
                |(texture, wanted)| texture.as_ref().filter(|_| wanted && buffers.uvs.is_some()),
            );
        let is_mipmapped =
            |it: &Texture| !matches!(it.sampler.filter, Filter::Nearest | Filter::Bilinear);
        let dithers =
            matches!(material.alpha, AlphaMode::Mask(_)) && color_map.is_some_and(is_mipmapped);
        let (texturing, [has_color_map, has_glow_map]) = match material.shading {
            Shading::Pbr if lit != Lit::Nowhere => {
                let units = [placement.stretch(), lighting.scale];
                let factors = Factors::new(material, buffers.uvs.is_some(), !dithers, units)?;
                let has_color_map = factors.has_color_map();
                (Texturing::Physical(factors.into()), [has_color_map, false])
            }
            _ => Texturing::of_two(material, [color_map, glow_map], dithers)?,
        };
        let factors =
            if let Texturing::Physical(factors) = &texturing { Some(factors) } else { None };
        let needs_positions = lighting.needs_positions() || factors.is_some_and(|it| it.is_glass());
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
            uv: place(texturing.pairs() > 0),
            color: place(built_in && varies),
            own,
            // Shadow maps, among others, draw back faces whatever the material says.
            side: place(
                own.is_some() && (material.cull != Cull::Back || purpose == Purpose::Depth),
            ),
            normal: place(lit == Lit::AtPixels || (purpose == Purpose::Normals && has_normals)),
            position: place(lit == Lit::AtPixels && needs_positions),
            tangent: place(
                factors.is_some_and(|it| it.needs_tangents()) && buffers.tangents.is_some(),
            ),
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
            finish: Finish::new(material),
            // Without its texture, a glow meant for a few spots would cover the whole surface.
            emits: emits && factors.is_none() && has_glow_map == glow_map.is_some(),
            faces_the_eye: primitives == Primitives::Points,
            dithers: dithers && has_color_map,
            tone: match purpose {
                Purpose::Color => {
                    lighting.tone(material.shading == Shading::Pbr && custom.is_none())
                }
                Purpose::Normals | Purpose::Depth => Tone::UNCHANGED,
            },
            texturing,
            custom,
            crop: lighting.crop,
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
        self.layout.uv.map_or(0, |_| self.texturing.pairs())
    }
}
