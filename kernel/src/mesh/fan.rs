//! The triangles around each vertex. A corner is 3 × its triangle + 0, 1 or 2.

use alloc::vec;
use alloc::vec::Vec;

/// The corners, sorted by vertex.
pub(crate) struct Incidence {
    starts: Vec<u32>,
    corners: Vec<u32>,
}

impl Incidence {
    pub(crate) fn new(triangles: &[[u32; 3]], vertices: usize) -> Self {
        Self::of_some(triangles, vertices, Some)
    }

    /// Each corner under the vertex that `file_under` gives for its own, if it gives any.
    pub(crate) fn of_some(
        triangles: &[[u32; 3]],
        vertices: usize,
        file_under: impl Fn(u32) -> Option<u32>,
    ) -> Self {
        let indices = triangles.as_flattened();
        let mut starts = vec![0; vertices + 1];
        for vertex in indices.iter().filter_map(|&vertex| file_under(vertex)) {
            starts[vertex as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut corners = vec![0; starts[vertices] as usize];
        for (corner, &vertex) in indices.iter().enumerate().rev() {
            if let Some(vertex) = file_under(vertex) {
                starts[vertex as usize] -= 1;
                corners[starts[vertex as usize] as usize] = corner as u32;
            }
        }
        Self { starts, corners }
    }

    #[inline]
    pub(crate) fn around(&self, vertex: u32) -> &[u32] {
        let vertex = vertex as usize;
        &self.corners[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    pub(crate) fn corners_by_vertex(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|range| &self.corners[range[0] as usize..range[1] as usize])
    }
}

/// The two other vertices of a corner's triangle.
#[inline]
pub(crate) fn far_ends(triangles: &[[u32; 3]], corner: u32) -> [u32; 2] {
    let (triangle, at) = (&triangles[corner as usize / 3], corner as usize % 3);
    [triangle[[1, 2, 0][at]], triangle[[2, 0, 1][at]]]
}

/// The triangles at one vertex, in groups that smooth edges join. They go by their order.
#[derive(Default)]
pub(crate) struct Fan {
    /// Each member, after another in its group. A group's first names itself.
    members: Vec<[u32; 2]>,
    /// The far end of each edge at the vertex, over the member that it belongs to. As one number
    /// they sort faster.
    edges: Vec<u64>,
}

impl Fan {
    /// Takes the [`far_ends`] of each member, and which two may be joined.
    pub(crate) fn group(
        &mut self,
        ends: impl Iterator<Item = [u32; 2]>,
        is_smooth: impl Fn(usize, usize) -> bool,
    ) {
        self.members.clear();
        self.edges.clear();
        for (member, ends) in (0..).zip(ends) {
            self.members.push([member; 2]);
            self.edges.extend(ends.map(|end| u64::from(end) << 32 | u64::from(member)));
        }
        self.edges.sort_unstable();
        for i in 1..self.edges.len() {
            let [a, b] = [self.edges[i - 1], self.edges[i]];
            if a >> 32 == b >> 32 && is_smooth(a as u32 as usize, b as u32 as usize) {
                let (a, b) = (self.first_of(a as u32), self.first_of(b as u32));
                self.members[a.max(b) as usize][0] = a.min(b);
            }
        }
        for member in 0..self.members.len() {
            self.members[member][0] = self.first_of(member as u32);
        }
        self.members
            .sort_unstable_by_key(|&[first, member]| u64::from(first) << 32 | u64::from(member));
    }

    fn first_of(&mut self, mut member: u32) -> u32 {
        let members = &mut self.members;
        while members[member as usize][0] != member {
            members[member as usize][0] = members[members[member as usize][0] as usize][0];
            member = members[member as usize][0];
        }
        member
    }

    pub(crate) fn groups(
        &self,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = usize> + Clone> {
        let groups = self.members.chunk_by(|a, b| a[0] == b[0]);
        groups.map(|group| group.iter().map(|&[_, member]| member as usize))
    }
}
