//! From OBJ's objects, groups and changes of material to parts.
//!
//! A part is a run of primitives under one name. Its faces may each have a material of their own,
//! so a file that changes material at every face costs little more than one that never does.

use std::collections::HashMap;
use std::mem::take;

use uvn_kernel::Result;

use super::sides::Polygons;
use super::vertices::Lists;
use crate::formats::words::Words;
use crate::model::{Part, Smoothing};

/// Names are copied into every part, so a very long one would multiply.
const LONGEST_NAME: usize = 1024;

#[derive(Default)]
pub(super) struct Runs {
    pub(super) all: Vec<Run>,
    /// What the next primitive is labelled with, and whether that may have changed since the last.
    label: Label,
    material: Vec<u8>,
    was_relabelled: bool,
    /// The run that takes faces, and the latest material's group in it.
    current: usize,
    group: u32,
    /// The index of each material, in the order of first use.
    indices: HashMap<Vec<u8>, usize>,
    /// For no material and then for each, the latest run that had it, and its group there.
    groups: Vec<Option<(usize, u32)>>,
    /// The runs that take the current one's lines and points of other groups than its first.
    strokes: HashMap<u32, usize>,
}

#[derive(Clone, Default, PartialEq)]
struct Label {
    object_number: usize,
    object: String,
    group: String,
}

/// The primitives of a part. Their indices are combinations.
#[derive(Default)]
pub(super) struct Run {
    label: Label,
    materials: Vec<Option<usize>>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) polygons: Polygons,
    /// For each triangle, its place in `materials`. It is empty if all have the first.
    pub(super) groups: Vec<u32>,
    pub(super) smoothing_groups: Vec<u32>,
    pub(super) lines: Vec<[u32; 2]>,
    pub(super) points: Vec<u32>,
}

impl Runs {
    /// Takes an `o`, a `g` or a `usemtl` statement.
    pub(super) fn set_label(&mut self, keyword: &[u8], words: Words<'_>) {
        let name = words.rest();
        let name = Words::new(&name[..name.len().min(LONGEST_NAME)]);
        match keyword {
            b"o" => {
                (self.label.object, self.label.group) = (name.name(), String::new());
                self.label.object_number += 1;
            }
            b"g" => self.label.group = name.name(),
            _ => name.rest().clone_into(&mut self.material),
        }
        self.was_relabelled = true;
    }

    /// The index of the run that the next face, or else the next line or point, belongs to.
    #[inline(always)]
    pub(super) fn choose(&mut self, is_face: bool) -> usize {
        if take(&mut self.was_relabelled) || self.all.is_empty() {
            self.follow_label();
        }
        if is_face || self.group == 0 { self.current } else { self.run_for_strokes() }
    }

    /// The material group of the next face.
    #[inline(always)]
    pub(super) fn group(&self) -> u32 {
        self.group
    }

    fn follow_label(&mut self) {
        if self.all.get(self.current).is_none_or(|run| run.label != self.label) {
            (self.current, self.strokes) = (self.all.len(), HashMap::new());
            self.all.push(Run { label: self.label.clone(), ..Run::default() });
        }
        let material = self.material_index();
        self.groups.resize(self.indices.len() + 1, None);
        let latest = &mut self.groups[material.map_or(0, |index| index + 1)];
        let materials = &mut self.all[self.current].materials;
        self.group = match *latest {
            Some((run, group)) if run == self.current => group,
            _ => {
                materials.push(material);
                materials.len() as u32 - 1
            }
        };
        *latest = Some((self.current, self.group));
    }

    fn material_index(&mut self) -> Option<usize> {
        if self.material.is_empty() {
            return None;
        }
        let (known, next) = (self.indices.get(&self.material).copied(), self.indices.len());
        if known.is_none() {
            self.indices.insert(self.material.clone(), next);
        }
        known.or(Some(next))
    }

    /// A mesh's lines and points have no groups, so those of another material need a part.
    fn run_for_strokes(&mut self) -> usize {
        *self.strokes.entry(self.group).or_insert_with(|| {
            let materials = vec![self.all[self.current].materials[self.group as usize]];
            self.all.push(Run { label: self.label.clone(), materials, ..Run::default() });
            self.all.len() - 1
        })
    }

    /// Gives all primitives this material, if the file chose none for any.
    pub(super) fn use_everywhere_if_none(&mut self, name: &[u8]) {
        if self.indices.is_empty() && !self.all.is_empty() {
            self.indices.insert(name.into(), 0);
            self.all.iter_mut().for_each(|run| run.materials = vec![Some(0)]);
        }
    }

    /// The names of the materials that the parts refer to, by their indices.
    pub(super) fn used_materials(&self) -> impl Iterator<Item = &[u8]> {
        let mut names = vec![&[][..]; self.indices.len()];
        self.indices.iter().for_each(|(name, &index)| names[index] = name);
        names.into_iter()
    }

    pub(super) fn into_parts(self, mut lists: Lists) -> Result<Vec<Part>> {
        let mut runs = self.all;
        let (corners, renumbering) = lists.deal(runs.len());
        let takes_all = renumbering.is_none();
        if let Some(index_of) = renumbering {
            for Run { triangles, lines, points, .. } in &mut runs {
                for list in [triangles.as_flattened_mut(), lines.as_flattened_mut(), points] {
                    list.iter_mut().for_each(|number| *number = index_of(*number));
                }
            }
        }
        let mut parts = Vec::with_capacity(runs.len());
        for (mut run, corners) in runs.into_iter().zip(corners) {
            let mut mesh = lists.mesh(&corners, run.triangles, takes_all)?;
            mesh = mesh.with_lines(run.lines)?.with_points(run.points)?;
            if run.groups.is_empty() {
                run.materials.truncate(run.materials[0].map_or(0, |_| 1));
            } else {
                mesh = mesh.with_materials(run.groups)?;
            }
            let smoothing = match run.smoothing_groups {
                groups if groups.is_empty() => Smoothing::ByAngle,
                groups => Smoothing::Groups(groups.into()),
            };
            parts.push(Part {
                name: run.label.name(),
                materials: run.materials,
                repeats_positions: !takes_all,
                smoothing,
                ..mesh.into()
            });
        }
        Ok(parts)
    }
}

impl Label {
    fn name(self) -> String {
        let Self { object, group, .. } = self;
        match (object.is_empty(), group.is_empty() || group == object) {
            (true, _) => group,
            (false, true) => object,
            (false, false) => object + "/" + &group,
        }
    }
}
