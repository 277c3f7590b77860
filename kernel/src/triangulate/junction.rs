//! The sweep's step where corners coincide, a corner lies on an edge, or edges overlap.

use core::cmp::Ordering;

use smallvec::SmallVec;

use super::boundary::{Heading, NONE, Position, turn};
use super::edge::Edge;
use super::error::TriangulationError;
use super::sweep::Sweep;
use crate::algebra::Sign;
use crate::overlay::front::{BOTTOM, Front, TOP};
use crate::overlay::status::RIM;

/// An edge that leaves the junction, and its vertex there. One that passes through has none.
#[derive(Clone, Copy)]
struct Spoke {
    edge: Edge,
    vertex: Option<u32>,
}

type Spokes = SmallVec<Spoke, 4>;

impl Sweep {
    /// Passes all the vertices at one position.
    pub(super) fn pass_junction(
        &mut self,
        vertices: &[u32],
        here: Position,
    ) -> Result<(), TriangulationError> {
        let (below, arrivals) = self.arrivals(vertices, here)?;
        let mut spokes = self.departures(vertices, &arrivals, here)?;
        self.drop_overlaps(&mut spokes, self.status[below].inside_above, here)?;

        // Each wedge of the inside takes its vertex from one of its two edges, if it can.
        let vertex_of = |edge: &Edge| (edge.end == here).then_some(edge.target);
        let pick = |a: Option<u32>, b: Option<u32>| a.or(b).unwrap_or(vertices[0]);
        for pair in arrivals.windows(2) {
            let (mut lower, upper) = (self.status[pair[0]], self.status[pair[1]]);
            if lower.inside_above {
                let vertex = pick(vertex_of(&lower), vertex_of(&upper));
                self.fronts.extend(&mut lower.front, BOTTOM, vertex, here);
            }
        }

        let inside_below = self.status[below].inside_above;
        let mut top_front = Front::default();
        match (ends(&arrivals), ends(&spokes)) {
            (Some([first, last]), Some([lowest, highest])) => {
                // An edge that passes straight along a wedge needs no vertex on that side.
                let (first, last) = (self.status[first], self.status[last]);
                if inside_below && let Some(vertex) = vertex_of(&first).or(lowest.vertex) {
                    self.fronts.extend(&mut self.status[below].front, TOP, vertex, here);
                }
                top_front = last.front;
                if last.inside_above
                    && let Some(vertex) = vertex_of(&last).or(highest.vertex)
                {
                    self.fronts.extend(&mut top_front, BOTTOM, vertex, here);
                }
            }
            (Some([first, last]), None) if inside_below => {
                let vertex = pick(vertex_of(&self.status[first]), vertex_of(&self.status[last]));
                self.join_fronts(below, last, vertex, here);
            }
            (None, Some([lowest, highest])) if inside_below => {
                top_front = self.split_front(below, pick(lowest.vertex, highest.vertex), here);
            }
            _ => {}
        }

        arrivals.into_iter().for_each(|id| self.status.remove(id));
        let mut id = below;
        for (place, spoke) in spokes.iter().enumerate() {
            id = self.insert_above(id, spoke.edge);
            self.status[id].front = match spokes.get(place + 1) {
                Some(next) if self.status[id].inside_above => {
                    self.fronts.start(pick(spoke.vertex, next.vertex), here)
                }
                _ => top_front,
            };
        }
        Ok(())
    }

