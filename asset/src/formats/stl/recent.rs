//! Sharing the vertices that STL repeats.
//!
//! Storing every repeat as `f64` would cost more than all the rest of reading. Neighbouring triangles
//! mostly lie near each other in the file, so a table that fits in the cache finds most repeats.

use uvn_kernel::algebra::{Point3, World};

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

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

/// The same for text, where a repeat that is known by its spelling need not even be parsed.
pub(super) struct RecentTexts(Vec<Spelling>);

#[derive(Clone, Copy)]
struct Spelling {
    /// Room for three numbers of seventeen digits, with signs and exponents.
    text: [u8; 76],
    length: u32,
    solid: u32,
    index: u32,
}

impl RecentTexts {
    /// For a file of so many bytes.
    pub(super) fn new(length: usize) -> Self {
        let unused = Spelling { text: [0; _], length: 0, solid: 0, index: 0 };
        Self(vec![unused; (length / 64).next_power_of_two().min(1 << 14)])
    }

    /// Where a text belongs, unless it is too short or too long to be kept.
    #[inline(always)]
    pub(super) fn slot(&self, text: &[u8]) -> Option<usize> {
        let last = text.last_chunk::<8>().filter(|_| text.len() <= self.0[0].text.len())?;
        let mix = |hash: u64, word: &[u8; 8]| {
            (hash ^ u64::from_le_bytes(*word)).wrapping_mul(ODD).rotate_left(29)
        };
        let hash = mix(text.as_chunks().0.iter().fold(0, mix), last);
        Some((hash.wrapping_mul(ODD) >> 49) as usize & (self.0.len() - 1))
    }

    /// The index in this solid of the vertex that was last spelled so.
    #[inline(always)]
    pub(super) fn get(&self, slot: usize, text: &[u8], solid: usize) -> Option<u32> {
        let known = &self.0[slot];
        (known.solid as usize == solid && known.text[..known.length as usize] == *text)
            .then_some(known.index)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, text: &[u8], solid: usize, index: u32) {
        let known = &mut self.0[slot];
        known.text[..text.len()].copy_from_slice(text);
        (known.length, known.solid, known.index) = (text.len() as u32, solid as u32, index);
    }
}
