//! Polygons with holes.

use alloc::vec::Vec;

use super::formula::{Constant, Cross, Span, sign, sum};
use super::location::Location;
use super::proximity::{Proximity, constructed, ensure_point};
use super::segment::{Segment, nearest_on_edges};
use crate::algebra::scalar::{abs, ensure_fits, two};
use crate::algebra::{Point2, Polynomial, Ring, Scalar, Sign, Space, World};
use crate::error::{Error, Result, ensure};

/// An outline and its holes: rings of finite corners, each closed by an edge from last to first.
///
/// Rings may wind either way, and repeat corners. Nothing checks that they do not cross until
/// [`is_simple`](Self::is_simple) or a [triangulation](crate::triangulate) is asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon<S: Space = World, T: Scalar = f64> {
    corners: Vec<Point2<S, T>>,
    /// Where each ring starts, and where the last one ends.
    fences: Vec<usize>,
}

impl<S: Space, T: Scalar> Polygon<S, T> {
    /// The polygon with no holes. Fails if there are no corners or one is not finite.
    pub fn new(outline: impl IntoIterator<Item: Into<Point2<S, T>>>) -> Result<Self> {
        Self::from_rings([outline])
    }

    /// The polygon whose outline is the first ring, and whose holes are the others.
    /// Fails if there is no ring, one is empty, or a corner is not finite.
    pub fn from_rings(
        rings: impl IntoIterator<Item: IntoIterator<Item: Into<Point2<S, T>>>>,
    ) -> Result<Self> {
        let (mut corners, mut fences) = (Vec::new(), Vec::from([0]));
        for ring in rings {
            corners.extend(ring.into_iter().map(Into::into));
            fences.push(corners.len());
        }
        ensure(!corners.is_empty() && fences.is_sorted_by(|a, b| a < b), Error::NoPoints)?;
        Point2::ensure_all_finite(&corners)?;
        Ok(Self { corners, fences })
    }

    /// The corners of every ring, the outline first. Triangulations index this list.
    pub fn corners(&self) -> &[Point2<S, T>] {
        &self.corners
    }

    /// The outer ring.
    pub fn outline(&self) -> &[Point2<S, T>] {
        &self.corners[..self.fences[1]]
    }

    /// The outline, then each hole.
    pub fn rings(&self) -> impl ExactSizeIterator<Item = &[Point2<S, T>]> + Clone {
        self.fences.windows(2).map(|ends| &self.corners[ends[0]..ends[1]])
    }

    /// The exact sign of the outline's area: positive if it runs counter-clockwise.
    pub fn orientation(&self) -> Sign {
        ring_orientation(self.outline())
    }

    /// Exactly where `point` is, in linear time. Where rings cross, an odd number around it count
    /// as inside. Fails if the point is not finite.
    pub fn locate(&self, point: Point2<S, T>) -> Result<Location> {
        ensure_point(point)?;
        let mut inside = false;
        for edge in self.rings().flat_map(edges) {
            if Segment::spanning(edge).contains(point) {
                return Ok(Location::Boundary);
            }
            inside ^= passes_right_of(edge.map(Point2::to_array), point.to_array());
        }
        Ok(if inside { Location::Inside } else { Location::Outside })
    }

    /// Each ring, and the factor that makes the outline's area positive and a hole's negative.
    fn signed_rings(&self) -> Vec<(T, &[Point2<S, T>])> {
        let signed = self.rings().enumerate().map(|(place, ring)| {
            let as_it_is = (ring_orientation(ring) == Sign::Positive) == (place == 0);
            (if as_it_is { T::one() } else { -T::one() }, ring)
        });
        signed.collect()
    }

    /// The outline's area less the holes', however they wind. Fails if it is too large for `T`.
    pub fn area(&self) -> Result<T> {
        let area = T::quotient(&Moment(&self.signed_rings(), |_| [T::one()]), &Constant(two()));
        ensure_fits(&[area], "area").map(|()| area)
    }

    /// The centre of mass of the area. Fails if there is no area.
    pub fn centroid(&self) -> Result<Point2<S, T>> {
        let rings = self.signed_rings();
        let mass = Moment(&rings, |_| [T::one(); 3]);
        ensure(T::exact_sign(&mass) == Sign::Positive, Error::NotPositive("polygon's area"))?;
        let mean = |axis| T::quotient(&Moment(&rings, |fan| fan.map(|p| p[axis])), &mass);
        constructed(Point2::new(mean(0), mean(1)))
    }
}

impl<S: Space, T: Scalar> Proximity<2, S, T> for Polygon<S, T> {
    fn closest_point(&self, point: Point2<S, T>) -> Result<Point2<S, T>> {
        if self.locate(point)? != Location::Outside {
            return Ok(point);
        }
        nearest_on_edges(self.rings().flat_map(edges), point)
    }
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

/// The exact sign of the area of a ring that is not empty.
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
struct Shoelace<'a, T: Scalar, S: Space>(&'a [Point2<S, T>]);

impl<S: Space, T: Scalar> Polynomial<T> for Shoelace<'_, T, S> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        sum_over_fan(self.0, &lift, |area, _| area)
    }
}

/// The sum, over the fans of signed rings, of twice a triangle's area times the sum of its weights.
struct Moment<'a, T: Scalar, S: Space, W: Fn([Point2<S, T>; 3]) -> [T; N], const N: usize>(
    &'a [(T, &'a [Point2<S, T>])],
    W,
);

impl<T: Scalar, S: Space, W, const N: usize> Polynomial<T> for Moment<'_, T, S, W, N>
where
    W: Fn([Point2<S, T>; 3]) -> [T; N],
{
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        let weighted = |area: R, triangle| {
            let weights = self.1(triangle);
            area * sum(0, N - 1, &|place| lift(weights[place]))
        };
        sum(0, self.0.len() - 1, &|place| {
            let (factor, ring) = self.0[place];
            lift(factor) * sum_over_fan(ring, &lift, weighted)
        })
    }
}

/// Sums a term of each triangle from the first corner, given twice its signed area and its corners.
fn sum_over_fan<T: Scalar, S: Space, R: Ring>(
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
