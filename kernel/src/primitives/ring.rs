//! Rings of corners, each closed by an edge from last to first: their orientation and measures.

use super::formula::{Constant, Cross, Span, sign, sum};
use super::proximity::constructed;
use crate::algebra::scalar::{abs, ensure_fits, two};
use crate::algebra::{Point2, Polynomial, Ring, Scalar, Sign, Space};
use crate::error::{Error, Result, ensure};

/// The area within a ring that winds either way, correctly rounded. Where the ring crosses itself,
/// loops that wind against each other cancel. Fails if a corner or the area is not finite.
pub fn ring_area<S: Space, T: Scalar>(corners: &[Point2<S, T>]) -> Result<T> {
    Point2::ensure_all_finite(corners)?;
    area_within(&[DirectedRing::new(corners, false)])
}

/// The centre of mass of the [area within a ring](ring_area), correctly rounded.
/// Fails if there is no area, or a corner is not finite.
pub fn ring_centroid<S: Space, T: Scalar>(corners: &[Point2<S, T>]) -> Result<Point2<S, T>> {
    Point2::ensure_all_finite(corners)?;
    centroid_within(&[DirectedRing::new(corners, false)])
}

/// An outline or a hole.
#[derive(Clone, Copy)]
pub(crate) struct DirectedRing<'a, S: Space, T: Scalar> {
    pub(crate) corners: &'a [Point2<S, T>],
    /// Whether the polygon's inside is on its right.
    pub(crate) is_reversed: bool,
}

impl<'a, S: Space, T: Scalar> DirectedRing<'a, S, T> {
    pub(super) fn new(corners: &'a [Point2<S, T>], is_hole: bool) -> Self {
        let backwards = if is_hole { Sign::Positive } else { Sign::Negative };
        Self { corners, is_reversed: ring_orientation(corners) == backwards }
    }
}

/// The area of the outlines less that of the holes.
pub(crate) fn area_within<S: Space, T: Scalar>(rings: &[DirectedRing<S, T>]) -> Result<T> {
    let area = T::quotient(&Moment(rings, |_| [T::one()]), &Constant(two()));
    ensure_fits(&[area], "area").map(|()| area)
}

/// The centre of mass of that area.
pub(crate) fn centroid_within<S: Space, T: Scalar>(
    rings: &[DirectedRing<S, T>],
) -> Result<Point2<S, T>> {
    let mass = Moment(rings, |_| [T::one(); 3]);
    ensure(T::exact_sign(&mass) == Sign::Positive, Error::NotPositive("polygon's area"))?;
    let mean = |axis| T::quotient(&Moment(rings, |fan| fan.map(|p| p[axis])), &mass);
    constructed(Point2::new(mean(0), mean(1)))
}

/// Each corner of a ring with the next.
pub(crate) fn edges<A: Copy>(ring: &[A]) -> impl Iterator<Item = [A; 2]> + Clone {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Whether an edge passes to the right of a point. In a tie the point counts as a hair further
/// right, and far less further up, so that edges which share an end agree.
pub(crate) fn passes_right_of<T: Scalar>([a, b]: [[T; 2]; 2], point: [T; 2]) -> bool {
    let [low, high] = if a[1] < b[1] { [a, b] } else { [b, a] };
    low[1] <= point[1] && point[1] < high[1] && T::orient2d([low, high, point]) == Sign::Positive
}

/// The exact sign of the area of a ring.
pub(crate) fn ring_orientation<S: Space, T: Scalar>(ring: &[Point2<S, T>]) -> Sign {
    let (mut area, mut magnitude) = (T::zero(), T::zero());
    for edge in ring.windows(2) {
        let (from, step) = (edge[0] - ring[0], edge[1] - edge[0]);
        let (left, right) = (from.x * step.y, from.y * step.x);
        area += left - right;
        magnitude += abs(left) + abs(right);
    }
    // No term is rounded more than n + 4 times, by half an epsilon each. The constant is underflow.
    let roundings = T::from_f64(ring.len() as f64 + 4.0);
    let error = roundings * (T::epsilon() * magnitude + T::from_f64(1e-37));
    if abs(area) > error { Sign::of(area) } else { sign(Shoelace(ring)) }
}

/// Twice the signed area of a ring.
struct Shoelace<'a, S: Space, T: Scalar>(&'a [Point2<S, T>]);

impl<S: Space, T: Scalar> Polynomial<T> for Shoelace<'_, S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        sum_over_fan(self.0, &lift, |area, _| area)
    }
}

/// The sum, over the fans of some rings, of twice a triangle's area times the sum of its weights.
struct Moment<'a, const N: usize, S: Space, T: Scalar, W: Fn([Point2<S, T>; 3]) -> [T; N]>(
    &'a [DirectedRing<'a, S, T>],
    W,
);

impl<const N: usize, S: Space, T: Scalar, W> Polynomial<T> for Moment<'_, N, S, T, W>
where
    W: Fn([Point2<S, T>; 3]) -> [T; N],
{
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        let weighted = |area: R, triangle| {
            let weights = self.1(triangle);
            area * sum(0, N - 1, &|index| lift(weights[index]))
        };
        let Some(last) = self.0.len().checked_sub(1) else { return lift(T::zero()) };
        sum(0, last, &|index| {
            let moment = sum_over_fan(self.0[index].corners, &lift, weighted);
            if self.0[index].is_reversed { lift(T::zero()) - moment } else { moment }
        })
    }
}

/// Sums a term of each triangle from the first corner, given twice its signed area and its corners.
fn sum_over_fan<S: Space, T: Scalar, R: Ring>(
    ring: &[Point2<S, T>],
    lift: &impl Fn(T) -> R,
    term: impl Fn(R, [Point2<S, T>; 3]) -> R,
) -> R {
    if ring.len() < 3 {
        return lift(T::zero());
    }
    sum(2, ring.len() - 1, &|place| {
        let [a, b, c] = [ring[0], ring[place - 1], ring[place]];
        term(Cross(Span::between(a, b), Span::between(b, c)).evaluate(lift), [a, b, c])
    })
}
