//! The vertices of a triangle, or of sixteen, as a way into a geometry's attributes.

use uvn_kernel::simd::Lanes;

use crate::geometry::Record;

/// Three vertex indices in each lane.
pub(crate) trait Corners<L: Lanes> {
    /// The record of each lane's first, second or third vertex.
    fn load(&self, corner: usize, table: &[Record]) -> [L; 4];
}

impl Corners<f32> for [u32; 3] {
    fn load(&self, corner: usize, table: &[Record]) -> Record {
        table[self[corner] as usize]
    }
}
