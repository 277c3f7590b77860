//! Cohen-Sutherland outcodes.

use core::ops::{BitAnd, BitOr};

/// The planes of a [`ClipVolume`](super::ClipVolume) that a point is outside of, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcode(pub(super) u16);

/// What outcodes alone tell about a segment or a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every corner is inside, so all of it is.
    Accept,
    /// Every corner is outside one and the same plane, so all of it is.
    Reject,
    /// Only clipping can tell.
    Clip,
}

impl Outcode {
    /// Outside of no plane.
    pub const INSIDE: Self = Self(0);
    /// Before the near plane.
    pub const NEAR: Self = Self(1);
    /// Beyond the far plane.
    pub const FAR: Self = Self(1 << 1);
    /// x < −w.
    pub const LEFT: Self = Self(1 << 2);
    /// x > w.
    pub const RIGHT: Self = Self(1 << 3);
    /// y < −w.
    pub const BOTTOM: Self = Self(1 << 4);
    /// y > w.
    pub const TOP: Self = Self(1 << 5);

    /// The six bits above, and then one for each extra plane in the order of adding.
    pub fn bits(self) -> u16 {
        self.0
    }

    /// The trivial accept and reject, from the outcodes of all corners. None at all is a reject.
    pub fn verdict(corners: impl IntoIterator<Item = Self>) -> Verdict {
        let (any, all) = corners.into_iter().fold((0, !0), |(any, all), c| (any | c.0, all & c.0));
        match (any, all) {
            (_, 1..) => Verdict::Reject,
            (0, _) => Verdict::Accept,
            _ => Verdict::Clip,
        }
    }
}

impl BitOr for Outcode {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Outcode {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
