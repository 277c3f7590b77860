//! Finding a point by walking from triangle to triangle.
//!
//! This is the stochastic walk of Devillers, Pion and Teillaud: leave by any side that hides the
//! point. A fixed order of trying the sides could go round in circles between constraints.

use crate::algebra::{Float, Point2, Sign, Space};
use crate::exact::orient2d;
use crate::point_set::{Edge, Surface};

/// Where a walk ends.
pub(super) enum Stop {
    /// In a triangle that holds the point, which has this sign for each side.
    Within(u32, [Sign; 3]),
    /// At a wall that hides the point.
    Before(Edge),
}

/// The coordinates of a vertex, which `f64` holds exactly.
#[inline(always)]
pub(super) fn position<S: Space, T: Float>(points: &[Point2<S, T>], vertex: u32) -> [f64; 2] {
    let point = points[vertex as usize];
    [point[0].into(), point[1].into()]
}

/// The coordinates of a triangle's corners.
#[inline(always)]
pub(super) fn positions<S: Space, T: Float>(
    points: &[Point2<S, T>],
    [a, b, c]: [u32; 3],
) -> [[f64; 2]; 3] {
    [position(points, a), position(points, b), position(points, c)]
}

/// For each side, positive if `point` is on the triangle's side of it.
#[inline(always)]
pub(super) fn sides_of([a, b, c]: [[f64; 2]; 3], point: [f64; 2]) -> [Sign; 3] {
    [orient2d([a, b, point]), orient2d([b, c, point]), orient2d([c, a, point])]
}

/// Each edge at the rim must be a wall.
#[inline(always)]
pub(super) fn walk<S: Space, T: Float>(
    surface: &Surface,
    points: &[Point2<S, T>],
    mut triangle: u32,
    point: [f64; 2],
    is_wall: impl Fn(Edge) -> bool,
) -> Stop {
    let mut chance = 0_u64;
    loop {
        let signs = sides_of(positions(points, surface.vertices(triangle)), point);
        let hides = |side: usize| u32::from(signs[side] == Sign::Negative) << side;
        let hiding = hides(0) | hides(1) | hides(2);
        if hiding == 0 {
            return Stop::Within(triangle, signs);
        }
        // At most two sides hide it. Knuth's generator picks the first or the last.
        chance = chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let side = if chance >> 63 == 0 { hiding.trailing_zeros() } else { hiding.ilog2() };
        let exit = Edge::new(triangle, side as usize);
        if is_wall(exit) {
            return Stop::Before(exit);
        }
        triangle = surface.twin(exit).triangle();
    }
}
