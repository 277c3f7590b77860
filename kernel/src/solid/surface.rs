//! Welded triangles, linked along their edges. A side is 3 × its triangle + the corner it starts at.

use alloc::vec;
use alloc::vec::Vec;

use super::facet::{Facet, Facing};
use super::soup::{Soup, sorted};
use super::tally::{Count, Tallies, Tally};
use crate::mesh::is_collapsed;
use crate::overlay::NONE;
use crate::threads::both;

/// Marks a link on an edge that does not have just two opposite sides.
const IRREGULAR: u32 = 1 << 31;

pub(super) struct Surface<'a> {
    pub(super) soup: &'a Soup,
    pub(super) facings: Vec<Facing>,
    /// For each side, the next along the same edge, in a ring.
    links: Vec<u32>,
}

/// For each triangle, how many more times each operand winds behind it than in front.
pub(super) struct Weights {
    pub(super) operands: usize,
    numbers: Vec<u32>,
    values: Vec<Tally>,
    tallies: Tallies,
}

impl Weights {
    /// For operands with so many triangles each, one after another.
    pub(super) fn new(sizes: &[usize]) -> Self {
        let mut tallies = Tallies::default();
        let values = (0..sizes.len() as u32).map(|operand| tallies.add([(operand, 1)])).collect();
        let mut numbers = Vec::with_capacity(sizes.iter().sum());
        for (operand, &size) in (0..).zip(sizes) {
            numbers.resize(numbers.len() + size, operand);
        }
        Self { operands: sizes.len(), numbers, values, tallies }
    }

    #[inline]
    pub(super) fn of(&self, triangle: u32) -> impl Iterator<Item = Count> + Clone {
        self.tallies.counts(self.values[self.numbers[triangle as usize] as usize])
    }
}

#[inline(always)]
pub(super) fn next(side: u32) -> u32 {
    if side % 3 == 2 { side - 2 } else { side + 1 }
}

#[inline(always)]
pub(super) fn sides_of(triangle: u32) -> [u32; 3] {
    [3 * triangle, 3 * triangle + 1, 3 * triangle + 2]
}

impl<'a> Surface<'a> {
    /// The triangles that have area, whether or not they close.
    pub(super) fn new(soup: &'a Soup) -> Self {
        let mut surface = Self { soup, facings: facings(soup), links: Vec::new() };
        surface.link_those_with_area();
        surface
    }

    /// The surface of some operands, in which equal triangles are one with the sum of their weights.
    /// Fails with the first operand that is not closed.
    pub(super) fn of_operands(soup: &'a Soup, weights: &mut Weights) -> Result<Self, usize> {
        let (mut open, mut crowded) = (NONE, Vec::new());
        let operand = |side: u32| weights.numbers[side as usize / 3];
        let has_sides = |triangle: usize| !is_collapsed(soup.triangles[triangle]);
        let inspect = |sides: &[Filed]| {
            for own in sides.chunk_by(|a, b| operand(a.side()) == operand(b.side())) {
                if 2 * own.iter().filter(|side| side.rises()).count() != own.len() {
                    open = open.min(operand(own[0].side()));
                }
            }
            if sides.len() > 2 {
                crowded.extend(sides.iter().map(|at| at.side()).filter(|side| side % 3 == 0));
            }
        };
        let (facings, links) =
            both(soup.triangles.len(), || facings(soup), || link(soup, has_sides, inspect));
        let mut surface = Self { soup, facings, links };
        if open != NONE {
            return Err(open as usize);
        }
        surface.merge_equal(crowded.into_iter().map(|side| side / 3), weights);
        if (0..soup.triangles.len()).any(|at| !surface.has_area(at as u32) && has_sides(at)) {
            surface.link_those_with_area();
        }
        Ok(surface)
    }

    fn link_those_with_area(&mut self) {
        self.links = link(self.soup, |triangle| self.has_area(triangle as u32), |_| {});
    }

