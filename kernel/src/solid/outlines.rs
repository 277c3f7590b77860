//! The edges that the result needs of each sheet, and the triangles between them.
//!
//! An edge stays where the result's surface changes across it, or where two planes rise from it on
//! one side. A point goes if the edges that stay at it, over all sheets, form one line. Only then
//! are the sheets triangulated, so a face is cut no more than its outline needs.

use alloc::vec::Vec;
use core::ops::Range;

use super::canvas::{Canvas, Change, Line, View};
use super::labels::{Labeller, Skin};
use super::points::{Carrier, Points};
use crate::algebra::Sign;
use crate::error::Result;
use crate::overlay::{Arrangement, Geometry, NONE, Sweep, Triangulator};

/// An edge that stays, running with the sweep.
#[derive(Clone, Copy)]
struct Stroke {
    ends: [u32; 2],
    line: Line,
    sheet: u32,
    above: Option<Skin>,
    /// The stroke that goes straight on from it, if no other meets it there.
    next: u32,
    /// Whether it goes on from another.
    continues: bool,
}

/// What stays of one sheet.
pub(super) struct Outline<'a> {
    pub(super) members: &'a [u32],
    pub(super) view: View,
    strokes: Range<usize>,
    /// The points within its regions, which another sheet may need.
    inner: Range<usize>,
}

/// Marks a point that no stroke has reached.
const UNUSED: u32 = NONE;
const NEEDED: u32 = NONE - 1;

#[derive(Default)]
pub(super) struct Outlines<'a> {
    pub(super) sheets: Vec<Outline<'a>>,
    strokes: Vec<Stroke>,
    inner: Vec<u32>,
    /// For each point, one of those marks, or a stroke along the one line that passes through it.
    claims: Vec<u32>,
    /// For each edge of the sheet at hand, its stroke.
    numbers: Vec<u32>,
}

impl<'a> Outlines<'a> {
    /// Keeps a point, whatever the sheets make of it.
    #[inline]
    pub(super) fn need(&mut self, point: u32) {
        *self.claim_of(point) = NEEDED;
    }

    #[inline]
    fn claim_of(&mut self, point: u32) -> &mut u32 {
        if point as usize >= self.claims.len() {
            self.claims.resize(2 * point as usize + 1, UNUSED);
        }
        &mut self.claims[point as usize]
    }

    #[inline]
    fn is_needed(&self, point: u32) -> bool {
        self.claims.get(point as usize) == Some(&NEEDED)
    }

    /// Notes what stays of a labelled sheet.
    pub(super) fn add(
        &mut self,
        canvas: &Canvas,
        arrangement: &Arrangement<Change>,
        labeller: &Labeller,
        members: &'a [u32],
    ) {
        let (first_stroke, first_inner) = (self.strokes.len(), self.inner.len());
        self.numbers.clear();
        for (number, edge) in (0..).zip(&arrangement.edges) {
            let above = labeller.skin(number);
            let is_junction = || {
                let risers = canvas.tallies.counts(edge.weight.risers);
                (0..2).any(|side| risers.clone().filter(|(key, _)| key % 2 == side).count() > 1)
            };
            if above == labeller.skin(edge.beneath) && !(above.is_some() && is_junction()) {
                self.numbers.push(NONE);
                continue;
            }
            let line = canvas.lines[edge.segment as usize];
            let line = Line { left: if edge.is_reversed { -line.left } else { line.left }, ..line };
            let ends = arrangement.points_of(number).map(|point| canvas.global(point));
            self.numbers.push(self.strokes.len() as u32);
            self.strokes.push(Stroke {
                ends,
                line,
                sheet: canvas.view.sheet,
                above,
                next: NONE,
                continues: false,
            });
        }
        if self.strokes.len() == first_stroke {
            return;
        }

        for vertex in &arrangement.vertices {
            let point = canvas.global(vertex.point);
            let stays = |&edge: &u32| self.numbers[edge as usize] != NONE;
            let mut arrivals = arrangement.arrivals(vertex).iter().copied().filter(stays);
            let mut departures = vertex.departures.clone().filter(stays);
            match [arrivals.next(), arrivals.next(), departures.next(), departures.next()] {
                [None, _, None, _] => self.inner.extend(labeller.skin(vertex.below).map(|_| point)),
                [Some(from), None, Some(to), None]
                    if !self.is_needed(point) && arrangement.is_straight(canvas, [from, to]) =>
                {
                    let [from, to] = [from, to].map(|edge| self.numbers[edge as usize]);
                    self.strokes[from as usize].next = to;
                    self.strokes[to as usize].continues = true;
                    self.pass_through(&canvas.points, point, to);
                }
                _ => self.need(point),
            }
        }
        let (strokes, inner) = (first_stroke..self.strokes.len(), first_inner..self.inner.len());
        self.sheets.push(Outline { members, view: canvas.view, strokes, inner });
    }

