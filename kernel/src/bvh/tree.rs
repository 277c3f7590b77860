//! How the hierarchy is stored.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use fearless_simd::{f64x4, prelude::*};
use once_cell::race::OnceBox;

use super::local::Local;
use crate::algebra::{Float, Point3, Space, World};
use crate::mesh::NotSolid;
use crate::primitives::{Corners, Triangle, Triangle3};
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
    /// Found by the first query that needs it, since rays do not.
    pub(super) boundary: OnceBox<Boundary>,
    pub(super) instructions: InstructionSet,
    pub(super) space: PhantomData<S>,
}

/// Where the mesh ends.
#[derive(Clone)]
pub(super) struct Boundary {
    /// The sides of triangles that no opposite side cancels.
    pub(super) sides: Vec<[[f64; 3]; 2]>,
    pub(super) fault: Result<(), NotSolid>,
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

/// Each lane whose bit is set.
#[inline(always)]
pub(super) fn set_lanes(mut bits: u8) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % WIDTH);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

impl<T: Float> Leaf<T> {
    #[inline(always)]
    pub(super) fn corner(&self, lane: usize, corner: usize) -> [f64; 3] {
        let [x, y, z] = &self.coordinates;
        [x[corner][lane].into(), y[corner][lane].into(), z[corner][lane].into()]
    }

    #[inline(always)]
    pub(super) fn corners(&self, lane: usize) -> Corners {
        [self.corner(lane, 0), self.corner(lane, 1), self.corner(lane, 2)]
    }

    pub(super) fn triangle<S: Space>(&self, lane: usize) -> Triangle3<S> {
        Triangle(self.corners(lane).map(Point3::from))
    }

    /// One coordinate of one corner of each triangle.
    #[inline(always)]
    pub(super) fn wide<V: Simd>(&self, simd: V, axis: usize, corner: usize) -> f64x4<V> {
        let [a, b, c, d] = self.coordinates[axis][corner];
        f64x4::simd_from(simd, [a.into(), b.into(), c.into(), d.into()])
    }

    #[inline(always)]
    pub(super) fn is_used(&self, lane: usize) -> bool {
        self.ids[lane % LEAF_SIZE] != NONE
    }

    /// The lanes that are in use.
    #[inline(always)]
    pub(super) fn lanes(&self) -> impl Iterator<Item = usize> {
        (0..LEAF_SIZE).take_while(|&lane| self.is_used(lane))
    }

    /// Each triangle, with its index in the mesh.
    pub(super) fn triangles<S: Space>(&self) -> impl Iterator<Item = (u32, Triangle3<S>)> {
        self.lanes().map(|lane| (self.ids[lane], self.triangle(lane)))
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
