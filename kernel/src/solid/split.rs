//! Cutting a solid in two.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::expression::{Expression, Finish, Solid, Sources, finished};
use super::facet::{Facing, largest_axis, seen_along};
use super::rounding::{Rounding, resolve_alone};
use super::section::frame;
use super::slices::Cuts;
use super::soup::{Origin, Soup};
use crate::algebra::{Point3, Sign, Space};
use crate::error::Result;
use crate::exact::orient2d;
use crate::mesh::{Mesh, compact_indices, fan_triangles};
use crate::overlay::{RimTest, Triangulator};
use crate::primitives::{Plane, edges};

impl<S: Space> Mesh<S> {
    /// The part of the solid behind a plane and the part in front, each closed by a cap.
    ///
    /// Which side each vertex is on is decided exactly. The triangles of a cap have 1 as their
    /// [operand](super::Source::operand), and the attributes that [`Mesh::merged`] gives a bare mesh.
    /// Fails as [`Expression::evaluate`] does.
    pub fn split(&self, plane: Plane<S>) -> Result<[Solid<S>; 2]> {
        let [x, y] = frame(plane).1.map(|axis| Point3::origin() + axis);
        let cap = Mesh::new(vec![Point3::origin(), x, y], vec![[0, 1, 2]])?;
        let sources = Sources::new(&[self, &cap])?;
        let rounded = Expression::from(self).resolve(&sources.styles)?;
        let (whole, rounding) =
            finished(rounded, &sources.styles, Finish::default(), Rounding::NONE)?;
        let half = |side: Sign| {
            let (mut soup, rim) = clip(&whole, plane, side);
            let origin = Origin::new(self.triangles().len()).turned_if(side == Sign::Positive);
            close(&mut soup, &rim, plane, side, origin);
            let rounded = resolve_alone(&soup, &sources.styles)?;
            sources.solid(rounded, Finish::default(), rounding)
        };
        Ok([half(Sign::Negative)?, half(Sign::Positive)?])
    }
}

/// What a surface has on one side of a plane, welded, and the edges that a cap must have.
fn clip<S: Space>(whole: &Soup, plane: Plane<S>, kept: Sign) -> (Soup, Vec<[u32; 2]>) {
    let positions: Vec<_> = whole.positions.iter().map(|&at| Point3::from(at)).collect();
    let sides: Vec<_> = positions.iter().map(|&at| plane.side(at).unwrap_or(Sign::Zero)).collect();
    let (mut cuts, first_cut) = (Cuts::new(&positions, &plane, 0), positions.len() as u32);
    let mut soup = Soup::default();
    for (number, (triangle, &origin)) in (0..).zip(whole.triangles.iter().zip(&whole.origins)) {
        if triangle.iter().all(|&vertex| sides[vertex as usize] == Sign::Zero) {
            // A face in the plane goes with the part that is behind it.
            let facing = Facing::of(whole.corners(number));
            if facing.sign * Sign::of(plane.normal().to_array()[facing.axis()]) != -kept {
                continue;
            }
        }
        let mut ring = SmallVec::<u32, 4>::new();
        for ends in edges(triangle) {
            let [from, to] = ends.map(|end| sides[end as usize]);
            if from == kept {
                ring.push(ends[0]);
            }
            if from == Sign::Zero || from == -to {
                ring.push(first_cut + cuts.point(ends, [from, to]));
            }
        }
        fan_triangles(&ring).for_each(|triangle| soup.push(triangle, origin));
    }

    let mut surplus = BTreeMap::<[u32; 2], i32>::new();
    for [from, to] in soup.triangles.iter().flat_map(|triangle| edges(triangle)) {
        if from.min(to) >= first_cut && from != to {
            *surplus.entry([from.min(to), from.max(to)]).or_default() +=
                if from < to { 1 } else { -1 };
        }
    }
    let against = |([low, high], count): ([u32; 2], i32)| {
        core::iter::repeat_n(
            if count > 0 { [high, low] } else { [low, high] },
            count.unsigned_abs() as usize,
        )
    };
    soup.positions = positions.iter().chain(&cuts.points).map(|point| point.to_array()).collect();
    (soup, surplus.into_iter().flat_map(against).collect())
}

/// Adds a cap with these edges, and welds.
fn close<S: Space>(soup: &mut Soup, rim: &[[u32; 2]], plane: Plane<S>, kept: Sign, origin: Origin) {
    let normal = plane.normal().to_array();
    let axis = largest_axis(normal);
    let is_mirrored = Sign::of(normal[axis]) == kept;
    let mut ends = rim.to_vec();
    let vertices = compact_indices(ends.as_flattened_mut());
    let mut test = RimTest::default();
    for &vertex in &vertices {
        let [x, y] = seen_along(axis, soup.positions[vertex as usize]);
        test.add_point(if is_mirrored { [y, x] } else { [x, y] });
    }
    ends.iter().for_each(|&ends| test.add_edge(ends));

    if test.winds_once() {
        let arrangement = test.arrangement();
        let at = |vertex: u32| &arrangement.vertices[vertex as usize];
        let is_inside = |edge: u32| !arrangement.edges[edge as usize].is_reversed;
        let turn = |corners: [u32; 3]| orient2d(corners.map(|corner| at(corner).position));
        for (corners, _) in Triangulator::default().run(arrangement, is_inside, turn) {
            soup.push(corners.map(|corner| vertices[at(corner).point as usize]), origin);
        }
    } else {
        // Rounding has tangled the rim. A fan still winds rightly, and resolving it does the rest.
        rim.iter().for_each(|&[from, to]| soup.push([rim[0][0], from, to], origin));
    }
    soup.weld();
}
