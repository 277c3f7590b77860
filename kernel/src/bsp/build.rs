//! Choosing the planes, and sorting the pieces by them.

use alloc::vec::Vec;

use super::piece::{Divider, Lie, Piece};
use super::tree::{Bsp, Node};
use crate::algebra::{Float, Space};
use crate::error::{Error, Result, ensure};
use crate::mesh::Mesh;
use crate::primitives::Triangle;

/// How many planes are tried for a node.
const CANDIDATES: usize = 6;

/// How many pieces each is tried on.
const SAMPLES: usize = 48;

/// How much imbalance is as bad as one cut.
const CUT_COST: usize = 12;

/// A piece, and the whole triangle that it is part of.
struct Unsorted<S: Space, T: Float> {
    piece: Piece<S, T>,
    source: Divider<S, T>,
}

impl<S: Space, T: Float> Unsorted<S, T> {
    /// The whole triangle speaks first, since the piece's own corners may be rounded off its plane.
    #[inline]
    fn lie(&self, plane: &Divider<S, T>) -> Lie {
        match Lie::of(&self.source.0.corners(), plane) {
            Lie::Across => Lie::of(&self.piece.corners, plane),
            whole => whole,
        }
    }
}

impl<S: Space, T: Float> Bsp<S, T> {
    /// The most triangles that a mesh may have. Building takes quadratic time on a convex one.
    pub const MAX_TRIANGLES: usize = 20_000;

    /// The most pieces that they may be cut into.
    pub const MAX_PIECES: usize = 250_000;

    /// The tree of a mesh. Fails on more than [`MAX_TRIANGLES`](Self::MAX_TRIANGLES), or as soon as
    /// cutting has made more than [`MAX_PIECES`](Self::MAX_PIECES).
    pub fn new(mesh: &Mesh<S, T>) -> Result<Self> {
        let limit = Self::MAX_TRIANGLES;
        ensure(mesh.triangles().len() <= limit, Error::TooMany { what: "triangles", limit })?;
        let whole = mesh.corners().enumerate().filter_map(|(triangle, corners)| {
            let source = Divider(Triangle::new(corners).ok()?);
            Some(Unsorted { piece: Piece { triangle, corners: corners.into() }, source })
        });
        let whole: Vec<_> = whole.collect();
        let (mut bsp, mut count) = (Self { nodes: Vec::new(), pieces: Vec::new() }, whole.len());
        let mut pending: Vec<(_, Option<(usize, usize)>)> = Vec::from([(whole, None)]);
        while let Some((group, place)) = pending.pop() {
            let Some(plane) = best_plane(&group) else { continue };
            let id = bsp.nodes.len();
            if let Some((parent, side)) = place {
                bsp.nodes[parent].children[side] = Some(id);
            }
            let [behind, in_front] = bsp.add_node(plane, group, &mut count);
            let limit = Self::MAX_PIECES;
            ensure(count <= limit, Error::TooMany { what: "pieces", limit })?;
            pending.extend([(behind, Some((id, 0))), (in_front, Some((id, 1)))]);
        }
        Ok(bsp)
    }

    /// Keeps the pieces in the plane, and returns those behind and in front. Counts the new ones.
    fn add_node(
        &mut self,
        plane: Divider<S, T>,
        group: Vec<Unsorted<S, T>>,
        count: &mut usize,
    ) -> [Vec<Unsorted<S, T>>; 2] {
        let (first, mut sides) = (self.pieces.len(), [Vec::new(), Vec::new()]);
        for unsorted in group {
            match unsorted.lie(&plane) {
                Lie::Within => self.pieces.push(unsorted.piece),
                Lie::Behind => sides[0].push(unsorted),
                Lie::InFront => sides[1].push(unsorted),
                Lie::Across => {
                    *count += 1;
                    for (side, piece) in sides.iter_mut().zip(unsorted.piece.cut(&plane)) {
                        side.push(Unsorted { piece, source: unsorted.source });
                    }
                }
            }
        }
        self.nodes.push(Node { plane, pieces: first..self.pieces.len(), children: [None; 2] });
        sides
    }
}

/// Of a few pieces' planes, the one that cuts least and divides most evenly.
fn best_plane<S: Space, T: Float>(group: &[Unsorted<S, T>]) -> Option<Divider<S, T>> {
    let spread = |count: usize| {
        let stride = group.len().div_ceil(count).max(1);
        group.iter().skip(stride / 2).step_by(stride)
    };
    spread(CANDIDATES).map(|candidate| candidate.source).min_by_key(|plane| {
        let mut tally = [0_usize; 4];
        spread(SAMPLES).for_each(|sample| tally[sample.lie(plane) as usize] += 1);
        let [_, behind, in_front, across] = tally;
        across * CUT_COST + behind.abs_diff(in_front)
    })
}
