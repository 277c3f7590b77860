//! The sweep, and its steps at a corner that touches nothing else.
//!
//! Each corner is checked against the edges just below and above it. So any two edges are known to
//! be in order when they become neighbours and when they part, and cannot have crossed between.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::boundary::{Boundary, Heading, NONE, Position, turn};
use super::edge::Edge;
use super::error::TriangulationError;
use super::order::{self, Stop};
use crate::algebra::Sign;
use crate::overlay::front::{BOTTOM, Front, Fronts, TOP};
use crate::overlay::status::{RIM, Status};

/// What a sweep of valid rings finds.
pub(super) struct Swept {
    /// Counter-clockwise, and none of zero area.
    pub(super) triangles: Vec<[u32; 3]>,
    /// Whether no corner lies on another, or on an edge that is not its own.
    pub(super) simple: bool,
}

pub(super) struct Sweep {
    pub(super) boundary: Boundary,
    pub(super) status: Status<Edge>,
    pub(super) fronts: Fronts,
    /// The first edge with the inside on its wrong side. The sweep goes on past it, since the
    /// cause may be a crossing further on.
    pub(super) misfit: Option<TriangulationError>,
}

impl Sweep {
    pub(super) fn run(boundary: Boundary) -> Result<Swept, TriangulationError> {
        let order = order::sorted(&boundary.vertices);
        let fronts = Fronts::with_capacity(order.len());
        let mut sweep = Self { boundary, status: Status::new(), fronts, misfit: None };
        let (mut rest, mut simple) = (&order[..], true);
        while let [first, others @ ..] = rest {
            let here = sweep.boundary.position(first.vertex);
            let is_twin = |stop: &&Stop| {
                stop.column == first.column && sweep.boundary.position(stop.vertex) == here
            };
            let twins = others.iter().take_while(is_twin).count();
            if twins > 0 || sweep.pass_lone_corner(first.vertex, here).is_none() {
                simple = false;
                let vertices: SmallVec<_, 4> =
                    rest[..=twins].iter().map(|stop| stop.vertex).collect();
                sweep.pass_junction(&vertices, here)?;
            }
            rest = &others[twins..];
        }
        sweep.misfit.map_or(Ok(Swept { triangles: sweep.fronts.triangles, simple }), Err)
    }

    /// Changes nothing and returns `None` unless the corner is in general position.
    #[inline(always)]
    fn pass_lone_corner(&mut self, vertex: u32, here: Position) -> Option<()> {
        match self.boundary.vertices[vertex as usize].arrivals {
            [NONE, NONE] => self.open(vertex, here),
            [id, NONE] | [NONE, id] => self.bend(id, vertex, here),
            [a, b] if self.status.above(a) == b => self.close([a, b], vertex, here),
            [a, b] if self.status.above(b) == a => self.close([b, a], vertex, here),
            _ => None,
        }
    }

    /// One edge ends, and the next one takes its slot.
    #[inline(always)]
    fn bend(&mut self, id: u32, vertex: u32, here: Position) -> Option<()> {
        let below = self.status.below(id);
        self.ensure_between(below, self.status.above(id), here)?;
        let Edge { end, target, heading, .. } = self.departure(vertex, self.status[id].heading);
        let edge = &mut self.status[id];
        (edge.start, edge.end, edge.target) = (here, end, target);
        self.boundary.vertices[target as usize].arrivals[heading as usize] = id;
        if edge.inside_above {
            self.fronts.extend(&mut edge.front, BOTTOM, vertex, here);
        } else {
            self.fronts.extend(&mut self.status[below].front, TOP, vertex, here);
        }
        Some(())
    }

