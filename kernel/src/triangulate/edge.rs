//! An edge under the sweep line.

use super::boundary::{Heading, Position, turn};
use crate::algebra::Sign;
use crate::overlay::front::Front;
use crate::primitives::opposite;

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// The end that the sweep meets first.
    pub(super) start: Position,
    pub(super) end: Position,
    /// The vertex at `end`.
    pub(super) target: u32,
    pub(super) heading: Heading,
    /// Whether an even number of edges lie below. Among valid rings, such edges head forward.
    pub(super) inside_above: bool,
    /// The front of the stretch above, if that is inside.
    pub(super) front: Front,
}

impl Edge {
    /// Positive if `position` is above.
    #[inline(always)]
    pub(super) fn side(&self, position: Position) -> Sign {
        turn(self.start, self.end, position)
    }

    /// Whether the two cross at a point that is an end of neither.
    pub(super) fn crosses(&self, other: &Self) -> bool {
        let parts = |a: &Self, b: &Self| opposite(a.side(b.start), a.side(b.end));
        parts(self, other) && parts(other, self)
    }
}
