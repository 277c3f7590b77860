//! Voronoi cells, as a box cut down by one bisector after another.
//!
//! A corner stays the crossing of two lines until the end, so every decision is exact. The
//! bisectors come counter-clockwise, so each cut starts where the last one ended.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::voronoi::Voronoi;
use crate::algebra::{Float, Point2, Polynomial, Quotients, Ring, Scalar, Sign, Space};
use crate::primitives::{Aabb2, Cross, Polygon, Span, edges, minor};

impl<S: Space, T: Float> Voronoi<S, T> {
    /// The part of `bounds` to which no other site is nearer than this one, counter-clockwise.
    ///
    /// The corners are correctly rounded, so neighbouring cells share theirs bit for bit. `None` if
    /// the part has no area, or fewer than three corners once rounded, and for a repeated site or
    /// an index beyond the sites.
    pub fn cell(&self, site: u32, bounds: Aabb2<S, T>) -> Option<Polygon<S, T>> {
        let points = self.triangulation.points();
        let center = points.get(site as usize)?.to_array();
        let is_repeat = self.neighbors(site).is_empty() && site > 0;
        let ([left, bottom], [right, top]) = (bounds.min().to_array(), bounds.max().to_array());
        if is_repeat || left == right || bottom == top {
            return None;
        }

        let side = |normal: [f64; 2], corner| HalfPlane {
            normal: Span::of(normal.map(T::from_f64)),
            reach: Span::between(center, corner),
            parts: T::one(),
        };
        let mut sides = VecDeque::from([
            side([0.0, -1.0], [left, bottom]),
            side([1.0, 0.0], [right, top]),
            side([0.0, 1.0], [right, top]),
            side([-1.0, 0.0], [left, bottom]),
        ]);
        for &neighbor in self.neighbors(site) {
            let step = Span::between(center, points[neighbor as usize]);
            cut(&mut sides, HalfPlane { normal: step, reach: step, parts: T::from_f64(2.0) })?;
        }

        let rounded = |pair| Point2::from(T::quotients(&Corner(pair, center)));
        let mut corners: Vec<Point2<S, T>> = edges(sides.make_contiguous()).map(rounded).collect();
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        Polygon::new(corners).ok().filter(|cell| cell.corners().len() >= 3)
    }
}

/// The offsets x from the site for which `normal · x ≤ normal · reach / parts`.
#[derive(Clone, Copy)]
struct HalfPlane<T> {
    normal: Span<T, 2>,
    reach: Span<T, 2>,
    parts: T,
}

impl<T: Scalar> HalfPlane<T> {
    /// `[a, b, c]`, for `a·x + b·y ≤ c`.
    #[inline]
    fn coefficients<R: Ring>(self, lift: &impl Fn(T) -> R) -> [R; 3] {
        let ([a, b], [x, y]) = (self.normal.lifted(lift), self.reach.lifted(lift));
        [lift(self.parts) * a.clone(), lift(self.parts) * b.clone(), a * x + b * y]
    }

    fn turn_to(self, other: Self) -> Sign {
        T::exact_sign(&Cross(self.normal, other.normal))
    }
}

/// Cuts a convex polygon, given by its sides counter-clockwise. `None` if no area is left.
fn cut<T: Scalar>(sides: &mut VecDeque<HalfPlane<T>>, knife: HalfPlane<T>) -> Option<()> {
    // The corner between the last side and the first is to be the furthest out.
    while sides.back()?.turn_to(knife) == Sign::Negative
        || knife.turn_to(sides[0]) != Sign::Positive
    {
        sides.rotate_left(1);
    }
    let room = |before, after| T::exact_sign(&Room([before, after], knife));
    if room(*sides.back()?, sides[0]) != Sign::Negative {
        return Some(());
    }
    while room(sides[sides.len().checked_sub(2)?], *sides.back()?) != Sign::Positive {
        sides.pop_back();
    }
    while room(sides[0], sides[1]) != Sign::Positive {
        sides.pop_front();
    }
    sides.push_back(knife);
    Some(())
}

/// Where two sides cross, by Cramer's rule. The denominator is positive, since they turn left.
#[inline]
fn crossing<T: Scalar, R: Ring>(sides: [HalfPlane<T>; 2], lift: &impl Fn(T) -> R) -> ([R; 2], R) {
    let [first, second] = sides.map(|side| side.coefficients(lift));
    ([minor(&first, &second, 2, 1), minor(&first, &second, 0, 2)], minor(&first, &second, 0, 1))
}

/// Positive if the corner of two sides is strictly within a half-plane.
struct Room<T>([HalfPlane<T>; 2], HalfPlane<T>);

impl<T: Scalar> Polynomial<T> for Room<T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        let (([x, y], w), [a, b, c]) = (crossing(self.0, &lift), self.1.coefficients(&lift));
        c * w - a * x - b * y
    }
}

/// The corner of two sides of the cell around a site.
struct Corner<T>([HalfPlane<T>; 2], [T; 2]);

impl<T: Scalar> Quotients<T, 2> for Corner<T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; 2], R) {
        let ([x, y], w) = crossing(self.0, &lift);
        ([lift(self.1[0]) * w.clone() + x, lift(self.1[1]) * w.clone() + y], w)
    }
}
