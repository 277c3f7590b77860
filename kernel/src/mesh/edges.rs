//! The edges of a mesh, and the triangles along each.

use alloc::vec::Vec;

use super::fan::Incidence;
use super::indexed::Mesh;
use crate::algebra::{Float, Space};
use crate::error::Error;

/// Why a mesh has no inside, and so no volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotSolid {
    /// So many edges have an odd number of triangles. [`Mesh::welded_within`] closes cracks, and
    /// [`Mesh::with_holes_filled`] holes.
    #[error("the mesh is open at {0} of its edges, so it has no inside")]
    Open(usize),
    /// At so many edges, neighbours disagree on the front. [`Mesh::oriented`] mends that.
    #[error("the mesh is not oriented: triangles disagree on the front at {0} of its edges")]
    NotOriented(usize),
}

impl From<NotSolid> for Error {
    fn from(cause: NotSolid) -> Self {
        Self::other(cause)
    }
}

/// Triangles that are joined by position: each vertex is replaced by the first one at its place.
pub(crate) struct Edges {
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) incidence: Incidence,
}

/// A triangle's side, seen from the end with the lower index.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    high: u32,
    pub(crate) triangle: u32,
    /// Which of the triangle's corners the side starts from.
    pub(crate) start: u8,
    /// Whether the triangle runs from the lower end to the higher.
    pub(crate) rises: bool,
}

impl Side {
    /// Its ends among the vertices of these triangles, in the order that it runs.
    #[inline]
    pub(crate) fn ends(self, triangles: &[[u32; 3]]) -> [u32; 2] {
        [self.start, (self.start + 1) % 3].map(|at| triangles[self.triangle as usize][at as usize])
    }
}

/// How many more of these sides rise than fall.
pub(crate) fn surplus(rises: impl Iterator<Item = bool>) -> isize {
    rises.map(|rises| if rises { 1 } else { -1 }).sum()
}

#[inline]
pub(crate) fn is_collapsed([a, b, c]: [u32; 3]) -> bool {
    (a == b) | (b == c) | (c == a)
}

/// The boundary of a mesh: the sides that are left when opposite ones have cancelled.
#[derive(Default)]
pub(crate) struct Rim {
    pub(crate) sides: Vec<Side>,
    open_edges: usize,
    disputed_edges: usize,
}

impl Rim {
    pub(crate) fn ensure_oriented(&self) -> Result<(), NotSolid> {
        if self.disputed_edges > 0 {
            Err(NotSolid::NotOriented(self.disputed_edges))
        } else {
            Ok(())
        }
    }

    pub(crate) fn ensure_solid(&self) -> Result<(), NotSolid> {
        if self.open_edges > 0 {
            Err(NotSolid::Open(self.open_edges))
        } else {
            self.ensure_oriented()
        }
    }
}

impl<S: Space, T: Float> Mesh<S, T> {
    pub(crate) fn edges(&self) -> Edges {
        let sites = self.sites();
        let by_position = |triangle: &[u32; 3]| triangle.map(|vertex| sites[vertex as usize]);
        let triangles: Vec<_> = self.triangles.iter().map(by_position).collect();
        Edges { incidence: Incidence::new(&triangles, sites.len()), triangles }
    }
}

impl Edges {
    /// Visits each edge with its ends, the lower first, and the sides that lie along it, in the
    /// order of their triangles. Collapsed triangles have no sides.
    pub(crate) fn for_each(&self, mut visit: impl FnMut([u32; 2], &[Side])) {
        let mut sides = Vec::new();
        for (low, around) in (0..).zip(self.incidence.corners_by_vertex()) {
            sides.clear();
            for &corner in around {
                let (triangle, at) = (corner / 3, corner as usize % 3);
                let vertices = self.triangles[triangle as usize];
                if is_collapsed(vertices) {
                    continue;
                }
                let (next, previous) = ((at + 1) % 3, (at + 2) % 3);
                for (end, start, rises) in [(next, at, true), (previous, previous, false)] {
                    if vertices[end] > low {
                        sides.push(Side {
                            high: vertices[end],
                            triangle,
                            start: start as u8,
                            rises,
                        });
                    }
                }
            }
            sides
                .sort_unstable_by_key(|side| u64::from(side.high) << 32 | u64::from(side.triangle));
            for edge in sides.chunk_by(|a, b| a.high == b.high) {
                visit([low, edge[0].high], edge);
            }
        }
    }

    /// Whether some triangle joins two vertices. It takes as long as the lesser fan.
    pub(crate) fn joins(&self, ends: [u32; 2]) -> bool {
        let [a, b] = ends.map(|end| (self.incidence.around(end), end));
        let (around, other) = if a.0.len() < b.0.len() { (a.0, b.1) } else { (b.0, a.1) };
        around.iter().any(|&corner| self.triangles[corner as usize / 3].contains(&other))
    }

    pub(crate) fn rim(&self) -> Rim {
        let mut rim = Rim::default();
        self.for_each(|_, sides| {
            let surplus = surplus(sides.iter().map(|side| side.rises));
            rim.open_edges += sides.len() % 2;
            rim.disputed_edges += usize::from(surplus.abs() > 1);
            let majority = sides.iter().filter(|side| side.rises == (surplus > 0));
            rim.sides.extend(majority.take(surplus.unsigned_abs()));
        });
        rim
    }
}
