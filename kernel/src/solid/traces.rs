//! Drawing a sheet: its own edges, and the *trace* of each triangle that meets it from another plane.
//!
//! Crossing a trace changes its triangle's operands' winding numbers just above the sheet if the
//! triangle has a corner above, and likewise below. So triangles about an edge need no sorting, and
//! those in the plane are no special case.

use alloc::vec;
use alloc::vec::Vec;

use super::canvas::{Canvas, Change, Line};
use super::contact::{Contact, FLAT, Sides, passages};
use super::points::{Carrier, Recipe};
use super::sheets::Sheets;
use super::surface::{Surface, Weights, next, sides_of};
use super::tally::Tally;
use crate::algebra::Sign;
use crate::overlay::NONE;

/// The triangles, and all that is known of them before any sheet is drawn.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) surface: &'a Surface<'a>,
    pub(super) weights: &'a Weights,
    pub(super) sheets: &'a Sheets,
    /// For each triangle of the operands, a number that those share which may merge. Empty if all may.
    pub(super) styles: &'a [u32],
}

impl Scene<'_> {
    #[inline]
    pub(super) fn style(&self, triangle: u32) -> u32 {
        self.styles
            .get(self.surface.soup.origins[triangle as usize].triangle())
            .copied()
            .unwrap_or(0)
    }
}

pub(super) struct Tracer<'a> {
    scene: Scene<'a>,
    /// The segment on each of the canvas's lines.
    pub(super) segments: Vec<([u32; 2], Change)>,
    /// For each triangle, the last sheet that it left its whole trace on.
    traced: Vec<u32>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(scene: Scene<'a>) -> Self {
        Self { scene, segments: Vec::new(), traced: vec![NONE; scene.surface.len() as usize] }
    }

    /// Draws all that happens on the triangles of a sheet. Beside them, traces may be missing.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, members: &[u32]) {
        self.segments.clear();
        for &member in members {
            let way = canvas.view.way_of(self.scene.surface, member);
            self.draw_edges(canvas, member, way);
            let contacts = self.scene.sheets.contacts_of(member);
            for (contact, other) in contacts.filter(|(contact, _)| contact.sides[0] != FLAT) {
                let sides = contact.sides[other].map(|side| side * way);
                if members.len() > 1 {
                    self.draw_whole_trace(canvas, contact.triangles[other], sides);
                    continue;
                }
                let [start, end] = self.ends_of(canvas, contact);
                let is_forward = (other == 0) == (way == Sign::Positive);
                let ends = if is_forward { [start, end] } else { [end, start] };
                self.draw_trace(canvas, contact.triangles[other], sides, ends);
            }
            if members.len() > 1 {
                self.draw_wings(canvas, member, way);
            }
        }
    }

    /// The edges of a triangle, but for those that another of its sheet and style goes on from.
    fn draw_edges(&mut self, canvas: &mut Canvas, triangle: u32, way: Sign) {
        let Scene { surface, sheets, .. } = self.scene;
        let (style, view) = (self.scene.style(triangle), canvas.view);
        let cover = canvas.tallies.add([(style, way as i32)]);
        let continues = |other: u32| {
            sheets.name(other) == view.sheet
                && self.scene.style(other) == style
                && view.way_of(surface, other) == way
        };
        for side in sides_of(triangle) {
            let ends = surface.ends(side);
            let drawn = [canvas.draw(ends[0]), canvas.draw(ends[1])];
            if !surface.twin(side).is_some_and(|twin| continues(twin / 3)) {
                canvas.lines.push(view.line_along(ends, sheets.across(surface, side)));
                self.segments.push((drawn, Change { cover, ..Change::default() }));
            }
        }
    }

    /// The traces of triangles that only share an edge with one of the sheet, where the sheet may
    /// go on beyond that edge.
    fn draw_wings(&mut self, canvas: &mut Canvas, triangle: u32, way: Sign) {
        let Scene { surface, sheets, .. } = self.scene;
        let crowded = sides_of(triangle).into_iter().filter(|&side| surface.twin(side).is_none());
        for wing in crowded.flat_map(|side| surface.alongside(side)) {
            if sheets.name(wing / 3) == canvas.view.sheet {
                continue;
            }
            let (apex, mut sides) = (next(next(wing)), FLAT);
            let position = surface.soup.positions[surface.start(apex) as usize];
            sides[apex as usize % 3] = surface.facet(triangle).side(position) * way;
            if sides != FLAT {
                self.draw_whole_trace(canvas, wing / 3, sides);
            }
        }
    }

    /// All of a triangle that is in the plane, once. Parts would count twice where they overlap.
    fn draw_whole_trace(&mut self, canvas: &mut Canvas, triangle: u32, sides: Sides) {
        let sheet = canvas.view.sheet;
        if core::mem::replace(&mut self.traced[triangle as usize], sheet) != sheet {
            let ends =
                passages(sides).map(|corner| self.passage(canvas, triangle, sides, corner, sheet));
            self.draw_trace(canvas, triangle, sides, ends);
        }
    }

    #[inline]
    fn draw_trace(&mut self, canvas: &mut Canvas, triangle: u32, sides: Sides, ends: [u32; 2]) {
        let Scene { surface, weights, sheets, .. } = self.scene;
        let drawn = [canvas.draw(ends[0]), canvas.draw(ends[1])];
        if ends[0] == ends[1] {
            return;
        }
        let sheet = sheets.name(triangle);
        let rises = [Sign::Positive, Sign::Negative].map(|side| sides.contains(&side));
        canvas.lines.push(if rises == [true; 2] {
            Line { carrier: Carrier::Triangle(triangle), sheet, left: Sign::Negative }
        } else {
            let vertex = |corner: usize| {
                let corner = if sides[corner] == Sign::Zero { corner } else { (corner + 1) % 3 };
                surface.soup.triangles[triangle as usize][corner]
            };
            canvas.view.line_along(passages(sides).map(vertex), sheet)
        });
        let weight = canvas.tallies.add(weights.of(triangle));
        let plane = if sheet == NONE { triangle } else { sheet };
        let risers = (0..2).filter(|&side| rises[side as usize]).map(|side| (2 * plane + side, 1));
        let change = Change {
            windings: rises.map(|rises| if rises { weight } else { Tally::default() }),
            cover: Tally::default(),
            risers: canvas.tallies.add(risers),
        };
        self.segments.push((drawn, change));
    }

    /// Where a contact starts and ends.
    #[inline]
    fn ends_of(&self, canvas: &mut Canvas, contact: &Contact) -> [u32; 2] {
        [0, 1].map(|end| {
            let own = usize::from(!contact.ends_on_first[end]);
            let (sides, plane) = (contact.sides[own], contact.triangles[1 - own]);
            self.passage(canvas, contact.triangles[own], sides, passages(sides)[end ^ own], plane)
        })
    }

    /// Where the side from a corner of one triangle meets the plane of another.
    #[inline]
    fn passage(
        &self,
        canvas: &mut Canvas,
        triangle: u32,
        sides: Sides,
        corner: usize,
        plane: u32,
    ) -> u32 {
        let Scene { surface, sheets, .. } = self.scene;
        let side = 3 * triangle + corner as u32;
        match (surface.ends(side), sides[corner], sides[(corner + 1) % 3]) {
            ([vertex, _], Sign::Zero, _) | ([_, vertex], _, Sign::Zero) => vertex,
            (ends, ..) => {
                let names =
                    [sheets.name(triangle), sheets.across(surface, side), sheets.name(plane)];
                canvas.points.construct(Recipe::Pierce(ends, Carrier::Triangle(plane)), names)
            }
        }
    }
}
