//! Far things first.

use uvn_raster::prelude::*;

use super::facet::{Facet, Patch, SIDE, center};

/// The pixels of each facet, from the farthest facet to the nearest.
// ANCHOR: painter
pub fn painter(mut facets: Vec<Facet>) -> Vec<Patch> {
    let depth = |facet: &Facet| facet.depths.iter().sum::<f64>();
    facets.sort_by(|a, b| depth(b).total_cmp(&depth(a)));

    let mut patches = Vec::new();
    for facet in facets {
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            if facet.covers(center(x, y)) {
                patches.push((Rect { x, y, width: 1, height: 1 }, facet.id));
            }
        }
    }
    patches
}
// ANCHOR_END: painter
