//! Segments cut at every point where they meet.

use alloc::vec::Vec;
use core::ops::Range;

/// Arrays compare by x and then by y, which is the order of the sweep.
pub(crate) type Position = [f64; 2];

/// The link to nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// Edges that meet only at their ends, in the order of the sweep.
///
/// An edge's index also names the region just above it. A vertical edge runs upward, so the region
/// above it is on its left.
pub(crate) struct Arrangement<W> {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) edges: Vec<Edge<W>>,
    pub(super) arrivals: Vec<u32>,
}

/// A point where segments end or cross, or that was given alone.
pub(crate) struct Vertex {
    pub(crate) position: Position,
    pub(crate) point: u32,
    /// The nearest edge that passes below, or [`NONE`].
    pub(crate) below: u32,
    pub(super) above: u32,
    pub(super) arrivals: Range<u32>,
    /// The edges that start here, from the lowest up.
    pub(crate) departures: Range<u32>,
}

pub(crate) struct Edge<W> {
    /// The vertex that the sweep meets first, and the other.
    pub(crate) ends: [u32; 2],
    /// One of the segments that the edge is part of.
    pub(crate) segment: u32,
    /// Whether that segment runs against the sweep.
    pub(crate) is_reversed: bool,
    /// The edge next below it where it starts, or [`NONE`].
    pub(crate) beneath: u32,
    /// What those segments add to the region above, compared with the one below.
    pub(crate) weight: W,
}

impl<W> Default for Arrangement<W> {
    fn default() -> Self {
        Self { vertices: Vec::new(), edges: Vec::new(), arrivals: Vec::new() }
    }
}

impl<W> Arrangement<W> {
    /// The edges that end at a vertex, from the lowest up.
    #[inline]
    pub(crate) fn arrivals(&self, vertex: &Vertex) -> &[u32] {
        &self.arrivals[vertex.arrivals.start as usize..vertex.arrivals.end as usize]
    }

    /// The edge that joins two vertices.
    #[inline]
    pub(crate) fn edge_between(&self, [a, b]: [u32; 2]) -> Option<&Edge<W>> {
        let (first, last) = (a.min(b), a.max(b));
        let departures = self.vertices[first as usize].departures.clone();
        departures.map(|edge| &self.edges[edge as usize]).find(|edge| edge.ends[1] == last)
    }

    /// The points at the ends of an edge.
    #[inline]
    pub(crate) fn points_of(&self, edge: u32) -> [u32; 2] {
        self.edges[edge as usize].ends.map(|end| self.vertices[end as usize].point)
    }
}
