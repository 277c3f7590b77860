//! What both rasterizers are given.

use uvn_asset::{AlphaMode, Cull};
use uvn_asset::{Image, Rect};
use uvn_kernel::simd::Lanes;

use crate::geometry::Primitives;
use crate::setup::{Coverage, Piece, Screen, Triangle, clip};
use crate::shading::{Lighting, Surface};
use crate::style::DepthTest;

/// One run through the pipeline: for a picture, for its arrays, or for a shadow map.
pub(crate) struct Pass<'a> {
    pub(crate) screen: &'a Screen,
    pub(crate) lighting: &'a Lighting,
    pub(crate) draws: &'a [Draw],
    /// Whether blended fragments are composited by depth, and not in the order of their draws.
    pub(crate) sorts_blended: bool,
    /// From a pixel's centre, in sub-pixels.
    pub(crate) samples: &'static [[i32; 2]],
    /// What each sample starts with: linear light times alpha, and a reversed depth.
    pub(crate) clear_color: [f32; 4],
    pub(crate) clear_depth: f32,
}

impl Pass<'_> {
    /// The index from which on all draws are blended by depth. It is their count if none is.
    pub(crate) fn first_sorted(&self) -> usize {
        let is_sorted = |draw: &&Draw| self.sorts_blended && draw.alpha.blends();
        self.draws.len() - self.draws.iter().rev().take_while(is_sorted).count()
    }
}

/// The images that a pass fills, all of one size. All but the colour need a single sample.
#[derive(Default)]
pub(crate) struct Outputs<'a> {
    /// The part of them that the screen is.
    pub(crate) rect: Rect,
    pub(crate) color: Option<&'a mut Image>,
    pub(crate) normals: Option<&'a mut Image<[f32; 3]>>,
    pub(crate) reversed_depth: Option<&'a mut Image<f32>>,
    pub(crate) distance: Option<&'a mut Image<f32>>,
    pub(crate) ids: Option<&'a mut Image<u32>>,
    pub(crate) objects: Option<&'a mut Image<u32>>,
}

impl Outputs<'_> {
    /// Whether anything but the colour is wanted.
    pub(crate) fn has_arrays(&self) -> bool {
        let Self { normals, reversed_depth, distance, ids, objects, .. } = self;
        normals.is_some()
            || reversed_depth.is_some()
            || distance.is_some()
            || ids.is_some()
            || objects.is_some()
    }
}

/// One list of one object's primitives.
pub(crate) struct Draw {
    pub(crate) surface: Surface,
    pub(crate) primitives: Primitives,
    pub(crate) coverage: Coverage,
    pub(crate) cull: Cull,
    /// Whether a front's corners run clockwise in the picture.
    pub(crate) clockwise_front: bool,
    pub(crate) depth_test: DepthTest,
    pub(crate) depth_write: bool,
    pub(crate) alpha: AlphaMode,
    /// The id of the object's first triangle.
    pub(crate) first_id: u32,
    /// The object's index in its scene.
    pub(crate) object: u32,
}

impl Draw {
    pub(crate) fn list(&self) -> &[[u32; 3]] {
        self.surface.geometry.0.list(self.primitives)
    }

    /// Whether the nearest primitive alone decides a sample, so that shading can wait until that is known.
    pub(crate) fn is_plain(&self) -> bool {
        self.alpha == AlphaMode::Opaque && self.depth_test == DepthTest::Nearer && self.depth_write
    }

    /// Where a fragment at this depth lies among the layers of its sample. A blended overlay, which
    /// ignores depth, lies before the near plane.
    #[inline(always)]
    pub(crate) fn layer_depth<L: Lanes>(&self, depth: L) -> L {
        let is_overlay = self.depth_test == DepthTest::Always && self.alpha.blends();
        if is_overlay { depth.splat(2.0) } else { depth }
    }

    /// What `Frame::ids` and `Frame::objects` hold for one of its primitives.
    pub(crate) fn ids(&self, primitive: usize) -> [u32; 2] {
        let id = |triangle| self.first_id + self.surface.geometry.0.source_of(triangle) as u32;
        let triangle = match self.primitives {
            Primitives::Triangles => id(primitive),
            Primitives::Edges => id(primitive / 3),
            Primitives::Lines | Primitives::Points => 0,
        };
        [triangle, self.object + 1]
    }

    /// For primitives with this signed area on the screen: whether they are drawn, and whether they
    /// show their back.
    #[inline(always)]
    pub(crate) fn facing<L: Lanes>(&self, area: L) -> (L::Mask, L::Mask) {
        let (clockwise, counter) = (area.splat(0.0).less(area), area.less(area.splat(0.0)));
        let (front, back) =
            if self.clockwise_front { (clockwise, counter) } else { (counter, clockwise) };
        let drawn = match (self.primitives, self.cull) {
            (Primitives::Triangles, Cull::None) => front | back,
            (Primitives::Triangles | Primitives::Edges, Cull::Back) => front,
            (Primitives::Triangles | Primitives::Edges, Cull::Front) => back,
            _ => !(front & back),
        };
        (drawn, back)
    }

    /// The `[side, winding]` that the surface's corners need, from whether the back shows.
    #[inline(always)]
    pub(crate) fn sides<L: Lanes>(&self, one: L, back: L::Mask) -> [L; 2] {
        let side = L::select(back, -one, one);
        [side, if self.clockwise_front { -side } else { side }]
    }

    /// Transforms, clips and culls one primitive, and passes on what is left: its corners, their places
    /// in the whole if it was cut, and whether it shows its back.
    pub(crate) fn assemble(
        &self,
        screen: &Screen,
        vertices: [u32; 3],
        mut visit: impl FnMut(&Triangle<f32>, Option<[[f32; 2]; 3]>, bool),
    ) {
        let corners = Triangle(vertices.map(|vertex| screen.project(self.in_clip(vertex))));
        let [a, b, c] = corners.0.map(|corner| corner.outcode.0);
        if a | b | c == 0 {
            if let (true, back) = self.facing(corners.area()) {
                visit(&corners, None, back);
            }
        } else if a & b & c == 0 {
            self.clip(screen, vertices, |piece, back| {
                visit(&piece.corners, Some(piece.places), back)
            });
        }
    }

    /// Passes on each piece that clipping leaves of a primitive and culling keeps, and whether it
    /// shows its back.
    pub(crate) fn clip(
        &self,
        screen: &Screen,
        vertices: [u32; 3],
        mut visit: impl FnMut(&Piece, bool),
    ) {
        clip(screen, self.coverage.figure, vertices.map(|vertex| self.in_clip(vertex)), |piece| {
            if let (true, back) = self.facing(piece.area) {
                visit(&piece, back);
            }
        });
    }

    /// Where one vertex lies in clip space.
    fn in_clip(&self, vertex: u32) -> [f32; 4] {
        let position = self.surface.positions()[vertex as usize];
        self.surface.to_clip(std::num::Wrapping(vertex.cast_signed()), position)
    }
}
