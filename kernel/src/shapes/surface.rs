//! Surfaces over the unit square.

use alloc::vec::Vec;

use super::curve::{bezier, derivatives};
use super::lattice::{ROUNDING, Vertices, count_samples, fractions, reach};
use crate::algebra::scalar::ensure_positive;
use crate::algebra::{Lerp, Point3, Vector3, point3};
use crate::error::{Error, Result, ensure};
use crate::mesh::{Mesh, snap_together};

/// The surface `point(u, v)`, with normals from central differences. See
/// [`parametric_with_partials`] for the conventions. `point` is called only within the square.
pub fn parametric(point: impl Fn(f64, f64) -> Point3, steps: [usize; 2]) -> Result<Mesh> {
    let partials = |u, v| [derivatives(|u| point(u, v), u)[0], derivatives(|v| point(u, v), v)[0]];
    parametric_with_partials(&point, partials, steps)
}

/// The surface `point(u, v)` for u and v from 0 to 1, which are also its texture coordinates.
///
/// It faces along ∂/∂u × ∂/∂v, the two `partials`. At a pole, where that vanishes, the normal comes
/// from just beside it. Points of the border that meet up to rounding are made equal, so a sphere or
/// a torus is closed.
pub fn parametric_with_partials(
    point: impl Fn(f64, f64) -> Point3,
    partials: impl Fn(f64, f64) -> [Vector3; 2],
    steps: [usize; 2],
) -> Result<Mesh> {
    count_samples(steps, [1, 1])?;
    let normal = |u: f64, v: f64| {
        let [by_u, by_v] = partials(u, v);
        let size = by_u.length() + by_v.length();
        let cross = (by_u / size).cross(by_v / size);
        (cross.length() > 1e-9).then_some(cross)
    };
    let (mut vertices, mut border) = (Vertices::default(), Vec::new());
    for (u, v) in fractions(steps[1]).flat_map(|v| fractions(steps[0]).map(move |u| (u, v))) {
        let normal = normal(u, v).or_else(|| normal(u.lerp(0.5, 1e-4), v.lerp(0.5, 1e-4)));
        let index = vertices.push(point(u, v), normal.unwrap_or(Vector3::zero()), [u, v]);
        if [u, v].iter().any(|&t| t == 0.0 || t == 1.0) {
            border.push(index as usize);
        }
    }
    Point3::ensure_all_finite(&vertices.positions)?;
    let mut rim: Vec<_> = border.iter().map(|&index| vertices.positions[index]).collect();
    let tolerance = ROUNDING * reach(vertices.positions.iter().copied());
    snap_together(&mut rim, tolerance + f64::MIN_POSITIVE)?;
    border.into_iter().zip(rim).for_each(|(index, point)| vertices.positions[index] = point);
    vertices.into_lattice(steps[0])
}

/// The surface z = `height(x, y)` over a rectangle, facing +z. Fails if an interval is empty.
pub fn height_field(
    x: [f64; 2],
    y: [f64; 2],
    height: impl Fn(f64, f64) -> f64,
    steps: [usize; 2],
) -> Result<Mesh> {
    ensure(x[0] < x[1] && y[0] < y[1], Error::EmptyRange("rectangle"))?;
    let point = |u, v| {
        let (x, y) = (x[0].lerp(x[1], u), y[0].lerp(y[1], v));
        point3(x, y, height(x, y))
    };
    parametric(point, steps)
}

/// A rectangle of this width and height around the origin, facing +z. Fails unless both are
/// positive and there is a step each way.
pub fn grid(size: [f64; 2], steps: [usize; 2]) -> Result<Mesh> {
    size.iter().try_for_each(|&side| ensure_positive(side, "size"))?;
    let [x, y] = size.map(|side| [-side / 2.0, side / 2.0]);
    height_field(x, y, |_, _| 0.0, steps)
}

/// A Bézier patch of any degree, as a [`parametric`] surface. Each row of control points runs along u.
pub fn bezier_patch<const COLUMNS: usize, const ROWS: usize>(
    control: [[Point3; COLUMNS]; ROWS],
    steps: [usize; 2],
) -> Result<Mesh> {
    parametric(|u, v| bezier(control.map(|row| bezier(row, u)), v), steps)
}
