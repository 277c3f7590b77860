//! Geomview's Object File Format, as text, with normals, colours and texture coordinates.

use uvn_kernel::prelude::*;

use super::corners::with_corners;
use super::faces::{cut_face, nearer_end, push_between, push_direction};
use super::text::Lines;
use super::words::Words;
use crate::error::{Cause, ReadError};
use crate::files::Resources;
use crate::memory::ensure_room;
use crate::model::{Asset, Part};
use crate::options::Limits;

/// What the letters before `OFF` say that a vertex has.
#[derive(Clone, Copy, Default)]
pub(super) struct Keyword {
    has_uvs: bool,
    has_normals: bool,
    has_other_dimension: bool,
}

impl Keyword {
    /// The keyword that a line starts with, and the rest. ModelNet leaves no space between them.
    pub(super) fn parse(line: &[u8]) -> Option<(Self, &[u8])> {
        const LONGEST: usize = "STCN4nOFF".len();
        let at = line.windows(3).take(LONGEST).position(|it| it.eq_ignore_ascii_case(b"OFF"))?;
        let (letters, rest) = (&line[..at], &line[at + 3..]);
        let is_keyword = letters.iter().all(|letter| b"STCN4stcn".contains(letter))
            && !rest.first().is_some_and(u8::is_ascii_alphabetic);
        let keyword = Self {
            has_uvs: letters.starts_with(b"ST"),
            has_normals: letters.contains(&b'N'),
            has_other_dimension: letters.contains(&b'4') || letters.contains(&b'n'),
        };
        is_keyword.then_some((keyword, rest))
    }
}

pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
    let (mut lines, mut tables) = (Lines::new(bytes), Tables::default());
    tables.read(&mut lines, &resources.limits).map_err(|cause| cause.at(lines.place()))?;
    if next_row(&mut lines, |_| Ok(())).is_some() {
        resources.warn("the file goes on past the faces that it counts, and the rest is left out");
    }
    if tables.positions.is_empty() {
        return Ok(Asset::default());
    }
    let repeats_positions = !tables.triangle_colors.is_empty();
    Ok(vec![Part { repeats_positions, ..tables.into_mesh(&resources.limits)?.into() }].into())
}

/// Reads the next line that is more than a comment, if there is one.
fn next_row<T>(
    lines: &mut Lines<'_>,
    read: impl FnOnce(Words<'_>) -> Result<T, Cause>,
) -> Option<Result<T, Cause>> {
    loop {
        let mut words = lines.next()?;
        if words.has_more() {
            return Some(read(words));
        }
    }
}

/// The keyword, which may be left out, and the counts of vertices and faces.
fn header(lines: &mut Lines<'_>) -> Result<(Keyword, [usize; 2]), Cause> {
    let counts = |mut words: Words<'_>| {
        Ok([natural(&mut words, "a count of vertices")?, natural(&mut words, "a count of faces")?])
    };
    let first = next_row(lines, |words| {
        let (keyword, rest) =
            Keyword::parse(words.rest()).unwrap_or((Keyword::default(), words.rest()));
        let mut rest = Words::new(rest);
        if keyword.has_other_dimension {
            return Err(words.expected("OFF of three dimensions"));
        } else if rest.rest().starts_with(b"BINARY") {
            return Err(rest.expected("OFF as text"));
        }
        Ok((keyword, rest.has_more().then(|| counts(rest)).transpose()?))
    });
    match first.ok_or(Cause::Empty)?? {
        (keyword, Some(counts)) => Ok((keyword, counts)),
        (keyword, None) => {
            Ok((keyword, next_row(lines, counts).ok_or(Cause::CutOff("its counts".into()))??))
        }
    }
}

fn natural(words: &mut Words<'_>, what: &'static str) -> Result<usize, Cause> {
    let before = *words;
    let number = words.try_number().filter(|&number| number as u32 as f64 == number);
    number.map(|number| number as usize).ok_or_else(|| before.expected(what))
}

/// Red, green, blue and alpha as the file has them, from 0 to 1 or to 255.
type RawColor = Option<[f32; 4]>;

/// A lone number is an index into a colour map that no file brings along.
fn color(numbers: &[f64]) -> RawColor {
    match *numbers {
        [r, g, b] => Some([r, g, b, 1.0].map(|channel| channel as f32)),
        [r, g, b, a] => Some([r, g, b, a].map(|channel| channel as f32)),
        _ => None,
    }
}

/// From 0 to 1, and grey where there is none.
fn scaled(colors: &[RawColor]) -> Vec<[f32; 4]> {
    const GREY: [f32; 4] = [0.85, 0.85, 0.85, 1.0];

    let are_bytes = colors.iter().flatten().any(|color| color[..3].iter().any(|&it| it > 1.5));
    let full = if are_bytes { 255.0 } else { 1.0 };
    let scale = |[r, g, b, a]: [f32; 4]| {
        let a = if a > 1.0 { a / 255.0 } else { a };
        [r / full, g / full, b / full, a].map(|channel| channel.clamp(0.0, 1.0))
    };
    colors.iter().map(|color| color.map_or(GREY, scale)).collect()
}

#[derive(Default)]
struct Tables {
    positions: Vec<Point3>,
    normals: Vec<Vector3>,
    uvs: Vec<[f32; 2]>,
    /// These two stay empty until there is a colour, and may end early.
    vertex_colors: Vec<RawColor>,
    triangle_colors: Vec<RawColor>,
    triangles: Vec<[u32; 3]>,
    lines: Vec<[u32; 2]>,
    points: Vec<u32>,
    /// Room for one row.
    face: Vec<u32>,
    numbers: Vec<f64>,
}

