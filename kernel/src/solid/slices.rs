//! The segments in which parallel planes meet a mesh.
//!
//! Each vertex is placed among the planes once, and each triangle is then filed under those that it
//! spans. So the time follows the sizes of the mesh and of the result, and not their product.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::contact::{Sides, passages};
use super::facet::seen_along;
use super::jobs::in_order;
use super::soup::sites;
use super::table::{Table, hash};
use crate::algebra::{Point3, Sign, Space};
use crate::error::{Error, Result, ensure};
use crate::exact::Share;
use crate::mesh::Mesh;
use crate::primitives::Plane;

/// The most times that the planes of one call may meet triangles.
pub const MAX_CUTS: usize = 1 << 28;

/// What one plane makes of a mesh.
pub(super) struct Slice<S: Space> {
    pub(super) points: Vec<Point3<S>>,
    /// Each has its triangle's back on its left, as seen from the front of the plane. With it goes
    /// whether the triangle has a corner in front of the plane, and whether it has one behind.
    pub(super) segments: Vec<([u32; 2], [bool; 2])>,
}

/// Calls `finish` with the slice of each of some planes, which are parallel and each behind the next.
/// Several calls in a row get the same memory to work in.
pub(super) fn slices<S: Space, Memory: Default, R: Send>(
    mesh: &Mesh<S>,
    planes: &[Plane<S>],
    finish: impl Fn(Plane<S>, Slice<S>, &mut Memory) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let levels = levels(mesh.positions(), planes);
    let spanned = |triangle: &[u32; 3]| {
        let level = |corner: usize| levels[triangle[corner] as usize] as usize;
        let [a, b, c] = [level(0), level(1), level(2)];
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        if low == high { 0..0 } else { low / 2..high.div_ceil(2) }
    };
    // How many more triangles each layer has than the one before.
    let mut increases = vec![0_isize; planes.len() + 1];
    for layers in mesh.triangles().iter().map(spanned) {
        increases[layers.start] += 1;
        increases[layers.end] -= 1;
    }
    let sizes = increases[..planes.len()].iter().scan(0, |size, increase| {
        *size += increase;
        Some(*size as usize)
    });
    let too_many = Error::TooMany { what: "cuts of triangles", limit: MAX_CUTS };
    ensure(sizes.clone().fold(0, usize::saturating_add) <= MAX_CUTS, too_many)?;
    let mut layers: Vec<_> = sizes.map(Vec::with_capacity).collect();
    for triangle in mesh.triangles() {
        for layer in spanned(triangle) {
            let side =
                |at: usize| Sign::of(levels[triangle[at] as usize] as i32 - (2 * layer + 1) as i32);
            layers[layer].push((*triangle, [side(0), side(1), side(2)]));
        }
    }

    const IN_A_ROW: usize = 16;
    let layers_of =
        |rows: Range<usize>| rows.start * IN_A_ROW..planes.len().min(rows.end * IN_A_ROW);
    let row = |row: usize| {
        let mut memory = Memory::default();
        let slice =
            |at: usize| finish(planes[at], Slice::new(mesh, &planes[at], &layers[at]), &mut memory);
        layers_of(row..row + 1).map(slice).collect::<Result<Vec<_>>>()
    };
    let size = |rows| layers[layers_of(rows)].iter().map(Vec::len).sum();
    Ok(in_order(0..planes.len().div_ceil(IN_A_ROW), &size, &row)?.into_iter().flatten().collect())
}

/// For each position, twice the number of planes that it is in front of, and one more if it is in the next.
fn levels<S: Space>(positions: &[Point3<S>], planes: &[Plane<S>]) -> Vec<u32> {
    let Some((axis, way)) = planes.first().and_then(Plane::level) else {
        return levels_by(positions, planes, |plane, at| plane.side(at).unwrap_or(Sign::Zero));
    };
    let way = f64::from(way as i8);
    let heights: Vec<_> = planes.iter().map(|plane| plane.point()[axis] * way).collect();
    levels_by(positions, &heights, |height, at| Sign::of(at[axis] * way - height))
}

fn levels_by<P, Q: Copy>(positions: &[Q], planes: &[P], side: impl Fn(&P, Q) -> Sign) -> Vec<u32> {
    let mut next = 0;
    let level = |&position: &Q| {
        let side = |plane: &P| side(plane, position);
        let is_passed = |plane: &P| side(plane) == Sign::Positive;
        // Most vertices are near the one before.
        let mut ahead = planes.get(next).map(side);
        if ahead == Some(Sign::Positive) || !planes[..next].last().is_none_or(is_passed) {
            next = planes.partition_point(is_passed);
            ahead = planes.get(next).map(side);
        }
        2 * next as u32 + u32::from(ahead == Some(Sign::Zero))
    };
    positions.iter().map(level).collect()
}

