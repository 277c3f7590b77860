//! Reading OBJ's statements.

use alloc::string::String;
use alloc::vec::Vec;

use super::vertices::{Corner, Lists, NONE};
use crate::algebra::Vector3;
use crate::formats::contents::{Contents, Limit, Part};
use crate::formats::error::{Cause, ReadError};
use crate::formats::text::Lines;
use crate::formats::words::Words;
use crate::mesh::push_face;

pub(in crate::formats) fn read(bytes: &[u8], limit: Limit) -> Result<Contents, ReadError> {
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
        (true, _) => reader.finish(limit),
        (false, true) => Err(Cause::Unrecognized.into()),
        (false, false) => Err(Cause::Empty.into()),
    }
}

#[derive(Default)]
struct Reader {
    lists: Lists,
    runs: Vec<Run>,
    /// What the next primitive is labelled with.
    label: Label,
    label_was_set: bool,
    smoothing_group: Option<u32>,
    primitives: usize,
    /// The latest face, line or list of points: its combinations, and their positions.
    corners: Vec<u32>,
    corner_positions: Vec<u32>,
    contents: Contents,
    saw_known: bool,
    saw_unknown: bool,
}

#[derive(Clone, Default, PartialEq)]
struct Label {
    object_number: usize,
    object: String,
    group: String,
    material: Option<Vec<u8>>,
}

/// Primitives that follow each other under one label. Their indices are combinations.
#[derive(Default)]
struct Run {
    label: Label,
    triangles: Vec<[u32; 3]>,
    smoothing_groups: Vec<u32>,
    lines: Vec<[u32; 2]>,
    points: Vec<u32>,
}

/// Names are copied into every part, so a very long one would multiply.
const LONGEST_NAME: usize = 1024;

impl Reader {
    #[inline(always)]
    fn statement(
        &mut self,
        keyword: &[u8],
        mut words: Words<'_>,
        limit: Limit,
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
            b"o" | b"g" | b"usemtl" => self.set_label(keyword, words),
            b"s" => {
                let group = if words.rest() == b"on" { Some(1.0) } else { words.try_number() };
                self.smoothing_group = Some(group.map_or(0, |group| group as u32));
            }
            b"mtllib" => self.contents.material_libraries.push(words.rest().to_vec()),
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
    fn position(&mut self, mut words: Words<'_>, limit: Limit) -> Result<(), Cause> {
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

    fn set_label(&mut self, keyword: &[u8], words: Words<'_>) {
        let name = words.rest();
        let name = Words::new(&name[..name.len().min(LONGEST_NAME)]);
        match keyword {
            b"o" => {
                (self.label.object, self.label.group) = (name.name(), String::new());
                self.label.object_number += 1;
            }
            b"g" => self.label.group = name.name(),
            _ => self.label.material = Some(name.rest().to_vec()).filter(|name| !name.is_empty()),
        }
        self.label_was_set = true;
    }

    #[inline(always)]
    fn primitive(&mut self, kind: u8, mut words: Words<'_>, limit: Limit) -> Result<(), Cause> {
        if !words.has_more() {
            return Err(words.expected("a vertex index"));
        }
        let relabelled = core::mem::take(&mut self.label_was_set);
        if self.runs.last().is_none_or(|run| relabelled && run.label != self.label) {
            self.runs.push(Run { label: self.label.clone(), ..Run::default() });
        }
        let part = self.runs.len() - 1;
        self.corners.clear();
        self.corner_positions.clear();
        while words.has_more() {
            self.corner(&mut words, part as u32)?;
        }
        let (run, corners) = (&mut self.runs[part], &self.corners[..]);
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
            if let Some(group) = self.smoothing_group {
                run.smoothing_groups.resize(before, 0);
                run.smoothing_groups.resize(run.triangles.len(), group);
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

    fn warn(&mut self, warning: &str) {
        if !self.contents.warnings.iter().any(|earlier| earlier == warning) {
            self.contents.warnings.push(warning.into());
        }
    }

    fn finish(self, limit: Limit) -> Result<Contents, ReadError> {
        let Self { mut lists, mut runs, mut contents, label, .. } = self;
        let count = lists.positions.len() as u32;
        if runs.is_empty() && count > 0 {
            limit.admit_primitives(count as usize)?;
            // In a point cloud, normals pair up with positions by their order.
            let paired = lists.normals.len() == lists.positions.len();
            let corner =
                |i| Corner { position: i, uv: NONE, normal: if paired { i } else { NONE } };
            let points = (0..count).map(|i| lists.combine(corner(i), 0)).collect();
            runs.push(Run { label, points, ..Run::default() });
        }
        // Some programs write colours as bytes.
        if lists.colors.iter().flatten().flatten().any(|&channel| channel >= 2.0) {
            for color in lists.colors.iter_mut().flatten() {
                let channels = if color[3] > 1.0 { 4 } else { 3 };
                color[..channels].iter_mut().for_each(|channel| *channel /= 255.0);
            }
        }
        let (corners, renumbering) = lists.deal(runs.len());
        let takes_all = renumbering.is_none();
        if let Some(index_of) = renumbering {
            for Run { triangles, lines, points, .. } in &mut runs {
                for list in [triangles.as_flattened_mut(), lines.as_flattened_mut(), points] {
                    list.iter_mut().for_each(|number| *number = index_of(*number));
                }
            }
        }
        for (run, corners) in runs.into_iter().zip(corners) {
            let Run { label: Label { object, group, material, .. }, smoothing_groups, .. } = run;
            contents.parts.push(Part {
                name: match (object.is_empty(), group.is_empty() || group == object) {
                    (true, _) => group,
                    (false, true) => object,
                    (false, false) => object + "/" + &group,
                },
                mesh: lists
                    .mesh(&corners, run.triangles, takes_all)?
                    .with_lines(run.lines)?
                    .with_points(run.points)?,
                material,
                smoothing_groups: (!smoothing_groups.is_empty()).then_some(smoothing_groups),
            });
        }
        Ok(contents)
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
