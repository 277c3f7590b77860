//! The one traversal: down to the query's own leaf, and then up through the cells that are near.

use core::cmp::Ordering;

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::tree::{BUCKET, KdTree, Leaf, NONE, Split};
use crate::algebra::scalar::min;
use crate::algebra::{Float, Polynomial, Ring, Scalar, Sign, Space};
use crate::primitives::{Dot, Span};

/// A point of the tree that may matter.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The square of its distance, rounded.
    pub(super) squared: f64,
    /// Its leaf times `BUCKET`, plus its lane.
    slot: u32,
}

#[derive(PartialEq)]
pub(super) enum Wants {
    /// The nearest, and those that tie with it.
    One,
    /// The nearest few, which are cheaper to keep if they come roughly in order.
    Few,
    All,
}

/// What a search does with the points that it finds.
pub(super) trait Collector {
    /// Which points of a leaf can matter.
    const WANTS: Wants;

    /// Takes a point, and gives the rounded square of a distance beyond which nothing matters.
    fn take(&mut self, candidate: Candidate) -> f64;
}

/// Above the rounded square of any distance that is at most the one that `squared` is rounded from.
#[inline(always)]
pub(super) fn beyond<const D: usize>(squared: f64) -> f64 {
    squared * (1.0 + (D + 4) as f64 * 2.0 * f64::EPSILON) + f64::MIN_POSITIVE
}

/// A tree, seen from a finite point.
#[derive(Clone, Copy)]
pub(super) struct View<'a, const D: usize, S: Space, T: Float> {
    pub(super) tree: &'a KdTree<D, S, T>,
    pub(super) eye: [f64; D],
}

impl<const D: usize, S: Space, T: Float> View<'_, D, S, T> {
    #[inline(always)]
    pub(super) fn index(&self, candidate: Candidate) -> u32 {
        self.tree.indices.as_flattened()[candidate.slot as usize]
    }

    #[inline(always)]
    pub(super) fn point(&self, Candidate { slot, .. }: Candidate) -> [f64; D] {
        let Leaf(coordinates) = &self.tree.leaves[slot as usize / BUCKET];
        core::array::from_fn(|axis| coordinates[axis][slot as usize % BUCKET].into())
    }

    /// By exact distance, and then by index.
    #[inline(always)]
    pub(super) fn order(&self, a: Candidate, b: Candidate) -> Ordering {
        if beyond::<D>(a.squared) < b.squared {
            Ordering::Less
        } else if beyond::<D>(b.squared) < a.squared {
            Ordering::Greater
        } else {
            self.exact_order(a, b)
        }
    }

    #[cold]
    fn exact_order(&self, a: Candidate, b: Candidate) -> Ordering {
        let [first, second] =
            [a, b].map(|candidate| Span::between(self.eye, self.point(candidate)));
        let sign =
            if first == second { Sign::Zero } else { f64::exact_sign(&Further(first, second)) };
        sign.cmp(&Sign::Zero).then(self.index(a).cmp(&self.index(b)))
    }

    /// Offers at least each point within a distance, given by its rounded square.
    #[inline(always)]
    pub(super) fn search(&self, squared: f64, collector: &mut impl Collector) {
        if !self.tree.leaves.is_empty() {
            let mut limit = beyond::<D>(squared);
            dispatch!(self.tree.instructions.level(), simd => {
                self.search_cell(simd, 1, [0.0; D], &mut limit, collector);
            });
        }
    }

    /// `gaps` are the squares of the distances to the cell along each axis.
    #[inline(always)]
    fn search_cell<V: Simd, C: Collector>(
        &self,
        simd: V,
        top: usize,
        gaps: [f64; D],
        limit: &mut f64,
        collector: &mut C,
    ) {
        let splits = self.tree.splits.as_slice();
        let mut node = top;
        while let Some(&Split { value, axis }) = splits.get(node) {
            node = 2 * node + usize::from(self.eye[usize::from(axis)] >= value.into());
        }
        self.scan(simd, node - splits.len(), limit, collector);
        while node != top {
            let Split { value, axis } = splits[node / 2];
            let gap = self.eye[usize::from(axis)] - value.into();
            if gap * gap <= *limit {
                let mut gaps = gaps;
                gaps[usize::from(axis)] = gap * gap;
                if gaps.iter().sum::<f64>() <= *limit {
                    // Recursion leaves the caller's instruction set, so this enters it again.
                    simd.vectorize(
                        #[inline(always)]
                        || self.search_cell(simd, node ^ 1, gaps, limit, collector),
                    );
                }
            }
            node /= 2;
        }
    }

    #[inline(always)]
    fn scan<V: Simd, C: Collector>(
        &self,
        simd: V,
        leaf: usize,
        limit: &mut f64,
        collector: &mut C,
    ) {
        let Leaf(coordinates) = &self.tree.leaves[leaf];
        let mut squares = [0.0; BUCKET];
        for (values, eye) in coordinates.iter().zip(self.eye) {
            for (square, &value) in squares.iter_mut().zip(values) {
                *square += (value.into() - eye) * (value.into() - eye);
            }
        }
        if C::WANTS == Wants::One {
            *limit = min(*limit, beyond::<D>(least(squares)));
        }
        let mut near = 0;
        for (group, &squares) in squares.as_chunks::<8>().0.iter().enumerate() {
            near |= f64x8::simd_from(simd, squares).simd_le(*limit).to_bitmask() << (8 * group);
        }
        let is_crowded = C::WANTS == Wants::Few && near.count_ones() > 4;
        let order = if is_crowded { rough_order(squares, *limit) } else { [0; BUCKET] };
        for sorted in &order[..near.count_ones() as usize] {
            let lane = if is_crowded { u32::from(*sorted) } else { near.trailing_zeros() } as usize
                % BUCKET;
            near &= near - 1;
            let candidate =
                Candidate { squared: squares[lane], slot: (leaf * BUCKET + lane) as u32 };
            if candidate.squared <= *limit && self.index(candidate) != NONE {
                *limit = min(*limit, beyond::<D>(collector.take(candidate)));
            }
        }
    }
}

/// The lanes within the limit, by the leading bits of their squares, and then the others.
/// Counting the keys below each is vectorized, and has no branch to mispredict.
#[inline(always)]
fn rough_order(squares: [f64; BUCKET], limit: f64) -> [u8; BUCKET] {
    let mut keys = [0; BUCKET];
    for (lane, (key, square)) in (0..).zip(keys.iter_mut().zip(squares)) {
        let leading = if square <= limit { (square.to_bits() >> 32) as i32 } else { i32::MAX };
        *key = leading & -(BUCKET as i32) | lane;
    }
    let mut ranks = [0_u32; BUCKET];
    for other in keys {
        for (rank, key) in ranks.iter_mut().zip(keys) {
            *rank += u32::from(other < key);
        }
    }
    let mut order = [0; BUCKET];
    for (lane, rank) in (0..).zip(ranks) {
        order[rank as usize % BUCKET] = lane;
    }
    order
}

/// The bits of squares order as they do, and the least of some integers is vectorized.
#[inline(always)]
fn least(squares: [f64; BUCKET]) -> f64 {
    f64::from_bits(squares.iter().fold(u64::MAX, |least, square| least.min(square.to_bits())))
}

/// The square of the length of one span, less that of another.
struct Further<const D: usize>(Span<f64, D>, Span<f64, D>);

impl<const D: usize> Polynomial<f64> for Further<D> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        Dot(self.0, self.0).evaluate(&lift) - Dot(self.1, self.1).evaluate(&lift)
    }
}
