//! Points where planes and edges meet, as polynomials in the operands' coordinates.
//!
//! These are the indirect predicates of Attene, "Indirect predicates for geometric constructions" (2020).

use core::array::from_fn;

use super::facet::{Place, cross, dot};
use crate::algebra::{Polynomial, Quotients, Ring, Sign};
use crate::exact::{exact_sign, nearest_f64};

/// A plane with a front.
#[derive(Clone, Copy)]
pub(super) enum Cutter {
    /// The plane of a triangle.
    Triangle([Place; 3]),
    /// Through an edge, and parallel to an axis. Seen from far along that, the front is on the left.
    Wall([Place; 2], usize),
    /// Through a point, and facing one way along an axis.
    Level(Place, usize, Sign),
}

impl Cutter {
    #[inline]
    fn origin(&self) -> Place {
        match *self {
            Self::Triangle([origin, ..]) | Self::Wall([origin, _], _) | Self::Level(origin, ..) => {
                origin
            }
        }
    }

    #[inline]
    fn normal<R: Ring>(&self, lift: &impl Fn(f64) -> R) -> [R; 3] {
        match *self {
            Self::Triangle([a, b, c]) => cross(step(a, b, lift), step(a, c, lift)),
            Self::Wall([a, b], axis) => from_fn(|i| {
                let other = (6 - axis - i) % 3;
                match (i + 3 - axis) % 3 {
                    0 => lift(0.0),
                    1 => lift(a[other]) - lift(b[other]),
                    _ => lift(b[other]) - lift(a[other]),
                }
            }),
            Self::Level(_, axis, sign) => {
                from_fn(|i| lift(if i == axis { f64::from(sign as i8) } else { 0.0 }))
            }
        }
    }

    /// The coordinate that all its points share and the way that it faces, if that is plain to see.
    #[inline]
    pub(super) fn level(&self, axis: usize) -> Option<(f64, Sign)> {
        match *self {
            Self::Level(origin, own, sign) if own == axis => Some((origin[axis], sign)),
            Self::Wall([a, b], own) if own != axis && a[axis] == b[axis] => {
                Some((a[axis], Sign::of(self.normal(&|value| value)[axis])))
            }
            _ => None,
        }
    }

    #[inline]
    fn fixed(&self, axis: usize) -> Option<f64> {
        self.level(axis).map(|(value, _)| value)
    }
}

#[inline]
fn step<R: Ring>(from: Place, to: Place, lift: &impl Fn(f64) -> R) -> [R; 3] {
    [lift(to[0]) - lift(from[0]), lift(to[1]) - lift(from[1]), lift(to[2]) - lift(from[2])]
}

#[derive(Clone, Copy)]
pub(super) enum Exact {
    Given(Place),
    /// Where the line of an edge passes through a plane.
    Pierce([Place; 2], Cutter),
    /// Where three planes meet.
    Corner([Cutter; 3]),
}

impl Exact {
    /// A position, and the way from there to the point as numerators and their denominator.
    #[inline]
    fn parts<R: Ring>(&self, lift: &impl Fn(f64) -> R) -> (Place, [R; 3], R) {
        match self {
            &Self::Given(position) => (position, from_fn(|_| lift(0.0)), lift(1.0)),
            &Self::Pierce([from, to], ref cutter) => {
                let (normal, along) = (cutter.normal(lift), step(from, to, lift));
                let share = dot(normal.clone(), step(from, cutter.origin(), lift));
                let whole = dot(normal, along.clone());
                (from, along.map(|part| part * share.clone()), whole)
            }
            Self::Corner(cutters) => {
                let origin = cutters[0].origin();
                let [a, b, c] = cutters.each_ref().map(|cutter| cutter.normal(lift));
                let to_b = dot(b.clone(), step(origin, cutters[1].origin(), lift));
                let to_c = dot(c.clone(), step(origin, cutters[2].origin(), lift));
                let blend = from_fn(|i| b[i].clone() * to_c.clone() - c[i].clone() * to_b.clone());
                (origin, cross(a.clone(), blend), dot(a, cross(b, c)))
            }
        }
    }

