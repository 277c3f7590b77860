//! All draws' vertices as one list, and all their primitives as another.

use std::ops::Range;

use crate::draw::Draw;

/// Where each draw's items start in a list of all of them, and then where the last ends.
#[derive(Default)]
pub(super) struct Starts(Vec<usize>);

/// The vertices count padding, so that each draw's start on a whole packet.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) vertices: Starts,
    pub(super) primitives: Starts,
}

impl Layout {
    pub(super) fn set(&mut self, draws: &[Draw]) {
        self.vertices.set(draws.iter().map(|draw| draw.surface.positions().len()));
        self.primitives.set(draws.iter().map(|draw| draw.list().len()));
    }
}

impl Starts {
    fn set(&mut self, lengths: impl Iterator<Item = usize>) {
        self.0.clear();
        self.0.push(0);
        lengths.for_each(|length| self.0.push(self.total() + length));
    }

    pub(super) fn total(&self) -> usize {
        self.0.last().copied().unwrap_or(0)
    }

    /// The items of one draw.
    pub(super) fn of(&self, draw: usize) -> Range<usize> {
        self.0[draw]..self.0[draw + 1]
    }

    /// The draw that an item belongs to.
    pub(super) fn owner_of(&self, item: usize) -> usize {
        self.0.partition_point(|&start| start <= item) - 1
    }

    /// Each draw with items in `range`, and which of its own items those are.
    pub(super) fn within(
        &self,
        range: Range<usize>,
    ) -> impl Iterator<Item = (usize, Range<usize>)> {
        let first = self.owner_of(range.start);
        let draws = (first..self.0.len() - 1).map(|draw| (draw, self.of(draw)));
        draws.take_while(move |(_, items)| items.start < range.end).map(move |(draw, items)| {
            (draw, range.start.saturating_sub(items.start)..range.end.min(items.end) - items.start)
        })
    }
}
