//! Halving the picture until each part is simple.

use uvn_kernel::primitives::{ConvexPolygon, PolygonMeeting};
use uvn_raster::prelude::*;

use super::facet::{Facet, Patch, center, nearest};

/// Squares that each show one facet or none, and together fill the square of this top left pixel
/// and this side, which is a power of two.
// ANCHOR: warnock
pub fn warnock(facets: &[Facet], [x, y]: [u32; 2], side: u32) -> Vec<Patch> {
    let [right, bottom] = [x + side - 1, y + side - 1];
    let corners = [center(x, y), center(right, y), center(right, bottom), center(x, bottom)];
    let here: Vec<_> = facets.iter().copied().filter(|f| meets(f, &corners)).collect();

    let hides_the_rest = |facet: &&Facet| {
        let is_first = |p| nearest(here.clone(), p).is_some_and(|f| f.id == facet.id);
        corners.iter().all(|&corner| facet.covers(corner) && is_first(corner))
    };
    let square = Rect { x, y, width: side, height: side };
    match here.iter().find(hides_the_rest) {
        Some(front) => vec![(square, front.id)],
        None if here.is_empty() || side == 1 => vec![(square, 0)],
        None => [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[i, j]| warnock(&here, [x + i * side / 2, y + j * side / 2], side / 2))
            .concat(),
    }
}
// ANCHOR_END: warnock

fn meets(facet: &Facet, square: &[Point2<Screen>]) -> bool {
    let triangle = Polygon::new(facet.corners).ok().and_then(|it| ConvexPolygon::new(&it).ok());
    triangle.is_some_and(|triangle| triangle.clip_ring(square) != Ok(PolygonMeeting::Apart))
}
