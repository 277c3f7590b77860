//! Parting a group of triangles in two.

use super::bounds::Bounds;
use super::tree::LEAF_SIZE;

const BINS: usize = 16;

/// A triangle, as the builder sees it.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub(super) bounds: Bounds,
    pub(super) id: u32,
}

/// Triangles, and the box around them.
pub(super) struct Group<'a> {
    pub(super) items: &'a mut [Item],
    pub(super) bounds: Bounds,
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: u32,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, count: 0 };

    #[inline]
    fn merged(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), count: self.count + other.count }
    }

    /// In proportion to the leaves that a random ray must look at.
    #[inline]
    fn cost(&self) -> f32 {
        self.bounds.exposure() * self.count.div_ceil(LEAF_SIZE as u32) as f32
    }
}

impl<'a> Group<'a> {
    pub(super) fn new(items: &'a mut [Item]) -> Self {
        let bounds = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.bounds));
        Self { items, bounds }
    }

    /// The two parts that rays will cost least, among a few cuts across the longest axis.
    pub(super) fn split_by_cost(self) -> [Self; 2] {
        let (axis, places) = self.longest_axis();
        let (start, scale) = (places.low(axis), BINS as f32 / places.size(axis));
        let bin_of =
            |item: &Item| (((item.bounds.place(axis) - start) * scale) as usize).min(BINS - 1);
        let mut bins = [Bin::EMPTY; BINS];
        for item in &*self.items {
            let bin = &mut bins[bin_of(item)];
            *bin = bin.merged(Bin { bounds: item.bounds, count: 1 });
        }
        let mut from = bins;
        for place in (1..BINS).rev() {
            from[place - 1] = from[place - 1].merged(from[place]);
        }
        let (mut before, mut least, mut best) = (Bin::EMPTY, f32::INFINITY, None);
        for cut in 1..BINS {
            before = before.merged(bins[cut - 1]);
            let cost = before.cost() + from[cut].cost();
            if cost < least && before.count > 0 && from[cut].count > 0 {
                (least, best) = (cost, Some((cut, before.bounds)));
            }
        }
        let Some((cut, bounds)) = best else { return self.split_in_half() };
        let (low, high) = partition(self.items, |item| bin_of(item) < cut);
        [Self { items: low, bounds }, Self { items: high, bounds: from[cut].bounds }]
    }

    /// Two parts of nearly equal size, the first of which fills whole leaves.
    pub(super) fn split_in_half(self) -> [Self; 2] {
        let (axis, _) = self.longest_axis();
        let middle = self.items.len().div_ceil(2 * LEAF_SIZE) * LEAF_SIZE;
        // A stable sort leaves the same order on every platform, and selection does not.
        self.items.sort_by(|a, b| a.bounds.place(axis).total_cmp(&b.bounds.place(axis)));
        let (low, high) = self.items.split_at_mut(middle);
        [Self::new(low), Self::new(high)]
    }

    /// The axis along which the triangles' middles spread most, and their box.
    fn longest_axis(&self) -> (usize, Bounds) {
        let places =
            self.items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.bounds.places()));
        let longer = |a, b| if places.size(b) > places.size(a) { b } else { a };
        (longer(longer(0, 1), 2), places)
    }
}

/// Moves the low items to the front, without a branch to mispredict.
fn partition(items: &mut [Item], is_low: impl Fn(&Item) -> bool) -> (&mut [Item], &mut [Item]) {
    let mut count = 0;
    for place in 0..items.len() {
        let low = is_low(&items[place]);
        items.swap(count, place);
        count += usize::from(low);
    }
    items.split_at_mut(count)
}
