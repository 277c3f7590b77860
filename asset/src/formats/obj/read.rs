//! Reading OBJ's statements.

use std::collections::HashSet;

use uvn_kernel::algebra::Vector3;
use uvn_kernel::mesh::push_face;

use super::parts::Runs;
use super::vertices::{Corner, Lists, NONE};
use crate::error::{Cause, ReadError};
use crate::files::Resources;
use crate::formats::mtl::{Library, note_library};
use crate::formats::text::Lines;
use crate::formats::words::Words;
use crate::material::Material;
use crate::model::Asset;
use crate::options::{Limits, admit};

pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
    let limit = &resources.limits;
    let (mut lines, mut reader) = (Lines::with_continuations(bytes), Reader::default());
    let mut ends_in_short_face = false;
    while let Some(mut words) = lines.next() {
        let keyword = words.word();
        let is_face = keyword == b"f";
        reader.statement(keyword, words, limit).map_err(|cause| cause.at(lines.place()))?;
        ends_in_short_face = is_face && reader.corners.len() < 3;
    }
    if ends_in_short_face {
        return Err(Cause::CutOff("the third corner of a face".into()).at(lines.place()));
    }
    match (reader.saw_known, reader.saw_unknown) {
        (true, _) => reader.finish(resources),
        (false, true) => Err(Cause::Unrecognized.into()),
        (false, false) => Err(Cause::Empty.into()),
    }
}

/// Notes the files that the `mtllib` statements name, however faulty the other statements are.
pub(crate) fn note_libraries(bytes: &[u8], resources: &mut Resources<'_>) {
    let (mut lines, mut seen) = (Lines::with_continuations(bytes), HashSet::new());
    while let Some(mut words) = lines.next() {
        if words.word() == b"mtllib" && seen.insert(words.rest().to_vec()) {
            note_library(words.rest(), resources);
        }
    }
}

#[derive(Default)]
struct Reader {
    lists: Lists,
    runs: Runs,
    smoothing_group: Option<u32>,
    primitives: usize,
    /// The latest face, line or list of points: its combinations, and their positions.
    corners: Vec<u32>,
    corner_positions: Vec<u32>,
    libraries: Vec<Vec<u8>>,
    warnings: Vec<&'static str>,
    saw_known: bool,
    saw_unknown: bool,
}

impl Reader {
    #[inline(always)]
    fn statement(
        &mut self,
        keyword: &[u8],
        mut words: Words<'_>,
        limit: &Limits,
    ) -> Result<(), Cause> {
        match keyword {
            b"v" => self.position(words, limit)?,
            b"vt" => {
                let u = words.number()?;
                let v = if words.has_more() { words.number()? } else { 0.0 };
                self.lists.uvs.push([u as f32, v as f32]);
            }
            b"vn" => {
                // Exporters write NaN, in many spellings, for the normal of a face with no area.
                let direction = words.point().map_or(Vector3::zero(), |tip| tip.to_vector());
                self.lists.normals.push(direction);
            }
            b"f" | b"fo" | b"l" | b"p" => self.primitive(keyword[0], words, limit)?,
            b"o" | b"g" | b"usemtl" => self.runs.set_label(keyword, words),
            b"s" => {
                let group = if words.rest() == b"on" { Some(1.0) } else { words.try_number() };
                self.smoothing_group = Some(group.map_or(0, |group| group as u32));
            }
            b"mtllib" => self.libraries.push(words.rest().to_vec()),
            b"curv" | b"surf" => self.warn("free-form curves and surfaces are left out"),
            [b'#', ..] => return Ok(()),
            _ if is_garbled_geometry(keyword) => {
                return Err(Cause::expected("v, vt, vn or f between plain spaces", keyword));
            }
            _ => {
                self.saw_unknown = true;
                return Ok(());
            }
        }
        self.saw_known = true;
        Ok(())
    }

    #[inline(always)]
    fn position(&mut self, mut words: Words<'_>, limit: &Limits) -> Result<(), Cause> {
        let index = self.lists.positions.len();
        limit.admit_vertices(index + 1)?;
        self.lists.push_position(words.point()?);
        let (mut color, mut count) = ([1.0; 4], 0);
        while count < 4 && words.has_more() {
            color[count] = words.number()? as f32;
            count += 1;
        }
        // A lone fourth number is a weight for rational curves.
        if count >= 3 {
            self.lists.colors.resize(index, None);
            self.lists.colors.push(Some(color));
        }
        Ok(())
    }

