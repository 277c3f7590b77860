//! A sheet's plane as the sweep sees it.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::facet::{Facet, seen_along};
use super::points::{Carrier, Points, Recipe};
use super::surface::Surface;
use super::tally::{Tallies, Tally};
use crate::algebra::Sign;
use crate::exact::orient2d;
use crate::overlay::{Geometry, NONE, Position};

/// A sheet, seen from *above*: from far along an axis, one way or the other.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) sheet: u32,
    pub(super) axis: usize,
    /// The axes that serve as x and y.
    pub(super) axes: [usize; 2],
    pub(super) up: Sign,
}

impl View {
    /// If the plane holds an axis, that is x. Lines along it, which are common, then do not tie.
    pub(super) fn new(sheet: u32, facet: &Facet) -> Self {
        let axis = facet.facing.axis();
        let [x, y] = [(axis + 1) % 3, (axis + 2) % 3];
        if facet.normal.value[x].abs() <= facet.normal.value[y].abs() {
            Self { sheet, axis, axes: [x, y], up: Sign::Positive }
        } else {
            Self { sheet, axis, axes: [y, x], up: Sign::Negative }
        }
    }

    /// Positive if a triangle of the sheet has its front above.
    #[inline]
    pub(super) fn way_of(&self, surface: &Surface, triangle: u32) -> Sign {
        let facing = surface.facings[triangle as usize];
        if facing.axis() == self.axis {
            return facing.sign * self.up;
        }
        orient2d(surface.soup.corners(triangle).map(|corner| seen_along(self.axis, corner)))
            * self.up
    }

    /// The line from one vertex to another. `sheet` is another that holds it, or [`NONE`].
    #[inline]
    pub(super) fn line_along(&self, ends: [u32; 2], sheet: u32) -> Line {
        Line { carrier: Carrier::Wall(ends, self.axis as u8), sheet, left: self.up }
    }
}

/// A directed line, as the meeting of the sheet with another plane.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) carrier: Carrier,
    /// Another sheet that holds the line, or [`NONE`].
    pub(super) sheet: u32,
    /// The side of the carrier that is on the left.
    pub(super) left: Sign,
}

/// What changes from the right of a line to its left.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// The operands' winding numbers, just above the sheet and just below.
    pub(super) windings: [Tally; 2],
    /// How many of the sheet's triangles cover it, by style.
    pub(super) cover: Tally,
    /// The triangles that rise from the line, by 2 × their sheet + 0 for above or 1 for below.
    /// This has no direction.
    pub(super) risers: Tally,
}

/// The points and lines of one sheet after another, numbered from zero.
pub(super) struct Canvas<'a> {
    pub(super) points: Points<'a>,
    pub(super) view: View,
    pub(super) lines: Vec<Line>,
    pub(super) tallies: Tallies,
    /// Each point's number among all, and its position in the view.
    pub(super) drawn: Vec<(u32, Position)>,
    /// For all points, their numbers here. Only those that `drawn` confirms are right.
    numbers: Vec<u32>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(points: Points<'a>) -> Self {
        let view = View { sheet: NONE, axis: 2, axes: [0, 1], up: Sign::Positive };
        let numbers = alloc::vec![0; points.len()];
        Self {
            points,
            view,
            lines: Vec::new(),
            tallies: Tallies::default(),
            drawn: Vec::new(),
            numbers,
        }
    }

    pub(super) fn start(&mut self, view: View) {
        self.view = view;
        self.lines.clear();
        self.tallies.clear();
        self.drawn.clear();
    }

    /// A point's number on the canvas.
    #[inline]
    pub(super) fn draw(&mut self, point: u32) -> u32 {
        if point as usize >= self.numbers.len() {
            self.numbers.resize(2 * self.points.len(), 0);
        }
        let number = &mut self.numbers[point as usize];
        if self.drawn.get(*number as usize).is_none_or(|drawn| drawn.0 != point) {
            let (position, [x, y]) = (self.points.position(point), self.view.axes);
            *number = self.drawn.len() as u32;
            self.drawn.push((point, [position[x], position[y]]));
        }
        *number
    }

    /// The number among all of a point on the canvas.
    #[inline]
    pub(super) fn global(&self, point: u32) -> u32 {
        self.drawn[point as usize].0
    }
}

impl Geometry for Canvas<'_> {
    type Weight = Change;

    #[inline]
    fn position(&self, point: u32) -> Position {
        self.drawn[point as usize].1
    }

    fn compare(&self, a: u32, b: u32) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        let along = |axis| self.points.lead(self.global(a), self.global(b), axis).cmp(&Sign::Zero);
        along(self.view.axes[0]).then_with(|| along(self.view.axes[1]))
    }

    fn side(&self, segment: u32, point: u32) -> Sign {
        let line = &self.lines[segment as usize];
        self.points.side(self.global(point), line.carrier, line.sheet) * line.left
    }

    fn crossing(&mut self, segments: [u32; 2]) -> u32 {
        let [mut a, mut b] = segments.map(|segment| self.lines[segment as usize]);
        // An edge makes the simpler recipe, and the plane that it pierces needs a name if any has.
        if matches!(a.carrier, Carrier::Triangle(_)) || (b.sheet == NONE && a.sheet != NONE) {
            (a, b) = (b, a);
        }
        let recipe = match (a.carrier, b.carrier) {
            (Carrier::Wall(ends, _), other) => Recipe::Pierce(ends, other),
            _ => Recipe::Corner([self.view.sheet, a.sheet, b.sheet]),
        };
        let point = self.points.construct(recipe, [self.view.sheet, a.sheet, b.sheet]);
        self.draw(point)
    }

    #[inline]
    fn reversed(&mut self, change: Change) -> Change {
        let Change { windings: [above, below], cover, risers } = change;
        Change { windings: [-above, -below], cover: -cover, risers }
    }

    fn sum(&mut self, a: Change, b: Change) -> Change {
        Change {
            windings: [0, 1].map(|side| self.tallies.sum(a.windings[side], b.windings[side])),
            cover: self.tallies.sum(a.cover, b.cover),
            risers: self.tallies.sum(a.risers, b.risers),
        }
    }

    fn difference(&mut self, a: Change, b: Change) -> Change {
        let negated = Change { risers: -b.risers, ..self.reversed(b) };
        self.sum(a, negated)
    }
}
