//! The segments in which parallel planes meet a mesh.
//!
//! Each vertex is placed among the planes once, and each triangle is then filed under those that it
//! spans. So the time follows the sizes of the mesh and of the result, and not their product.

use alloc::vec;
use alloc::vec::Vec;

use super::contact::passages;
use super::jobs::in_order;
use super::table::{Table, hash, hash_position};
use crate::algebra::{Point3, Sign, Space};
use crate::error::{Error, Result, ensure};
use crate::exact::Share;
use crate::mesh::Mesh;
use crate::primitives::Plane;

/// The most times that the planes of one call may meet triangles.
pub const MAX_CUTS: usize = 1 << 28;

/// What one plane makes of a mesh.
pub(super) struct Slice<S: Space> {
    /// All different.
    pub(super) points: Vec<Point3<S>>,
    /// Each has its triangle's back on its left, as seen from the front of the plane. With it goes
    /// whether the triangle has a corner in front of the plane, and whether it has one behind.
    pub(super) segments: Vec<([u32; 2], [bool; 2])>,
}

/// Calls `finish` with the slice of each of some planes, which are parallel and each behind the next.
pub(super) fn slices<S: Space, R: Send>(
    mesh: &Mesh<S>,
    planes: &[Plane<S>],
    finish: impl Fn(Plane<S>, Slice<S>) -> Result<R> + Sync,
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
        layers[spanned(triangle)].iter_mut().for_each(|layer| layer.push(*triangle));
    }

    let slice = |layer: usize| {
        let side =
            |vertex: u32| Sign::of(i64::from(levels[vertex as usize]) - (2 * layer + 1) as i64);
        finish(planes[layer], Slice::new(mesh, &planes[layer], &layers[layer], side))
    };
    in_order(0..planes.len(), &|run| layers[run].iter().map(Vec::len).sum(), &slice)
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
    fn new(
        mesh: &Mesh<S>,
        plane: &Plane<S>,
        triangles: &[[u32; 3]],
        side: impl Fn(u32) -> Sign,
    ) -> Self {
        let mut cutter = Cuts::new(mesh.positions(), plane, triangles.len());
        let mut segments = Vec::with_capacity(triangles.len());
        for triangle in triangles {
            let sides = [side(triangle[0]), side(triangle[1]), side(triangle[2])];
            let mut point = |from: usize| {
                let to = (from + 1) % 3;
                cutter.point([triangle[from], triangle[to]], [sides[from], sides[to]])
            };
            let [down, up] = passages(sides);
            let ends = [point(down), point(up)];
            if ends[0] != ends[1] {
                segments.push((
                    ends,
                    [Sign::Positive, Sign::Negative].map(|side| sides.contains(&side)),
                ));
            }
        }
        Self { points: cutter.points, segments }
    }
}

/// The points where a plane meets edges, with one number for each position.
pub(super) struct Cuts<'a, S: Space> {
    positions: &'a [Point3<S>],
    plane: &'a Plane<S>,
    /// The axis that the plane is perpendicular to.
    axis: Option<usize>,
    pub(super) points: Vec<Point3<S>>,
    by_position: Table,
    /// Recent edges and their points, to spare the second triangle at an edge the arithmetic.
    recent: Vec<([u32; 2], u32)>,
}

impl<'a, S: Space> Cuts<'a, S> {
    pub(super) fn new(positions: &'a [Point3<S>], plane: &'a Plane<S>, expected: usize) -> Self {
        let recent = vec![([0; 2], 0); (2 * expected).next_power_of_two().min(1 << 16)];
        let points = Vec::with_capacity(expected);
        let axis = plane.level().map(|(axis, _)| axis);
        Self { positions, plane, axis, points, by_position: Table::with_capacity(expected), recent }
    }

    /// Where an edge whose ends are on these different sides meets the plane.
    #[inline]
    pub(super) fn point(&mut self, [from, to]: [u32; 2], sides: [Sign; 2]) -> u32 {
        let at = |vertex: u32| self.positions[vertex as usize];
        match sides {
            [Sign::Zero, _] => return self.number(at(from)),
            [_, Sign::Zero] => return self.number(at(to)),
            _ => {}
        }
        let edge = [from.min(to), from.max(to)];
        let slot = hash([u64::from(edge[0]) << 32 | u64::from(edge[1])]) as usize
            & (self.recent.len() - 1);
        if self.recent[slot].0 != edge {
            self.recent[slot] = (edge, self.number(self.cut([at(from), at(to)])));
        }
        self.recent[slot].1
    }

    #[inline]
    fn cut(&self, ends: [Point3<S>; 2]) -> Point3<S> {
        let along_axis = |axis: usize| {
            let ([from, to], mut point) =
                (ends.map(Point3::to_array), self.plane.point().to_array());
            let share = Share::new(from[axis], point[axis], to[axis])?;
            for other in [(axis + 1) % 3, (axis + 2) % 3] {
                point[other] = share.of(from[other], to[other])?;
            }
            Some(point.into())
        };
        self.axis.and_then(along_axis).unwrap_or_else(|| self.plane.cut(ends))
    }

    #[inline]
    fn number(&mut self, point: Point3<S>) -> u32 {
        let hash = hash_position(point.to_array());
        let known = self.by_position.matches(hash).find(|&at| self.points[at as usize] == point);
        known.unwrap_or_else(|| {
            self.by_position.insert(hash, self.points.len() as u32);
            self.points.push(point);
            self.points.len() as u32 - 1
        })
    }
}
