//! Faces that a file stores once for each side, as SketchUp's exports and ShapeNet do.
//!
//! The two lie at one depth, so either could hide the other. Each gets a material that culls backs,
//! which leaves the one that faces the eye.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use uvn_kernel::prelude::*;

use crate::material::{AlphaMode, Cull, Material};
use crate::model::{Asset, Part};

/// The triangles of each of a part's faces that has several, in order.
pub(super) type Polygons = Vec<Range<u32>>;

/// Culls the backs of the faces that have a twin: one with the same corners in reverse.
pub(super) fn cull_backs_of_twins(asset: &mut Asset, polygons: &[Polygons]) -> Result<(), Error> {
    let looks_alike = |it: &Material| it.texture.is_none() && it.alpha == AlphaMode::Opaque;
    if asset.materials.len() < 2 && asset.materials.iter().all(looks_alike) {
        return Ok(());
    }
    let mut signatures = Vec::new();
    for (part, polygons) in asset.parts.iter().zip(polygons) {
        sign_faces(&part.mesh, polygons, &mut signatures);
    }
    let has_twin = find_twins(&signatures);
    if has_twin.contains(&true) { cull_backs(asset, &has_twin) } else { Ok(()) }
}

/// Lists the signature of each triangle's face: the area that it has once its corners are hashed to
/// points of a plane. That does not depend on how it was cut, and a twin's is the negative.
fn sign_faces(mesh: &Mesh, polygons: &Polygons, signatures: &mut Vec<i64>) {
    let points: Vec<_> = mesh.positions().iter().map(hashed).collect();
    let first = signatures.len();
    signatures.extend(mesh.triangles().iter().map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| points[vertex as usize]);
        let [u, v] = [b, c].map(|[x, y]| [x.wrapping_sub(a[0]), y.wrapping_sub(a[1])]);
        u[0].wrapping_mul(v[1]).wrapping_sub(u[1].wrapping_mul(v[0]))
    }));
    for Range { start, end } in polygons {
        let own = &mut signatures[first..][*start as usize..*end as usize];
        own.fill(own.iter().copied().fold(0, i64::wrapping_add));
    }
}

fn hashed(position: &Point3) -> [i64; 2] {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    // Adding zero turns −0 into +0.
    let words = position.to_array().map(|coordinate| (coordinate + 0.0).to_bits());
    let x = words.into_iter().fold(0x243f_6a88_85a3_08d3, mix);
    [x, mix(x, 0x1319_8a2e_0370_7344)].map(u64::cast_signed)
}

/// For each signature, whether its negative is among them. Zero is that of a face without area.
fn find_twins(signatures: &[i64]) -> Vec<bool> {
    // A table of bits rules out most faces, and only the rest are sorted.
    let mut seen = vec![0_u8; (2 * signatures.len()).next_power_of_two()];
    let shift = u64::BITS - (8 * seen.len()).ilog2();
    let bit = |signature: i64| (signature.cast_unsigned() >> shift) as usize;
    for bit in signatures.iter().map(|&signature| bit(signature)) {
        seen[bit / 8] |= 1 << (bit % 8);
    }
    let may_have_twin = |signature: i64| {
        let bit = bit(signature.wrapping_neg());
        signature != 0 && seen[bit / 8] >> (bit % 8) & 1 == 1
    };
    let mut candidates: Vec<_> =
        (0..signatures.len()).filter(|&at| may_have_twin(signatures[at])).collect();
    let magnitude = |&at: &usize| signatures[at].unsigned_abs();
    candidates.sort_by_cached_key(magnitude);

    let mut has_twin = vec![false; signatures.len()];
    for alike in candidates.chunk_by(|a, b| magnitude(a) == magnitude(b)) {
        if alike.iter().any(|&at| signatures[at] != signatures[alike[0]]) {
            alike.iter().for_each(|&at| has_twin[at] = true);
        }
    }
    has_twin
}

/// A material that other faces have too is copied. The writer joins the two again.
fn cull_backs(asset: &mut Asset, mut has_twin: &[bool]) -> Result<(), Error> {
    let Asset { parts, materials, .. } = asset;
    // For each material, whether a face without a twin has it, and whether one with a twin does.
    let mut users = vec![[false; 2]; materials.len()];
    let faces = parts.iter().flat_map(|part| groups(part).map(|group| part.material(group)));
    for (material, &has_twin) in faces.zip(has_twin) {
        if let Some(material) = material {
            users[material][usize::from(has_twin)] = true;
        }
    }
    let mut copies = HashMap::new();
    for (index, users) in users.into_iter().enumerate() {
        match users {
            [false, true] => materials[index].cull = Cull::Back,
            [true, true] => {
                copies.insert(index, materials.len());
                materials.push(Material { cull: Cull::Back, ..materials[index].clone() });
            }
            [_, false] => {}
        }
    }
    for part in parts {
        let own = has_twin.split_off(..part.mesh.triangles().len()).unwrap_or_default();
        use_copies(part, own, &copies)?;
    }
    Ok(())
}

/// Moves the triangles that have twins to groups with the copies of their materials.
fn use_copies(
    part: &mut Part,
    has_twin: &[bool],
    copies: &HashMap<usize, usize>,
) -> Result<(), Error> {
    let (mut groups, mut moves) = (groups(part).collect::<Vec<_>>(), HashMap::new());
    for (group, _) in groups.iter_mut().zip(has_twin).filter(|(_, has_twin)| **has_twin) {
        if let Some(&copy) = part.material(*group).and_then(|material| copies.get(&material)) {
            *group = *moves.entry(copy).or_insert_with(|| {
                part.materials.push(Some(copy));
                part.materials.len() as u32 - 1
            });
        }
    }
    if !moves.is_empty() {
        let mesh = Arc::unwrap_or_clone(std::mem::take(&mut part.mesh));
        part.mesh = mesh.with_materials(groups)?.into();
    }
    Ok(())
}

/// The material group of each triangle.
fn groups(part: &Part) -> impl Iterator<Item = u32> {
    (0..part.mesh.triangles().len()).map(|at| part.mesh.materials().map_or(0, |all| all[at]))
}
