//! Splitting a geometry by material, so that its triangles keep their numbers.

use std::sync::Arc;

use uvn_kernel::prelude::{Aabb, Aabb3, Model};

use super::packing::Positions;
use super::{Buffers, Geometry, padded};
use crate::packet::Record;

/// Which of a mesh's triangles a geometry has.
#[derive(Clone)]
pub(crate) struct Subset {
    /// The index in the whole mesh of each.
    pub(crate) sources: Vec<u32>,
    /// How many the whole has, if this is the first subset of it. The others follow it in a scene.
    pub(crate) opens: Option<usize>,
}

impl Geometry {
    /// A geometry for each group below `count` that has anything, with that group's number.
    /// Lines, points and the triangles of higher groups go with group 0.
    pub(crate) fn split(&self, groups: &[u32], count: usize) -> Vec<(u32, Self)> {
        let whole = &*self.0;
        let mut members = vec![Vec::new(); count];
        for (triangle, &group) in (0..).zip(groups) {
            members[if (group as usize) < count { group as usize } else { 0 }].push(triangle);
        }
        let (mut subsets, mut places) = (Vec::new(), vec![UNUSED; whole.positions.exact.len()]);
        for (group, sources) in (0..).zip(members) {
            let strokes = [&whole.lines, &whole.points];
            let [lines, points] =
                strokes.map(|all| if group == 0 { all.clone() } else { Vec::new() });
            let triangles = sources.iter().map(|&index: &u32| whole.triangles[index as usize]);
            let mut lists = [triangles.collect(), lines, points];
            let vertices = renumber(&mut lists, &mut places);
            if !vertices.is_empty() {
                let subset = Subset { sources, opens: subsets.is_empty().then_some(groups.len()) };
                let bounds =
                    Aabb::around(vertices.iter().map(|&it| whole.positions.exact[it as usize]));
                let buffers = whole.pick(&vertices, lists, bounds.ok(), Some(subset));
                subsets.push((group, Self(Arc::new(Buffers { all_used: true, ..buffers }))));
            }
        }
        subsets
    }
}

const UNUSED: u32 = u32::MAX;

/// Numbers the vertices in the order of first use, and gives the old number of each. `places` is
/// all [`UNUSED`] before and after.
fn renumber(lists: &mut [Vec<[u32; 3]>; 3], places: &mut [u32]) -> Vec<u32> {
    let mut vertices = Vec::new();
    for index in lists.iter_mut().flat_map(|list| list.as_flattened_mut()) {
        let place = &mut places[*index as usize];
        if *place == UNUSED {
            *place = vertices.len() as u32;
            vertices.push(*index);
        }
        *index = *place;
    }
    vertices.iter().for_each(|&vertex| places[vertex as usize] = UNUSED);
    vertices
}

impl Buffers {
    /// These of its vertices, with new lists of primitives within these bounds.
    pub(super) fn pick(
        &self,
        vertices: &[u32],
        lists: [Vec<[u32; 3]>; 3],
        bounds: Option<Aabb3<Model>>,
        subset: Option<Subset>,
    ) -> Self {
        let pick = |all: &Vec<Record>| padded(vertices.iter().map(|&vertex| all[vertex as usize]));
        let [triangles, lines, points] = lists;
        let exact: Vec<_> =
            vertices.iter().map(|&vertex| self.positions.exact[vertex as usize]).collect();
        Self {
            positions: bounds.map(|bounds| Positions::centered(exact, bounds)).unwrap_or_default(),
            normals: self.normals.as_ref().map(pick),
            colors: self.colors.as_ref().map(pick),
            uvs: self.uvs.as_ref().map(pick),
            triangles,
            lines,
            points,
            tangents: self.tangents.as_ref().map(pick),
            subset,
            ..Self::default()
        }
    }
}
