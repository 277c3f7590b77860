//! A shape's edges in units of tiles, which keep a sliver out of most tiles of its box.

use std::ops::RangeInclusive;

use super::tile::TILE;
use crate::setup::{SUBPIXELS, Shape};

pub(super) struct Sides([Side; 3]);

struct Side {
    /// From half a pixel before the first centre, so that a tile's square holds all of its samples
    /// with an eighth of a pixel to spare. Rounding comes to less than a hundredth.
    start: [f32; 2],
    x_per_y: f32,
    /// Positive if the shape lies to the right, negative if to the left, zero for a level edge.
    inwards: i32,
}

impl Sides {
    pub(super) fn new(shape: &Shape<f32>) -> Self {
        const SUBPIXELS_A_TILE: f32 = (TILE as i32 * SUBPIXELS) as f32;
        Self(shape.edges.map(|edge| {
            Side {
                start: [edge.start_x, edge.start_y]
                    .map(|start| (start.0 + SUBPIXELS / 2) as f32 / SUBPIXELS_A_TILE),
                x_per_y: -edge.b.0 as f32 / edge.a.0 as f32,
                inwards: edge.a.0,
            }
        }))
    }

    /// The columns from `left` to `right` that the shape may touch in a row of tiles.
    pub(super) fn columns(
        &self,
        row: usize,
        mut left: usize,
        mut right: usize,
    ) -> RangeInclusive<usize> {
        for side in &self.0 {
            let outermost = row + usize::from((side.x_per_y < 0.0) == (side.inwards > 0));
            let column =
                (side.start[0] + side.x_per_y * (outermost as f32 - side.start[1])) as usize;
            match side.inwards {
                1.. => left = left.max(column),
                0 => {}
                _ => right = right.min(column),
            }
        }
        left..=right
    }
}
