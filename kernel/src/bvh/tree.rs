//! How the hierarchy is stored.

use alloc::vec::Vec;
use core::array::from_fn;
use core::fmt;
use core::marker::PhantomData;

use super::local::Local;
use crate::algebra::{Float, Point3, Space, World};
use crate::primitives::{Triangle, Triangle3};
use crate::simd::InstructionSet;

/// The children of a node.
pub(super) const WIDTH: usize = 8;

/// The triangles of a leaf.
pub(super) const LEAF_SIZE: usize = 4;

/// The bit that marks a child as a leaf.
pub(super) const LEAF: u32 = 1 << 31;

/// No child, or no triangle.
pub(super) const NONE: u32 = u32::MAX;

/// The most nodes on a path from the root.
pub(super) const MAX_DEPTH: usize = 32;

/// A copy of a mesh's triangles, arranged for queries that look at few of them.
#[derive(Clone)]
pub struct Bvh<S: Space = World, T: Float = f64> {
    /// The root comes first.
    pub(super) nodes: Vec<Node>,
    pub(super) leaves: Vec<Leaf<T>>,
    pub(super) local: Local,
    pub(super) instructions: InstructionSet,
    pub(super) space: PhantomData<S>,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// These come first, to share a cache line with planes that are fetched before them.
    pub(super) children: [u32; WIDTH],
    /// For each axis, the children's least local coordinates, and then their greatest.
    pub(super) planes: [[f32; WIDTH]; 6],
}

/// Triangles with the mesh's own coordinates. Unused lanes repeat a triangle, under the id `NONE`.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Leaf<T> {
    /// By axis, corner and lane.
    pub(super) coordinates: [[[T; LEAF_SIZE]; 3]; 3],
    pub(super) ids: [u32; LEAF_SIZE],
}

impl<T: Float> Leaf<T> {
    pub(super) fn triangle<S: Space>(&self, lane: usize) -> Triangle3<S> {
        let corner = |i: usize| from_fn(|axis| self.coordinates[axis][i][lane].into());
        Triangle(from_fn(|i| Point3::from(corner(i))))
    }

    /// Each triangle, with its index in the mesh.
    pub(super) fn triangles<S: Space>(&self) -> impl Iterator<Item = (u32, Triangle3<S>)> {
        let lanes = (0..LEAF_SIZE).take_while(|&lane| self.ids[lane] != NONE);
        lanes.map(|lane| (self.ids[lane], self.triangle(lane)))
    }
}

impl<S: Space, T: Float> Bvh<S, T> {
    /// The same hierarchy, with its queries run on these instructions. No result changes.
    pub fn with_instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }
}

impl<S: Space, T: Float> fmt::Debug for Bvh<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, leaves) = (self.nodes.len(), self.leaves.len());
        f.debug_struct("Bvh")
            .field("nodes", &nodes)
            .field("leaves", &leaves)
            .finish_non_exhaustive()
    }
}
