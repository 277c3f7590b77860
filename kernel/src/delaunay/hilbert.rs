//! Sorting along a Hilbert curve, so that points near in the list are near in the plane.

use alloc::vec::Vec;

use crate::algebra::Scalar;
use crate::algebra::scalar::max;
use crate::point_set::{Bounds, Buckets, Site, bucket_sort};

/// Equal points end up side by side, the first of them first.
pub(super) fn sort(sites: &mut [Site<2>]) {
    const FEW: usize = 8;
    if sites.len() <= FEW {
        return sites.sort_unstable_by(Site::order);
    }
    let cell = grid_over(sites);
    let key =
        |(site, position): (&Site<2>, u64)| u64::from(distance_along(cell(site))) << 32 | position;
    let mut keys: Vec<u64> = sites.iter().zip(0..).map(key).collect();
    bucket_sort(&mut keys, |key| f64::from((key >> 32) as u32), u64::cmp);
    let sorted: Vec<_> = keys.iter().map(|&key| sites[key as u32 as usize]).collect();
    sites.copy_from_slice(&sorted);

    // A crowded cell gets a grid of its own, 2¹⁶ times finer. Floats allow some 130 such levels.
    let mut start = 0;
    for crowd in keys.chunk_by(|a, b| a >> 32 == b >> 32).map(<[u64]>::len) {
        if crowd == sites.len() {
            sites.sort_unstable_by(Site::order);
        } else if crowd > 1 {
            sort(&mut sites[start..start + crowd]);
        }
        start += crowd;
    }
}

/// The cell of a site, in a square grid of 2¹⁶ by 2¹⁶ that covers them all.
fn grid_over(sites: &[Site<2>]) -> impl Fn(&Site<2>) -> [usize; 2] + use<> {
    let Bounds { low, high } = Bounds::of(sites.iter().map(|site| site.at));
    let scale = f64::safe_scale([low, high].as_flattened());
    let [low, high] = [low, high].map(|corner| corner.map(|value| value * scale));
    let buckets = Buckets::new(0.0, max(high[0] - low[0], high[1] - low[1]), 1 << 16);
    move |site| [0, 1].map(|axis| buckets.of(site.at[axis] * scale - low[axis]))
}

#[inline]
fn distance_along([x, y]: [usize; 2]) -> u32 {
    let (mut distance, mut turn) = (0, 0);
    for shift in [12, 8, 4, 0] {
        let [digits, next_turn] = STEPS[turn & 3][x >> shift & 15][y >> shift & 15];
        (distance, turn) = (distance << 8 | u32::from(digits), next_turn.into());
    }
    distance
}

/// Four levels of the curve at once. From a turn and four bits each of x and y, it gives the
/// distance along the curve and the turn of that cell. In a turn, bit 0 swaps the axes and bit 1
/// reverses both.
static STEPS: [[[[u8; 2]; 16]; 16]; 4] = {
    let mut steps = [[[[0; 2]; 16]; 16]; 4];
    let mut entry = 0;
    while entry < 4 * 16 * 16 {
        let (first_turn, x, y) = (entry >> 8, entry >> 4 & 15, entry & 15);
        let (mut digits, mut turn, mut level) = (0, first_turn, 4);
        while level > 0 {
            level -= 1;
            let (right, up) = ((x >> level ^ turn >> 1) & 1, (y >> level ^ turn >> 1) & 1);
            let (right, up) = if turn & 1 == 1 { (up, right) } else { (right, up) };
            let quadrant = [[0, 1], [3, 2]][right][up];
            digits = digits << 2 | quadrant;
            turn ^= [1, 0, 0, 3][quadrant];
        }
        steps[first_turn][x][y] = [digits as u8, turn as u8];
        entry += 1;
    }
    steps
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_steps_from_each_cell_to_a_neighbour() {
        let mut cells: Vec<_> = (0..1 << 12).map(|i| [i >> 6, i & 63]).collect();
        cells.sort_by_key(|&cell| distance_along(cell));
        for pair in cells.windows(2) {
            assert_eq!(pair[0][0].abs_diff(pair[1][0]) + pair[0][1].abs_diff(pair[1][1]), 1);
        }
    }
}
