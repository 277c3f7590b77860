//! Where a ray meets a triangle.

use super::formula::{Span, Volume, sign};
use super::line::Line3;
use super::location::Location;
use super::overlap::Interval;
use super::parameter::Parameter;
use super::ray::Ray3;
use super::ring::edges;
use super::triangle::Triangle3;
use crate::algebra::scalar::max;
use crate::algebra::{Scalar, Sign, Space};
use crate::error::Result;

/// How a ray meets a triangle. No ray slips between two triangles that share an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TriangleMeeting<T = f64> {
    /// Nowhere.
    Apart,
    /// The ray crosses the triangle's plane at a point of the triangle.
    Piercing {
        /// The ray's parameter.
        t: T,
        /// The weight of each corner in that point; zero where it lies on the opposite edge.
        weights: [T; 3],
        /// Within the edges, or on one.
        location: Location,
        /// Whether the ray runs against the triangle's normal.
        front: bool,
    },
    /// The ray lies in the triangle's plane, and meets it.
    Coplanar {
        /// The least parameter.
        enter: T,
        /// The greatest, which is the same where the ray only touches.
        exit: T,
    },
}

/// An exact meeting.
pub(crate) struct Contact<T> {
    /// Where the ray first meets the triangle.
    pub(crate) t: Parameter<T, Volume<T>>,
    /// Whether the ray runs against the triangle's normal.
    pub(crate) front: bool,
    kind: Kind<T>,
}

enum Kind<T> {
    Piercing { shares: Shares<T>, location: Location },
    Coplanar { exit: Parameter<T, Volume<T>> },
}

/// Each corner's part of a whole.
struct Shares<T>([Volume<T>; 3], Volume<T>);

impl<T: Scalar> Shares<T> {
    fn weights(&self) -> [T; 3] {
        self.0.map(|share| T::quotient(&share, &self.1) + T::zero())
    }
}

impl<T: Scalar> Contact<T> {
    /// Where the ray last meets the triangle.
    pub(crate) fn exit(&self) -> Parameter<T, Volume<T>> {
        if let Kind::Coplanar { exit } = self.kind { exit } else { self.t }
    }

    /// The weight of each corner, unless the ray lies in the triangle's plane.
    pub(crate) fn weights(&self) -> Option<[T; 3]> {
        let Kind::Piercing { shares, .. } = &self.kind else { return None };
        Some(shares.weights())
    }
}

impl<S: Space, T: Scalar> Line3<S, T> {
    /// How the half of the line with t ≥ 0 meets the triangle.
    pub(crate) fn contact(self, triangle: Triangle3<S, T>) -> Option<Contact<T>> {
        let (line, sides) = (self, triangle.sides());
        let shares = triangle.opposite_from(line.origin).map(|ends| Volume(ends, line.step));
        let signs = shares.map(sign);
        let front = signs.contains(&Sign::Negative);
        match (front, signs.contains(&Sign::Positive)) {
            (true, true) => None,
            (false, false) => self.coplanar_contact(triangle),
            _ => {
                let whole = Volume(sides, line.step);
                let t = Parameter::ratio(Volume(sides, line.reach(triangle.0[0])), whole)?;
                let on_edge = signs.contains(&Sign::Zero);
                let location = if on_edge { Location::Boundary } else { Location::Inside };
                let kind = Kind::Piercing { shares: Shares(shares, whole), location };
                (!t.is_negative()).then_some(Contact { t, front, kind })
            }
        }
    }

    /// Clips the ray by three walls, which stand on the edges along an axis off the plane.
    fn coplanar_contact(self, triangle: Triangle3<S, T>) -> Option<Contact<T>> {
        let mut axes = [0, 1, 2].map(Span::axis).into_iter().flat_map(|up| [up, up.reversed()]);
        let up = axes.find(|&up| sign(Volume(triangle.sides(), up)) == Sign::Positive)?;
        let walls = edges(&triangle.0).map(|[from, to]| {
            let (edge, start) = (Span::between(from, to), Span::between(from, self.origin));
            [Volume([edge, start], up), Volume([self.step, edge], up)]
        });
        let Interval { enter, exit } = Interval::within(walls, None)?;
        Some(Contact { t: enter, front: false, kind: Kind::Coplanar { exit } })
    }
}

impl<S: Space, T: Scalar> Ray3<S, T> {
    /// How the ray meets the triangle, from either side. Fails if a parameter is too large for `T`.
    pub fn intersect_triangle(self, triangle: Triangle3<S, T>) -> Result<TriangleMeeting<T>> {
        let Some(Contact { t, front, kind }) = self.line().contact(triangle) else {
            return Ok(TriangleMeeting::Apart);
        };
        Ok(match kind {
            Kind::Piercing { shares, location } => {
                let weights = shares.weights();
                TriangleMeeting::Piercing { t: t.finite()?, weights, location, front }
            }
            Kind::Coplanar { exit } => {
                let enter = t.finite()?;
                let touches = t.compare(&exit).is_eq();
                let exit = if touches { enter } else { max(enter, exit.finite()?) };
                TriangleMeeting::Coplanar { enter, exit }
            }
        })
    }
}
