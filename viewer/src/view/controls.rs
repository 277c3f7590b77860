//! What the panel reads: the numbers behind its sliders, and the list of parts.

use std::ops::RangeInclusive;

use uvn_raster::import::{Animation, Key};
use uvn_raster::prelude::*;

use super::action::Action;
use super::parts::PartRow;
use super::viewer::Viewer;

/// A number that a slider sets.
pub(crate) struct Dial {
    pub(crate) value: f64,
    pub(crate) range: RangeInclusive<f64>,
    pub(crate) set: fn(f64) -> Action,
}

impl Viewer {
    pub(crate) fn exposure_dial(&self) -> Dial {
        let set = |factor| Action::SetExposure(factor as f32);
        Dial { value: self.settings.exposure().into(), range: 1.0 / 16.0..=16.0, set }
    }

    /// In degrees.
    pub(crate) fn rotation_dial(&self) -> Dial {
        let value = self.settings.look.environment_rotation.map_or(0.0, Angle::degrees);
        Dial { value, range: -180.0..=180.0, set: Action::TurnEnvironment }
    }

    /// The plane's coordinate, if there is a section.
    pub(crate) fn section_dial(&self) -> Option<Dial> {
        let (section, bounds) = (self.stage.section?, self.stage.bounds);
        let range = bounds.min()[section.axis]..=bounds.max()[section.axis];
        Some(Dial { value: section.at, range, set: Action::PlaceSection })
    }

    /// In seconds, if there is an animation.
    pub(crate) fn time_dial(&self) -> Option<Dial> {
        let (key, time) = self.stage.moment.clone().unwrap_or((Key::Index(0), 0.0));
        let duration = self.stage.scene.animation(&key).map(Animation::duration).ok()?;
        Some(Dial { value: time, range: 0.0..=duration, set: Action::Seek })
    }

    pub(crate) fn part_count(&self) -> usize {
        self.stage.parts.len()
    }

    pub(crate) fn part_row(&self, row: usize) -> PartRow {
        self.stage.part_row(row, &self.selection.joints)
    }

    /// The names of the variants of the first model that has any.
    pub(crate) fn variants(&self) -> &[String] {
        &self.stage.variants
    }

    /// The name of the one that shows.
    pub(crate) fn variant(&self) -> Option<&str> {
        self.stage.variant.map(|index| &*self.stage.variants[index])
    }
}
