//! Outlines that cross themselves, filled by a rule.

use alloc::vec::Vec;

use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::boundary::{Boundary, ensure_countable};
use super::error::TriangulationError;
use super::sweep::Sweep;
use crate::algebra::scalar::two;
use crate::algebra::{Float, Point2, Scalar, Space, World};
use crate::primitives::Polygon;

/// Which points are inside, by how often the rings wind counter-clockwise around them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    /// An odd number of times. The rings' directions do not matter.
    EvenOdd,
    /// Any number but zero. A hole must run against its outline.
    NonZero,
}

/// Triangles with corners of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Filling<S: Space = World, T: Scalar = f64> {
    /// The corners of the filled area, crossings included. A position may occur more than once.
    pub points: Vec<Point2<S, T>>,
    /// Indices into `points`. The triangles run counter-clockwise, have area, and never overlap.
    pub triangles: Vec<[u32; 3]>,
}

/// Triangles that cover what `rule` fills of any rings, however they cross. Needs the feature
/// `fill-rule`.
///
/// **This snaps to a grid.** Corners and crossings move to multiples of a power of two, which is
/// two units in the last place of the largest coordinate; where crossings crowd, by several steps.
/// Detail finer than that is lost. Time grows with the number of crossings, which n edges can have
/// n²/2 of. Fails on more than 2³⁰ corners.
///
/// ```
/// use uvn_kernel::primitives::Polygon;
/// use uvn_kernel::triangulate::{FillRule, TriangulationError, triangulate_fill};
///
/// let bow_tie: Polygon = Polygon::new([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]])?;
/// let filling = triangulate_fill(&bow_tie, FillRule::EvenOdd)?;
/// assert_eq!(filling.triangles.len(), 2);
/// assert!(filling.points.contains(&[1.0, 1.0].into()));
/// # Ok::<(), TriangulationError>(())
/// ```
pub fn triangulate_fill<S: Space, T: Float>(
    polygon: &Polygon<S, T>,
    rule: FillRule,
) -> Result<Filling<S, T>, TriangulationError> {
    ensure_countable(polygon.corners().len())?;
    // A polygon is finite, and this step keeps it within ±2⁵³, well inside the engine's ±2⁶².
    // Every grid point in its bounds is then a value of `T`, so nothing rounds a second time.
    let coordinates: Vec<T> = polygon.corners().iter().flat_map(|p| p.to_array()).collect();
    let step: f64 = (T::epsilon() * two() / T::safe_scale(&coordinates)).into();
    let snap = |value: T| libm::round(value.into() / step) as i64;

    let mut overlay = Overlay::<i64>::new(polygon.corners().len());
    for ring in polygon.rings() {
        let snapped = ring.iter().map(|corner| IntPoint::new(snap(corner.x), snap(corner.y)));
        overlay.add_path_iter(snapped, ShapeType::Subject);
    }
    let rule = match rule {
        FillRule::EvenOdd => i_overlay::core::fill_rule::FillRule::EvenOdd,
        FillRule::NonZero => i_overlay::core::fill_rule::FillRule::NonZero,
    };
    let shapes = overlay.overlay(OverlayRule::Subject, rule);

    let rings = shapes.iter().flatten();
    let on_grid = |point: &IntPoint<i64>| [point.x as f64, point.y as f64];
    let mut boundary = Boundary::with_capacity(rings.clone().map(Vec::len).sum())?;
    rings.clone().for_each(|ring| boundary.add_ring(ring.iter().map(on_grid), false));
    let points = rings.flatten().map(|p| on_grid(p).map(|steps| T::from_f64(steps * step)).into());
    Ok(Filling { points: points.collect(), triangles: Sweep::run(boundary)?.triangles })
}