impl<S: Space> Slice<S> {
    fn new(mesh: &Mesh<S>, plane: &Plane<S>, triangles: &[([u32; 3], Sides)]) -> Self {
        let mut cutter = Cuts::new(mesh.positions(), plane, triangles.len());
        let mut segments = Vec::with_capacity(triangles.len());
        // Touching the corners in a short loop without branches lets their cache misses overlap.
        let corners =
            triangles.iter().flat_map(|own| own.0).map(|at| mesh.positions()[at as usize].y);
        core::hint::black_box(corners.fold(0, |all, y| all ^ y.to_bits()));
        for &(triangle, sides) in triangles {
            let [down, up] = passages(sides);
            let (down, up) = ([down, (down + 1) % 3], [up, (up + 1) % 3]);
            let start = cutter
                .point([triangle[down[0]], triangle[down[1]]], [sides[down[0]], sides[down[1]]]);
            let end =
                cutter.point([triangle[up[0]], triangle[up[1]]], [sides[up[0]], sides[up[1]]]);
            let rises = [sides.contains(&Sign::Positive), sides.contains(&Sign::Negative)];
            if start != end {
                segments.push(([start, end], rises));
            }
        }
        Self { points: cutter.points, segments }
    }

    /// Makes all segments use the first point at each position, and drops those of no length.
    pub(super) fn weld(&mut self) {
        let sites = sites(&self.points.iter().map(|point| point.to_array()).collect::<Vec<_>>());
        self.segments.retain_mut(|(ends, _)| {
            *ends = ends.map(|end| sites[end as usize]);
            ends[0] != ends[1]
        });
    }

    /// A point at which more segments start than end, or fewer, on one side of the plane.
    pub(super) fn loose_end(&self) -> Option<Point3<S>> {
        let mut surplus = vec![[0; 2]; self.points.len()];
        for &([start, end], rises) in &self.segments {
            for (side, rises) in rises.into_iter().enumerate() {
                surplus[start as usize][side] += i32::from(rises);
                surplus[end as usize][side] -= i32::from(rises);
            }
        }
        surplus.iter().position(|&surplus| surplus != [0; 2]).map(|at| self.points[at])
    }
}

/// The points where a plane meets edges, with one number for each edge and each vertex in the plane.
pub(super) struct Cuts<'a, S: Space> {
    positions: &'a [Point3<S>],
    plane: &'a Plane<S>,
    /// The axis that the plane is perpendicular to.
    axis: Option<usize>,
    pub(super) points: Vec<Point3<S>>,
    /// For each point, the ends of its edge, or its vertex twice.
    edges: Vec<[u32; 2]>,
    by_edge: Table,
}

impl<'a, S: Space> Cuts<'a, S> {
    pub(super) fn new(positions: &'a [Point3<S>], plane: &'a Plane<S>, expected: usize) -> Self {
        let (points, edges) = (Vec::with_capacity(expected), Vec::with_capacity(expected));
        let axis = plane.level().map(|(axis, _)| axis);
        Self { positions, plane, axis, points, edges, by_edge: Table::with_capacity(2 * expected) }
    }

    /// Where an edge meets the plane, given the sides of its ends.
    #[inline(always)]
    pub(super) fn point(&mut self, [from, to]: [u32; 2], sides: [Sign; 2]) -> u32 {
        let edge = match sides {
            [Sign::Zero, _] => [from; 2],
            [_, Sign::Zero] => [to; 2],
            _ => [from.min(to), from.max(to)],
        };
        let hash = hash([u64::from(edge[0]) << 32 | u64::from(edge[1])]);
        if let Some(known) = self.by_edge.matches(hash).find(|&at| self.edges[at as usize] == edge)
        {
            return known;
        }
        let ends = [self.positions[edge[0] as usize], self.positions[edge[1] as usize]];
        self.by_edge.insert(hash, self.points.len() as u32);
        self.edges.push(edge);
        let point = if edge[0] == edge[1] { Some(ends[0]) } else { self.cut_level(ends) };
        self.points.push(point.unwrap_or_else(|| self.plane.cut(ends)));
        self.points.len() as u32 - 1
    }

    /// The same point as [`Plane::cut`] gives, sooner, if the plane is level and floats can tell.
    #[inline(always)]
    fn cut_level(&self, [from, to]: [Point3<S>; 2]) -> Option<Point3<S>> {
        let (axis, from, to) = (self.axis?, from.to_array(), to.to_array());
        let level = self.plane.point()[axis];
        let share = Share::new(from[axis], level, to[axis])?;
        let [u, v] = share.of(seen_along(axis, from), seen_along(axis, to))?;
        Some(match axis {
            0 => Point3::new(level, u, v),
            1 => Point3::new(v, level, u),
            _ => Point3::new(u, v, level),
        })
    }
}
