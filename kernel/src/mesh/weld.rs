//! Joining vertices that are the same.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::indexed::{Mesh, VertexColors};
use crate::algebra::scalar::ensure_positive;
use crate::algebra::{Float, Point3, Space};
use crate::error::{Error, Result, ensure};
use crate::primitives::{Location, Sphere};

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh with one vertex for each set that is equal in position and in every attribute.
    ///
    /// Vertices stay in the order of their first copies, and no triangle moves or is dropped. To
    /// join by position alone, start from [`without_attributes`](Self::without_attributes).
    pub fn welded(&self) -> Self {
        let mut numbers = self.first_copies();
        let mut firsts = Vec::new();
        for vertex in 0..numbers.len() {
            let first = numbers[vertex] as usize;
            numbers[vertex] = if first == vertex { firsts.len() as u32 } else { numbers[first] };
            firsts.extend((first == vertex).then_some(vertex as u32));
        }
        Self {
            materials: self.materials.clone(),
            ..self.renumbered(&self.triangles, &firsts, &numbers)
        }
    }

    /// Moves each vertex onto the first unmoved one within `tolerance`, and then [welds](Self::welded).
    ///
    /// No vertex moves further than that. Triangles may collapse, but stay. Fails unless the tolerance
    /// is positive and more than 2⁻⁵⁰ of every coordinate.
    pub fn welded_within(&self, tolerance: T) -> Result<Self> {
        let mut snapped = self.clone();
        snap_together(&mut snapped.positions, tolerance)?;
        Ok(snapped.welded())
    }

    /// For each vertex, the first one that is equal in position and in every attribute.
    pub(crate) fn first_copies(&self) -> Vec<u32> {
        let attributes = |vertex: usize| {
            let normal = self.normals().map(|normals| bits(normals[vertex].to_array()));
            let color = self.colors().map(|colors| bits(colors.values[vertex]));
            (normal, color, self.uvs().map(|uvs| bits(uvs[vertex])))
        };
        let hash = |vertex: usize| {
            let (normal, color, uv) = attributes(vertex);
            let hash = mix(0, bits(self.positions[vertex].to_array()));
            let hash = normal.into_iter().fold(hash, mix);
            uv.into_iter().fold(color.into_iter().fold(hash, mix), mix)
        };
        first_equals(self.positions.len(), hash, |a, b| {
            self.positions[a] == self.positions[b] && attributes(a) == attributes(b)
        })
    }

    /// The vertices that are `kept`, joined by some triangles and by the mesh's lines and points,
    /// with each index replaced by its number.
    pub(super) fn renumbered(&self, triangles: &[[u32; 3]], kept: &[u32], numbers: &[u32]) -> Self {
        let renumber = |vertex: u32| numbers[vertex as usize];
        Self {
            triangles: triangles.iter().map(|triangle| triangle.map(renumber)).collect(),
            lines: self.lines.iter().map(|line| line.map(renumber)).collect(),
            points: self.points.iter().copied().map(renumber).collect(),
            ..self.pick_vertices(kept)
        }
    }

    /// For each vertex, the first one at its position.
    pub(crate) fn sites(&self) -> Vec<u32> {
        let at = |vertex: usize| -> Point3<S, T> { self.positions[vertex] };
        let hash = |vertex| mix(0, bits(at(vertex).to_array()));
        first_equals(self.positions.len(), hash, |a, b| at(a) == at(b))
    }

    /// These vertices with their attributes, and nothing that joins them.
    pub(super) fn pick_vertices(&self, vertices: &[u32]) -> Self {
        fn pick<V: Copy>(values: &[V], vertices: &[u32]) -> Vec<V> {
            vertices.iter().map(|&vertex| values[vertex as usize]).collect()
        }
        Self {
            positions: pick(&self.positions, vertices),
            normals: self.normals().map(|normals| pick(normals, vertices)),
            colors: self
                .colors()
                .map(|colors| VertexColors { values: pick(&colors.values, vertices), ..*colors }),
            uvs: self.uvs().map(|uvs| pick(uvs, vertices)),
            ..Self::default()
        }
    }
}

/// Moves each point onto the first unmoved one within `tolerance`.
pub(crate) fn snap_together<S: Space, T: Float>(
    points: &mut [Point3<S, T>],
    tolerance: T,
) -> Result<()> {
    ensure_positive(tolerance, "tolerance")?;
    let mut cells = BTreeMap::<[i64; 3], Vec<usize>>::new();
    for index in 0..points.len() {
        // Cells are four tolerances wide, so even after rounding the nearest eight hold all in reach.
        let place = points[index].to_array().map(|x| x.into() / tolerance.into() / 4.0);
        let in_range = place.iter().all(|x| x.abs() < (1_u64 << 48) as f64);
        ensure(in_range, Error::Overflow("position over the tolerance"))?;
        let lowest = place.map(|x| libm::floor(x - 0.5) as i64);
        let nearby = (0..8).map(|corner| [0, 1, 2].map(|i| lowest[i] + (corner >> i & 1)));
        let anchors = nearby.filter_map(|cell| cells.get(&cell)).flatten().copied();
        let ball = Sphere::new(points[index], tolerance)?;
        match anchors.filter(|&anchor| ball.locate(points[anchor]) != Ok(Location::Outside)).min() {
            Some(anchor) => points[index] = points[anchor],
            None => cells.entry(place.map(|x| libm::floor(x) as i64)).or_default().push(index),
        }
    }
    Ok(())
}

/// Bits that are equal where the numbers are: adding zero turns −0 into +0.
fn bits<T: Float, const N: usize>(numbers: [T; N]) -> [u64; N] {
    numbers.map(|number| (number.into() + 0.0).to_bits())
}

fn mix<const N: usize>(hash: u64, words: [u64; N]) -> u64 {
    words.into_iter().fold(hash, |hash, word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

/// For each of so many items, the first that is equal to it.
pub(crate) fn first_equals(
    count: usize,
    hash: impl Fn(usize) -> u64,
    equal: impl Fn(usize, usize) -> bool,
) -> Vec<u32> {
    // An entry is an item and, in the bits that this leaves, some of its hash. That spares most
    // visits to unequal items, which lie anywhere in memory.
    // Not zero: fresh zeros that are read before they are written cost two page faults.
    const VACANT: u32 = u32::MAX;
    const AT_ONCE: usize = 32;
    let mut table = vec![VACANT; (count + count / 2 + 1).next_power_of_two()];
    let (last_slot, item_bits) = (table.len() - 1, (count as u32 + 1).next_power_of_two() - 1);
    let mut firsts = Vec::with_capacity(count);
    for start in (0..count).step_by(AT_ONCE) {
        let (items, mut hashes) = (start..count.min(start + AT_ONCE), [0; AT_ONCE]);
        items.clone().zip(&mut hashes).for_each(|(item, own)| *own = mix(hash(item), [0]));
        // Touching the slots in a short loop without branches lets their cache misses overlap.
        core::hint::black_box(
            hashes.iter().fold(0, |all, &own| all ^ table[own as usize & last_slot]),
        );
        for (item, hash) in items.zip(hashes) {
            let (mut slot, tag) = (hash as usize & last_slot, (hash >> 32) as u32 & !item_bits);
            let holds_equal =
                |entry: u32| entry & !item_bits == tag && equal((entry & item_bits) as usize, item);
            while table[slot] != VACANT && !holds_equal(table[slot]) {
                slot = (slot + 1) & last_slot;
            }
            if table[slot] == VACANT {
                table[slot] = tag | item as u32;
            }
            firsts.push(table[slot] & item_bits);
        }
    }
    firsts
}
