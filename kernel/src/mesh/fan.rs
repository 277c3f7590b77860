//! The triangles around each vertex. A corner is 3 × its triangle + 0, 1 or 2.

use alloc::vec;
use alloc::vec::Vec;

/// The corners, sorted by vertex.
pub(super) struct Incidence {
    starts: Vec<u32>,
    corners: Vec<u32>,
}

impl Incidence {
    pub(super) fn new(triangles: &[[u32; 3]], vertices: usize) -> Self {
        let indices = triangles.as_flattened();
        let mut starts = vec![0; vertices + 1];
        for &vertex in indices {
            starts[vertex as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut corners = vec![0; indices.len()];
        for (corner, &vertex) in indices.iter().enumerate().rev() {
            starts[vertex as usize] -= 1;
            corners[starts[vertex as usize] as usize] = corner as u32;
        }
        Self { starts, corners }
    }

    pub(super) fn corners_by_vertex(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|range| &self.corners[range[0] as usize..range[1] as usize])
    }
}

/// The corners at one vertex, in groups that smooth edges join.
#[derive(Default)]
pub(super) struct Fan {
    /// Each corner, after the index of another in its group. A group's first names itself.
    members: Vec<(usize, usize)>,
    /// The far end of each edge at the vertex, and the member that it belongs to.
    edges: Vec<(u32, usize)>,
}

impl Fan {
    pub(super) fn group(
        &mut self,
        corners: impl Iterator<Item = u32>,
        triangles: &[[u32; 3]],
        smooth: impl Fn(usize, usize) -> bool,
    ) {
        self.members.clear();
        self.members.extend(corners.map(|corner| corner as usize).enumerate());
        self.edges.clear();
        for &(member, corner) in &self.members {
            self.edges
                .extend([1, 2].map(|step| (triangles[corner / 3][(corner + step) % 3], member)));
        }
        self.edges.sort_unstable();
        for i in 1..self.edges.len() {
            let ((end, a), (other_end, b)) = (self.edges[i - 1], self.edges[i]);
            if end == other_end && smooth(self.members[a].1 / 3, self.members[b].1 / 3) {
                let (a, b) = (self.first_of(a), self.first_of(b));
                self.members[a.max(b)].0 = a.min(b);
            }
        }
        for member in 0..self.members.len() {
            self.members[member].0 = self.first_of(member);
        }
        self.members.sort_unstable();
    }

    fn first_of(&mut self, mut member: usize) -> usize {
        while self.members[member].0 != member {
            self.members[member].0 = self.members[self.members[member].0].0;
            member = self.members[member].0;
        }
        member
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.members.chunk_by(|a, b| a.0 == b.0).map(|group| group.iter().map(|member| member.1))
    }
}