    #[inline(always)]
    fn primitive(&mut self, kind: u8, mut words: Words<'_>, limit: &Limits) -> Result<(), Cause> {
        if !words.has_more() {
            return Err(words.expected("a vertex index"));
        }
        let part = self.runs.choose(kind == b'f');
        admit(part + 1, limit.parts, "parts")?;
        self.corners.clear();
        self.corner_positions.clear();
        while words.has_more() {
            self.corner(&mut words, part as u32)?;
        }
        let group = self.runs.group();
        let (run, corners) = (&mut self.runs.all[part], &self.corners[..]);
        let is_short_face = kind == b'f' && corners.len() < 3;
        if kind == b'p' || corners.len() == 1 {
            self.primitives += corners.len();
            run.points.extend(corners);
        } else if kind == b'l' || is_short_face {
            self.primitives += corners.len() - 1;
            run.lines.extend(corners.windows(2).map(|pair| [pair[0], pair[1]]));
        } else {
            self.primitives += corners.len() - 2;
            let position = |at: usize| self.lists.positions[self.corner_positions[at] as usize];
            let before = run.triangles.len();
            push_face(&mut run.triangles, corners, position);
            // Both lists stay empty for as long as they would hold only zeros that no one stated.
            let material = (group != 0 || !run.groups.is_empty()).then_some(group);
            for (list, value) in
                [(&mut run.smoothing_groups, self.smoothing_group), (&mut run.groups, material)]
            {
                if let Some(value) = value {
                    list.resize(before, 0);
                    list.resize(run.triangles.len(), value);
                }
            }
        }
        if is_short_face {
            self.warn("faces with fewer than three corners are read as lines and points");
        }
        limit.admit_primitives(self.primitives)?;
        limit.admit_vertices(self.lists.combination_count())
    }

    /// `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    #[inline(always)]
    fn corner(&mut self, words: &mut Words<'_>, part: u32) -> Result<(), Cause> {
        let (start, lists) = (*words, &mut self.lists);
        let malformed = || Err(start.expected("indices such as 7, 7/2 or 7/2/3"));
        let Some(index) = words.integer() else { return malformed() };
        let position = resolve(index, lists.positions.len(), "vertex")?;
        let mut corner = Corner { position, uv: NONE, normal: NONE };
        if words.eat(b'/') {
            corner.uv = optional_index(words, lists.uvs.len(), "texture coordinate")?;
            if words.eat(b'/') {
                corner.normal = optional_index(words, lists.normals.len(), "normal")?;
            }
        }
        if !words.is_at_word_end() {
            return malformed();
        }
        self.corners.push(lists.combine(corner, part));
        self.corner_positions.push(position);
        Ok(())
    }

    fn warn(&mut self, warning: &'static str) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn finish(self, resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
        let Self { mut lists, mut runs, mut libraries, warnings, .. } = self;
        let count = lists.positions.len() as u32;
        if runs.all.is_empty() && count > 0 {
            resources.limits.admit_primitives(count as usize)?;
            // In a point cloud, normals pair up with positions by their order.
            let paired = lists.normals.len() == lists.positions.len();
            let corner =
                |i| Corner { position: i, uv: NONE, normal: if paired { i } else { NONE } };
            let cloud = runs.choose(false);
            runs.all[cloud].points = (0..count).map(|i| lists.combine(corner(i), 0)).collect();
        }
        // Some programs write colours as bytes.
        if lists.colors.iter().flatten().flatten().any(|&channel| channel >= 2.0) {
            for color in lists.colors.iter_mut().flatten() {
                let channels = if color[3] > 1.0 { 4 } else { 3 };
                color[..channels].iter_mut().for_each(|channel| *channel /= 255.0);
            }
        }
        warnings.into_iter().for_each(|warning| resources.warn(warning));

        let mut seen = HashSet::new();
        libraries.retain(|statement| seen.insert(statement.clone()));
        let mut library = Library::load(&libraries, resources);
        let plain = Material::plain(!lists.colors.is_empty());
        let materials = runs.used_materials().map(|name| library.material(name, &plain, resources));
        Ok(Asset { materials: materials.collect(), ..runs.into_parts(lists)?.into() })
    }
}

/// As after a spreadsheet or a word processor. Passing over it would shift every later index.
fn is_garbled_geometry(keyword: &[u8]) -> bool {
    let letters = keyword.iter().skip_while(|byte| !byte.is_ascii());
    let letters = letters.take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'_');
    matches!(&*letters.map(u8::to_ascii_lowercase).collect::<Vec<_>>(), b"v" | b"vt" | b"vn" | b"f")
}

/// Some exporters write indices, or zeros, for a list that they leave out.
#[inline(always)]
fn optional_index(words: &mut Words<'_>, count: usize, what: &'static str) -> Result<u32, Cause> {
    match words.integer() {
        Some(index) if index != 0 && count > 0 => resolve(index, count, what),
        _ => Ok(NONE),
    }
}

/// Indices count from 1, or back from −1 for the latest.
#[inline(always)]
fn resolve(index: i64, count: usize, what: &'static str) -> Result<u32, Cause> {
    match if index < 0 { count as i64 + index } else { index - 1 } {
        place if (0..count as i64).contains(&place) => Ok(place as u32),
        _ if index == 0 => Err(Cause::expected("an index that counts from 1", b"0")),
        _ => Err(Cause::Index { what, index, count }),
    }
}
