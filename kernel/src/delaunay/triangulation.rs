//! A triangulation that keeps its points.

use alloc::vec;
use alloc::vec::Vec;

use super::error::ConstraintError;
use super::grid::Grid;
use super::indexed::Delaunay;
use super::outline::enclosed;
use super::vertices::GHOST;
use super::walk::positions;
use crate::algebra::{Float, Point2, Space, World};
use crate::error::Result;
use crate::point_set::{Edge, Site, Surface, ensure_count};
use crate::primitives::{MultiPolygon, edges};
use crate::triangulate::{border, triangulate_multipolygon};

/// Points, and their constrained [`Delaunay`] triangulation over their hull or within an outline.
///
/// ```
/// use uvn_kernel::delaunay::{Quality, Triangulation};
/// use uvn_kernel::prelude::*;
///
/// let plate = [[0.0, 0.0], [6.0, 0.0], [6.0, 4.0], [0.0, 4.0]];
/// let slot = [[1.0, 1.0], [5.0, 1.0], [5.0, 2.0], [1.0, 2.0]];
/// let outline: Polygon = Polygon::from_rings([plate, slot])?;
/// let coarse = Triangulation::within(&outline, &[], &[])?;
/// assert_eq!(coarse.triangles().len(), 8);
///
/// let heights: Vec<f64> = coarse.points().iter().map(|point| point.x).collect();
/// assert_eq!(coarse.interpolate(&heights, point2(3.0, 4.0))?, Some(3.0));
/// assert_eq!(coarse.interpolate(&heights, point2(3.0, 1.5))?, None);
///
/// let fine = coarse.refined(Quality { greatest_area: 0.1, ..Quality::default() })?;
/// assert!(fine.triangles().len() >= 200);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Triangulation<S: Space = World, T: Float = f64> {
    pub(super) points: Vec<Point2<S, T>>,
    /// It covers the whole hull, so that a walk can cross holes and bays.
    pub(super) surface: Surface,
    pub(super) is_fixed: Vec<[bool; 3]>,
    /// How many triangles are within the outline. They come first.
    pub(super) inside: u32,
    pub(super) starts: Grid,
}

impl<S: Space, T: Float> Triangulation<S, T> {
    /// The triangles of [`Delaunay::new`], which says when this fails.
    pub fn new(points: &[Point2<S, T>]) -> Result<Self> {
        Ok(Self::over_hull(points, Delaunay::new(points)?))
    }

    /// The triangles of [`Delaunay::constrained`], which says when this fails.
    pub fn constrained(
        points: &[Point2<S, T>],
        constraints: &[[u32; 2]],
    ) -> Result<Self, ConstraintError> {
        Ok(Self::over_hull(points, Delaunay::constrained(points, constraints)?))
    }

    /// Only the triangles within a polygon or a multipolygon, and not in its holes.
    ///
    /// The outline's corners are numbered after `points`, and its edges after `constraints`. Points
    /// and constraints may lie outside it. Fails as [`triangulate_multipolygon`] and
    /// [`Delaunay::constrained`] do, so a constraint may cross the outline only at a point.
    pub fn within(
        outline: impl Into<MultiPolygon<S, T>>,
        points: &[Point2<S, T>],
        constraints: &[[u32; 2]],
    ) -> Result<Self> {
        let outline = outline.into();
        let all_points: Vec<_> = points.iter().copied().chain(outline.corners()).collect();
        ensure_count(all_points.len())?;
        let loops = border(&all_points[points.len()..], &triangulate_multipolygon(&outline)?);
        let renumbered = |ends: [u32; 2]| ends.map(|corner| corner + points.len() as u32);
        let pieces = loops.iter().flat_map(|ring| edges(ring)).map(renumbered);

        let all_constraints: Vec<_> = constraints.iter().copied().chain(pieces.clone()).collect();
        let delaunay = Delaunay::constrained(&all_points, &all_constraints)?;
        let pieces: Vec<_> =
            pieces.map(|ends| ends.map(|end| delaunay.representative(end))).collect();
        let (surface, is_fixed) = delaunay.into_surface(all_points.len());
        let is_inside = enclosed(&surface, &all_points, pieces.into_iter());
        Ok(Self::sorted(all_points, &surface, &is_fixed, &is_inside))
    }

