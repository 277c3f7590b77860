//! Triangles on their way from the operands to the result.

use alloc::vec;
use alloc::vec::Vec;

use super::facet::Place;
use super::table::hash_position;
use crate::mesh::{first_equals, is_collapsed};
use crate::overlay::NONE;

/// A triangle of the operands, counted through all of them, and whether it has been turned over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Origin(u32);

impl Origin {
    #[inline]
    pub(super) fn new(triangle: usize) -> Self {
        Self(2 * triangle as u32)
    }

    #[inline]
    pub(super) fn triangle(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub(super) fn is_turned(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub(super) fn turned_if(self, turns: bool) -> Self {
        Self(self.0 ^ u32::from(turns))
    }
}

#[derive(Clone, Default)]
pub(super) struct Soup {
    pub(super) positions: Vec<Place>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) origins: Vec<Origin>,
}

/// A triangle's vertices in order, and whether that turns it over.
#[inline]
pub(super) fn sorted([a, b, c]: [u32; 3]) -> ([u32; 3], bool) {
    let (least, most) = (a.min(b).min(c), a.max(b).max(c));
    ([least, a ^ b ^ c ^ least ^ most, most], (a > b) ^ (b > c) ^ (a > c))
}

/// For each position, the first that is equal to it.
pub(super) fn sites(positions: &[Place]) -> Vec<u32> {
    let hash = |at: usize| hash_position(positions[at]).into();
    first_equals(positions.len(), hash, |a, b| positions[a] == positions[b])
}

impl Soup {
    #[inline]
    pub(super) fn push(&mut self, triangle: [u32; 3], origin: Origin) {
        self.triangles.push(triangle);
        self.origins.push(origin);
    }

    #[inline(always)]
    pub(super) fn corners(&self, triangle: u32) -> [Place; 3] {
        let [a, b, c] = self.triangles[triangle as usize];
        [self.positions[a as usize], self.positions[b as usize], self.positions[c as usize]]
    }

    /// Makes all triangles use the first vertex at each position. Returns that for each vertex.
    pub(super) fn weld(&mut self) -> Vec<u32> {
        let sites = sites(&self.positions);
        if (0..).zip(&sites).any(|(vertex, &site)| site != vertex) {
            self.triangles.as_flattened_mut().iter_mut().for_each(|at| *at = sites[*at as usize]);
        }
        sites
    }

    /// From a triangle on, drops those that have a vertex twice, and pairs that are opposite.
    pub(super) fn cancel(&mut self, first: usize) {
        let keys = (first..self.triangles.len()).map(|at| (sorted(self.triangles[at]), at));
        let mut keys: Vec<_> = keys.collect();
        keys.sort_unstable();
        for same in keys.chunk_by(|a, b| a.0.0 == b.0.0) {
            let (even, odd) = same.split_at(same.partition_point(|key| !key.0.1));
            for (a, b) in even.iter().zip(odd) {
                (self.triangles[a.1], self.triangles[b.1]) = ([0; 3], [0; 3]);
            }
        }
        let mut kept = first;
        for at in first..self.triangles.len() {
            (self.triangles[kept], self.origins[kept]) = (self.triangles[at], self.origins[at]);
            kept += usize::from(!is_collapsed(self.triangles[kept]));
        }
        self.triangles.truncate(kept);
        self.origins.truncate(kept);
    }

    /// Keeps only the vertices that the triangles use, of so many whose positions are given.
    /// Returns the old number of each.
    pub(super) fn gather(&mut self, vertices: usize, position: impl Fn(u32) -> Place) -> Vec<u32> {
        let mut numbers = vec![NONE; vertices];
        self.triangles.as_flattened().iter().for_each(|&vertex| numbers[vertex as usize] = 0);
        let mut used = Vec::with_capacity(vertices.min(3 * self.triangles.len()));
        for (vertex, number) in (0..).zip(&mut numbers).filter(|(_, number)| **number == 0) {
            *number = used.len() as u32;
            used.push(vertex);
        }
        self.triangles.as_flattened_mut().iter_mut().for_each(|at| *at = numbers[*at as usize]);
        self.positions = used.iter().map(|&vertex| position(vertex)).collect();
        used
    }

    /// Drops the vertices that no triangle uses.
    pub(super) fn compact(&mut self) {
        let positions = core::mem::take(&mut self.positions);
        self.gather(positions.len(), |vertex| positions[vertex as usize]);
    }
}
