//! How often each operand winds around the points beside a triangle.

use alloc::vec;
use alloc::vec::Vec;

use super::facet::{Place, is_level, seen_along};
use super::sheets::Sheets;
use super::surface::{Surface, Weights, next};
use super::tally::{Count, Tallies, Tally};
use super::tree::{Bounds, Scopes, Tree};
use crate::algebra::Sign;
use crate::exact::orient2d;
use crate::overlay::NONE;

/// What is known of the space just in front of the triangles around a vertex.
#[derive(Clone, Copy)]
enum Memo {
    /// It is not all one region: something else touches the vertex.
    Mixed,
    /// So many triangles use the vertex. If they form one fan, it is one region.
    Unexplored(u32),
    Uniform,
    /// It lies within this operand.
    Within(u32),
    /// Its winding numbers, as an index.
    Known(u32),
}

/// Casts rays, and remembers the answers at vertices, so that few triangles need one.
pub(super) struct Windings<'a> {
    surface: &'a Surface<'a>,
    weights: &'a Weights,
    tree: &'a Tree,
    scopes: Scopes,
    memos: Vec<Memo>,
    known: Vec<Tally>,
    tallies: Tallies,
    hits: [Vec<Count>; 2],
}

impl<'a> Windings<'a> {
    pub(super) fn new(
        surface: &'a Surface<'a>,
        weights: &'a Weights,
        tree: &'a Tree,
        sheets: &Sheets,
    ) -> Self {
        let triangles = &surface.soup.triangles;
        let mut valences = vec![0; surface.soup.positions.len()];
        triangles.as_flattened().iter().for_each(|&vertex| valences[vertex as usize] += 1);
        for merged in (0..surface.len()).filter(|&triangle| !surface.has_area(triangle)) {
            triangles[merged as usize].iter().for_each(|&vertex| valences[vertex as usize] -= 1);
        }
        let mut memos: Vec<_> = valences.into_iter().map(Memo::Unexplored).collect();
        for contact in &sheets.contacts {
            for (triangle, sides) in contact.triangles.into_iter().zip(contact.sides) {
                let corners = triangles[triangle as usize].into_iter().zip(sides);
                for (vertex, _) in corners.filter(|&(_, side)| side == Sign::Zero) {
                    memos[vertex as usize] = Memo::Mixed;
                }
            }
        }
        Self {
            surface,
            weights,
            tree,
            scopes: Scopes::new(tree, weights),
            memos,
            known: vec![],
            tallies: Tallies::default(),
            hits: [vec![], vec![]],
        }
    }

    /// The winding numbers in front of a triangle and behind it, beside the corner that a side
    /// starts at: along that side if `is_along`, and else along the one before.
    pub(super) fn beside(
        &mut self,
        side: u32,
        is_along: bool,
        tallies: &mut Tallies,
    ) -> [Tally; 2] {
        if let Memo::Known(index) = self.memos[self.surface.start(side) as usize] {
            let front = tallies.add(self.tallies.counts(self.known[index as usize]));
            let weight = tallies.add(self.weights.of(side / 3));
            return [front, tallies.sum(front, weight)];
        }
        let (ahead, behind) = (next(side), next(next(side)));
        let corners = if is_along { [side, ahead, behind] } else { [side, behind, ahead] };
        self.cast(side / 3, corners.map(|corner| self.surface.start(corner)));
        let [front, between] = self.hits.each_mut().map(|hits| tallies.total(hits));
        self.remember(side, tallies.counts(front));
        [front, tallies.sum(front, between)]
    }

    #[inline]
    pub(super) fn is_known(&self, side: u32) -> bool {
        matches!(self.memos[self.surface.start(side) as usize], Memo::Known(_))
    }

    /// Notes the winding numbers in front of the corner that a side starts at.
    #[inline]
    pub(super) fn remember(&mut self, side: u32, front: impl Iterator<Item = Count>) {
        if let Some(vertex) = self.uniform_vertex(side) {
            self.memos[vertex] = Memo::Known(self.known.len() as u32);
            self.known.push(self.tallies.add(front));
        }
    }

