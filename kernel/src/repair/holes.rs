//! Closing the loops of a mesh's boundary.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::algebra::{Float, Point3, Space};
use crate::error::Result;
use crate::mesh::{Edges, Mesh, Side, face_normal};
use crate::triangulate::triangulate_face;

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh with a patch over each hole of at most `max_edges` edges. With `usize::MAX` the
    /// result is closed.
    ///
    /// A hole of n edges gets n − 2 triangles between its own corners, after the others. They take
    /// the attributes of the triangles around them, but for normals, which are the hole's own. A
    /// flat hole is covered exactly. Each is closed on its own, and nothing keeps a patch from
    /// crossing the surface. Fails with [`NotSolid`](crate::mesh::NotSolid) unless the mesh is
    /// [oriented](Self::oriented).
    pub fn with_holes_filled(mut self, max_edges: usize) -> Result<Self> {
        let edges = self.edges();
        let rim = edges.rim();
        rim.ensure_oriented()?;
        let mut cuts = Cuts { edges: &edges, added: BTreeSet::new() };
        for mut hole in loops(&rim.sides, &edges).into_iter().filter(|hole| hole.len() <= max_edges)
        {
            // A patch runs against its neighbours.
            hole.reverse();
            let sites: Vec<_> = hole.iter().map(|side| side.ends(&edges.triangles)[0]).collect();
            let corners: Vec<_> = sites.iter().map(|&at| self.positions()[at as usize]).collect();
            let patch = cuts.patch(&sites, &corners);

            let mut vertices: Vec<_> =
                hole.iter().map(|side| side.ends(self.triangles())[0]).collect();
            if let Ok(normal) = face_normal(&corners) {
                vertices.iter_mut().for_each(|vertex| *vertex = self.facing(*vertex, normal));
            }
            for places in patch {
                let neighbour = hole[places[0] as usize].triangle;
                self.push_triangle(places.map(|at| vertices[at as usize]), neighbour);
            }
        }
        self.ensure_countable().map(|()| self)
    }
}

/// Splits a rim into loops that pass no vertex twice. As many sides leave each vertex as enter it.
fn loops(rim: &[Side], edges: &Edges) -> Vec<Vec<Side>> {
    let ends = |side: Side| side.ends(&edges.triangles);
    let mut leaving = BTreeMap::<u32, Vec<Side>>::new();
    for &side in rim {
        leaving.entry(ends(side)[0]).or_default().push(side);
    }
    let (mut loops, mut path, mut places) = (Vec::new(), Vec::new(), BTreeMap::new());
    for &start in rim {
        let mut vertex = ends(start)[0];
        while let Some(side) = leaving.get_mut(&vertex).and_then(Vec::pop) {
            places.insert(vertex, path.len());
            path.push(side);
            vertex = ends(side)[1];
            if let Some(&place) = places.get(&vertex) {
                let closed = path.split_off(place);
                closed.iter().for_each(|&side| _ = places.remove(&ends(side)[0]));
                loops.push(closed);
            }
        }
    }
    loops
}

/// The edges that a patch should not repeat, since more than two triangles would then share them.
struct Cuts<'a> {
    edges: &'a Edges,
    added: BTreeSet<[u32; 2]>,
}

impl Cuts<'_> {
    fn is_taken(&self, [a, b]: [u32; 2]) -> bool {
        self.edges.joins([a, b]) || self.added.contains(&[a, b])
    }

    /// Triangles of places in a loop.
    fn patch<S: Space, T: Float>(
        &mut self,
        sites: &[u32],
        corners: &[Point3<S, T>],
    ) -> Vec<[u32; 3]> {
        let diagonals = |patch: &[[u32; 3]]| -> Vec<[u32; 2]> {
            let sides = patch.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            let inner =
                sides.filter(|&[from, to]| (from as usize + 1) % sites.len() != to as usize);
            inner.map(|ends| ends.map(|at| sites[at as usize])).collect()
        };
        let patch = match triangulate_face(corners) {
            Ok(patch) if !diagonals(&patch).into_iter().any(|ends| self.is_taken(ends)) => patch,
            _ => self.shortest_ears_first(sites, corners),
        };
        self.added.extend(diagonals(&patch));
        patch
    }

    /// For a loop that is too twisted to have a plain view.
    fn shortest_ears_first<S: Space, T: Float>(
        &self,
        sites: &[u32],
        corners: &[Point3<S, T>],
    ) -> Vec<[u32; 3]> {
        let count = sites.len();
        let mut neighbours: Vec<_> =
            (0..count).map(|at| [(at + count - 1) % count, (at + 1) % count]).collect();
        let ear = |at: usize, [before, after]: [usize; 2]| {
            let length: f64 = corners[before].distance_to(corners[after]).into();
            (self.is_taken([sites[before], sites[after]]), length.to_bits(), at)
        };
        let mut ears: BTreeSet<_> = (0..count).map(|at| ear(at, neighbours[at])).collect();
        let mut patch = Vec::with_capacity(count - 2);
        while patch.len() < count - 2
            && let Some((.., at)) = ears.pop_first()
        {
            let [before, after] = neighbours[at];
            patch.push([before, at, after].map(|place| place as u32));
            for (end, way, other) in [(before, 1, after), (after, 0, before)] {
                ears.remove(&ear(end, neighbours[end]));
                neighbours[end][way] = other;
                ears.insert(ear(end, neighbours[end]));
            }
        }
        patch
    }
}
