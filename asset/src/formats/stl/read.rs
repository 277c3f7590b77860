//! Reading STL. The stored normals are often wrong or NaN, so the winding alone counts.

use std::mem::take;

use super::recent::RecentVertices;
use super::{HEADER_BYTES, RECORD_BYTES};
use crate::error::{Cause, Place, ReadError};
use crate::files::Resources;
use crate::formats::text::{Lines, opening};
use crate::formats::words::Words;
use crate::model::{Asset, Part};
use crate::options::Limits;
use uvn_kernel::Error;
use uvn_kernel::algebra::{Point3, Unit3};
use uvn_kernel::mesh::{Mesh, push_face};

pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
    // Many binary files open with "solid" too, but their count or numbers hold a zero byte.
    let is_text = !opening(bytes).contains(&0) && !has_exact_binary_size(bytes);
    let parts =
        if is_text { read_text(bytes, &resources.limits) } else { read_binary(bytes, resources) };
    Ok(Asset { up: Unit3::z(), ..parts?.into() })
}

fn stated_count(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(..HEADER_BYTES)?.last_chunk()?) as usize)
}

pub(crate) fn has_exact_binary_size(bytes: &[u8]) -> bool {
    stated_count(bytes)
        .is_some_and(|count| count.checked_mul(RECORD_BYTES) == Some(bytes.len() - HEADER_BYTES))
}

fn read_binary(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Vec<Part>, ReadError> {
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
    for (index, record) in records[..count].iter().enumerate() {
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
    Ok(vec![Mesh::new(vertices.finish(), triangles)?.into()])
}

fn read_text(bytes: &[u8], limit: &Limits) -> Result<Vec<Part>, ReadError> {
    let (mut lines, mut reader) = (Lines::new(bytes), TextReader::default());
    while let Some(words) = lines.next() {
        reader.statement(words, limit).map_err(|cause| cause.at(lines.place()))?;
    }
    match reader.state {
        State::Start => Err(Cause::Empty.into()),
        State::Between => Ok(reader.parts),
        State::InSolid => Err(Cause::CutOff("endsolid".into()).at(lines.place())),
    }
}

#[derive(Default)]
struct TextReader {
    state: State,
    parts: Vec<Part>,
    name: String,
    positions: Vec<Point3>,
    triangles: Vec<[u32; 3]>,
    facet: Vec<u32>,
    triangles_in_all: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Start,
    InSolid,
    Between,
}

impl TextReader {
    fn statement(&mut self, mut words: Words<'_>, limit: &Limits) -> Result<(), Cause> {
        let keyword = words.word();
        let is = |name: &str| keyword.eq_ignore_ascii_case(name.as_bytes());
        if keyword.starts_with(b"#") {
        } else if self.state != State::InSolid {
            if !is("solid") {
                return Err(Cause::expected("solid", keyword));
            }
            (self.name, self.state) = (words.name(), State::InSolid);
        } else if is("vertex") {
            limit.admit_vertices(self.positions.len() + 1)?;
            self.facet.push(self.positions.len() as u32);
            self.positions.push(words.point()?);
        } else if is("endfacet") {
            if self.facet.len() < 3 {
                return Err(Cause::expected("three vertices", keyword));
            }
            self.triangles_in_all += self.facet.len() - 2;
            limit.admit_primitives(self.triangles_in_all)?;
            push_face(&mut self.triangles, &self.facet, |at| {
                self.positions[self.facet[at] as usize]
            });
            self.facet.clear();
        } else if (is("facet") || is("endsolid")) && !self.facet.is_empty() {
            return Err(Cause::expected("endfacet", keyword));
        } else if is("endsolid") || is("end") && words.word().eq_ignore_ascii_case(b"solid") {
            let mesh = Mesh::new(take(&mut self.positions), take(&mut self.triangles))?;
            if !mesh.triangles().is_empty() {
                self.parts.push(Part { name: take(&mut self.name), ..mesh.into() });
            }
            self.state = State::Between;
            self.facet.clear();
        } else if !["facet", "outer", "endloop", "color"].into_iter().any(is) {
            return Err(Cause::expected("facet, vertex or endsolid", keyword));
        }
        Ok(())
    }
}