    /// The edge below the junction, and those that end at it or pass through, lowest first.
    fn arrivals(
        &self,
        vertices: &[u32],
        here: Position,
    ) -> Result<(u32, SmallVec<u32, 4>), TriangulationError> {
        let ending = vertices.iter().flat_map(|&v| self.boundary.vertices[v as usize].arrivals);
        let ending = ending.filter(|&id| id != NONE);
        let touches = |id: u32| {
            id != RIM && (self.status[id].end == here || self.status[id].side(here) == Sign::Zero)
        };
        let mut below = ending.clone().next().unwrap_or_else(|| self.edge_below(here));
        while touches(below) {
            below = self.status.below(below);
        }
        let found: SmallVec<_, _> =
            self.status.upwards(below).take_while(|&id| touches(id)).collect();
        let above = self.status.above(found.last().copied().unwrap_or(below));
        let all_found =
            found.iter().filter(|&&id| self.status[id].end == here).count() == ending.count();
        if all_found && self.ensure_between(below, above, here).is_some() {
            return Ok((below, found));
        }
        let disorder =
            TriangulationError::Tangled(self.boundary.name_edge(vertices[0], Heading::Backward));
        Err(self.crossing_among(self.status.upwards(RIM)).unwrap_or(disorder))
    }

    /// The edges that start at the junction or pass through, lowest first.
    fn departures(
        &self,
        vertices: &[u32],
        arrivals: &[u32],
        here: Position,
    ) -> Result<Spokes, TriangulationError> {
        let passing = arrivals.iter().copied().filter(|&id| self.status[id].end != here);
        self.crossing_among(passing.clone()).map_or(Ok(()), Err)?;
        let mut spokes: Spokes =
            passing.map(|id| Spoke { edge: self.status[id], vertex: None }).collect();
        for &vertex in vertices {
            let edges = [Heading::Backward, Heading::Forward].map(|h| self.departure(vertex, h));
            let ahead = edges.into_iter().filter(|edge| edge.end > here);
            spokes.extend(ahead.map(|edge| Spoke { edge, vertex: Some(vertex) }));
        }
        let rank = |spoke: &Spoke| (spoke.edge.heading, spoke.edge.target);
        spokes.sort_unstable_by(|a, b| by_slope(here, a, b).then(rank(a).cmp(&rank(b))));
        Ok(spokes)
    }

    /// Cancels overlapping edges that run opposite ways. A lone pair with the inside all around it
    /// stays as a slit, so that the bridge of a keyhole remains an edge.
    fn drop_overlaps(
        &mut self,
        spokes: &mut Spokes,
        mut inside: bool,
        here: Position,
    ) -> Result<(), TriangulationError> {
        let mut kept = Spokes::new();
        for bundle in spokes.chunk_by(|a, b| by_slope(here, a, b).is_eq()) {
            let backward = bundle.partition_point(|spoke| spoke.edge.heading == Heading::Backward);
            let (back, forth) = bundle.split_at(backward);
            if inside && back.len() == 1 && forth.len() == 1 {
                kept.extend(bundle);
                continue;
            }
            for (from, to) in back.iter().zip(forth) {
                self.boundary.shortcut(from.edge.target, to.edge.target);
            }
            let pairs = back.len().min(forth.len());
            match if back.len() > pairs { &back[pairs..] } else { &forth[pairs..] } {
                [] => {}
                [spoke] => {
                    kept.push(*spoke);
                    inside = !inside;
                }
                [.., Spoke { edge, .. }] => return Err(self.note_misfit(edge.target, edge.heading)),
            }
        }
        *spokes = kept;
        Ok(())
    }

    /// The first two of these edges in a row that cross.
    fn crossing_among(&self, ids: impl Iterator<Item = u32> + Clone) -> Option<TriangulationError> {
        let edges = ids.map(|id| &self.status[id]);
        let (a, b) = edges.clone().zip(edges.skip(1)).find(|(a, b)| a.crosses(b))?;
        let [a, b] = [a, b].map(|edge| self.boundary.name_edge(edge.target, edge.heading));
        Some(TriangulationError::EdgesCross(a.min(b), a.max(b)))
    }
}

fn by_slope(here: Position, a: &Spoke, b: &Spoke) -> Ordering {
    Sign::Zero.cmp(&turn(here, a.edge.end, b.edge.end))
}

fn ends<A: Copy>(items: &[A]) -> Option<[A; 2]> {
    Some([*items.first()?, *items.last()?])
}
