//! Triangles that reach beyond the guard band or the near or far plane.

use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use super::screen::Screen;
use super::triangle::Triangle;

/// One triangle of the fan that clipping leaves of a whole one.
///
/// Only positions are cut. Attributes still come from the whole triangle's corners, so clipping
/// need know nothing about them.
pub(crate) struct Piece {
    pub(crate) triangle: Triangle<f32>,
    /// At each corner, the weights of the whole triangle's second and third corner.
    pub(crate) places: [[f32; 2]; 3],
}

/// Passes on each piece that is left of a triangle. None is left of one that is not finite.
pub(crate) fn clip_triangle(screen: &Screen, corners: [[f32; 4]; 3], mut visit: impl FnMut(Piece)) {
    let [a, b, c] = corners.map(|corner| Homogeneous3::from(corner.map(f64::from)));
    let view = ClipVolume::new();
    if Outcode::verdict([a, b, c].map(|corner| view.outcode(corner))) == Verdict::Reject {
        return;
    }
    let corners = [(a, [0.0, 0.0]), (b, [1.0, 0.0]), (c, [0.0, 1.0])];
    let Ok(polygon) = screen.precisely_guarded.clip_polygon(corners) else { return };
    for last in 2..polygon.len() {
        let corners = [0, last - 1, last].map(|i| polygon[i]);
        let vertices =
            corners.map(|corner| screen.project(corner.position.to_array().map(|v| v as f32)));
        if vertices.iter().all(|vertex| vertex.outcode.0 == 0) {
            let places = corners.map(|corner| corner.attributes.map(|weight: f64| weight as f32));
            visit(Piece { triangle: Triangle(vertices), places });
        }
    }
}

/// The values at a piece's corners, from those at the whole triangle's.
#[inline(always)]
pub(crate) fn at_places<L: Lanes>([a, b, c]: [[L; 4]; 3], places: [[L; 2]; 3]) -> [[L; 4]; 3] {
    let mut values = [a; 3];
    for (value, [u, v]) in values.iter_mut().zip(places) {
        for i in 0..4 {
            value[i] = a[i] + ((b[i] - a[i]) * u + (c[i] - a[i]) * v);
        }
    }
    values
}
