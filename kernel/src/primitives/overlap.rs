//! The part of a ray or segment that lies within a convex shape.

use super::formula::sign;
use super::parameter::Parameter;
use crate::algebra::{Polynomial, Scalar, Sign};
use crate::error::Result;

/// The parameters at which a ray or a segment is within a convex shape, boundary included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlap<T = f64> {
    /// None.
    Apart,
    /// Exactly one.
    At(T),
    /// An interval. Its ends differ, though they may round to one number.
    Between {
        /// The least parameter, which is zero for a start within the shape.
        enter: T,
        /// The greatest.
        exit: T,
    },
}

/// An exact interval of parameters that is not empty.
pub(super) struct Interval<T, P> {
    pub(super) enter: Parameter<T, P>,
    pub(super) exit: Parameter<T, P>,
}

impl<T: Scalar, P: Polynomial<T> + Copy> Interval<T, P> {
    /// The t from zero to `end` for which `t · rate ≤ room` holds for each `[room, rate]`.
    /// Without an `end`, some rate must be positive.
    pub(super) fn within(limits: impl IntoIterator<Item = [P; 2]>, end: Option<T>) -> Option<Self> {
        let (mut enter, mut exit) = (Parameter::Given(T::zero()), end.map(Parameter::Given));
        for [room, rate] in limits {
            match Parameter::ratio(room, rate) {
                None if sign(room) == Sign::Negative => return None,
                None => {}
                Some(limit @ Parameter::Ratio { denominator_sign: Sign::Negative, .. }) => {
                    enter = core::cmp::max_by(limit, enter, Parameter::compare);
                }
                Some(limit) => exit = exit.into_iter().chain([limit]).min_by(Parameter::compare),
            }
        }
        exit.filter(|exit| enter.compare(exit).is_le()).map(|exit| Self { enter, exit })
    }

    /// A parameter that is too large for `T` becomes infinite.
    pub(super) fn rounded(&self) -> Overlap<T> {
        let (enter, exit) = (self.enter.rounded(), self.exit.rounded());
        match self.enter.compare(&self.exit).is_eq() {
            true => Overlap::At(enter),
            false => Overlap::Between { enter, exit },
        }
    }

    pub(super) fn finite(&self) -> Result<Overlap<T>> {
        self.exit.finite().map(|_| self.rounded())
    }
}
