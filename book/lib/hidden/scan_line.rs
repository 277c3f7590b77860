//! One row at a time.

use uvn_raster::prelude::*;

use super::facet::{Facet, Patch, SIDE, center, nearest};

/// The visible spans of each row. No facet may pierce another.
// ANCHOR: scan_line
pub fn scan_line(facets: &[Facet]) -> Vec<Patch> {
    let mut spans = Vec::new();
    for y in 0..SIDE {
        let mut cuts: Vec<u32> = facets.iter().flat_map(|f| crossings(f, y)).collect();
        cuts.sort_unstable();
        cuts.dedup();
        for (&x, &end) in cuts.iter().zip(cuts.iter().skip(1)) {
            let present = facets.iter().copied().filter(|f| f.covers(center(x, y)));
            if let Some(front) = nearest(present, center(x, y)) {
                spans.push((Rect { x, y, width: end - x, height: 1 }, front.id));
            }
        }
    }
    spans
}

/// For each edge that crosses a row, the first column to its right.
fn crossings(facet: &Facet, row: u32) -> impl Iterator<Item = u32> {
    let ([a, b, c], y) = (facet.corners, center(0, row).y);
    [(a, b), (b, c), (c, a)]
        .into_iter()
        .filter(move |(p, q)| (p.y <= y) != (q.y <= y))
        .map(move |(p, q)| p.lerp(q, (y - p.y) / (q.y - p.y)).x)
        .map(|x| (x - 0.5).ceil() as u32)
}
// ANCHOR_END: scan_line
