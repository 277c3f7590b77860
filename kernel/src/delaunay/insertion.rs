//! The Bowyer-Watson method: each point replaces the triangles whose circles hold it by a fan.

use alloc::vec;

use super::hole::Hole;
use super::vertices::{GHOST, Vertices, in_random_rounds};
use crate::algebra::Sign;
use crate::exact::Lattice;
use crate::point_set::{Edge, Surface};

/// The Delaunay triangulation, closed by the [`GHOST`], unless the vertices are collinear.
pub(super) fn triangulate(vertices: &Vertices) -> Option<Surface> {
    let order = in_random_rounds::<4>(vertices.sites.len());
    let (&[a, b], rest) = order.split_first_chunk()?;
    let c = *rest.iter().find(|&&c| vertices.turn(a, b, c) != Sign::Zero)?;
    let first = if vertices.turn(a, b, c) == Sign::Positive { [a, b, c] } else { [a, c, b] };

    let mut surface = Surface::two_sided(first, order.len());
    let mut hole = Hole { triangles: vec![1], rim: Edge::all_of(0).to_vec() };
    hole.close(&mut surface, GHOST);

    let lattice = Lattice::of(vertices.sites.iter().flat_map(|site| site.at));
    for &vertex in rest.iter().filter(|&&vertex| vertex != c) {
        let point = vertices.at(vertex);
        let found = locate(&surface, vertices, &lattice, hole.triangles[0], point);
        hole.dig(&surface, found, |entrance| {
            let [a, b, c] = surface.vertices(entrance.triangle());
            match (vertices.get(a), vertices.get(b), vertices.get(c)) {
                (Some(a), Some(b), Some(c)) => lattice.incircle([a, b, c, point]) == Sign::Positive,
                _ => ghost_encircles(vertices, [a, b, c], vertex),
            }
        });
        hole.close(&mut surface, vertex);
    }
    Some(surface)
}

/// A triangle that holds `point`, or a ghost triangle whose hull edge it is beyond.
/// In a Delaunay triangulation, crossing any edge that hides the point gets there.
#[inline(never)]
fn locate(
    surface: &Surface,
    vertices: &Vertices,
    lattice: &Lattice,
    start: u32,
    point: [f64; 2],
) -> u32 {
    let hides = |a, b| lattice.orient2d([a, b, point]) == Sign::Negative;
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

/// The circle of a ghost triangle holds what is beyond its hull edge, and the edge itself.
#[cold]
fn ghost_encircles(vertices: &Vertices, triangle: [u32; 3], vertex: u32) -> bool {
    let ([GHOST, a, b] | [b, GHOST, a] | [a, b, _]) = triangle;
    match vertices.turn(a, b, vertex) {
        Sign::Zero => vertices.is_between(a, vertex, b),
        side => side == Sign::Positive,
    }
}
