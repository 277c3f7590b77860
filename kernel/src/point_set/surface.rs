//! A closed surface of triangles that know their neighbours.

use alloc::vec::Vec;

/// A side of a triangle, directed from one corner to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Edge(u32);

impl Edge {
    #[inline]
    pub(crate) const fn new(triangle: u32, side: usize) -> Self {
        Self(triangle << 2 | side as u32)
    }

    #[inline]
    pub(crate) fn all_of(triangle: u32) -> [Self; 3] {
        [0, 1, 2].map(|side| Self::new(triangle, side))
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
        Self::new(self.triangle(), [1, 2, 0, 0][self.side()])
    }

    #[inline]
    pub(crate) fn previous(self) -> Self {
        Self::new(self.triangle(), [2, 0, 1, 0][self.side()])
    }
}

/// An edge of a hole, as the triangle that was there had it.
#[derive(Clone, Copy)]
pub(crate) struct RimEdge {
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// Its twin, in the triangle that stays.
    pub(crate) outside: Edge,
}

/// A corner, and the twin of the edge that starts there.
#[derive(Clone, Copy)]
struct Corner {
    vertex: u32,
    twin: Edge,
}

/// Counter-clockwise triangles. Each edge has a twin, which runs the other way in the neighbour.
pub(crate) struct Surface(Vec<[Corner; 3]>);

impl Surface {
    /// The two sides of one triangle: number 0 as given, and number 1 reversed.
    pub(crate) fn two_sided([a, b, c]: [u32; 3], capacity: usize) -> Self {
        let mut surface = Self(Vec::with_capacity(capacity));
        let (front, back) = (surface.add([a, b, c]), surface.add([a, c, b]));
        for side in 0..3 {
            surface.link(Edge::new(front, side), Edge::new(back, 2 - side));
        }
        surface
    }

    /// The numbers of all triangles.
    #[inline]
    pub(crate) fn triangles(&self) -> core::ops::Range<u32> {
        0..self.0.len() as u32
    }

    /// Adds a triangle that is yet to be linked, and returns its number.
    #[inline]
    pub(crate) fn add(&mut self, vertices: [u32; 3]) -> u32 {
        self.0.push(vertices.map(|vertex| Corner { vertex, twin: Edge(0) }));
        self.0.len() as u32 - 1
    }

    #[inline]
    pub(crate) fn vertices(&self, triangle: u32) -> [u32; 3] {
        self.0[triangle as usize].map(|corner| corner.vertex)
    }

    #[inline]
    pub(crate) fn set_vertices(&mut self, triangle: u32, vertices: [u32; 3]) {
        for (corner, vertex) in self.0[triangle as usize].iter_mut().zip(vertices) {
            corner.vertex = vertex;
        }
    }

    #[inline]
    pub(crate) fn start(&self, edge: Edge) -> u32 {
        self.0[edge.triangle() as usize][edge.side()].vertex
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
        self.0[edge.triangle() as usize][edge.side()].twin
    }

    #[inline]
    pub(crate) fn link(&mut self, a: Edge, b: Edge) {
        self.0[a.triangle() as usize][a.side()].twin = b;
        self.0[b.triangle() as usize][b.side()].twin = a;
    }

    /// The edge of a hole whose twin is `outside`.
    #[inline]
    pub(crate) fn rim_edge(&self, outside: Edge) -> RimEdge {
        RimEdge { start: self.end(outside), end: self.start(outside), outside }
    }

    /// Closes a hole with a fan around `apex`. The rim runs counter-clockwise, and each of its
    /// edges becomes side 0 of the matching triangle of `fan`, which is overwritten.
    #[inline]
    pub(crate) fn fill(&mut self, rim: &[RimEdge], apex: u32, fan: &[u32]) {
        let mut before = fan[fan.len() - 1];
        for (edge, &triangle) in rim.iter().zip(fan) {
            self.set_vertices(triangle, [edge.start, edge.end, apex]);
            self.link(Edge::new(triangle, 0), edge.outside);
            self.link(Edge::new(triangle, 2), Edge::new(before, 1));
            before = triangle;
        }
    }
}
