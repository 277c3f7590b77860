//! Which regions of a sheet bound the result.
//!
//! Winding numbers are seeded at a corner, and carried across edges only where the sheet's own
//! triangles cover both sides, since only there are all traces drawn.

use alloc::vec::Vec;

use super::canvas::{Canvas, Change};
use super::formula::Formula;
use super::surface::next;
use super::tally::{Tallies, Tally};
use super::traces::Scene;
use super::windings::Windings;
use crate::algebra::Sign;
use crate::error::Result;
use crate::overlay::{Arrangement, Geometry, NONE, Vertex};

/// How a region is part of the result's surface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Skin {
    pub(super) style: u32,
    /// Positive if its front is above.
    pub(super) way: Sign,
}

/// The region above an edge.
#[derive(Clone, Copy, Default)]
struct Label {
    cover: Tally,
    /// Above the sheet and below, where it is covered.
    windings: [Tally; 2],
    skin: Option<Skin>,
}

/// The corner at which the sweep first meets one of the sheet's triangles.
struct Seed {
    point: u32,
    /// The side that starts there.
    side: u32,
    way: Sign,
}

/// Positive if the result is behind a surface and not in front, and negative the other way round.
#[inline]
pub(super) fn verdict(formula: &Formula, tallies: &Tallies, windings: [Tally; 2]) -> Sign {
    let [front, back] = windings.map(|winding| formula.holds(tallies.positive(winding)));
    Sign::of(i8::from(back) - i8::from(front))
}

pub(super) struct Labeller<'a> {
    scene: Scene<'a>,
    formula: &'a Formula,
    pub(super) windings: Windings<'a>,
    labels: Vec<Label>,
    /// In the order of their points.
    seeds: Vec<Seed>,
}

impl<'a> Labeller<'a> {
    pub(super) fn new(scene: Scene<'a>, formula: &'a Formula, windings: Windings<'a>) -> Self {
        Self { scene, formula, windings, labels: Vec::new(), seeds: Vec::new() }
    }

    /// What the region above an edge is to the result.
    #[inline]
    pub(super) fn skin(&self, edge: u32) -> Option<Skin> {
        self.labels.get(edge as usize)?.skin
    }

    pub(super) fn label(
        &mut self,
        canvas: &mut Canvas,
        arrangement: &Arrangement<Change>,
        members: &[u32],
    ) -> Result<()> {
        self.find_seeds(canvas, members);
        self.labels.clear();
        for vertex in &arrangement.vertices {
            for edge in
                &arrangement.edges[vertex.departures.start as usize..vertex.departures.end as usize]
            {
                let cover = canvas.tallies.sum(self.at(edge.beneath).cover, edge.weight.cover);
                self.labels.push(Label { cover, ..Label::default() });
            }
            self.label_departures(canvas, arrangement, vertex, members);
            canvas.tallies.ensure_room()?;
        }
        if let [triangle] = *members {
            self.remember_corners(canvas, arrangement, triangle);
        }
        Ok(())
    }

    #[inline]
    fn at(&self, edge: u32) -> Label {
        self.labels.get(edge as usize).copied().unwrap_or_default()
    }

    #[inline]
    fn is_covered(&self, edge: u32) -> bool {
        self.labels.get(edge as usize).is_some_and(|label| !label.cover.is_empty())
    }

