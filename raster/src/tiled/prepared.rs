//! Sixteen shapes, prepared for one tile.

use fearless_simd::{f32x16, i32x16, prelude::*};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::tile::{Area, BLOCK, Packet, Tile};
use crate::setup::{Coverage, DepthPlane, Edge, Figure, PixelBounds, SUBPIXEL_BITS, Shape};

/// An edge function over a tile, in 32 bits: a pixel is inside where the value is not negative.
#[derive(Clone, Copy)]
pub(super) struct TileEdge<I> {
    /// The value at the tile's first pixel.
    pub(super) origin: I,
    /// The change from one column to the next, and from one row to the next.
    pub(super) step: [I; 2],
}

/// One shape in each lane.
pub(super) struct Prepared<S: Simd> {
    /// Relative to the tile, and within it.
    pub(super) bounds: PixelBounds<i32x16<S>>,
    /// The lanes whose bounds hold a pixel.
    pub(super) on_tile: u64,
    /// Whether the bounds may cut off what the edges let through.
    pub(super) boxed: bool,
    pub(super) edges: [TileEdge<i32x16<S>>; 3],
    /// Each edge function at the first pixel of the box's first block.
    pub(super) at_first_block: [i32x16<S>; 3],
    pub(super) rises: [i32x16<S>; 3],
    pub(super) slots: i32x16<S>,
    /// A function of the pixel relative to the tile.
    pub(super) depth: DepthPlane<f32x16<S>>,
}

impl<S: Simd> Prepared<S> {
    /// For the pixels of a `region` of whole blocks.
    #[inline(always)]
    pub(super) fn new(
        tile: &Tile<'_>,
        coverage: &Coverage,
        packet: &Packet<S>,
        sample: [i32; 2],
        region: PixelBounds<i32>,
    ) -> Self {
        let Shape { edges: [a, b, c], bounds, mut depth } =
            coverage.shape(&packet.corners.seen_from(sample));
        let area = tile.area;
        // Both terms are multiples of 1/256 below 2¹⁵, so moving the anchor rounds nothing.
        depth.anchor[0] -= area.left as f32;
        depth.anchor[1] -= area.top as f32;
        let bounds = area.local(bounds).within(region);
        let on_tile =
            (bounds.left.simd_le(bounds.right) & bounds.top.simd_le(bounds.bottom)).to_bitmask();
        let boxed =
            coverage.figure != Figure::Triangle || coverage.scissor != tile.pass.screen.bounds();
        let (a, b, c, slots) =
            (TileEdge::new(a, area), TileEdge::new(b, area), TileEdge::new(c, area), packet.slots);
        let block = [bounds.left & -(BLOCK as i32), bounds.top & -(BLOCK as i32)];
        let at_first_block = [a.at(block), b.at(block), c.at(block)];
        Self {
            bounds,
            on_tile,
            boxed,
            edges: [a, b, c],
            at_first_block,
            rises: [a.rise(), b.rise(), c.rise()],
            slots,
            depth,
        }
    }

    /// One lane's depth plane, in all lanes.
    #[inline(always)]
    pub(super) fn depth_of(&self, lane: usize) -> DepthPlane<f32x16<S>> {
        let DepthPlane { anchor: [x, y, z], slope: [dx, dy], range: [least, most] } = &self.depth;
        DepthPlane {
            anchor: [spread(x, lane), spread(y, lane), spread(z, lane)],
            slope: [spread(dx, lane), spread(dy, lane)],
            range: [spread(least, lane), spread(most, lane)],
        }
    }
}

#[inline(always)]
pub(super) fn spread<S: Simd, V: SimdBase<S>>(lanes: &V, lane: usize) -> V {
    V::splat(lanes.token(), lanes[lane])
}

impl<S: Simd> TileEdge<i32x16<S>> {
    /// Divides the edge function by 256, rounding down, which keeps its sign at every pixel.
    #[inline(always)]
    fn new(Edge { start_x, start_y, a, b, bias }: Edge<i32x16<S>>, tile: Area) -> Self {
        // Beyond this the sign cannot change within a tile, nor the value overflow.
        const FAR: i32 = 1 << 30;
        const FRACTION: i32 = (1 << SUBPIXEL_BITS) - 1;
        let (x, y) =
            (-start_x + (tile.left << SUBPIXEL_BITS), -start_y + (tile.top << SUBPIXEL_BITS));
        let (whole_x, whole_y) = (x >> SUBPIXEL_BITS, y >> SUBPIXEL_BITS);
        let fractions = (a * (x & FRACTION) + b * (y & FRACTION) + bias) >> SUBPIXEL_BITS;
        let wrapped = a * whole_x + b * whole_y + fractions;
        let estimate = a.to_f32() * whole_x.to_f32() + b.to_f32() * whole_y.to_f32();
        let saturated = (Lanes::to_bits(estimate) >> 31) ^ FAR;
        let origin = Lanes::abs(estimate).simd_lt(FAR as f32).select(wrapped, saturated);
        Self { origin, step: [a, b] }
    }

    #[inline(always)]
    pub(super) fn at(&self, [x, y]: [i32x16<S>; 2]) -> i32x16<S> {
        self.origin + self.step[0] * x + self.step[1] * y
    }

    /// The most that the value can grow in a step of one pixel right, down or both.
    #[inline(always)]
    fn rise(&self) -> i32x16<S> {
        let zero = IntLanes::splat(self.origin, 0);
        self.step[0].greatest(zero) + self.step[1].greatest(zero)
    }
}
