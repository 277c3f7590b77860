//! Reading OBJ's statements.

use std::collections::HashSet;
use std::mem::take;

use uvn_kernel::algebra::Vector3;

use super::crossings::Crossings;
use super::parts::Runs;
use super::sides::cull_backs_of_twins;
use super::vertices::{Corner, Lists, NONE};
use crate::error::{Cause, ReadError};
use crate::files::Resources;
use crate::formats::faces::cut_face;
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
    /// The latest face, line or list of points: its combinations, and what they combine.
    corners: Vec<u32>,
    sources: Vec<Corner>,
    crossings: Crossings,
    libraries: Vec<Vec<u8>>,
    warnings: Vec<&'static str>,
    saw_known: bool,
    saw_unknown: bool,
    saw_bad_index: bool,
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
                let u = words.try_number();
                let v = if words.has_more() { words.try_number() } else { Some(0.0) };
                let uv = u.zip(v).map(|(u, v)| [u as f32, v as f32]);
                let uv = uv.filter(|uv| uv.iter().all(|number| number.is_finite()));
                if uv.is_none() {
                    self.warn("some texture coordinates are not finite numbers, and count as 0");
                }
                self.lists.uvs.push(uv.unwrap_or_default());
            }
            b"vn" => {
                // Exporters write NaN, in many spellings, for the normal of a face with no area.
                let tip = words.point();
                if tip.is_err() {
                    self.warn("some normals are not finite numbers, and their faces' stand in");
                }
                self.lists.normals.push(tip.map_or(Vector3::zero(), |tip| tip.to_vector()));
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
            let Some(channel) = words.try_number().map(|it| it as f32).filter(|it| it.is_finite())
            else {
                self.warn("some vertex colours are not finite numbers, and are left out");
                return Ok(());
            };
            color[count] = channel;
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
        self.sources.clear();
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
            let position = |at: usize| self.lists.positions[self.sources[at].position as usize];
            let (before, first_new) = (run.triangles.len(), self.crossings.next_number());
            for crossing in cut_face(&mut run.triangles, corners, first_new, position) {
                self.crossings.push(crossing, &self.sources, part as u32);
            }
            self.primitives += run.triangles.len() - before;
            if corners.len() > 3 && !self.libraries.is_empty() {
                run.polygons.push(before as u32..run.triangles.len() as u32);
            }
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
        limit.admit_vertices(self.lists.combination_count() + self.crossings.len())
    }

    /// `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    #[inline(always)]
    fn corner(&mut self, words: &mut Words<'_>, part: u32) -> Result<(), Cause> {
        let (start, lists) = (*words, &mut self.lists);
        let malformed = || Err(start.expected("indices such as 7, 7/2 or 7/2/3"));
        let Some(index) = words.integer() else { return malformed() };
        let count = lists.positions.len();
        let position = place_of(index, count).ok_or_else(|| no_such_vertex(index, count))?;
        let mut corner = Corner { position, uv: NONE, normal: NONE };
        if words.eat(b'/') {
            corner.uv = optional_index(words, lists.uvs.len(), &mut self.saw_bad_index);
            if words.eat(b'/') {
                corner.normal = optional_index(words, lists.normals.len(), &mut self.saw_bad_index);
            }
        }
        if !words.is_at_word_end() {
            return malformed();
        }
        self.corners.push(lists.combine(corner, part));
        self.sources.push(corner);
        Ok(())
    }

    fn warn(&mut self, warning: &'static str) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn finish(self, resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
        let Self { mut lists, mut runs, mut libraries, mut warnings, saw_bad_index, .. } = self;
        warnings.extend(
            saw_bad_index
                .then_some("some faces name texture coordinates or normals that do not exist"),
        );
        self.crossings.settle(&mut lists, &mut runs);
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
        if let Some(only) = library.only_name() {
            runs.use_everywhere_if_none(only);
        }
        let plain = Material::plain(!lists.colors.is_empty());
        let materials = runs.used_materials().map(|name| library.material(name, &plain, resources));
        let materials = materials.collect();
        let polygons: Vec<_> = runs.all.iter_mut().map(|run| take(&mut run.polygons)).collect();
        let mut asset = Asset { materials, ..runs.into_parts(lists)?.into() };
        if !libraries.is_empty() {
            cull_backs_of_twins(&mut asset, &polygons)?;
        }
        Ok(asset)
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
fn optional_index(words: &mut Words<'_>, count: usize, saw_bad_index: &mut bool) -> u32 {
    let Some(index) = words.integer().filter(|&index| index != 0 && count > 0) else { return NONE };
    let place = place_of(index, count);
    *saw_bad_index |= place.is_none();
    place.unwrap_or(NONE)
}

/// Indices count from 1, or back from −1 for the latest.
#[inline(always)]
fn place_of(index: i64, count: usize) -> Option<u32> {
    let place = if index < 0 { count as i64 + index } else { index - 1 };
    (0..count as i64).contains(&place).then_some(place as u32)
}

#[cold]
fn no_such_vertex(index: i64, count: usize) -> Cause {
    match index {
        0 => Cause::expected("an index that counts from 1", b"0"),
        _ => Cause::Index { what: "vertex", index, count },
    }
}
