//! A surface of triangles that know their neighbours.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// A side of a triangle, directed from one corner to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge(u32);

impl Edge {
    #[inline]
    pub(crate) const fn new(triangle: u32, side: usize) -> Self {
        Self(triangle << 2 | side as u32)
    }

    #[inline]
    pub(crate) fn all_of(triangle: u32) -> [Self; 3] {
        [Self::new(triangle, 0), Self::new(triangle, 1), Self::new(triangle, 2)]
    }

    #[inline]
    pub(crate) fn triangle(self) -> u32 {
        self.0 >> 2
    }

    /// The position in its triangle of the corner that this edge starts from.
    #[inline]
    pub(crate) fn side(self) -> usize {
        (self.0 & 3) as usize
    }

    #[inline]
    pub(crate) fn next(self) -> Self {
        Self(select_unpredictable(self.side() == 2, self.0.wrapping_sub(2), self.0 + 1))
    }

    #[inline]
    pub(crate) fn previous(self) -> Self {
        Self(select_unpredictable(self.side() == 0, self.0 + 2, self.0.wrapping_sub(1)))
    }

    /// Its place in a list with three entries for each triangle.
    #[inline]
    fn index(self) -> usize {
        (self.0 - self.triangle()) as usize
    }
}

/// Counter-clockwise triangles. Each edge has a twin, which runs the other way in the neighbour.
/// An edge without a neighbour is its own twin.
#[derive(Clone, Debug)]
pub(crate) struct Surface {
    vertices: Vec<[u32; 3]>,
    twins: Vec<[Edge; 3]>,
    /// An edge that starts at each vertex. They are shifted by one, so that `u32::MAX` can be one.
    spokes: Vec<Edge>,
}

impl Surface {
    /// The two sides of one triangle: number 0 as given, and number 1 reversed.
    pub(crate) fn two_sided([a, b, c]: [u32; 3], vertex_count: usize) -> Self {
        let mut surface = Self {
            vertices: Vec::with_capacity(2 * vertex_count),
            twins: Vec::with_capacity(2 * vertex_count),
            spokes: vec![Edge(0); vertex_count + 1],
        };
        let (front, back) = (surface.add(), surface.add());
        surface.set_vertices(front, [a, b, c]);
        surface.set_vertices(back, [a, c, b]);
        for side in 0..3 {
            surface.link(Edge::new(front, side), Edge::new(back, 2 - side));
        }
        surface
    }

    /// The surface of these triangles. At its rim, a vertex's spoke is the edge along the rim.
    pub(crate) fn from_parts(vertices: Vec<[u32; 3]>, twins: Vec<[Edge; 3]>, count: usize) -> Self {
        let mut surface = Self { vertices, twins, spokes: vec![Edge(0); count + 1] };
        for edge in surface.triangles().flat_map(Edge::all_of) {
            surface.set_spoke(surface.start(edge), edge);
        }
        for edge in surface.rim() {
            surface.set_spoke(surface.start(edge), edge);
        }
        surface
    }

    /// The edges without a neighbour.
    pub(crate) fn rim(&self) -> Vec<Edge> {
        self.triangles().flat_map(Edge::all_of).filter(|&edge| self.twin(edge) == edge).collect()
    }

    /// The edges that start at a vertex, counter-clockwise from its spoke as far as they are linked.
    pub(crate) fn spokes_around(&self, vertex: u32) -> impl Iterator<Item = Edge> {
        let first = self.spoke(vertex);
        let is_used = !self.vertices.is_empty() && self.start(first) == vertex;
        core::iter::successors(is_used.then_some(first), move |spoke| {
            let next = self.twin(spoke.previous());
            (next != first && next != spoke.previous()).then_some(next)
        })
    }

    /// Makes room for one more vertex.
    pub(crate) fn add_vertex(&mut self) {
        self.spokes.push(Edge(0));
    }

    /// The vertices of each triangle.
    #[inline]
    pub(crate) fn all_vertices(&self) -> &[[u32; 3]] {
        &self.vertices
    }

    /// The numbers of all triangles.
    #[inline]
    pub(crate) fn triangles(&self) -> core::ops::Range<u32> {
        0..self.vertices.len() as u32
    }

