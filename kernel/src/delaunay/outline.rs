//! Which triangles an outline encloses.

use alloc::vec;
use alloc::vec::Vec;

use super::walk::position;
use crate::algebra::{Float, Point2, Sign, Space};
use crate::exact::orient2d;
use crate::point_set::{Edge, Surface};

/// Floods from the left of each piece of the border. Each piece is a chain of the surface's edges.
pub(super) fn enclosed<S: Space, T: Float>(
    surface: &Surface,
    points: &[Point2<S, T>],
    border: impl Iterator<Item = [u32; 2]>,
) -> Vec<bool> {
    let mut is_border = vec![[false; 3]; surface.triangles().len()];
    let mut pending = Vec::new();
    for [mut from, to] in border {
        while let Some(edge) = edge_towards(surface, points, from, to) {
            is_border[edge.triangle() as usize][edge.side()] = true;
            pending.push(edge.triangle());
            from = surface.end(edge);
        }
    }

    let mut is_inside = vec![false; is_border.len()];
    while let Some(triangle) = pending.pop() {
        if !core::mem::replace(&mut is_inside[triangle as usize], true) {
            let open = (0..3).filter(|&side| !is_border[triangle as usize][side]);
            pending.extend(open.map(|side| surface.twins(triangle)[side].triangle()));
        }
    }
    is_inside
}

/// The edge that leads straight from one vertex towards another, unless they are the same.
fn edge_towards<S: Space, T: Float>(
    surface: &Surface,
    points: &[Point2<S, T>],
    from: u32,
    to: u32,
) -> Option<Edge> {
    if from == to {
        return None;
    }
    let (start, end) = (position(points, from), position(points, to));
    surface.spokes_around(from).find(|&spoke| {
        let via = position(points, surface.end(spoke));
        (start < via) == (start < end) && orient2d([start, via, end]) == Sign::Zero
    })
}
