//! The tree, and the orders that it gives.

use alloc::vec::Vec;
use core::ops::Range;

use super::piece::{Divider, Piece};
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Float, Point3, Sign, Space, Vector3, World};
use crate::error::Result;

/// A mesh's triangles, cut and sorted by each other's planes. Those of no area are left out.
#[derive(Clone, Debug)]
pub struct Bsp<S: Space = World, T: Float = f64> {
    /// The root comes first.
    pub(super) nodes: Vec<Node<S, T>>,
    pub(super) pieces: Vec<Piece<S, T>>,
}

#[derive(Clone, Debug)]
pub(super) struct Node<S: Space, T: Float> {
    pub(super) plane: Divider<S, T>,
    /// The pieces in that plane.
    pub(super) pieces: Range<usize>,
    /// What is behind the plane, and what is in front.
    pub(super) children: [Option<usize>; 2],
}

enum Step {
    Open(usize),
    Paint(usize),
}

impl<S: Space, T: Float> Bsp<S, T> {
    /// Every piece, in no useful order.
    pub fn pieces(&self) -> &[Piece<S, T>] {
        &self.pieces
    }

    /// Every piece, each after all those that it hides from `eye`. Pieces in one plane come in the
    /// mesh's order. Fails if the eye is not finite.
    pub fn back_to_front(&self, eye: Point3<S, T>) -> Result<impl Iterator<Item = &Piece<S, T>>> {
        ensure_finite(&eye.to_array(), "eye")?;
        Ok(self.ordered(move |plane| plane.side(eye) == Sign::Positive))
    }

    /// The same for a parallel projection that looks along `view`.
    /// Fails if that is zero or not finite.
    pub fn back_to_front_along(
        &self,
        view: Vector3<S, T>,
    ) -> Result<impl Iterator<Item = &Piece<S, T>>> {
        view.as_direction("view direction")?;
        Ok(self.ordered(move |plane| plane.0.faces_against(view)))
    }

    /// Keeps its own stack, since the tree of a convex mesh is as deep as it has faces.
    fn ordered(
        &self,
        seen_from_front: impl Fn(&Divider<S, T>) -> bool,
    ) -> impl Iterator<Item = &Piece<S, T>> {
        let mut steps = Vec::from_iter(self.nodes.first().map(|_| Step::Open(0)));
        let next_plane = move || loop {
            match steps.pop()? {
                Step::Paint(id) => return Some(&self.pieces[self.nodes[id].pieces.clone()]),
                Step::Open(id) => {
                    let Node { plane, children, .. } = &self.nodes[id];
                    let near = usize::from(seen_from_front(plane));
                    steps.extend(children[near].map(Step::Open));
                    steps.push(Step::Paint(id));
                    steps.extend(children[1 - near].map(Step::Open));
                }
            }
        };
        core::iter::from_fn(next_plane).flatten()
    }
}
