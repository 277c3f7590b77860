//! How the joints of the lamp and the carousel turn.

use uvn_raster::prelude::*;

/// A joint that turns about one axis only.
#[derive(Clone, Copy)]
pub(super) struct Hinge {
    pub(super) axis: Unit3<Model>,
    motion: Motion,
}

#[derive(Clone, Copy)]
enum Motion {
    Spin { degrees_a_second: f64 },
    Sway { degrees: f64, seconds: f64 },
}

impl Hinge {
    /// The hinge of a demo's node, if it has one.
    pub(super) fn of(demo: &str, node: &str) -> Option<Self> {
        let spin = |degrees_a_second| Motion::Spin { degrees_a_second };
        let sway = |degrees, seconds| Motion::Sway { degrees, seconds };
        let (axis, motion) = match (demo, node.split(' ').next()?) {
            ("lamp", "base") => (Unit3::y(), sway(35.0, 9.0)),
            ("lamp", "lower") => (Unit3::z(), sway(12.0, 4.5)),
            ("lamp", "upper") => (Unit3::z(), sway(-16.0, 3.0)),
            ("carousel", "floor") => (Unit3::y(), spin(20.0)),
            ("carousel", "platform") => (Unit3::y(), spin(-70.0)),
            ("carousel", "cup") => (Unit3::y(), spin(160.0)),
            _ => return None,
        };
        Some(Self { axis, motion })
    }

    /// How far it has turned after so many seconds of animation.
    pub(super) fn angle_at(self, time: f64) -> Angle {
        degrees(match self.motion {
            Motion::Spin { degrees_a_second } => degrees_a_second * time,
            Motion::Sway { degrees: reach, seconds } => {
                reach * degrees(360.0 * time / seconds).sin_cos().0
            }
        })
    }
}