    /// Adds a triangle that is yet to get vertices and twins, and returns its number.
    #[inline]
    pub(crate) fn add(&mut self) -> u32 {
        self.vertices.push([0; 3]);
        self.twins.push([Edge(0); 3]);
        self.triangles().end - 1
    }

    #[inline]
    pub(crate) fn vertices(&self, triangle: u32) -> [u32; 3] {
        self.vertices[triangle as usize]
    }

    #[inline]
    pub(crate) fn set_vertices(&mut self, triangle: u32, vertices: [u32; 3]) {
        self.vertices[triangle as usize] = vertices;
    }

    #[inline]
    pub(crate) fn start(&self, edge: Edge) -> u32 {
        self.vertices.as_flattened()[edge.index()]
    }

    #[inline]
    pub(crate) fn end(&self, edge: Edge) -> u32 {
        self.start(edge.next())
    }

    /// The corner of its triangle that `edge` does not touch.
    #[inline]
    pub(crate) fn apex(&self, edge: Edge) -> u32 {
        self.start(edge.previous())
    }

    #[inline]
    pub(crate) fn twin(&self, edge: Edge) -> Edge {
        self.twins.as_flattened()[edge.index()]
    }

    #[inline]
    pub(crate) fn twins(&self, triangle: u32) -> [Edge; 3] {
        self.twins[triangle as usize]
    }

    /// The twins of the edge before `entrance` in its triangle, and of the edge after it.
    #[inline]
    pub(crate) fn exits(&self, entrance: Edge) -> [Edge; 2] {
        [self.twin(entrance.previous()), self.twin(entrance.next())]
    }

    #[inline]
    pub(crate) fn link(&mut self, a: Edge, b: Edge) {
        self.twins.as_flattened_mut()[a.index()] = b;
        self.twins.as_flattened_mut()[b.index()] = a;
    }

    /// An edge that starts at `vertex`.
    #[inline]
    pub(crate) fn spoke(&self, vertex: u32) -> Edge {
        self.spokes[vertex.wrapping_add(1) as usize]
    }

    #[inline]
    pub(crate) fn set_spoke(&mut self, vertex: u32, edge: Edge) {
        self.spokes[vertex.wrapping_add(1) as usize] = edge;
    }

    /// Closes a hole with a fan around `apex`. `rim` has the edges that face the hole, in any order.
    /// Each becomes the twin of side 0 of the matching triangle of `fan`, which is overwritten.
    #[inline]
    pub(crate) fn fill(&mut self, rim: &[Edge], apex: u32, fan: &[u32]) {
        for (&outside, &triangle) in rim.iter().zip(fan) {
            let (base, start) = (Edge::new(triangle, 0), self.end(outside));
            self.set_vertices(triangle, [start, self.start(outside), apex]);
            self.twins[triangle as usize][0] = outside;
            self.twins.as_flattened_mut()[outside.index()] = base;
            self.set_spoke(start, base);
        }
        for &triangle in fan {
            let next = self.spoke(self.vertices(triangle)[1]).triangle();
            self.twins[triangle as usize][1] = Edge::new(next, 2);
            self.twins[next as usize][2] = Edge::new(triangle, 1);
        }
        self.set_spoke(apex, Edge::new(fan[0], 2));
    }

    /// Removes a triangle, and gives its number to the last. The spokes are no longer valid.
    pub(crate) fn swap_remove(&mut self, triangle: u32) {
        for edge in Edge::all_of(triangle) {
            self.link(self.twin(edge), self.twin(edge));
        }
        let last = self.triangles().end - 1;
        if triangle != last {
            for (old, new) in Edge::all_of(last).into_iter().zip(Edge::all_of(triangle)) {
                self.link(new, if self.twin(old) == old { new } else { self.twin(old) });
            }
        }
        self.vertices.swap_remove(triangle as usize);
        self.twins.pop();
    }

    /// The vertices and the twins of each triangle.
    pub(crate) fn into_parts(self) -> (Vec<[u32; 3]>, Vec<[Edge; 3]>) {
        (self.vertices, self.twins)
    }
}
