//! The exact order of triangles around an edge that they share.

use core::cmp::Ordering;

use crate::algebra::{Point3, Scalar, Sign, Space};
use crate::primitives::{facing, seen_along};

/// A triangle at an edge.
#[derive(Clone, Copy)]
pub(super) struct Wing<S: Space> {
    /// The corner that is not on the edge.
    pub(super) tip: Point3<S>,
    /// Whether it runs from the edge's first end to its second.
    pub(super) rises: bool,
    pub(super) piece: u32,
}

/// Sorts wings counter-clockwise about the edge. Returns false if one has no area, and so no place.
///
/// Wings that coincide are stacked along their plane's normal in a way that every edge agrees on:
/// with their fronts touching, as the walls of two solids would be, and then by piece.
pub(super) fn sort_around<S: Space>(edge: [Point3<S>; 2], wings: &mut [Wing<S>]) -> bool {
    let [from, to] = edge.map(Point3::to_array);
    let corners = |wing: &Wing<S>| [from, to, wing.tip.to_array()];
    let Some((axis, way)) = facing(corners(&wings[0])) else { return false };
    if wings.iter().any(|wing| facing(corners(wing)).is_none()) {
        return false;
    }
    let order = |a: &Wing<S>, b: &Wing<S>| {
        f64::orient3d([from, to, a.tip.to_array(), b.tip.to_array()]).cmp(&Sign::Zero)
    };
    let first = wings[0];
    let is_in_second_half = |wing: &Wing<S>| match order(&first, wing) {
        Ordering::Equal => f64::orient2d(corners(wing).map(|at| seen_along(axis, at))) != way,
        unequal => unequal.is_gt(),
    };
    let stacked = |a: &Wing<S>, b: &Wing<S>| {
        let turns_up = facing(corners(a)).is_some_and(|(_, way)| way == Sign::Positive);
        let height = |wing: &Wing<S>| (wing.rises != turns_up, wing.piece);
        if turns_up { height(a).cmp(&height(b)) } else { height(b).cmp(&height(a)) }
    };
    wings.sort_by(|a, b| {
        let by_half = is_in_second_half(a).cmp(&is_in_second_half(b));
        by_half.then_with(|| order(a, b)).then_with(|| stacked(a, b))
    });
    true
}