    #[inline]
    fn label_departures(
        &mut self,
        canvas: &mut Canvas,
        arrangement: &Arrangement<Change>,
        vertex: &Vertex,
        members: &[u32],
    ) {
        let mut edges = vertex.departures.clone();
        let change = |edge: u32| arrangement.edges[edge as usize].weight.windings;
        // The region above the highest edge goes on from before the vertex.
        if let Some(highest) = edges.next_back().filter(|&edge| self.is_covered(edge)) {
            let before = arrangement.arrivals(vertex).last().copied().unwrap_or(vertex.below);
            self.labels[highest as usize] = self.at(before);
            while let Some(edge) = edges.clone().next_back().filter(|&edge| self.is_covered(edge)) {
                let (above, change) = (self.at(edge + 1).windings, change(edge + 1));
                let windings = [0, 1].map(|side| canvas.tallies.sum(above[side], -change[side]));
                self.set(canvas, edge, windings);
                edges.end = edge;
            }
        }
        for edge in edges {
            let beneath = arrangement.edges[edge as usize].beneath;
            if !self.is_covered(edge) {
                continue;
            }
            let windings = if self.is_covered(beneath) {
                let (below, change) = (self.at(beneath).windings, change(edge));
                [0, 1].map(|side| canvas.tallies.sum(below[side], change[side]))
            } else {
                self.seed(
                    canvas,
                    vertex.point,
                    (members.len() > 1).then_some(arrangement.edges[edge as usize].segment),
                )
            };
            self.set(canvas, edge, windings);
        }
    }

    #[inline]
    fn set(&mut self, canvas: &Canvas, edge: u32, windings: [Tally; 2]) {
        let label = &mut self.labels[edge as usize];
        let way = verdict(self.formula, &canvas.tallies, windings);
        let style = canvas.tallies.positive(label.cover).next().filter(|_| way != Sign::Zero);
        (label.windings, label.skin) = (windings, style.map(|style| Skin { style, way }));
    }

    fn find_seeds(&mut self, canvas: &mut Canvas, members: &[u32]) {
        let surface = self.scene.surface;
        self.seeds.clear();
        for &triangle in members {
            let points =
                surface.soup.triangles[triangle as usize].map(|vertex| canvas.draw(vertex));
            let [a, b, c] = points.map(|point| canvas.position(point));
            let corner = if a < b && a < c { 0 } else { 2 - usize::from(b < c) };
            let way = canvas.view.way_of(surface, triangle);
            self.seeds.push(Seed {
                point: points[corner],
                side: 3 * triangle + corner as u32,
                way,
            });
        }
        self.seeds.sort_unstable_by_key(|seed| (seed.point, seed.side));
    }

    /// The winding numbers at a point where cover begins, above a segment if there is a choice.
    fn seed(&mut self, canvas: &mut Canvas, point: u32, segment: Option<u32>) -> [Tally; 2] {
        let here = &self.seeds[self.seeds.partition_point(|seed| seed.point < point)..];
        let mut fitting = here.iter().take_while(|seed| seed.point == point).filter(|seed| {
            let ahead =
                if seed.way == Sign::Positive { next(seed.side) } else { next(next(seed.side)) };
            let ahead = canvas.draw(self.scene.surface.start(ahead));
            segment.is_none_or(|segment| canvas.side(segment, ahead) == Sign::Zero)
        });
        let &Seed { side, way, .. } =
            fitting.next().expect("cover begins with a triangle's lower edge");
        let [front, back] = self.windings.beside(side, way == Sign::Positive, &mut canvas.tallies);
        if way == Sign::Positive { [front, back] } else { [back, front] }
    }

    /// Passes on what was found at the corners of a triangle that is a sheet of its own.
    fn remember_corners(
        &mut self,
        canvas: &Canvas,
        arrangement: &Arrangement<Change>,
        triangle: u32,
    ) {
        let corners = self.scene.surface.soup.triangles[triangle as usize];
        let front = usize::from(self.seeds[0].way == Sign::Negative);
        // The corners were drawn first.
        for vertex in arrangement.vertices.iter().filter(|vertex| vertex.point < 3) {
            debug_assert_eq!(canvas.global(vertex.point), corners[vertex.point as usize]);
            let first = arrangement.arrivals(vertex).first().copied().unwrap_or(NONE);
            let beside = [vertex.below, first, vertex.departures.start];
            if let Some(edge) = beside.into_iter().find(|&edge| self.is_covered(edge)) {
                let counts = canvas.tallies.counts(self.at(edge).windings[front]);
                self.windings.remember(3 * triangle + vertex.point, counts);
            }
        }
    }
}
