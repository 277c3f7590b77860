//! Which samples a triangle, a line or a point covers, and at what depth.
//!
//! All three become a [`Shape`]: a box of pixels, cut by up to three edges.

use uvn_kernel::simd::{IntLanes, Lanes};

use super::line::Line;
use super::shape::{DepthPlane, Edge, PixelBounds, SUBPIXELS, Shape};
use super::triangle::Triangle;
use crate::style::DepthOffset;

/// What three vertices stand for. Sizes are in sub-pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Triangle,
    /// From the first to the second.
    Line {
        half_width: i32,
    },
    /// At the first.
    Point {
        half_size: i32,
    },
}

/// How one draw's primitives cover the screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Coverage {
    pub(crate) figure: Figure,
    /// Within the screen.
    pub(crate) scissor: PixelBounds<i32>,
    pub(crate) offset: DepthOffset,
}

impl Coverage {
    /// The pixels that may be covered, where samples lie up to `spread` sub-pixels from centres.
    #[inline(always)]
    pub(crate) fn reach<L: Lanes>(
        &self,
        corners: &Triangle<L>,
        spread: i32,
    ) -> PixelBounds<L::Int> {
        let [a, b, c] = corners.0;
        let (corners, margin) = match self.figure {
            Figure::Triangle => ([a, b, c], 0),
            Figure::Line { half_width } => ([a, b, a], half_width + SUBPIXELS),
            Figure::Point { half_size } => ([a, a, a], half_size),
        };
        Triangle(corners).bounds(margin + spread).within(self.scissor)
    }

    /// How the weights of the second and third vertex change, a pixel across and down.
    #[inline(always)]
    pub(crate) fn slopes<L: Lanes>(&self, corners: &Triangle<L>) -> [[L; 2]; 2] {
        let level = [corners.0[0].z.splat(0.0); 2];
        match self.figure {
            Figure::Triangle => corners.barycentric_slopes(),
            Figure::Line { .. } => [Line::new(corners.0[0], corners.0[1]).slope(), level],
            Figure::Point { .. } => [level; 2],
        }
    }

    /// The shape at pixel centres. For another sample, shift the corners the opposite way.
    #[inline(always)]
    pub(crate) fn shape<L: Lanes>(&self, corners: &Triangle<L>) -> Shape<L> {
        let is_triangle = self.figure == Figure::Triangle;
        let corners = &if is_triangle { corners.top_corner_first() } else { *corners };
        let [a, b, c] = corners.0;
        let (open, reach) = (Edge::open(a.x), self.reach(corners, 0));
        let (edges, bounds, depths) = match self.figure {
            Figure::Triangle => (corners.edges(), reach, [a.z, b.z, c.z]),
            Figure::Line { half_width } => {
                let line = Line::new(a, b);
                let [first, second] = line.sides(half_width);
                ([first, second, open], line.between_ends(reach), [a.z, b.z, a.z])
            }
            Figure::Point { half_size } => {
                // The square owns its top and left sides, as a triangle would.
                let far_side = a.x.splat(half_size - 1);
                let PixelBounds { right, bottom, .. } =
                    PixelBounds::around([a.x + far_side; 2], [a.y + far_side; 2]);
                let bounds = PixelBounds {
                    right: right.least(reach.right),
                    bottom: bottom.least(reach.bottom),
                    ..reach
                };
                ([open; 3], bounds, [a.z; 3])
            }
        };
        let depth = DepthPlane::new(corners.anchor(), depths, self.slopes(corners));
        Shape {
            edges,
            bounds,
            depth: if self.is_offset() { depth.offset(self.offset) } else { depth },
        }
    }

    pub(crate) fn is_offset(&self) -> bool {
        self.offset != DepthOffset::default()
    }
}
