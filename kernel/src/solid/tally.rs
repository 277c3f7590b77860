//! Sparse vectors of counts, such as a winding number for each operand.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Neg;

use crate::error::{Error, Result, ensure};

/// A key and its count, which is not zero.
pub(super) type Count = (u32, i32);

/// A vector within [`Tallies`].
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    start: u32,
    length: u32,
    factor: i32,
}

impl Tally {
    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.length == 0
    }
}

impl Neg for Tally {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self { factor: -self.factor, ..self }
    }
}

/// The counts of many vectors, each in the order of its keys.
#[derive(Default)]
pub(super) struct Tallies(Vec<Count>);

impl Tallies {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Fails once the vectors take a gigabyte, as they can where thousands of operands overlap.
    #[inline]
    pub(super) fn ensure_room(&self) -> Result<()> {
        const LIMIT: usize = 1 << 27;
        ensure(
            self.0.len() <= LIMIT,
            Error::TooMany { what: "winding numbers in one plane", limit: LIMIT },
        )
    }

    /// The vector of counts that are in order.
    #[inline]
    pub(super) fn add(&mut self, counts: impl IntoIterator<Item = Count>) -> Tally {
        let start = self.0.len();
        self.0.extend(counts);
        self.since(start)
    }

    /// The sum of counts in any order, which are used up.
    pub(super) fn total(&mut self, counts: &mut Vec<Count>) -> Tally {
        counts.sort_unstable();
        let runs = counts.chunk_by(|a, b| a.0 == b.0);
        let sums = runs.map(|run| (run[0].0, run.iter().map(|count| count.1).sum()));
        let total = self.add(sums.filter(|sum| sum.1 != 0));
        counts.clear();
        total
    }

    #[inline]
    pub(super) fn counts(&self, tally: Tally) -> impl Iterator<Item = Count> + Clone {
        let counts = &self.0[tally.start as usize..][..tally.length as usize];
        counts.iter().map(move |&(key, count)| (key, count * tally.factor))
    }

    /// The keys whose counts are above zero.
    #[inline]
    pub(super) fn positive(&self, tally: Tally) -> impl Iterator<Item = u32> + Clone {
        self.counts(tally).filter(|count| count.1 > 0).map(|count| count.0)
    }

    #[inline]
    pub(super) fn sum(&mut self, a: Tally, b: Tally) -> Tally {
        match (a.is_empty(), b.is_empty()) {
            (true, _) => b,
            (_, true) => a,
            _ => self.merge(a, b),
        }
    }

    fn merge(&mut self, a: Tally, b: Tally) -> Tally {
        let start = self.0.len();
        let (mut i, mut j) = (0, 0);
        while i < a.length || j < b.length {
            let at = |tally: Tally, place: u32| {
                if place == tally.length {
                    return (u32::MAX, 0);
                }
                let (key, count) = self.0[(tally.start + place) as usize];
                (key, count * tally.factor)
            };
            let (left, right) = (at(a, i), at(b, j));
            let sum = match left.0.cmp(&right.0) {
                Ordering::Less => left,
                Ordering::Equal => (left.0, left.1 + right.1),
                Ordering::Greater => right,
            };
            i += u32::from(left.0 == sum.0);
            j += u32::from(right.0 == sum.0);
            if sum.1 != 0 {
                self.0.push(sum);
            }
        }
        self.since(start)
    }

    #[inline]
    fn since(&self, start: usize) -> Tally {
        Tally { start: start as u32, length: (self.0.len() - start) as u32, factor: 1 }
    }
}
