//! Sorting in linear time where the keys are spread out, and n log n where they are not.

use alloc::vec;
use core::cmp::Ordering;

use super::site::Bounds;
use crate::algebra::scalar::{max, min};

/// Equal divisions of an interval. A greater value never gets a lesser bucket, whatever the
/// rounding, and that is all that correctness rests on.
#[derive(Clone, Copy)]
pub(crate) struct Buckets {
    low: f64,
    per_unit: f64,
    last: f64,
}

impl Buckets {
    #[inline]
    pub(crate) fn new(low: f64, high: f64, count: usize) -> Self {
        // Halves, so that the width cannot overflow.
        let per_unit = (count as f64 * 0.5) / (high * 0.5 - low * 0.5);
        Self {
            low,
            per_unit: min(f64::MAX, max(f64::MIN_POSITIVE, per_unit)),
            last: count as f64 - 1.0,
        }
    }

    /// Values beyond the interval get the bucket at that end, and NaN gets the first.
    #[inline]
    pub(crate) fn of(&self, value: f64) -> usize {
        // At this size floats are one apart, so the addition rounds, into the low bits.
        const SHIFT: f64 = (1u64 << 52) as f64;
        let position = min(self.last, max(0.0, (value - self.low) * self.per_unit - 0.5));
        (position + SHIFT).to_bits() as u32 as usize
    }
}

/// Sorts by `order`, which must put a lesser `key` first.
pub(crate) fn bucket_sort<T: Copy>(
    items: &mut [T],
    key: impl Fn(&T) -> f64 + Copy,
    order: impl Fn(&T, &T) -> Ordering + Copy,
) {
    /// Enough for the largest input, if it is spread evenly.
    const PASSES: u32 = 3;
    distribute(&mut items.to_vec(), items, key, order, PASSES);
}

/// Sorts into `output`. Both slices start with the same items.
fn distribute<T: Copy>(
    input: &mut [T],
    output: &mut [T],
    key: impl Fn(&T) -> f64 + Copy,
    order: impl Fn(&T, &T) -> Ordering + Copy,
    passes: u32,
) {
    const FEW: usize = 24;
    /// Up to this many items stay in the cache, and get a bucket each.
    const CACHED: usize = 1 << 13;
    const STREAMS: usize = 1 << 9;
    if input.len() <= FEW || passes == 0 {
        return output.sort_unstable_by(order);
    }
    let count = if input.len() <= CACHED { input.len() } else { STREAMS };
    let Bounds { low: [low], high: [high] } = Bounds::of(input.iter().map(|item| [key(item)]));
    let buckets = Buckets::new(low, high, count);

    let mut cursors = vec![0u32; count];
    for item in &*input {
        cursors[buckets.of(key(item))] += 1;
    }
    let mut total = 0;
    for cursor in &mut cursors {
        (*cursor, total) = (total, total + *cursor);
    }
    for item in &*input {
        let cursor = &mut cursors[buckets.of(key(item))];
        output[*cursor as usize] = *item;
        *cursor += 1;
    }

    let mut start = 0;
    for end in cursors.into_iter().map(|end| end as usize) {
        if end - start > FEW {
            input[start..end].copy_from_slice(&output[start..end]);
            distribute(&mut input[start..end], &mut output[start..end], key, order, passes - 1);
        }
        start = end;
    }
    finish_by_insertion(output, order);
}

/// Linear, since no item is more than a small bucket from its place.
fn finish_by_insertion<T: Copy>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    for next in 1..items.len() {
        let (item, mut place) = (items[next], next);
        while place > 0 && order(&item, &items[place - 1]).is_lt() {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}
