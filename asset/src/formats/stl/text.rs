//! Reading text STL by its words, however they are spaced, split over lines or glued together.

use std::mem::take;

use uvn_kernel::prelude::{Mesh, Point3};

use super::recent::RecentTexts;
use crate::error::{Cause, ReadError};
use crate::files::Resources;
use crate::formats::faces::cut_face;
use crate::formats::text::Lines;
use crate::formats::words::Words;
use crate::model::Part;
use crate::options::Limits;

pub(super) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Vec<Part>, ReadError> {
    let mut lines = Lines::new(bytes);
    let mut reader = Reader::new(bytes.len(), resources.limits);
    while let Some(words) = lines.next() {
        reader.line(words).map_err(|cause| cause.at(lines.place()))?;
    }
    let is_whole_facet = reader.facet.is_empty() && reader.missing == 0;
    match reader.state {
        State::Start => return Err(Cause::Empty.into()),
        State::Between => {}
        State::InSolid if is_whole_facet && !reader.triangles.is_empty() => {
            resources.warn("there is no endsolid, so the file may be cut off");
            reader.end_solid()?;
        }
        State::InSolid => return Err(Cause::CutOff("endsolid".into()).at(lines.place())),
    }
    Ok(reader.parts)
}

struct Reader {
    limits: Limits,
    state: State,
    parts: Vec<Part>,
    name: String,
    positions: Vec<Point3>,
    triangles: Vec<[u32; 3]>,
    triangles_in_all: usize,
    facet: Vec<u32>,
    /// The latest position, and how many coordinates it still lacks.
    position: Point3,
    missing: usize,
    /// How many of the words to come may be those of a normal, which is not read.
    skipping: usize,
    recent: RecentTexts,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    InSolid,
    Between,
}

impl Reader {
    fn new(length: usize, limits: Limits) -> Self {
        Self {
            limits,
            state: State::Start,
            parts: Vec::new(),
            name: String::new(),
            positions: Vec::new(),
            triangles: Vec::new(),
            triangles_in_all: 0,
            facet: Vec::new(),
            position: Point3::origin(),
            missing: 0,
            skipping: 0,
            recent: RecentTexts::new(length),
        }
    }

    #[inline(always)]
    fn line(&mut self, mut words: Words<'_>) -> Result<(), Cause> {
        while words.has_more() {
            if self.missing > 0 {
                self.coordinate(&mut words)?;
            } else {
                self.keyword(&mut words)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn keyword(&mut self, words: &mut Words<'_>) -> Result<(), Cause> {
        let skipping = take(&mut self.skipping);
        if self.state == State::Start && !words.opens_with(b"solid") {
            return Err(words.expected("solid"));
        } else if words.eat_keyword(b"vertex") {
            self.vertex(words)?;
        } else if words.eat_keyword(b"endloop") || words.eat_keyword(b"endfacet") {
            self.end_facet()?;
        } else if words.eat_keyword(b"outer loop") {
        } else if words.eat_keyword(b"facet normal") || words.eat_keyword(b"normal") {
            self.end_facet()?;
            // Normals are much of the text, and only a vertex on their line could matter.
            if memchr::memchr2(b'v', b'V', words.rest()).is_none() {
                self.skipping = 3 * usize::from(!words.has_more());
                words.skip_rest();
            } else {
                self.skipping = 3;
            }
        } else {
            self.rare_keyword(words, skipping)?;
        }
        Ok(())
    }

    #[cold]
    fn rare_keyword(&mut self, words: &mut Words<'_>, skipping: usize) -> Result<(), Cause> {
        let is_end = words.eat_keyword(b"end");
        words.has_more();
        if words.eat_keyword(b"solid") {
            self.end_facet()?;
            let name = solid_name(words);
            if is_end || !self.triangles.is_empty() {
                self.end_solid()?;
            }
            if !is_end {
                (self.name, self.state) = (name, State::InSolid);
            }
        } else if words.eat_keyword(b"facet") || is_end && words.eat_keyword(b"loop") {
            self.end_facet()?;
        } else if words.eat_keyword(b"color") {
            words.skip_rest();
        } else if is_end || words.eat_keyword(b"outer") || words.eat_keyword(b"loop") {
        } else if skipping > 0 {
            words.word();
            self.skipping = skipping - 1;
        } else {
            return Err(words.expected("facet, vertex or endsolid"));
        }
        Ok(())
    }

    /// Most vertices come six times, and the text of the line tells them again without parsing.
    #[inline(always)]
    fn vertex(&mut self, words: &mut Words<'_>) -> Result<(), Cause> {
        self.state = State::InSolid;
        let text = words.rest();
        let slot = self.recent.slot(text);
        self.limits.admit_vertices(self.positions.len() + 1)?;
        if let Some(known) = slot.and_then(|slot| self.recent.get(slot, text)) {
            self.facet.push(self.recent.index(known, &mut self.positions));
            words.skip_rest();
            return Ok(());
        }
        self.missing = 3;
        while self.missing > 0 && words.has_more() {
            self.coordinate(words)?;
        }
        if let Some(slot) = slot.filter(|_| self.missing == 0 && !words.has_more()) {
            self.recent.set(slot, text, self.position);
        }
        Ok(())
    }

    #[inline(always)]
    fn coordinate(&mut self, words: &mut Words<'_>) -> Result<(), Cause> {
        self.position[3 - self.missing] = words.number()?;
        self.missing -= 1;
        if self.missing == 0 {
            self.facet.push(self.recent.index(self.position, &mut self.positions));
        }
        Ok(())
    }

    #[inline(always)]
    fn end_facet(&mut self) -> Result<(), Cause> {
        match self.facet.len() {
            0 => return Ok(()),
            1 | 2 => return Err(Cause::Expected { what: "three vertices", found: "fewer".into() }),
            _ => {}
        }
        let (before, facet) = (self.triangles.len(), &self.facet);
        let position = |at: usize| self.positions[facet[at] as usize];
        for crossing in cut_face(&mut self.triangles, facet, self.positions.len(), position) {
            self.positions.push(crossing.position);
        }
        self.facet.clear();
        self.triangles_in_all += self.triangles.len() - before;
        self.limits.admit_primitives(self.triangles_in_all)
    }

    fn end_solid(&mut self) -> Result<(), Cause> {
        self.state = State::Between;
        if !self.triangles.is_empty() {
            let mesh = Mesh::new(take(&mut self.positions), take(&mut self.triangles))?;
            self.parts.push(Part {
                name: take(&mut self.name),
                repeats_positions: true,
                ..mesh.into()
            });
        }
        Ok(())
    }
}

/// The rest of the line, or what comes before the first facet if that is on it too.
fn solid_name(words: &mut Words<'_>) -> String {
    let whole = words.rest();
    loop {
        let (mut ahead, left) = (*words, words.rest().len());
        let is_facet = ahead.has_more()
            && ahead.eat_keyword(b"facet")
            && ahead.has_more()
            && ahead.opens_with(b"normal");
        if is_facet || words.word().is_empty() {
            return Words::new(&whole[..whole.len() - left]).name();
        }
    }
}