impl Tables {
    fn read(&mut self, lines: &mut Lines<'_>, limits: &Limits) -> Result<(), Cause> {
        const BETWEEN_CHECKS: usize = 1 << 18;
        let (keyword, [vertices, faces]) = header(lines)?;
        limits.admit_vertices(vertices)?;
        limits.admit_primitives(faces)?;
        for row in 0..vertices {
            let cut_off = || Cause::CutOff(format!("vertex {row} of {vertices}"));
            next_row(lines, |words| self.vertex(words, keyword)).ok_or_else(cut_off)??;
            if row % BETWEEN_CHECKS == 0 {
                ensure_room(row, 128, "the vertices")?;
            }
        }
        for row in 0..faces {
            let cut_off = || Cause::CutOff(format!("face {row} of {faces}"));
            next_row(lines, |words| self.face(words, vertices)).ok_or_else(cut_off)??;
            limits.admit_primitives(self.triangles.len())?;
            if row % BETWEEN_CHECKS == 0 {
                ensure_room(self.triangles.len(), 64, "the faces")?;
            }
        }
        Ok(())
    }

    /// Colours count without a `C` in the keyword too, since many programs leave that out.
    fn vertex(&mut self, mut words: Words<'_>, keyword: Keyword) -> Result<(), Cause> {
        self.positions.push(words.point()?);
        if keyword.has_normals {
            self.normals.push(words.point()?.to_vector());
        }
        self.read_rest(words)?;
        let mut rest = &self.numbers[..];
        if keyword.has_uvs {
            let missing = || Cause::expected("texture coordinates", b"");
            let (before, uv) = rest.split_last_chunk::<2>().ok_or_else(missing)?;
            self.uvs.push(uv.map(|number| number as f32));
            rest = before;
        }
        if let Some(color) = color(rest) {
            self.vertex_colors.resize(self.positions.len() - 1, None);
            self.vertex_colors.push(Some(color));
        }
        Ok(())
    }

    fn face(&mut self, mut words: Words<'_>, count: usize) -> Result<(), Cause> {
        let before = self.triangles.len();
        self.face.clear();
        for _ in 0..natural(&mut words, "a count of corners")? {
            let index = natural(&mut words, "the index of a vertex")?;
            if index >= count {
                return Err(Cause::Index { what: "vertex", index: index as i64, count });
            }
            self.face.push(index as u32);
        }
        match self.face[..] {
            [] => {}
            [point] => self.points.push(point),
            [from, to] => self.lines.push([from, to]),
            ref face => {
                let position = |at: usize| self.positions[face[at] as usize];
                for crossing in cut_face(&mut self.triangles, face, self.positions.len(), position)
                {
                    self.positions.push(crossing.position);
                    push_direction(&mut self.normals, face, &crossing);
                    push_between(&mut self.uvs, face, &crossing);
                    if let Some(&color) = self.vertex_colors.get(nearer_end(face, &crossing)) {
                        self.vertex_colors.resize(self.positions.len() - 1, None);
                        self.vertex_colors.push(color);
                    }
                }
            }
        }
        self.read_rest(words)?;
        if let Some(color) = color(&self.numbers) {
            self.triangle_colors.resize(before, None);
            self.triangle_colors.resize(self.triangles.len(), Some(color));
        }
        Ok(())
    }

    fn read_rest(&mut self, mut words: Words<'_>) -> Result<(), Cause> {
        self.numbers.clear();
        while words.has_more() {
            self.numbers.push(words.number()?);
        }
        Ok(())
    }

    fn into_mesh(mut self, limits: &Limits) -> Result<Mesh, Cause> {
        let vertices = self.positions.len();
        if self.triangles.is_empty() && self.lines.is_empty() && self.points.is_empty() {
            self.points = (0..vertices as u32).collect();
        }
        limits.admit_primitives(self.triangles.len() + self.lines.len() + self.points.len())?;
        let mut mesh = Mesh::new(self.positions, self.triangles)?;
        if !self.normals.is_empty() {
            mesh = mesh.with_normals_along(self.normals)?;
        }
        if !self.uvs.is_empty() {
            mesh = mesh.with_uvs(self.uvs)?;
        }
        // Where one set of colours is all white the other shows, and otherwise the vertices' do.
        let is_white = |colors: &[[f32; 4]]| colors.iter().all(|color| *color == [1.0; 4]);
        if !self.vertex_colors.is_empty() {
            self.vertex_colors.resize(vertices, None);
        }
        let colors = scaled(&self.vertex_colors);
        if !self.triangle_colors.is_empty() && is_white(&colors) {
            self.triangle_colors.resize(mesh.triangles().len(), None);
            let corners = scaled(&self.triangle_colors).into_iter().flat_map(|it| [it; 3]);
            let others = Mesh::new(mesh.positions().to_vec(), Vec::new())?;
            let others = others.with_lines(self.lines)?.with_points(self.points)?;
            let faces = with_corners(mesh, corners.collect(), Vec::new())?;
            let has_others = !others.lines().is_empty() || !others.points().is_empty();
            return Ok(if has_others { Mesh::merged([&faces, &others])? } else { faces });
        } else if !colors.is_empty() {
            mesh = mesh.with_colors(colors, ColorEncoding::Srgb)?;
        }
        Ok(mesh.with_lines(self.lines)?.with_points(self.points)?)
    }
}