    /// Two edges start.
    #[inline(always)]
    fn open(&mut self, vertex: u32, here: Position) -> Option<()> {
        let [back, forth] = self.boundary.vertices[vertex as usize].neighbors;
        let lower = match turn(here, self.boundary.position(forth), self.boundary.position(back)) {
            Sign::Positive => Heading::Forward,
            Sign::Negative => Heading::Backward,
            Sign::Zero => return None,
        };
        let below = self.edge_below(here);
        self.ensure_between(RIM, self.status.above(below), here)?;
        let first = self.insert_above(below, self.departure(vertex, lower));
        let second = self.insert_above(first, self.departure(vertex, lower.reversed()));
        if self.status[below].inside_above {
            self.status[second].front = self.split_front(below, vertex, here);
        } else {
            self.status[first].front = self.fronts.start(vertex, here);
        }
        Some(())
    }

    /// Two edges end.
    #[inline(always)]
    fn close(&mut self, [lower, upper]: [u32; 2], vertex: u32, here: Position) -> Option<()> {
        let below = self.status.below(lower);
        self.ensure_between(below, self.status.above(upper), here)?;
        if self.status[lower].inside_above {
            self.fronts.extend(&mut self.status[lower].front, BOTTOM, vertex, here);
        } else {
            self.join_fronts(below, upper, vertex, here);
        }
        self.status.remove(lower);
        self.status.remove(upper);
        Some(())
    }

    /// Parts the stretch above `below` at a vertex within it. Returns the front of the upper part.
    #[inline(always)]
    pub(super) fn split_front(&mut self, below: u32, vertex: u32, here: Position) -> Front {
        let lower = &mut self.status[below].front;
        let mut upper = self.fronts.split(lower);
        self.fronts.extend(lower, TOP, vertex, here);
        self.fronts.extend(&mut upper, BOTTOM, vertex, here);
        upper
    }

    /// Makes one stretch of those above `lower` and `upper`, which meet at a vertex.
    #[inline(always)]
    pub(super) fn join_fronts(&mut self, lower: u32, upper: u32, vertex: u32, here: Position) {
        let mut upper = self.status[upper].front;
        let lower = &mut self.status[lower].front;
        self.fronts.extend(lower, TOP, vertex, here);
        self.fronts.extend(&mut upper, BOTTOM, vertex, here);
        self.fronts.join(lower, upper);
    }

    /// The edge from `vertex` to one of its neighbours.
    #[inline(always)]
    pub(super) fn departure(&self, vertex: u32, heading: Heading) -> Edge {
        let target = self.boundary.vertices[vertex as usize].neighbors[heading as usize];
        let (start, end) = (self.boundary.position(vertex), self.boundary.position(target));
        Edge { start, end, target, heading, ..Edge::default() }
    }

    #[inline(always)]
    pub(super) fn insert_above(&mut self, below: u32, edge: Edge) -> u32 {
        let inside_above = !self.status[below].inside_above;
        if inside_above != (edge.heading == Heading::Forward) {
            self.note_misfit(edge.target, edge.heading);
        }
        let id = self.status.insert_above(below, Edge { inside_above, ..edge });
        self.boundary.vertices[edge.target as usize].arrivals[edge.heading as usize] = id;
        id
    }

    /// Keeps the first edge with the inside on its wrong side, and returns that one's error.
    #[cold]
    pub(super) fn note_misfit(&mut self, target: u32, heading: Heading) -> TriangulationError {
        let corner = self.boundary.name_edge(target, heading);
        let takes_away = corner.ring > 0 && heading == Heading::Backward;
        let misfit = match takes_away {
            true => TriangulationError::MisplacedHole(corner),
            false => TriangulationError::Tangled(corner),
        };
        self.misfit.get_or_insert(misfit).clone()
    }

    #[inline(always)]
    pub(super) fn edge_below(&self, here: Position) -> u32 {
        self.status.highest(|edge| edge.side(here) == Sign::Positive)
    }

    #[inline(always)]
    pub(super) fn ensure_between(&self, below: u32, above: u32, here: Position) -> Option<()> {
        let clear_below = below == RIM || self.status[below].side(here) == Sign::Positive;
        let clear_above = above == RIM || self.status[above].side(here) == Sign::Negative;
        (clear_below && clear_above).then_some(())
    }
}
