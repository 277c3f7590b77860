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
pub(super) struct RecentTexts {
    spellings: Vec<Spelling>,
    /// The latest position with each hash. Spacing plays no part here, so it changes no index.
    indices: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Spelling {
    /// Room for three numbers of seventeen digits, with signs and exponents.
    text: [u8; 76],
    length: u32,
    position: Point3,
}

impl RecentTexts {
    /// For a file of so many bytes.
    pub(super) fn new(length: usize) -> Self {
        let unused = Spelling { text: [0; _], length: 0, position: Point3::origin() };
        let spellings = vec![unused; (length / 64).next_power_of_two().min(1 << 14)];
        Self { spellings, indices: vec![0; 1 << 15] }
    }

    /// The index of a position, which is added unless it was met lately.
    #[inline(always)]
    pub(super) fn index(&mut self, position: Point3, positions: &mut Vec<Point3>) -> u32 {
        let bits = |position: &Point3| position.to_array().map(f64::to_bits);
        let hash = bits(&position).into_iter().fold(0, mix);
        let index = &mut self.indices[(hash.wrapping_mul(ODD) >> 49) as usize];
        if positions.get(*index as usize).map(bits) != Some(bits(&position)) {
            *index = positions.len() as u32;
            positions.push(position);
        }
        *index
    }

    /// Where a text belongs, unless it is too short or too long to be kept.
    #[inline(always)]
    pub(super) fn slot(&self, text: &[u8]) -> Option<usize> {
        let last = text.last_chunk::<8>().filter(|_| text.len() <= self.spellings[0].text.len())?;
        let words = text.as_chunks().0.iter().chain([last]);
        let hash = words.map(|word| u64::from_le_bytes(*word)).fold(0, mix);
        Some((hash.wrapping_mul(ODD) >> 49) as usize & (self.spellings.len() - 1))
    }

    /// The position that was last spelled so.
    #[inline(always)]
    pub(super) fn get(&self, slot: usize, text: &[u8]) -> Option<Point3> {
        let known = &self.spellings[slot];
        (known.text[..known.length as usize] == *text).then_some(known.position)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, text: &[u8], position: Point3) {
        let known = &mut self.spellings[slot];
        known.text[..text.len()].copy_from_slice(text);
        (known.length, known.position) = (text.len() as u32, position);
    }
}

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(ODD).rotate_left(29)
}
