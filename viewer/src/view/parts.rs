//! The list of a stage's parts, and hiding them.
//!
//! A *part* is a joint that has something of its own to draw.

use std::collections::BTreeSet;

use anyhow::Result;

use super::stage::Stage;

/// One line of the list.
pub(crate) struct PartRow {
    pub(crate) joint: usize,
    pub(crate) name: String,
    pub(crate) is_shown: bool,
    pub(crate) is_selected: bool,
}

impl Stage {
    /// A joint's own name, or else its number.
    pub(super) fn name_of(&self, joint: usize) -> String {
        let name = &self.scene.objects[joint].name;
        if name.is_empty() { format!("node {joint}") } else { name.clone() }
    }

    /// The parts among these joints and all that they carry.
    pub(super) fn parts_under(&self, joints: &BTreeSet<usize>) -> BTreeSet<usize> {
        let carried = self.carried_by(joints);
        self.parts.iter().map(|&(joint, _)| joint).filter(|&joint| carried[joint]).collect()
    }

    /// Hides all parts but these.
    pub(super) fn isolate(&mut self, shown: &BTreeSet<usize>) -> Result<()> {
        let parts = self.parts.iter().map(|&(joint, _)| joint);
        self.hide(parts.filter(|joint| !shown.contains(joint)).collect())
    }

    /// A part has its joint's name, or else that of its mesh.
    pub(super) fn part_row(&self, row: usize, selected: &BTreeSet<usize>) -> PartRow {
        let (joint, object) = self.parts[row];
        let is_named = !self.scene.objects[joint].name.is_empty();
        PartRow {
            joint,
            name: self.name_of(if is_named { joint } else { object }),
            is_shown: !self.hidden.contains(&joint),
            is_selected: selected.contains(&joint),
        }
    }
}
