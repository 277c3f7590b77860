//! How triangles hang together.

use alloc::vec;
use alloc::vec::Vec;

use super::edges::{Edges, is_collapsed, surplus};
use super::fan::{Fan, far_ends};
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
    /// How many [connected parts](Mesh::components) they form.
    pub components: usize,
    /// The edges with only one triangle, directed as it runs, by the first vertex at each end.
    pub boundary_edges: Vec<[u32; 2]>,
    /// The edges with more than two triangles, by the first vertex at each end, the lower first.
    /// One with an odd number leaves the mesh open.
    pub non_manifold_edges: Vec<[u32; 2]>,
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
        let edges = self.edges();
        let faces = edges.triangles.iter().filter(|&&triangle| !is_collapsed(triangle)).count();
        let mut topology = MeshTopology {
            vertices: 0,
            edges: 0,
            faces,
            components: 0,
            boundary_edges: Vec::new(),
            non_manifold_edges: Vec::new(),
            is_closed: faces > 0,
            is_manifold: true,
            is_oriented: true,
        };
        edges.for_each(|ends, sides| {
            topology.edges += 1;
            topology.is_closed &= sides.len() % 2 == 0;
            topology.is_oriented &= surplus(sides.iter().map(|side| side.rises)).abs() <= 1;
            match sides {
                [only] => topology.boundary_edges.push(only.ends(&edges.triangles)),
                [_, _] => {}
                _ => topology.non_manifold_edges.push(ends),
            }
        });
        topology.is_manifold = topology.non_manifold_edges.is_empty();
        let (mut fan, firsts) = (Fan::default(), first_connected(&edges, self.positions.len()));
        for (vertex, around) in (0..).zip(edges.incidence.corners_by_vertex()) {
            let counts = |corner: &&u32| !is_collapsed(edges.triangles[**corner as usize / 3]);
            let mut corners = around.iter().filter(counts).peekable();
            if corners.peek().is_none() {
                continue;
            }
            topology.vertices += 1;
            topology.components += usize::from(firsts[vertex as usize] == vertex);
            if topology.is_manifold {
                fan.group(corners.map(|&corner| far_ends(&edges.triangles, corner)), |_, _| true);
                topology.is_manifold = fan.groups().count() == 1;
            }
        }
        topology
    }

    /// A mesh for each connected part, in the order of their first triangles, with its attributes
    /// and only its own vertices. Triangles are connected where they share a corner's position.
    ///
    /// Triangles with two corners at one position are in no part, and nor are lines and points.
    pub fn components(&self) -> Vec<Self> {
        let edges = self.edges();
        let firsts = first_connected(&edges, self.positions.len());
        let mut numbers = vec![None; firsts.len()];
        let mut parts: Vec<Vec<u32>> = Vec::new();
        for (index, &triangle) in (0..).zip(&edges.triangles) {
            if is_collapsed(triangle) {
                continue;
            }
            let number = numbers[firsts[triangle[0] as usize] as usize].get_or_insert_with(|| {
                parts.push(Vec::new());
                parts.len() - 1
            });
            parts[*number].push(index);
        }
        parts.iter().map(|part| self.pick_triangles(part)).collect()
    }
}

/// For each vertex, the first of those that triangles connect it to, by union and find.
fn first_connected(edges: &Edges, vertices: usize) -> Vec<u32> {
    let mut earlier: Vec<_> = (0..vertices as u32).collect();
    for triangle in edges.triangles.iter().filter(|&&triangle| !is_collapsed(triangle)) {
        let roots = triangle.map(|mut vertex| {
            while earlier[vertex as usize] != vertex {
                earlier[vertex as usize] = earlier[earlier[vertex as usize] as usize];
                vertex = earlier[vertex as usize];
            }
            vertex
        });
        let first = roots[0].min(roots[1]).min(roots[2]);
        roots.iter().for_each(|&root| earlier[root as usize] = first);
    }
    for vertex in 0..vertices {
        earlier[vertex] = earlier[earlier[vertex] as usize];
    }
    earlier
}