    /// Every point in the order given, those that no triangle uses included.
    pub fn points(&self) -> &[Point2<S, T>] {
        &self.points
    }

    /// The triangles, counter-clockwise with y up, as indices into the [`points`](Self::points).
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.surface.all_vertices()[..self.inside as usize]
    }

    /// The triangle across each side, or `None` on the boundary. Side `i` runs from corner `i` to
    /// the next. An index beyond the triangles has no neighbours.
    pub fn neighbors(&self, triangle: usize) -> [Option<usize>; 3] {
        let inside = self.inside as usize;
        if triangle >= inside {
            return [None; 3];
        }
        let across = self.surface.twins(triangle as u32).map(|twin| twin.triangle() as usize);
        across.map(|other| (other != triangle && other < inside).then_some(other))
    }

    /// Whether each side is part of a constraint or of the outline. An index beyond the triangles
    /// has none that is.
    pub fn constrained_sides(&self, triangle: usize) -> [bool; 3] {
        self.is_fixed[..self.inside as usize].get(triangle).copied().unwrap_or_default()
    }

    pub(super) fn over_hull(points: &[Point2<S, T>], delaunay: Delaunay) -> Self {
        let (surface, is_fixed) = delaunay.into_surface(points.len());
        let inside = surface.triangles().end;
        Self::from_parts(points.to_vec(), surface, is_fixed, inside)
    }

    /// Puts the triangles that are inside first, and drops those of the [`GHOST`].
    pub(super) fn sorted(
        points: Vec<Point2<S, T>>,
        surface: &Surface,
        is_fixed: &[[bool; 3]],
        is_inside: &[bool],
    ) -> Self {
        let mut order: Vec<_> = surface.triangles().filter(|&t| is_inside[t as usize]).collect();
        let inside = order.len() as u32;
        let is_outside = |&t: &u32| !is_inside[t as usize] && !surface.vertices(t).contains(&GHOST);
        order.extend(surface.triangles().filter(is_outside));
        let mut numbers = vec![None; is_inside.len()];
        for (number, &triangle) in (0..).zip(&order) {
            numbers[triangle as usize] = Some(number);
        }

        let renumbered =
            |edge: Edge| Some(Edge::new(numbers[edge.triangle() as usize]?, edge.side()));
        let twins = |(number, &triangle): (u32, &u32)| {
            let twins = surface.twins(triangle);
            [0, 1, 2].map(|side| renumbered(twins[side]).unwrap_or(Edge::new(number, side)))
        };
        let sorted = Surface::from_parts(
            order.iter().map(|&triangle| surface.vertices(triangle)).collect(),
            (0..).zip(&order).map(twins).collect(),
            points.len(),
        );
        let is_fixed = order.iter().map(|&triangle| is_fixed[triangle as usize]).collect();
        Self::from_parts(points, sorted, is_fixed, inside)
    }

    fn from_parts(
        points: Vec<Point2<S, T>>,
        surface: Surface,
        is_fixed: Vec<[bool; 3]>,
        inside: u32,
    ) -> Self {
        let centroid = |index| {
            let [a, b, c] = positions(&points, surface.vertices(index));
            Site { at: [0, 1].map(|axis| (a[axis] + b[axis] + c[axis]) * (1.0 / 3.0)), index }
        };
        let starts = Grid::new(&surface.triangles().map(centroid).collect::<Vec<_>>());
        Self { points, surface, is_fixed, inside, starts }
    }
}

impl Delaunay {
    /// The triangles over so many points, and their constrained sides.
    fn into_surface(mut self, points: usize) -> (Surface, Vec<[bool; 3]>) {
        self.constrained_sides.resize(self.triangles.len(), [false; 3]);
        (Surface::from_parts(self.triangles, self.twins, points), self.constrained_sides)
    }
}
