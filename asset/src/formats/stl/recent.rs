//! Sharing the vertices that binary STL repeats.
//!
//! Storing every repeat as `f64` would cost more than all the rest of reading. Neighbouring triangles
//! mostly lie near each other in the file, so a table that fits in the cache finds most repeats.

use uvn_kernel::algebra::{Point3, World};

pub(super) struct RecentVertices {
    positions: Vec<Point3>,
    /// The latest corner with each hash, and its index. There are a power of two.
    table: Vec<Option<([u8; 12], u32)>>,
}

impl RecentVertices {
    pub(super) fn new(triangles: usize) -> Self {
        let table = vec![None; (4 * triangles).next_power_of_two().min(1 << 15)];
        Self { positions: Vec::with_capacity(triangles * 3 / 4), table }
    }

    /// The index of a corner given as three little-endian `f32`, unless it is not finite.
    #[inline(always)]
    pub(super) fn index(&mut self, corner: &[u8; 12]) -> Option<u32> {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let words = corner.as_chunks::<4>().0;
        let [x, y, z] = [words[0], words[1], words[2]].map(u32::from_le_bytes);
        let hash =
            (u64::from(x) << 32 | u64::from(y)).wrapping_mul(ODD).rotate_left(32) ^ u64::from(z);
        let slot = (hash.wrapping_mul(ODD) >> 49) as usize & (self.table.len() - 1);
        if let Some((known, index)) = &self.table[slot]
            && known == corner
        {
            return Some(*index);
        }
        let position = Point3::<World, f32>::from([x, y, z].map(f32::from_bits));
        let index = self.positions.len() as u32;
        self.table[slot] = Some((*corner, index));
        self.positions.push(position.cast());
        position.is_finite().then_some(index)
    }

    pub(super) fn finish(mut self) -> Vec<Point3> {
        self.positions.shrink_to_fit();
        self.positions
    }
}
