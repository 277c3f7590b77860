//! Primitives that reach beyond the guard band, the near or far plane, or a scene's clip plane.

use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use super::coverage::Figure;
use super::screen::{Screen, ScreenVertex};
use super::triangle::Triangle;

/// What clipping leaves of a line, or one triangle of the fan that it leaves of a triangle.
///
/// Only positions are cut. Attributes still come from the whole primitive's corners, so clipping
/// need know nothing about them.
pub(crate) struct Piece {
    pub(crate) corners: Triangle<f32>,
    /// At each corner, the weights of the whole primitive's second and third corner.
    pub(crate) places: [[f32; 2]; 3],
    /// Positive if the face that it belongs to runs clockwise in the picture.
    pub(crate) area: f32,
}

type Corner = (Homogeneous3<Clip<OneToZero>>, [f64; 2]);

/// Passes on each piece that is left of a primitive. None is left of one that is not finite, nor
/// of a point.
pub(crate) fn clip(
    screen: &Screen,
    figure: Figure,
    corners: [[f32; 4]; 3],
    mut visit: impl FnMut(Piece),
) {
    let corners = corners.map(|corner| corner.map(f64::from));
    let ([a, b, c], volume) = (corners.map(Homogeneous3::from), &screen.precisely_guarded);
    let mut emit = |corners: [Corner; 3], area: Option<f32>| {
        let places = corners.map(|(_, place)| place.map(|weight| weight as f32));
        let corners =
            Triangle(corners.map(|(at, _)| screen.project(at.to_array().map(|v| v as f32))));
        if corners.0.iter().all(ScreenVertex::is_on_screen) {
            visit(Piece { corners, places, area: area.unwrap_or_else(|| corners.area()) });
        }
    };
    match figure {
        Figure::Triangle => {
            let view = ClipVolume::new();
            if Outcode::verdict([a, b, c].map(|corner| view.outcode(corner))) == Verdict::Reject {
                return;
            }
            let Ok(kept) = volume.clip_polygon([(a, [0.0, 0.0]), (b, [1.0, 0.0]), (c, [0.0, 1.0])])
            else {
                return;
            };
            // A fan from the least corner has the same triangles, whichever corner came first.
            let bits = |&index: &usize| kept[index].position.to_array().map(f64::to_bits);
            let apex = (0..kept.len()).min_by_key(bits).unwrap_or(0);
            for last in 2..kept.len() {
                let corners = [0, last - 1, last].map(|i| &kept[(apex + i) % kept.len()]);
                emit(corners.map(|corner| (corner.position, corner.attributes)), None);
            }
        }
        Figure::Line { .. } => {
            let Ok(Some(kept)) = volume.clip_segment(a, b) else { return };
            // The determinant of x, y and w tells how a face runs, on whichever side of the eye.
            let [a, b, c] = corners.map(|[x, y, _, w]| [x, y, w]);
            let is_finite = c.iter().all(|coordinate| coordinate.is_finite());
            let area =
                if is_finite { f32::from(f64::orient3d([b, a, c, [0.0; 3]]) as i8) } else { 0.0 };
            emit([0, 1, 0].map(|i| (kept.ends[i], [kept.parameters[i], 0.0])), Some(area));
        }
        Figure::Point { .. } => {}
    }
}

/// The values at a piece's corners, from those at the whole primitive's.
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
