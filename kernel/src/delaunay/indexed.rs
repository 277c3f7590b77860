//! The finished triangulation, in the numbering of the input.

use alloc::vec::Vec;

use super::constraints::enforce;
use super::error::ConstraintError;
use super::insertion::triangulate;
use super::vertices::{GHOST, Vertices};
use crate::algebra::{Float, Point2, Space};
use crate::error::{Error, Result, ensure};
use crate::point_set::{Edge, MAX_POINTS, Site, Surface};

/// A triangulation of the convex hull of some points, with every distinct point as a vertex.
///
/// Side `i` of a triangle runs from its corner `i` to the next. Of equal points, the first stands
/// for all. Collinear points have no triangles, and only a [`boundary`](Self::boundary).
///
/// This holds only indices. A [`Triangulation`](super::Triangulation) keeps its points too, and so
/// can locate, interpolate and refine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Delaunay {
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) twins: Vec<[Edge; 3]>,
    /// Empty without constraints.
    pub(super) constrained_sides: Vec<[bool; 3]>,
    boundary: Vec<u32>,
    repeats: Vec<[u32; 2]>,
}

impl Delaunay {
    /// The triangulation in which no point is strictly inside the circle of a triangle.
    ///
    /// Cocircular points allow several, and the choice depends only on the points. Takes
    /// O(n log n) expected time. Fails with [`Error::NotFiniteAt`], or with [`Error::TooMany`]
    /// beyond [`MAX_POINTS`].
    pub fn new<S: Space, T: Float>(points: &[Point2<S, T>]) -> Result<Self> {
        let vertices = Vertices::new(points)?;
        Ok(Self::finish(triangulate(&vertices), vertices, Vec::new()))
    }

    /// The triangulation that has each constraint, a pair of indices into `points`, among its edges.
    /// A triangle's circle holds only points that constraints hide from the triangle.
    ///
    /// No point is added. A constraint that passes exactly through a point is split there, so
    /// constraints may touch, overlap, repeat, and cross at an input point. One of zero length has
    /// no effect. Any other crossing fails, as do the points that [`new`](Self::new) refuses, and
    /// more than [`MAX_POINTS`] constraints.
    pub fn constrained<S: Space, T: Float>(
        points: &[Point2<S, T>],
        constraints: &[[u32; 2]],
    ) -> Result<Self, ConstraintError> {
        let too_many = Error::TooMany { what: "constraints", limit: MAX_POINTS };
        ensure(constraints.len() <= MAX_POINTS, too_many)?;
        let ends = constraints.as_flattened();
        if let Some(end) = ends.iter().position(|&point| point as usize >= points.len()) {
            let (constraint, point) = (end / 2, ends[end]);
            return Err(ConstraintError::IndexOutOfRange {
                constraint,
                point,
                points: points.len(),
            });
        }
        let vertices = Vertices::new(points)?;
        let mut surface = triangulate(&vertices);
        let is_fixed = surface.as_mut().map(|surface| enforce(surface, &vertices, constraints));
        Ok(Self::finish(surface, vertices, is_fixed.transpose()?.unwrap_or_default()))
    }

    /// The triangles, counter-clockwise with y up, as indices into the points.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The triangle across each side, or `None` on the boundary. An index beyond the
    /// [`triangles`](Self::triangles) has no neighbours.
    pub fn neighbors(&self, triangle: usize) -> [Option<usize>; 3] {
        let across = |twin: Edge| Some(twin.triangle() as usize).filter(|&it| it != triangle);
        self.twins.get(triangle).map_or([None; 3], |twins| twins.map(across))
    }

    /// Whether each side is part of a constraint. An index beyond the triangles has none that is.
    pub fn constrained_sides(&self, triangle: usize) -> [bool; 3] {
        self.constrained_sides.get(triangle).copied().unwrap_or_default()
    }

    /// The vertices on the convex hull, those within its edges included, counter-clockwise from the
    /// one with the least x, then y. Collinear points are listed once, from end to end.
    pub fn boundary(&self) -> &[u32] {
        &self.boundary
    }

    /// The index that stands for a point in the triangles: that of the first point equal to it.
    pub fn representative(&self, point: u32) -> u32 {
        let found = self.repeats.binary_search_by_key(&point, |&[repeat, _]| repeat);
        found.map_or(point, |position| self.repeats[position][1])
    }

    fn finish(
        surface: Option<Surface>,
        mut vertices: Vertices,
        mut constrained_sides: Vec<[bool; 3]>,
    ) -> Self {
        let repeats = core::mem::take(&mut vertices.repeats);
        let Some(mut surface) = surface else {
            vertices.sites.sort_unstable_by(Site::order);
            let boundary = vertices.sites.iter().map(|site| site.index).collect();
            return Self { boundary, repeats, ..Self::default() };
        };

        let is_ghost = |&triangle: &u32| surface.vertices(triangle).contains(&GHOST);
        let ghosts: Vec<_> = surface.triangles().rev().filter(is_ghost).collect();
        let boundary = trace_boundary(&surface, &vertices, &ghosts);
        for ghost in ghosts {
            surface.swap_remove(ghost);
            if !constrained_sides.is_empty() {
                constrained_sides.swap_remove(ghost as usize);
            }
        }
        let (mut triangles, twins) = surface.into_parts();
        for corner in triangles.as_flattened_mut() {
            *corner = vertices.index(*corner);
        }
        Self { triangles, twins, constrained_sides, boundary, repeats }
    }
}

/// Turns around the ghost, from its edge to the least vertex.
fn trace_boundary(surface: &Surface, vertices: &Vertices, ghosts: &[u32]) -> Vec<u32> {
    let edges = ghosts.iter().flat_map(|&triangle| Edge::all_of(triangle));
    let spokes = edges.filter(|&edge| surface.start(edge) == GHOST && surface.end(edge) != GHOST);
    let site = |spoke: Edge| &vertices.sites[surface.end(spoke) as usize];
    let first = spokes.min_by(|&a, &b| site(a).order(site(b)));
    let turn = |&spoke: &Edge| Some(surface.twin(spoke).next()).filter(|&next| Some(next) != first);
    core::iter::successors(first, turn).map(|spoke| site(spoke).index).collect()
}