    /// Notes that a sheet's outline runs straight through a point, and on along a stroke.
    fn pass_through(&mut self, points: &Points, point: u32, stroke: u32) {
        let earlier = core::mem::replace(self.claim_of(point), stroke);
        let Some(earlier) = self.strokes.get(earlier as usize) else { return };
        let own = &self.strokes[stroke as usize];
        let is_same_line = (own.sheet == earlier.line.sheet && own.line.sheet == earlier.sheet)
            || [
                (Carrier::Triangle(earlier.sheet), earlier.sheet),
                (earlier.line.carrier, earlier.line.sheet),
            ]
            .into_iter()
            .all(|(carrier, sheet)| points.side(own.ends[1], carrier, sheet) == Sign::Zero);
        if !is_same_line {
            self.need(point);
        }
    }
}

/// The memory for triangulating outlines.
#[derive(Default)]
pub(super) struct Filler {
    triangulator: Triangulator,
    segments: Vec<([u32; 2], Option<Skin>)>,
}

impl Filler {
    /// Shows `visit` each triangle of an outline, counter-clockwise as seen from above.
    pub(super) fn fill(
        &mut self,
        canvas: &mut Canvas,
        sweep: &mut Sweep<Change>,
        outlines: &Outlines,
        outline: &Outline,
        mut visit: impl FnMut(&Points, [u32; 3], Skin),
    ) -> Result<()> {
        canvas.start(outline.view);
        self.segments.clear();
        for stroke in &outlines.strokes[outline.strokes.clone()] {
            if stroke.continues && !outlines.is_needed(stroke.ends[0]) {
                continue;
            }
            let mut last = stroke;
            while !outlines.is_needed(last.ends[1]) {
                last = &outlines.strokes[last.next as usize];
            }
            canvas.lines.push(stroke.line);
            self.segments
                .push(([canvas.draw(stroke.ends[0]), canvas.draw(last.ends[1])], stroke.above));
        }
        for &point in &outlines.inner[outline.inner.clone()] {
            if outlines.is_needed(point) {
                canvas.draw(point);
            }
        }

        // A lone triangle has its lower edge first.
        if let (&[([a, b], Some(skin)), _, _], &[.., (apex, _)]) =
            (&self.segments[..], &canvas.drawn[..])
            && canvas.drawn.len() == 3
        {
            visit(&canvas.points, [canvas.global(a), canvas.global(b), apex], skin);
            return Ok(());
        }
        let segments = self.segments.iter().map(|&(ends, _)| (ends, Change::default()));
        sweep.run(canvas, canvas.drawn.len(), segments)?;
        let (arrangement, canvas) = (&sweep.arrangement, &*canvas);
        let skin = |edge: u32| self.segments[arrangement.edges[edge as usize].segment as usize].1;
        let local = |vertex: u32| arrangement.vertices[vertex as usize].point;
        let global = |vertices: [u32; 3]| vertices.map(|vertex| canvas.global(local(vertex)));
        let turn = |vertices @ [a, b, c]: [u32; 3]| match arrangement.edge_between([a, b]) {
            Some(edge) if a < b => canvas.side(edge.segment, local(c)),
            Some(edge) => -canvas.side(edge.segment, local(c)),
            None => canvas.points.turn(global(vertices), canvas.view.axes),
        };
        for (vertices, edge) in
            self.triangulator.run(arrangement, |edge| skin(edge).is_some(), turn)
        {
            skin(edge).into_iter().for_each(|skin| visit(&canvas.points, global(vertices), skin));
        }
        Ok(())
    }
}
