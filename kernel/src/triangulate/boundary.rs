//! Rings as linked corners, with the inside on the left of every edge.

use alloc::vec::Vec;

use super::error::Corner;
use crate::algebra::{Scalar, Sign};
use crate::error::{Error, Result, ensure};
pub(super) use crate::overlay::{NONE, Position};

/// Positive if the three run counter-clockwise.
#[inline(always)]
pub(super) fn turn(a: Position, b: Position, c: Position) -> Sign {
    f64::orient2d([a, b, c])
}

/// Fails if `u32` cannot count the sweep's records for this many corners.
pub(super) fn ensure_countable(corners: usize) -> Result<()> {
    const LIMIT: usize = 1 << 30;
    ensure(corners <= LIMIT, Error::TooMany { what: "corners", limit: LIMIT })
}

/// Which way an edge runs, compared with the sweep.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heading {
    /// The inside is below.
    #[default]
    Backward,
    /// The inside is above.
    Forward,
}

impl Heading {
    #[inline]
    pub(super) fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

pub(super) struct Vertex {
    pub(super) position: Position,
    /// The previous and the next vertex, indexed by [`Heading`].
    pub(super) neighbors: [u32; 2],
    /// The edges of the sweep that end here, indexed by [`Heading`].
    pub(super) arrivals: [u32; 2],
}

struct RingLayout {
    vertices: core::ops::Range<usize>,
    reversed: bool,
}

pub(super) struct Boundary {
    pub(super) vertices: Vec<Vertex>,
    rings: Vec<RingLayout>,
}

impl Boundary {
    pub(super) fn with_capacity(corners: usize) -> Result<Self> {
        ensure_countable(corners)?;
        Ok(Self { vertices: Vec::with_capacity(corners), rings: Vec::new() })
    }

    /// Adds a ring, which is `reversed` if the inside is on its right.
    pub(super) fn add_ring(
        &mut self,
        ring: impl ExactSizeIterator<Item = Position>,
        reversed: bool,
    ) {
        let vertices = self.vertices.len()..self.vertices.len() + ring.len();
        let (start, end) = (vertices.start as u32, vertices.end as u32);
        self.vertices.extend(ring.zip(start..end).map(|(position, id)| {
            let before = if id == start { end - 1 } else { id - 1 };
            let after = if id + 1 == end { start } else { id + 1 };
            let neighbors = if reversed { [after, before] } else { [before, after] };
            Vertex { position, neighbors, arrivals: [NONE; 2] }
        }));
        self.rings.push(RingLayout { vertices, reversed });
    }

    #[inline]
    pub(super) fn position(&self, vertex: u32) -> Position {
        self.vertices[vertex as usize].position
    }

    /// Replaces two overlapping edges, one out to `to` and one back from `from`, by their sum.
    pub(super) fn shortcut(&mut self, from: u32, to: u32) {
        for (end, heading, other) in [(from, Heading::Backward, to), (to, Heading::Forward, from)] {
            let vertex = &mut self.vertices[end as usize];
            vertex.neighbors[heading.reversed() as usize] = other;
            vertex.arrivals[heading as usize] = NONE;
        }
    }

    /// The input's name for the edge that the sweep follows to `target`.
    pub(super) fn name_edge(&self, target: u32, heading: Heading) -> Corner {
        let ring = self.rings.partition_point(|ring| ring.vertices.end <= target as usize);
        let RingLayout { vertices, reversed } = &self.rings[ring];
        let ends_at_target = (heading == Heading::Forward) != *reversed;
        let place = target as usize - vertices.start + vertices.len();
        Corner { ring, index: (place - usize::from(ends_at_target)) % vertices.len() }
    }
}