    fn merge_equal(&mut self, candidates: impl Iterator<Item = u32>, weights: &mut Weights) {
        let key = |triangle: u32| {
            let (vertices, is_turned) = sorted(self.soup.triangles[triangle as usize]);
            (vertices, triangle, is_turned)
        };
        let mut keys: Vec<_> = candidates.map(key).collect();
        keys.sort_unstable();
        let mut counts = Vec::new();
        for same in keys.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
            let (_, first, first_is_turned) = same[0];
            let facing = self.facings[first as usize];
            for &(_, triangle, is_turned) in same {
                let count = if is_turned == first_is_turned { 1 } else { -1 };
                counts.push((weights.numbers[triangle as usize], count));
                self.facings[triangle as usize] = Facing::NOWHERE;
            }
            let total = weights.tallies.total(&mut counts);
            if !total.is_empty() {
                self.facings[first as usize] = facing;
                weights.numbers[first as usize] = weights.values.len() as u32;
                weights.values.push(total);
            }
        }
    }

    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.facings.len() as u32
    }

    #[inline]
    pub(super) fn has_area(&self, triangle: u32) -> bool {
        self.facings[triangle as usize] != Facing::NOWHERE
    }

    #[inline(always)]
    pub(super) fn facet(&self, triangle: u32) -> Facet {
        Facet::new(self.soup.corners(triangle), self.facings[triangle as usize])
    }

    /// The vertex that a side starts at.
    #[inline(always)]
    pub(super) fn start(&self, side: u32) -> u32 {
        self.soup.triangles.as_flattened()[side as usize]
    }

    #[inline(always)]
    pub(super) fn ends(&self, side: u32) -> [u32; 2] {
        [self.start(side), self.start(next(side))]
    }

    /// The opposite side, if the edge has no others.
    #[inline(always)]
    pub(super) fn twin(&self, side: u32) -> Option<u32> {
        Some(self.links[side as usize]).filter(|link| link & IRREGULAR == 0)
    }

    /// The other sides along the same edge.
    #[inline]
    pub(super) fn alongside(&self, side: u32) -> impl Iterator<Item = u32> {
        let after =
            move |&at: &u32| Some(self.links[at as usize] & !IRREGULAR).filter(|&to| to != side);
        core::iter::successors(after(&side), after)
    }
}

fn facings(soup: &Soup) -> Vec<Facing> {
    (0..soup.triangles.len() as u32).map(|triangle| Facing::of(soup.corners(triangle))).collect()
}

/// A side, filed under the lower vertex of its edge. They sort by the higher.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Filed(u64);

impl Filed {
    #[inline(always)]
    fn new(side: u32, from: u32, to: u32) -> Self {
        Self(u64::from(from.max(to)) << 32 | u64::from(side) << 1 | u64::from(from < to))
    }

    #[inline(always)]
    fn higher(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    fn side(self) -> u32 {
        self.0 as u32 >> 1
    }

    #[inline(always)]
    fn rises(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Links the sides of some triangles, and shows those of each edge to `visit`.
fn link(
    soup: &Soup,
    is_linked: impl Fn(usize) -> bool,
    mut visit: impl FnMut(&[Filed]),
) -> Vec<u32> {
    let triangles = || soup.triangles.iter().enumerate().filter(|&(at, _)| is_linked(at));
    let mut cursors = vec![0_u32; soup.positions.len()];
    for (_, &[a, b, c]) in triangles() {
        for lower in [a.min(b), b.min(c), c.min(a)] {
            cursors[lower as usize] += 1;
        }
    }
    let total = cursors.iter_mut().fold(0, |sum, cursor| sum + core::mem::replace(cursor, sum));
    let mut filed = vec![Filed(0); total as usize];
    for (triangle, &[a, b, c]) in triangles() {
        for (side, (from, to)) in (3 * triangle as u32..).zip([(a, b), (b, c), (c, a)]) {
            let cursor = &mut cursors[from.min(to) as usize];
            filed[*cursor as usize] = Filed::new(side, from, to);
            *cursor += 1;
        }
    }

    let mut links = vec![0; 3 * soup.triangles.len()];
    let mut start = 0;
    for end in cursors.into_iter().map(|end| end as usize) {
        let own = &mut filed[core::mem::replace(&mut start, end)..end];
        own.sort_unstable();
        for sides in own.chunk_by(|a, b| a.higher() == b.higher()) {
            let is_regular = matches!(sides, [a, b] if a.rises() != b.rises());
            let mut before = sides[sides.len() - 1].side();
            for side in sides.iter().map(|at| at.side()) {
                links[before as usize] = if is_regular { side } else { side | IRREGULAR };
                before = side;
            }
            visit(sides);
        }
    }
    links
}
