//! How two triangles in space meet, by exact orientations alone.
//!
//! Triangles in different planes are tested as in Guigue and Devillers, "Fast and robust
//! triangle-triangle overlap test using orientation predicates" (2003).

use super::formula::opposite;
use crate::algebra::{Scalar, Sign};

/// The corners of a triangle.
pub(crate) type Corners = [[f64; 3]; 3];

/// How two closed triangles meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Incursion {
    Apart,
    /// They meet, but neither passes through the other. Triangles in one plane only ever touch.
    Touching,
    /// Each passes through the inside of the other.
    Crossing,
}

/// A point's two other coordinates.
#[inline(always)]
pub(crate) fn seen_along(axis: usize, [x, y, z]: [f64; 3]) -> [f64; 2] {
    match axis {
        0 => [y, z],
        1 => [z, x],
        _ => [x, y],
    }
}

/// The first axis along which a triangle's normal is not zero, and its sign there.
/// `None` if there is no area.
#[inline]
pub(crate) fn facing(corners: Corners) -> Option<(usize, Sign)> {
    let shadow = |axis| (axis, f64::orient2d(corners.map(|corner| seen_along(axis, corner))));
    (0..3).map(shadow).find(|&(_, way)| way != Sign::Zero)
}

/// Positive if a point is behind a triangle.
#[inline]
fn side([a, b, c]: Corners, point: [f64; 3]) -> Sign {
    f64::orient3d([a, b, c, point])
}

/// How two triangles meet. One of no area meets nothing.
pub(crate) fn incursion(a: Corners, b: Corners) -> Incursion {
    let of_a = a.map(|corner| side(b, corner));
    if of_a == [Sign::Zero; 3] {
        let meet = flattened(a, b).is_some_and(|[a, b]| !separates(a, b) && !separates(b, a));
        return if meet { Incursion::Touching } else { Incursion::Apart };
    }
    let Some((apex_a, a_is_behind)) = apex(of_a) else { return Incursion::Apart };
    let of_b = b.map(|corner| side(a, corner));
    let Some((apex_b, b_is_behind)) = apex(of_b) else { return Incursion::Apart };

    // With each apex in front of the other triangle, two signs order the ends of the two intervals
    // in which the triangles meet the line that their planes share.
    let turned = |corners: Corners, apex: usize, is_reversed: bool| {
        let steps = if is_reversed { [0, 2, 1] } else { [0, 1, 2] };
        steps.map(|step| corners[(apex + step) % 3])
    };
    let ([p, q, r], [u, v, w]) = (turned(a, apex_a, b_is_behind), turned(b, apex_b, a_is_behind));
    let straddles =
        |sides: [Sign; 3]| sides.contains(&Sign::Positive) && sides.contains(&Sign::Negative);
    match side([p, q, u], v).min(side([p, r, w], u)) {
        Sign::Negative => Incursion::Apart,
        Sign::Positive if straddles(of_a) && straddles(of_b) => Incursion::Crossing,
        _ => Incursion::Touching,
    }
}

/// The corner that a plane parts from the other two, and whether it lies further behind than they
/// do. `None` if all are on one side, or all in the plane.
fn apex(sides: [Sign; 3]) -> Option<(usize, bool)> {
    let alone =
        (0..3).filter(|&i| sides[i] != sides[(i + 1) % 3] && sides[i] != sides[(i + 2) % 3]);
    let apex = alone.max_by_key(|&i| sides[i] != Sign::Zero)?;
    Some((apex, sides[apex] > sides[(apex + 1) % 3]))
}

/// Two triangles of one plane, each counter-clockwise from its first corner, if both have area.
fn flattened(a: Corners, b: Corners) -> Option<[[[f64; 2]; 3]; 2]> {
    let (axis, _) = facing(b)?;
    let flat = |corners: Corners| {
        let [p, q, r] = corners.map(|corner| seen_along(axis, corner));
        match f64::orient2d([p, q, r]) {
            Sign::Positive => Some([p, q, r]),
            Sign::Negative => Some([p, r, q]),
            Sign::Zero => None,
        }
    };
    Some([flat(a)?, flat(b)?])
}

/// Whether all of `other` lies beyond an edge of a counter-clockwise triangle.
fn separates([p, q, r]: [[f64; 2]; 3], other: [[f64; 2]; 3]) -> bool {
    let is_beyond = |from, to, point| f64::orient2d([from, to, point]) == Sign::Negative;
    [[p, q], [q, r], [r, p]]
        .iter()
        .any(|&[from, to]| other.iter().all(|&at| is_beyond(from, to, at)))
}

/// Whether two triangles of one mesh meet anywhere but in the corners and the edge that they share.
/// One of no area meets nothing.
pub(crate) fn collide(mut a: Corners, mut b: Corners) -> bool {
    let mut shared = 0;
    for i in 0..3 {
        if let Some(j) = (shared..3).find(|&j| b[j] == a[i]) {
            a.swap(shared, i);
            b.swap(shared, j);
            shared += 1;
        }
    }
    match shared {
        0 => incursion(a, b) != Incursion::Apart,
        1 => collide_at_corner(a, b),
        _ => {
            let turns = |axis, way| f64::orient2d(b.map(|corner| seen_along(axis, corner))) == way;
            facing(a).is_some_and(|(axis, way)| turns(axis, way)) && side(a, b[2]) == Sign::Zero
        }
    }
}

/// For triangles whose first corners are equal.
fn collide_at_corner(a: Corners, b: Corners) -> bool {
    let of_a = [side(b, a[1]), side(b, a[2])];
    if of_a == [Sign::Zero; 2] {
        let holds = |[p, q, r]: [[f64; 2]; 3], point| {
            f64::orient2d([p, q, point]) >= Sign::Zero && f64::orient2d([p, point, r]) >= Sign::Zero
        };
        // Two angles overlap if one holds the arm at which the other starts.
        return flattened(a, b).is_some_and(|[a, b]| holds(a, b[1]) || holds(b, a[1]));
    }
    if of_a[0] == of_a[1] {
        return false;
    }
    // Each now meets the other's plane in a segment from the corner. Those run the same way or not.
    let of_b = [side(a, b[1]), side(a, b[2])];
    let way = |[first, second]: [Sign; 2]| Sign::of(first as i8 - second as i8);
    opposite(way(of_a), way(of_b))
}
