//! How triangles hang together.

use alloc::vec::Vec;

use super::fan::{Fan, Incidence, far_ends};
use super::indexed::Mesh;
use crate::algebra::{Float, Space};

/// How a mesh's triangles hang together. Vertices at one position count as one, and triangles with
/// two corners at one position are left out, as are lines and points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeshTopology {
    /// How many positions the triangles use.
    pub vertices: usize,
    /// How many pairs of positions they join.
    pub edges: usize,
    /// How many triangles count.
    pub faces: usize,
    /// The edges with only one triangle, directed as it runs, by the first vertex at each end.
    pub boundary_edges: Vec<[u32; 2]>,
    /// Whether there are triangles and every edge has an even number, so that they enclose space.
    pub is_closed: bool,
    /// Whether no edge has more than two triangles, and those around each vertex form one fan.
    pub is_manifold: bool,
    /// Whether neighbours agree on the front: along each edge, triangles pair off in opposite
    /// directions, with at most one left over.
    pub is_oriented: bool,
}

impl MeshTopology {
    /// Vertices − edges + faces: 2 for a sphere, 1 for a disc and 0 for a torus.
    pub fn euler_characteristic(&self) -> i64 {
        self.vertices as i64 - self.edges as i64 + self.faces as i64
    }
}

impl<S: Space, T: Float> Mesh<S, T> {
    /// Counts and checks the surface, in near-linear time.
    pub fn topology(&self) -> MeshTopology {
        let mut sites = self.triangles_by_position();
        sites.retain(|&triangle| !is_collapsed(triangle));
        let incidence = Incidence::new(&sites, self.positions.len());
        let mut topology = MeshTopology {
            vertices: 0,
            edges: 0,
            faces: sites.len(),
            boundary_edges: Vec::new(),
            is_closed: !sites.is_empty(),
            is_manifold: true,
            is_oriented: true,
        };
        for_each_edge(&sites, &incidence, |low, sides| {
            let rising = sides.iter().filter(|side| side.rises).count();
            topology.edges += 1;
            topology.is_closed &= sides.len() % 2 == 0;
            topology.is_manifold &= sides.len() <= 2;
            topology.is_oriented &= rising.abs_diff(sides.len() - rising) <= 1;
            if let &[Side { high, rises, .. }] = sides {
                topology.boundary_edges.push(if rises { [low, high] } else { [high, low] });
            }
        });
        let mut fan = Fan::default();
        for around in incidence.corners_by_vertex().filter(|around| !around.is_empty()) {
            topology.vertices += 1;
            if topology.is_manifold {
                fan.group(around.iter().map(|&corner| far_ends(&sites, corner)), |_, _| true);
                topology.is_manifold = fan.groups().count() == 1;
            }
        }
        topology
    }
}

pub(super) fn is_collapsed([a, b, c]: [u32; 3]) -> bool {
    a == b || b == c || c == a
}

/// A triangle's side, seen from the end with the lower index.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) high: u32,
    pub(super) triangle: u32,
    /// Whether the triangle runs from the lower end to the higher.
    pub(super) rises: bool,
}

/// Visits each edge with its lower end and the sides that lie along it.
pub(super) fn for_each_edge(
    triangles: &[[u32; 3]],
    incidence: &Incidence,
    mut visit: impl FnMut(u32, &[Side]),
) {
    let mut sides = Vec::new();
    for (low, around) in (0..).zip(incidence.corners_by_vertex()) {
        sides.clear();
        for &corner in
            around.iter().filter(|&&corner| !is_collapsed(triangles[corner as usize / 3]))
        {
            for step in [1, 2] {
                let high = triangles[corner as usize / 3][(corner as usize + step) % 3];
                if high > low {
                    sides.push(Side { high, triangle: corner / 3, rises: step == 1 });
                }
            }
        }
        sides.sort_unstable_by_key(|side| side.high);
        sides.chunk_by(|a, b| a.high == b.high).for_each(|edge| visit(low, edge));
    }
}
