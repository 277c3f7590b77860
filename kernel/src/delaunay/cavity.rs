//! The constrained Delaunay triangulation of the hole on one side of a new constraint.
//!
//! This is the method of Shewchuk and Brown: put the corners back in random order, and flip edges
//! after each. It takes linear expected time, where splitting at the best corner can be quadratic.
//! The triangles form a binary tree that hangs from the constraint, and a flip is a rotation.

use alloc::vec::Vec;

use crate::algebra::Sign;
use crate::exact::{exact_sign, incircle, orient2d};
use crate::point_set::scramble;
use crate::primitives::{Cross, Span};

/// No triangle has the first corner as its tip.
pub(super) const NONE: usize = 0;

/// The triangle `ends[0]`, tip, `ends[1]`, which goes by the position of its tip among the corners.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) ends: [usize; 2],
    /// The triangles across the edges from the tip to each end.
    pub(super) children: [usize; 2],
    /// The triangle across the base, which joins the ends.
    pub(super) parent: usize,
}

/// Kept between uses for its memory.
#[derive(Default)]
pub(super) struct Cavity {
    corners: Vec<[f64; 2]>,
    nodes: Vec<Node>,
    order: Vec<usize>,
    /// Triangles whose base may need a flip.
    doubtful: Vec<usize>,
    flipped: Vec<usize>,
    draws: u64,
}

impl Cavity {
    /// The corners run counter-clockwise from one end of the constraint to the other, and a point
    /// may be among them twice. There is a node for each, but those of the ends mean nothing.
    pub(super) fn triangulate(&mut self, corners: impl Iterator<Item = [f64; 2]>) -> &[Node] {
        self.corners.clear();
        self.corners.extend(corners);
        self.take_apart();
        for step in 1..self.order.len() {
            self.put_back(self.order[step]);
        }
        &self.nodes
    }

    /// Shuffles `order`, and gives each node the ends that it has when its turn comes.
    fn take_apart(&mut self) {
        let count = self.corners.len();
        let node = |tip: usize| Node {
            ends: [tip.saturating_sub(1), tip + 1],
            children: [NONE; 2],
            parent: NONE,
        };
        self.nodes.clear();
        self.nodes.extend((0..count).map(node));
        self.order.clear();
        self.order.extend(1..count - 1);
        for last in (1..self.order.len()).rev() {
            let drawn = loop {
                self.draws += 1;
                let drawn = (scramble(self.draws) % (last as u64 + 1)) as usize;
                if !self.is_dip(self.order[drawn]) {
                    break drawn;
                }
            };
            self.order.swap(drawn, last);
            let [before, after] = self.nodes[self.order[last]].ends;
            self.nodes[before].ends[1] = after;
            self.nodes[after].ends[0] = before;
        }
    }

    /// Whether a corner is nearer to the constraint than both its neighbours. Without such a
    /// corner, the rest might have no triangulation.
    fn is_dip(&self, tip: usize) -> bool {
        let last = self.corners.len() - 1;
        let span = |from: usize, to: usize| Span::between(self.corners[from], self.corners[to]);
        let is_further =
            |end: usize| exact_sign(&Cross(span(tip, end), span(0, last))) == Sign::Positive;
        self.nodes[tip].ends.into_iter().all(is_further)
    }

    fn put_back(&mut self, tip: usize) {
        let [before, after] = self.nodes[tip].ends;
        let is_vacant = before != NONE && self.nodes[before].children[1] == NONE;
        if is_vacant {
            self.adopt(before, 1, tip)
        } else {
            self.adopt(after, 0, tip)
        }

        // Flip the edges that face the new corner, if they hide it or are not Delaunay.
        let mut was_hidden = false;
        self.flipped.clear();
        self.doubtful.push(tip);
        while let Some(node) = self.doubtful.pop() {
            let Some(mut corners) = self.around_base(node) else { continue };
            if corners[3] == tip {
                corners.rotate_left(2);
            }
            if corners[1] == tip {
                let [a, b, c, d] = corners.map(|corner| self.corners[corner]);
                let is_hidden = orient2d([a, b, c]) != Sign::Positive;
                if is_hidden || incircle([a, b, c, d]) == Sign::Positive {
                    was_hidden |= is_hidden;
                    self.flip(node);
                }
            }
        }

        // A flip that was forced can leave an edge at the new corner that is not Delaunay.
        if was_hidden {
            self.doubtful.append(&mut self.flipped);
            while let Some(node) = self.doubtful.pop() {
                let Some(corners) = self.around_base(node) else { continue };
                if incircle(corners.map(|corner| self.corners[corner])) == Sign::Positive {
                    self.flip(node);
                }
            }
        }
    }

    /// The corners of a triangle, then the far corner of its parent, if it has one.
    fn around_base(&self, node: usize) -> Option<[usize; 4]> {
        let Node { ends, parent, .. } = self.nodes[node];
        let far = || self.nodes[parent].ends[usize::from(node < parent)];
        (node != NONE && parent != NONE).then(|| {
            // The parent's tip is one end of this base, so its far corner is an end of its own.
            [ends[0], node, ends[1], far()]
        })
    }

    /// Swaps the base of `node` for the other diagonal, and doubts the four edges around it.
    fn flip(&mut self, node: usize) {
        let parent = self.nodes[node].parent;
        let Node { ends, parent: grandparent, .. } = self.nodes[parent];
        let side = usize::from(node > parent);
        self.adopt(parent, side, self.nodes[node].children[1 - side]);
        self.adopt(node, 1 - side, parent);
        self.adopt(grandparent, usize::from(node > grandparent), node);
        self.nodes[node].ends = ends;
        self.nodes[parent].ends[side] = node;

        let [left, right] = self.nodes[parent].children;
        self.doubtful.extend([node, self.nodes[node].children[side], left, right]);
        self.flipped.push(parent);
    }

    fn adopt(&mut self, parent: usize, side: usize, child: usize) {
        self.nodes[parent].children[side] = child;
        self.nodes[child].parent = parent;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In some orders of putting back, a forced flip leaves an edge of this hole to repair.
    #[test]
    fn every_order_gives_delaunay_triangles() {
        let corners =
            [[0, 0], [17, -4], [11, -2], [22, -2], [21, -1], [16, 0]].map(|c| c.map(f64::from));
        let mut cavity = Cavity::default();
        for _ in 0..100 {
            cavity.triangulate(corners.into_iter());
            for tip in 1..corners.len() - 1 {
                let [before, after] = cavity.nodes[tip].ends;
                assert_eq!(orient2d([before, tip, after].map(|i| corners[i])), Sign::Positive);
                let circle = cavity.around_base(tip).map(|quad| incircle(quad.map(|i| corners[i])));
                assert_ne!(circle, Some(Sign::Positive));
            }
        }
    }
}
