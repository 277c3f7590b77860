//! The distinct points, numbered along a Hilbert curve.

use alloc::vec::Vec;

use super::hilbert;
use crate::algebra::{Float, Point2, Sign, Space};
use crate::error::Result;
use crate::exact::orient2d;
use crate::point_set::{Site, checked_sites, scramble};

/// A vertex at infinity. Joined to every edge of the hull, it closes the surface.
pub(super) const GHOST: u32 = u32::MAX;

/// A vertex is a position in `sites`.
pub(super) struct Vertices {
    pub(super) sites: Vec<Site<2>>,
    /// The index of each repeated point, and that of the first equal to it, sorted.
    pub(super) repeats: Vec<[u32; 2]>,
}

impl Vertices {
    pub(super) fn new<S: Space, T: Float>(points: &[Point2<S, T>]) -> Result<Self> {
        let (mut sites, mut repeats) = (checked_sites(points)?, Vec::new());
        hilbert::sort(&mut sites);
        sites.dedup_by(|site, first| {
            let is_repeat = site.at == first.at;
            if is_repeat {
                repeats.push([site.index, first.index]);
            }
            is_repeat
        });
        repeats.sort_unstable();
        Ok(Self { sites, repeats })
    }

    /// The vertex of each input point.
    pub(super) fn by_index(&self) -> Vec<u32> {
        let mut vertices = alloc::vec![0; self.sites.len() + self.repeats.len()];
        for (site, vertex) in self.sites.iter().zip(0..) {
            vertices[site.index as usize] = vertex;
        }
        for &[repeat, first] in &self.repeats {
            vertices[repeat as usize] = vertices[first as usize];
        }
        vertices
    }

    #[inline]
    pub(super) fn at(&self, vertex: u32) -> [f64; 2] {
        self.sites[vertex as usize].at
    }

    /// `None` for the [`GHOST`].
    #[inline]
    pub(super) fn get(&self, vertex: u32) -> Option<[f64; 2]> {
        self.sites.get(vertex as usize).map(|site| site.at)
    }

    #[inline]
    pub(super) fn index(&self, vertex: u32) -> u32 {
        self.sites[vertex as usize].index
    }

    #[inline]
    pub(super) fn turn(&self, a: u32, b: u32, c: u32) -> Sign {
        if b == c { Sign::Zero } else { orient2d([self.at(a), self.at(b), self.at(c)]) }
    }

    /// Whether `middle` is strictly between two other vertices of its line.
    pub(super) fn is_between(&self, start: u32, middle: u32, end: u32) -> bool {
        let [start, middle, end] = [start, middle, end].map(|vertex| self.at(vertex));
        (start < middle && middle < end) || (end < middle && middle < start)
    }
}

/// The items in rounds, each a random sample about 2^`GROWTH` times the size of the last, and each
/// in the order given. Chance bounds the expected work, and the order keeps the cache warm.
pub(super) fn in_random_rounds<const GROWTH: u32>(count: usize) -> Vec<u32> {
    let share = |round: u32| (count as u64 >> (GROWTH * round)) as usize;
    let mut rounds: Vec<_> = (0..=32 / GROWTH).map(share).map(Vec::with_capacity).collect();
    for item in 0..count as u32 {
        rounds[((scramble(item.into()) as u32).leading_zeros() / GROWTH) as usize].push(item);
    }
    rounds.reverse();
    rounds.concat()
}
