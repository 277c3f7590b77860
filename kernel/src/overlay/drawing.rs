//! Segments between given points in the plane, and their exact crossings.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::arrangement::Position;
use super::geometry::Geometry;
use super::sweep::Sweep;
use crate::algebra::{Float, Point2, Polynomial, Quotients, Ring, Sign, Space};
use crate::error::{Error, Result, ensure};
use crate::exact::{exact_sign, nearest_f64, orient2d};

/// The most corners that the operands of an overlay can have together.
pub const MAX_CORNERS: usize = 1 << 29;

/// A winding number for each of two operands.
pub(crate) type Windings = [i32; 2];

/// Directed segments, each of which winds once around its left side for one operand or both.
#[derive(Default)]
pub(crate) struct Drawing {
    /// The given points, and after a sweep the rounded crossings.
    pub(super) positions: Vec<Position>,
    pub(super) segments: Vec<[u32; 2]>,
    pub(super) weights: Vec<Windings>,
    pub(super) crossings: Vec<Crossing>,
}

/// The recipe of a point.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) segments: [u32; 2],
    /// Which coordinates are known not to have been rounded.
    pub(super) is_exact: [bool; 2],
}

impl Drawing {
    /// With room for so many points, and as many segments.
    pub(crate) fn with_capacity(points: usize) -> Self {
        Self {
            positions: Vec::with_capacity(points),
            segments: Vec::with_capacity(points),
            weights: Vec::with_capacity(points),
            crossings: Vec::new(),
        }
    }

    /// Adds a point, and returns its number.
    #[inline]
    pub(crate) fn add_point(&mut self, position: Position) -> u32 {
        self.positions.push(position);
        self.positions.len() as u32 - 1
    }

    #[inline]
    pub(crate) fn add_segment(&mut self, ends: [u32; 2], weight: Windings) {
        self.segments.push(ends);
        self.weights.push(weight);
    }

    /// Adds a segment from each corner to the next. Fails if one is not finite or there are too many.
    pub(super) fn add_path<S: Space, T: Float>(
        &mut self,
        corners: &[Point2<S, T>],
        weight: Windings,
    ) -> Result<()> {
        let first = self.add_points(corners)?;
        self.segments.extend((first + 1..self.positions.len() as u32).map(|end| [end - 1, end]));
        self.weights.resize(self.segments.len(), weight);
        Ok(())
    }

    /// Adds closed paths.
    pub(crate) fn add_rings<S: Space, T: Float>(
        &mut self,
        rings: impl IntoIterator<Item: AsRef<[Point2<S, T>]>>,
        weight: Windings,
    ) -> Result<()> {
        for ring in rings {
            let first = self.positions.len() as u32;
            self.add_path(ring.as_ref(), weight)?;
            if !ring.as_ref().is_empty() {
                self.add_segment([self.positions.len() as u32 - 1, first], weight);
            }
        }
        Ok(())
    }

    /// Returns the number of the first.
    pub(super) fn add_points<S: Space, T: Float>(
        &mut self,
        points: &[Point2<S, T>],
    ) -> Result<u32> {
        let first = self.positions.len();
        let too_many = Error::TooMany { what: "corners", limit: MAX_CORNERS };
        ensure(first + points.len() <= MAX_CORNERS, too_many)?;
        if let Some(place) = points.iter().position(|point| !point.is_finite()) {
            return Err(Error::NotFiniteAt(first + place));
        }
        self.positions.extend(points.iter().map(|point| point.to_array().map(Into::into)));
        Ok(first as u32)
    }

    /// Cuts the segments where they meet.
    pub(super) fn arrange(&mut self, sweep: &mut Sweep<Windings>) -> Result<()> {
        let (segments, weights) = (self.segments.clone(), core::mem::take(&mut self.weights));
        let given = segments.into_iter().zip(weights.iter().copied());
        let outcome = sweep.run(self, self.positions.len(), given);
        self.weights = weights;
        outcome
    }

    /// How many of the points were given.
    #[inline]
    pub(super) fn given(&self) -> usize {
        self.positions.len() - self.crossings.len()
    }

    /// The recipe of a point, unless its position is known to be exact.
    #[inline]
    pub(super) fn recipe(&self, point: u32) -> Option<Crossing> {
        let crossing = self.crossings.get((point as usize).wrapping_sub(self.given()));
        crossing.copied().filter(|crossing| crossing.is_exact != [true; 2])
    }

    #[inline]
    pub(super) fn ends(&self, segment: u32) -> [Position; 2] {
        let [from, to] = self.segments[segment as usize];
        [self.positions[from as usize], self.positions[to as usize]]
    }

    /// The nearest point of another number type.
    #[inline]
    pub(super) fn rounded<T: Float>(&self, point: u32) -> [T; 2] {
        match self.recipe(point).filter(|_| size_of::<T>() < size_of::<f64>()) {
            Some(Crossing { segments, .. }) => {
                let narrow = |segment| self.ends(segment).map(|end| end.map(T::from_f64));
                T::quotients(&Meet(segments.map(narrow)))
            }
            None => self.positions[point as usize].map(T::from_f64),
        }
    }

