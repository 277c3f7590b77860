//! A point of a triangle, and the attributes there.

use uvn_kernel::simd::Lanes;

use super::vector::{add, scale, subtract, xyz};
use crate::geometry::Record;

/// Lanes that can each load their own record from a table.
pub(crate) trait Gather: Lanes {
    /// An index for each lane.
    type Index;

    /// The four numbers of each lane's record.
    fn gather(table: &[Record], index: &Self::Index) -> [Self; 4];
}

impl Gather for f32 {
    type Index = u32;

    fn gather(table: &[Record], &index: &u32) -> Record {
        table[index as usize]
    }
}

/// The point of a triangle that a pixel shows.
pub(crate) struct Fragment<L: Gather> {
    /// The triangle's three vertices, by their index in its geometry.
    pub(crate) corners: [L::Index; 3],
    /// The perspective-correct weights of the second and third corner.
    pub(crate) weights: [L; 2],
    /// Whether the triangle shows its back.
    pub(crate) back: L::Mask,
}

impl<L: Gather> Fragment<L> {
    /// An attribute at one corner.
    #[inline(always)]
    pub(super) fn at_corner(&self, corner: usize, table: &[Record]) -> [L; 3] {
        xyz(L::gather(table, &self.corners[corner]))
    }

    /// An attribute here. One that is equal at the corners comes out exactly.
    #[inline(always)]
    pub(super) fn interpolate(&self, table: &[Record]) -> [L; 3] {
        let first = self.at_corner(0, table);
        let towards_second = scale(subtract(self.at_corner(1, table), first), self.weights[0]);
        let towards_third = scale(subtract(self.at_corner(2, table), first), self.weights[1]);
        add(add(first, towards_second), towards_third)
    }
}
