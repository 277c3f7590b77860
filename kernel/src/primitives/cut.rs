//! Where an edge passes through a plane.

use super::formula::{Dot, Span, Volume};
use super::plane::Plane;
use crate::algebra::{Point3, Polynomial, Quotients, Ring, Scalar, Sign, Space};

impl<S: Space, T: Scalar> Plane<S, T> {
    /// The point nearest to where the plane parts two points, whichever is given first.
    #[inline]
    pub(crate) fn cut(&self, ends: [Point3<S, T>; 2]) -> Point3<S, T> {
        T::quotients(&Cut(self, ends)).into()
    }

    /// The axis that the plane was given as perpendicular to, and which way it faces along it.
    pub(crate) fn level(&self) -> Option<(usize, Sign)> {
        let signs = self.perpendicular.to_array().map(Sign::of);
        let mut axes = (0..3).filter(|&axis| signs[axis] != Sign::Zero);
        let axis = axes.next().filter(|_| axes.next().is_none() && self.axes.is_none())?;
        Some((axis, signs[axis]))
    }
}

struct Cut<'a, S: Space, T: Scalar>(&'a Plane<S, T>, [Point3<S, T>; 2]);

impl<S: Space, T: Scalar> Quotients<T, 3> for Cut<'_, S, T> {
    #[inline]
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; 3], R) {
        let Self(plane, [from, to]) = *self;
        let rise = |span: Span<T, 3>| match plane.axes {
            Some(axes) => Volume(axes, span).evaluate(&lift),
            None => Dot(Span::of(plane.perpendicular), span).evaluate(&lift),
        };
        let [start, end] = [from, to].map(|point| rise(Span::between(plane.point, point)));
        let coordinate = |i: usize| lift(from[i]) * end.clone() - lift(to[i]) * start.clone();
        ([coordinate(0), coordinate(1), coordinate(2)], end - start)
    }
}
