//! The Bowyer-Watson method: each point replaces the triangles whose circles hold it by a fan.

use alloc::vec::Vec;

use super::vertices::{GHOST, Vertices, in_random_rounds};
use crate::algebra::Sign;
use crate::exact::{incircle, orient2d};
use crate::point_set::{Edge, Surface};

/// The Delaunay triangulation, closed by the [`GHOST`], unless the vertices are collinear.
pub(super) fn triangulate(vertices: &Vertices) -> Option<Surface> {
    let order = in_random_rounds(vertices.sites.len());
    let (&[a, b], rest) = order.split_first_chunk()?;
    let c = *rest.iter().find(|&&c| vertices.turn(a, b, c) != Sign::Zero)?;
    let first = if vertices.turn(a, b, c) == Sign::Positive { [a, b, c] } else { [a, c, b] };

    let mut surface = Surface::two_sided(first, 2 * order.len());
    let mut rim = [2, 1, 0].map(|side| surface.rim_edge(Edge::new(0, side))).to_vec();
    let mut fan = [1, surface.add([0; 3]), surface.add([0; 3])].to_vec();
    surface.fill(&rim, GHOST, &fan);

    let mut frontier = Vec::new();
    for &vertex in rest.iter().filter(|&&vertex| vertex != c) {
        let found = locate(&surface, vertices, fan[0], vertices.at(vertex));
        rim.clear();
        fan.clear();
        fan.push(found);
        // No vertex is inside the hole, so the search meets no triangle twice. It turns the same
        // way in each, so it meets the rim in order.
        frontier.extend([2, 1, 0].map(|side| surface.twin(Edge::new(found, side))));
        while let Some(mut entrance) = frontier.pop() {
            while encircles(vertices, surface.vertices(entrance.triangle()), vertex) {
                fan.push(entrance.triangle());
                frontier.push(surface.twin(entrance.previous()));
                entrance = surface.twin(entrance.next());
            }
            rim.push(surface.rim_edge(entrance));
        }
        fan.extend([surface.add([0; 3]), surface.add([0; 3])]);
        surface.fill(&rim, vertex, &fan);
    }
    Some(surface)
}

/// A triangle that holds `point`, or a ghost triangle whose hull edge it is beyond.
/// In a Delaunay triangulation, crossing any edge that hides the point gets there.
#[inline]
fn locate(surface: &Surface, vertices: &Vertices, start: u32, point: [f64; 2]) -> u32 {
    let hides = |a, b| orient2d([a, b, point]) == Sign::Negative;
    let ghost_corner = surface.vertices(start).iter().position(|&vertex| vertex == GHOST);
    let mut entrance = Edge::new(start, ghost_corner.unwrap_or(0)).next();
    let [mut left, mut right] =
        [surface.start(entrance), surface.end(entrance)].map(|v| vertices.at(v));
    if hides(left, right) || (ghost_corner.is_some() && !hides(right, left)) {
        (entrance, left, right) = (surface.twin(entrance), right, left);
    }
    while let Some(ahead) = vertices.get(surface.apex(entrance)) {
        if hides(right, ahead) {
            (entrance, left) = (surface.twin(entrance.next()), ahead);
        } else if hides(ahead, left) {
            (entrance, right) = (surface.twin(entrance.previous()), ahead);
        } else {
            break;
        }
    }
    entrance.triangle()
}

/// Whether `vertex` is strictly inside the triangle's circle.
#[inline(always)]
fn encircles(vertices: &Vertices, triangle: [u32; 3], vertex: u32) -> bool {
    match triangle.map(|corner| vertices.get(corner)) {
        [Some(a), Some(b), Some(c)] => incircle([a, b, c, vertices.at(vertex)]) == Sign::Positive,
        _ => ghost_encircles(vertices, triangle, vertex),
    }
}

/// The circle of a ghost triangle holds what is beyond its hull edge, and the edge itself.
#[cold]
fn ghost_encircles(vertices: &Vertices, triangle: [u32; 3], vertex: u32) -> bool {
    let ([GHOST, a, b] | [b, GHOST, a] | [a, b, _]) = triangle;
    match vertices.turn(a, b, vertex) {
        Sign::Zero => vertices.is_between(a, vertex, b),
        side => side == Sign::Positive,
    }
}
