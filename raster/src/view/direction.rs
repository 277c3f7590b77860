//! Where a model is seen from, whatever its size.

use serde::{Deserialize, Serialize};
use uvn_kernel::prelude::*;

/// A side to look at a model from. One with y up faces +z, and one with z up faces −y. Both have
/// +x on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Side {
    Front,
    Back,
    Left,
    Right,
    Top,
    Bottom,
}

/// The direction from a model to the camera. As JSON it is a side's name or three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected front, back, left, right, top, bottom or three numbers")]
pub enum ViewDirection {
    /// By the model's way up.
    Side(Side),
    /// In the world's axes. Its length does not count.
    Vector([f64; 3]),
}

impl Side {
    /// The direction in which this side faces, on a model with this way up.
    pub fn direction(self, up: Unit3) -> Vector3 {
        let front = *Normal3::spanned_by(*Unit3::x(), *up).unwrap_or(Normal3::z());
        match self {
            Self::Front => front,
            Self::Back => -front,
            Self::Left => front.cross(*up),
            Self::Right => up.cross(front),
            Self::Top => *up,
            Self::Bottom => -*up,
        }
    }
}

impl ViewDirection {
    pub(super) fn in_world(self, up: Unit3) -> Vector3 {
        match self {
            Self::Side(side) => side.direction(up),
            Self::Vector(vector) => vector.into(),
        }
    }
}

impl From<Side> for ViewDirection {
    fn from(side: Side) -> Self {
        Self::Side(side)
    }
}