    /// The coordinates that are plain to see, since an edge or a plane keeps them fixed.
    #[inline]
    pub(super) fn fixed(&self) -> [Option<f64>; 3] {
        from_fn(|axis| match self {
            Self::Given(position) => Some(position[axis]),
            Self::Pierce([from, to], _) if from[axis] == to[axis] => Some(from[axis]),
            Self::Pierce(_, cutter) => cutter.fixed(axis),
            Self::Corner(cutters) => cutters.iter().find_map(|cutter| cutter.fixed(axis)),
        })
    }

    /// The nearest position, given the coordinates that are known.
    pub(super) fn rounded(&self, known: [Option<f64>; 3]) -> Place {
        if let [Some(x), Some(y), Some(z)] = known {
            return [x + 0.0, y + 0.0, z + 0.0];
        }
        let nearest = nearest_f64(&Unknown(self, known.map(|value| value.is_none())));
        from_fn(|axis| known[axis].unwrap_or(nearest[axis]) + 0.0)
    }

    /// The sign of the denominator.
    pub(super) fn weight(&self) -> Sign {
        if let Self::Given(_) = self { Sign::Positive } else { exact_sign(&Weight(self)) }
    }

    /// Positive in front of a plane.
    pub(super) fn side(&self, cutter: &Cutter) -> Sign {
        times_weights(exact_sign(&Height(self, cutter)), [self])
    }

    /// Positive if this is further along an axis.
    pub(super) fn lead(&self, other: &Self, axis: usize) -> Sign {
        times_weights(exact_sign(&Lead([self, other], axis)), [self, other])
    }
}

/// Positive if three points run counter-clockwise in two of their coordinates.
pub(super) fn turn(points: [&Exact; 3], axes: [usize; 2]) -> Sign {
    times_weights(exact_sign(&Turn(points, axes)), [points[1], points[2]])
}

fn times_weights<const N: usize>(sign: Sign, points: [&Exact; N]) -> Sign {
    if sign == Sign::Zero {
        sign
    } else {
        points.iter().fold(sign, |sign, point| sign * point.weight())
    }
}

/// The coordinates of a point that are wanted, and zero for the others.
struct Unknown<'a>(&'a Exact, [bool; 3]);

impl Quotients<f64, 3> for Unknown<'_> {
    #[inline]
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> ([R; 3], R) {
        let (origin, offset, weight) = self.0.parts(&lift);
        let coordinate = |axis: usize| match self.1[axis] {
            true => lift(origin[axis]) * weight.clone() + offset[axis].clone(),
            false => lift(0.0),
        };
        ([coordinate(0), coordinate(1), coordinate(2)], weight)
    }
}

struct Weight<'a>(&'a Exact);

impl Polynomial<f64> for Weight<'_> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        self.0.parts(&lift).2
    }
}

struct Height<'a>(&'a Exact, &'a Cutter);

impl Polynomial<f64> for Height<'_> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        let (origin, offset, weight) = self.0.parts(&lift);
        let normal = self.1.normal(&lift);
        dot(normal.clone(), step(self.1.origin(), origin, &lift)) * weight + dot(normal, offset)
    }
}

/// How much further along an axis one point is than another, times both denominators.
fn excess<R: Ring>([a, b]: [&(Place, [R; 3], R); 2], axis: usize, lift: &impl Fn(f64) -> R) -> R {
    let near = (lift(a.0[axis]) - lift(b.0[axis])) * a.2.clone() + a.1[axis].clone();
    near * b.2.clone() - b.1[axis].clone() * a.2.clone()
}

struct Lead<'a>([&'a Exact; 2], usize);

impl Polynomial<f64> for Lead<'_> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        excess(self.0.map(|point| point.parts(&lift)).each_ref(), self.1, &lift)
    }
}

struct Turn<'a>([&'a Exact; 3], [usize; 2]);

impl Polynomial<f64> for Turn<'_> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        let [a, b, c] = self.0.map(|point| point.parts(&lift));
        let [[x, y], [u, v]] = [&b, &c].map(|to| self.1.map(|axis| excess([to, &a], axis, &lift)));
        x * v - y * u
    }
}
