//! The vertices where the edges of a face cross. They join the lists last, so that they shift no
//! index of the file.

use super::parts::Runs;
use super::vertices::{Corner, Lists, NONE};
use crate::formats::faces::{Crossing, between};

/// Until then they are numbered from here, past every combination.
const FIRST: u32 = 3 << 30;

/// Each with the ends of its edge, and its part.
#[derive(Default)]
pub(super) struct Crossings(Vec<(Crossing, [Corner; 2], u32)>);

impl Crossings {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn next_number(&self) -> usize {
        FIRST as usize + self.len()
    }

    pub(super) fn push(&mut self, crossing: Crossing, face: &[Corner], part: u32) {
        self.0.push((crossing, crossing.edge.map(|at| face[at]), part));
    }

    pub(super) fn settle(self, lists: &mut Lists, runs: &mut Runs) {
        if self.0.is_empty() {
            return;
        }
        let add = |(crossing, ends, part)| {
            let corner = add(lists, crossing, ends);
            lists.combine(corner, part)
        };
        let combinations: Vec<_> = self.0.into_iter().map(add).collect();
        let corners = runs.all.iter_mut().flat_map(|run| run.triangles.as_flattened_mut());
        for corner in corners.filter(|corner| **corner >= FIRST) {
            *corner = combinations[(*corner - FIRST) as usize];
        }
    }
}

fn add(lists: &mut Lists, Crossing { position, t, .. }: Crossing, ends: [Corner; 2]) -> Corner {
    let mut corner = Corner { position: lists.positions.len() as u32, uv: NONE, normal: NONE };
    if let [Some(&from), Some(&to)] = ends.map(|end| lists.uvs.get(end.uv as usize)) {
        corner.uv = lists.uvs.len() as u32;
        lists.uvs.push(between([from, to], t));
    }
    if let [Some(&from), Some(&to)] = ends.map(|end| lists.normals.get(end.normal as usize)) {
        corner.normal = lists.normals.len() as u32;
        lists.normals.push(from + (to - from) * t);
    }
    let color = |end: Corner| *lists.colors.get(end.position as usize)?;
    if let [Some(from), Some(to)] = ends.map(color) {
        lists.colors.resize(lists.positions.len(), None);
        lists.colors.push(Some(between([from, to], t)));
    }
    lists.push_position(position);
    corner
}
