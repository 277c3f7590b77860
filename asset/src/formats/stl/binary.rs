//! Reading binary STL.

use uvn_kernel::prelude::{ColorEncoding, Error, Mesh};

use super::recent::RecentVertices;
use super::{HEADER_BYTES, RECORD_BYTES};
use crate::error::{Cause, Place, ReadError};
use crate::files::Resources;
use crate::model::Part;

fn stated_count(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(..HEADER_BYTES)?.last_chunk()?) as usize)
}

pub(crate) fn has_exact_binary_size(bytes: &[u8]) -> bool {
    stated_count(bytes)
        .is_some_and(|count| count.checked_mul(RECORD_BYTES) == Some(bytes.len() - HEADER_BYTES))
}

pub(super) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Vec<Part>, ReadError> {
    let cut_off = |before| Cause::CutOff(before).at(Place::Offset(bytes.len()));
    let stated = stated_count(bytes).ok_or_else(|| cut_off("the triangle count".into()))?;
    let (records, tail) = bytes[HEADER_BYTES..].as_chunks::<RECORD_BYTES>();
    // A program that writes to a stream cannot go back to fill in the count.
    let count = if stated == 0 && tail.is_empty() { records.len() } else { stated };
    if count > records.len() {
        return Err(cut_off(format!("triangle {} of {count}", records.len() + 1)));
    }
    resources.limits.admit_primitives(count)?;

    let (mut vertices, mut triangles) = (RecentVertices::new(count), Vec::with_capacity(count));
    let mut spare_bits = 0;
    for (index, record) in records[..count].iter().enumerate() {
        spare_bits |= spare_bytes(record);
        let corners = record.as_chunks::<12>().0;
        let (Some(a), Some(b), Some(c)) =
            (vertices.index(&corners[1]), vertices.index(&corners[2]), vertices.index(&corners[3]))
        else {
            let place = Place::Offset(HEADER_BYTES + index * RECORD_BYTES);
            return Err(Cause::from(Error::NotFinite("corner of a triangle")).at(place));
        };
        triangles.push([a, b, c]);
    }
    if count < records.len() {
        let unread = bytes.len() - HEADER_BYTES - count * RECORD_BYTES;
        resources
            .warn(format!("{unread} bytes follow the {count} triangles that the header states"));
    }
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut mesh = Mesh::new(vertices.finish(), triangles)?;
    if spare_bits != 0 {
        mesh = colored(mesh, &bytes[..HEADER_BYTES - 4], records)?;
    }
    Ok(vec![Part { repeats_positions: true, ..mesh.into() }])
}

fn spare_bytes(record: &[u8; RECORD_BYTES]) -> u16 {
    u16::from_le_bytes([record[RECORD_BYTES - 2], record[RECORD_BYTES - 1]])
}

/// The mesh with the colours of five bits a channel that two conventions put in a record's spare bytes.
///
/// Materialise Magics states the whole's colour in the header, after `COLOR=`. Red is lowest, and the
/// top bit means that colour. In VisCAM and SolidView blue is lowest, and the top bit means any at all.
fn colored(mesh: Mesh, header: &[u8], records: &[[u8; RECORD_BYTES]]) -> Result<Mesh, Error> {
    const PLAIN: [f32; 3] = [0.85; 3];
    let stated =
        memchr::memmem::find(header, b"COLOR=").and_then(|at| header[at + 6..].first_chunk::<3>());
    let whole = stated.map_or(PLAIN, |rgb| rgb.map(|byte| f32::from(byte) / 255.0));
    let own = |record| {
        let bits = spare_bytes(record);
        let shifts = if stated.is_some() { [0, 5, 10] } else { [10, 5, 0] };
        ((bits >> 15 == 0) == stated.is_some())
            .then(|| shifts.map(|shift| f32::from(bits >> shift & 31) / 31.0))
    };
    let records = &records[..mesh.triangles().len()];
    // Some programs fill the spare bytes with ones.
    if records.iter().all(|record| own(record).is_none_or(|rgb| rgb == [1.0; 3])) {
        return Ok(mesh);
    }
    let colors = records.iter().map(|record| own(record).unwrap_or(whole));
    let colors = colors.flat_map(|[r, g, b]| [[r, g, b, 1.0]; 3]).collect();
    let triangles = (0..records.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let apart = Mesh::new(mesh.corners().flatten().collect(), triangles)?;
    Ok(apart.with_colors(colors, ColorEncoding::Srgb)?.welded())
}
