//! Making a solid of any mesh.

use alloc::vec;
use alloc::vec::Vec;

use super::expression::{Expression, Finish};
use super::facet::Facing;
use super::rounding::Rounding;
use super::sheets::{join, root};
use super::soup::sorted;
use crate::algebra::{Point3, Sign, Space, World};
use crate::error::Result;
use crate::mesh::{Mesh, is_collapsed};

/// A mended mesh, and what each step did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repair<S: Space = World> {
    /// A solid, as in [`Solid::mesh`](super::Solid::mesh).
    pub mesh: Mesh<S>,
    /// The vertices that were joined to another at the same position, or within the tolerance.
    /// Those that their attributes keep apart do not count.
    pub welded_vertices: usize,
    /// The triangles that were dropped for having no area, or for being the backs of a two-sided surface.
    pub dropped_triangles: usize,
    /// The triangles that were turned over.
    pub flipped_triangles: usize,
    /// The holes that were filled.
    pub filled_holes: usize,
    /// The triangles that fill them.
    pub added_triangles: usize,
    /// The pairs of triangles that then met in more than shared corners and edges.
    pub intersections: usize,
    /// What rounding did.
    pub rounding: Rounding,
}

impl<S: Space> Mesh<S> {
    /// The solid that the triangles most plainly stand for.
    ///
    /// This welds, within `tolerance` if there is one; drops what has no area, and one side of a
    /// surface that is stored with both; orients; fills every hole; and resolves crossings, which drops
    /// all that is inside. A shell that faces outward within another stays material. Lines and points
    /// are left out, and a flat sheet leaves nothing.
    ///
    /// Fails on a tolerance that [`welded_within`](Self::welded_within) refuses, and beyond the
    /// limits of [`Expression::evaluate`].
    pub fn repaired(&self, tolerance: Option<f64>, finish: Finish) -> Result<Repair<S>> {
        let welded = match tolerance {
            Some(tolerance) => &self.welded_within(tolerance)?,
            None => self,
        };
        let edges = welded.edges();
        let is_flat =
            |corners: &[_; 3]| Facing::of(corners.map(Point3::to_array)) == Facing::NOWHERE;
        // Those with three corners in line hold the surface together until it is resolved.
        let is_back = backs(&edges.triangles, welded.positions().len());
        let is_kept =
            |&at: &u32| !is_collapsed(edges.triangles[at as usize]) && !is_back[at as usize];
        let given =
            welded.pick_triangles(&(0..is_back.len() as u32).filter(is_kept).collect::<Vec<_>>());
        let dropped = welded
            .corners()
            .zip(&is_back)
            .filter(|(corners, is_back)| **is_back || is_flat(corners));

        let (closed, filled_holes) = filled(oriented(given.clone()))?;
        let closed = if filled_holes > 0 { oriented(closed) } else { closed };
        let solid = Expression::from(&closed).evaluate_with(finish)?;
        let pairs = given.triangles().iter().zip(closed.triangles());
        Ok(Repair {
            welded_vertices: count_used(self.triangles()) - count_used(welded.welded().triangles()),
            dropped_triangles: dropped.count(),
            flipped_triangles: pairs.filter(|(before, after)| before != after).count(),
            filled_holes,
            added_triangles: closed.triangles().len() - given.triangles().len(),
            intersections: solid.intersections,
            rounding: solid.rounding,
            mesh: solid.mesh,
        })
    }
}

fn count_used(triangles: &[[u32; 3]]) -> usize {
    let vertices = triangles.as_flattened();
    let mut is_used = vec![false; vertices.iter().max().map_or(0, |&last| last as usize + 1)];
    vertices
        .iter()
        .filter(|&&vertex| !core::mem::replace(&mut is_used[vertex as usize], true))
        .count()
}

/// For each of so many vertices, the first that a chain of these edges joins it to.
fn pieces(vertices: usize, edges: impl Iterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut firsts: Vec<_> = (0..vertices as u32).collect();
    edges.for_each(|ends| join(&mut firsts, ends));
    (0..vertices as u32).map(|vertex| root(&mut firsts, vertex)).collect()
}