    fn exact(&self, point: u32) -> Exact {
        match self.recipe(point) {
            Some(crossing) => Exact::Meet(Meet(crossing.segments.map(|at| self.ends(at)))),
            None => Exact::Given(self.positions[point as usize]),
        }
    }

    #[inline(never)]
    fn compare_crossings(&self, points: [u32; 2]) -> Ordering {
        let recipes = points.map(|point| self.recipe(point));
        if let [Some(a), Some(b)] = recipes
            && a.segments == b.segments
        {
            return Ordering::Equal;
        }
        let along = |axis: usize| {
            let [a, b] = points.map(|point| self.positions[point as usize][axis]);
            if a != b || recipes.iter().flatten().all(|crossing| crossing.is_exact[axis]) {
                return Sign::of(a - b);
            }
            exact_sign(&Excess(points.map(|point| self.exact(point)), axis))
        };
        along(0).cmp(&Sign::Zero).then_with(|| along(1).cmp(&Sign::Zero))
    }
}

impl Geometry for Drawing {
    type Weight = Windings;

    #[inline]
    fn position(&self, point: u32) -> Position {
        self.positions[point as usize]
    }

    #[inline]
    fn compare(&self, a: u32, b: u32) -> Ordering {
        if self.recipe(a).is_some() || self.recipe(b).is_some() {
            return self.compare_crossings([a, b]);
        }
        Sign::of(self.position(a)[1] - self.position(b)[1]).cmp(&Sign::Zero)
    }

    fn side(&self, segment: u32, point: u32) -> Sign {
        let [start, end] = self.ends(segment);
        match self.recipe(point) {
            None => orient2d([start, end, self.position(point)]),
            Some(crossing) if crossing.segments.contains(&segment) => Sign::Zero,
            Some(_) => exact_sign(&Height([start, end], self.exact(point))),
        }
    }

    /// The second segment comes from above the first, which makes the denominator positive.
    fn crossing(&mut self, [lower, upper]: [u32; 2]) -> u32 {
        let is_backward = |segment| self.ends(segment)[1] < self.ends(segment)[0];
        let segments =
            if is_backward(lower) == is_backward(upper) { [upper, lower] } else { [lower, upper] };
        let lines = [self.ends(segments[0]), self.ends(segments[1])];
        let fixed = |axis: usize| {
            let line = lines.iter().find(|[start, end]| start[axis] == end[axis]);
            line.map(|[start, _]| start[axis] + 0.0)
        };
        let fixed = [fixed(0), fixed(1)];
        self.crossings.push(Crossing { segments, is_exact: fixed.map(|value| value.is_some()) });
        self.add_point(match fixed {
            [Some(x), Some(y)] => [x, y],
            _ => nearest_f64(&Meet(lines)),
        })
    }

    #[inline]
    fn reversed(&mut self, weight: Windings) -> Windings {
        weight.map(|count| -count)
    }

    #[inline]
    fn sum(&mut self, a: Windings, b: Windings) -> Windings {
        [a[0] + b[0], a[1] + b[1]]
    }

    #[inline]
    fn difference(&mut self, a: Windings, b: Windings) -> Windings {
        [a[0] - b[0], a[1] - b[1]]
    }
}

/// Where the lines of two segments cross. The denominator is positive if the second points to the
/// left of the first.
#[derive(Clone, Copy)]
struct Meet<T>([[[T; 2]; 2]; 2]);

impl<T: Copy> Quotients<T, 2> for Meet<T> {
    #[inline]
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; 2], R) {
        let [[a, b], [c, d]] = self.0;
        let step =
            |from: [T; 2], to: [T; 2]| [lift(to[0]) - lift(from[0]), lift(to[1]) - lift(from[1])];
        let (along, other) = (step(a, b), step(c, d));
        let (share, whole) = (cross(step(a, c), other.clone()), cross(along.clone(), other));
        let coordinate = |i: usize| lift(a[i]) * whole.clone() + along[i].clone() * share.clone();
        ([coordinate(0), coordinate(1)], whole)
    }
}

#[inline]
fn cross<R: Ring>([x, y]: [R; 2], [u, v]: [R; 2]) -> R {
    x * v - y * u
}

/// A point as quotients over a positive denominator.
#[derive(Clone, Copy)]
enum Exact {
    Given(Position),
    Meet(Meet<f64>),
}

impl Exact {
    fn evaluate<R: Ring>(&self, lift: &impl Fn(f64) -> R) -> ([R; 2], R) {
        match self {
            Self::Given(position) => (position.map(lift), lift(1.0)),
            Self::Meet(meet) => meet.evaluate(lift),
        }
    }
}

/// Positive if the first point is further along an axis.
struct Excess([Exact; 2], usize);

impl Polynomial<f64> for Excess {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        let [(a, a_weight), (b, b_weight)] = self.0.map(|point| point.evaluate(&lift));
        a[self.1].clone() * b_weight - b[self.1].clone() * a_weight
    }
}

/// Positive if a point is to the left of a line.
struct Height([Position; 2], Exact);

impl Polynomial<f64> for Height {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        let ([start, end], (point, weight)) = (self.0, self.1.evaluate(&lift));
        let offset = [0, 1].map(|i| point[i].clone() - lift(start[i]) * weight.clone());
        cross([0, 1].map(|i| lift(end[i]) - lift(start[i])), offset)
    }
}