    /// Notes that an operand holds what is in front of the corner that a side starts at.
    #[inline]
    pub(super) fn remember_within(&mut self, side: u32, operand: u32) {
        if let Some(vertex) = self.uniform_vertex(side) {
            self.memos[vertex] = Memo::Within(operand);
        }
    }

    /// Operands that are known to hold what is in front of the corner that a side starts at.
    #[inline]
    pub(super) fn holders(&self, side: u32) -> impl Iterator<Item = u32> {
        let (within, tally) = match self.memos[self.surface.start(side) as usize] {
            Memo::Within(operand) => (Some(operand), Tally::default()),
            Memo::Known(index) => (None, self.known[index as usize]),
            _ => (None, Tally::default()),
        };
        within.into_iter().chain(self.tallies.positive(tally))
    }

    /// The vertex that a side starts at, if one memo serves all its triangles and is not yet full.
    #[inline]
    fn uniform_vertex(&mut self, side: u32) -> Option<usize> {
        let vertex = self.surface.start(side) as usize;
        if let Memo::Unexplored(valence) = self.memos[vertex] {
            let turn = |spoke: u32| self.surface.twin(spoke).map_or(NONE, next);
            let (mut spoke, mut spokes) = (turn(side), 1);
            while spoke != side && spoke != NONE {
                (spoke, spokes) = (turn(spoke), spokes + 1);
            }
            self.memos[vertex] =
                if spoke == side && spokes == valence { Memo::Uniform } else { Memo::Mixed };
        }
        matches!(self.memos[vertex], Memo::Uniform | Memo::Within(_)).then_some(vertex)
    }

    /// Lists the weights that a ray from the front of a triangle meets, and those in its own plane.
    ///
    /// The ray starts at a + ε(b − a) + ε²(c − a), for an ε too small to matter but in a tie. So it
    /// meets no edge, and the first of the three vertices that gives a sign gives that of the start.
    fn cast(&mut self, triangle: u32, vertices: [u32; 3]) {
        let (surface, facing) = (self.surface, self.surface.facings[triangle as usize]);
        let axis = facing.axis();
        let start = vertices.map(|vertex| surface.soup.positions[vertex as usize]);
        let origin = Bounds::at(self.tree.point(start[0]));
        let mut ray = origin;
        match facing.sign {
            Sign::Positive => ray.high[axis] = f32::MAX,
            _ => ray.low[axis] = f32::MIN,
        }
        self.scopes.for_each_along(self.tree, &origin, &ray, &mut |other| {
            let corners @ [a, b, c] = surface.soup.corners(other);
            if is_level(corners, (axis + 1) % 3) || is_level(corners, (axis + 2) % 3) {
                return;
            }
            let corners = [seen_along(axis, a), seen_along(axis, b), seen_along(axis, c)];
            let side = |edge: usize| {
                let [from, to] = [corners[edge], corners[(edge + 1) % 3]];
                first_sign(start, |point| {
                    let point = seen_along(axis, point);
                    if point == from || point == to {
                        Sign::Zero
                    } else {
                        orient2d([from, to, point])
                    }
                })
            };
            let turn = side(0);
            if turn == Sign::Zero || side(1) != turn || side(2) != turn {
                return;
            }
            let (facet, way) = (surface.facet(other), turn * facing.sign);
            let height = first_sign(start, |point| {
                if facet.corners.contains(&point) { Sign::Zero } else { facet.side(point) }
            });
            if height != way {
                let is_counted =
                    |&(key, _): &Count| self.scopes.operands[key as usize].meets(&origin);
                let counts = self
                    .weights
                    .of(other)
                    .filter(is_counted)
                    .map(|(key, count)| (key, count * way as i32));
                self.hits[usize::from(height == Sign::Zero)].extend(counts);
            }
        });
    }
}

#[inline]
fn first_sign(points: [Place; 3], sign: impl Fn(Place) -> Sign) -> Sign {
    points.into_iter().map(sign).find(|&sign| sign != Sign::Zero).unwrap_or(Sign::Zero)
}