/// For each of some welded triangles, whether it is the second of an opposite pair, in a piece that
/// has nothing else. Such a piece would cancel to nothing.
fn backs(triangles: &[[u32; 3]], vertices: usize) -> Vec<bool> {
    let pieces = pieces(vertices, triangles.iter().flat_map(|&[a, b, c]| [[a, b], [a, c]]));
    let proper = triangles.iter().enumerate().filter(|&(_, &triangle)| !is_collapsed(triangle));
    let mut keys: Vec<_> = proper
        .map(|(at, &triangle)| (pieces[triangle[0] as usize], sorted(triangle), at))
        .collect();
    keys.sort_unstable();
    let mut is_back = vec![false; triangles.len()];
    for piece in keys.chunk_by(|a, b| a.0 == b.0) {
        let (pairs, rest) = piece.as_chunks();
        if rest.is_empty() && pairs.iter().all(|[(_, a, _), (_, b, _)]| *b == (a.0, !a.1)) {
            pairs.iter().for_each(|[a, b]| is_back[a.2.max(b.2)] = true);
        }
    }
    is_back
}

/// As [`Mesh::oriented`], but that shells which faced outward do not become cavities, and that
/// a one-sided surface stays as it is.
fn oriented<S: Space>(mesh: Mesh<S>) -> Mesh<S> {
    let Ok(mut turned) = mesh.clone().oriented() else { return mesh };
    if turned.triangles() == mesh.triangles() {
        return mesh;
    }
    let sites = mesh.edges().triangles;
    let pieces =
        pieces(mesh.positions().len(), sites.iter().flat_map(|&[a, b, c]| [[a, b], [a, c]]));
    let piece = |&triangle: &u32| pieces[sites[triangle as usize][0] as usize];
    let mut order: Vec<_> = (0..sites.len() as u32).collect();
    order.sort_by_key(piece);
    for members in order.chunk_by(|a, b| piece(a) == piece(b)) {
        let before = |&at: &u32| mesh.triangles()[at as usize];
        let is_flipped = |at: &u32| turned.triangles()[*at as usize] != before(at);
        let flipped: Vec<_> = members.iter().copied().filter(is_flipped).collect();
        if is_closed(flipped.iter().map(|&at| sites[at as usize]))
            && mesh.volume_sign(&flipped.iter().map(before).collect::<Vec<_>>()) == Sign::Positive
        {
            turned.reverse(&flipped);
        }
    }
    turned
}

/// Whether each edge is passed as often one way as the other.
fn is_closed(triangles: impl Iterator<Item = [u32; 3]>) -> bool {
    let mut forward: Vec<_> = triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    let mut backward: Vec<_> = forward.iter().map(|&[from, to]| [to, from]).collect();
    forward.sort_unstable();
    backward.sort_unstable();
    forward == backward
}

/// The mesh closed, and how many holes it had.
fn filled<S: Space>(mut mesh: Mesh<S>) -> Result<(Mesh<S>, usize)> {
    let edges = mesh.edges();
    let (rim, before) = (edges.rim(), mesh.triangles().len());
    if rim.sides.is_empty() {
        return Ok((mesh, 0));
    }
    if rim.ensure_oriented().is_ok() {
        let closed = mesh.with_holes_filled(usize::MAX)?;
        // A hole of n edges takes n − 2 triangles.
        let holes = (rim.sides.len() - (closed.triangles().len() - before)) / 2;
        return Ok((closed, holes));
    }
    // Where no orientation is right, a cone over each connected rim still closes it.
    let ends = || rim.sides.iter().map(|side| side.ends(&edges.triangles));
    let apexes = pieces(mesh.positions().len(), ends());
    let mut holes = Vec::new();
    for (side, [from, to]) in rim.sides.iter().zip(ends()) {
        let apex = apexes[from as usize];
        holes.push(apex);
        if apex != from && apex != to {
            mesh.push_triangle([apex, to, from], side.triangle);
        }
    }
    holes.sort_unstable();
    holes.dedup();
    mesh.ensure_countable().map(|()| (mesh, holes.len()))
}
