//! The sweep that cuts segments where they meet.
//!
//! The method is that of Bentley and Ottmann, "Algorithms for reporting and counting geometric
//! intersections" (1979). It takes O((n + k) log n) time for n segments and k crossings. A crossing
//! is never rounded for a decision, so any number of segments may overlap or pass through a point.
//! Of segments that overlap, the one that goes furthest is the *host* and carries the others.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem::{replace, take};

use super::arrangement::{Arrangement, Edge, NONE, Position, Vertex};
use super::geometry::{Chord, Geometry, order};
use super::queue::{Crossing, Queue};
use super::status::{RIM, Status};
use crate::algebra::Sign;
use crate::error::{Error, Result};
use crate::point_set::bucket_sort;

/// The most crossings that one operation finds before it refuses.
pub const MAX_CROSSINGS: usize = 1 << 23;

pub(crate) fn too_many_crossings() -> Error {
    Error::TooMany { what: "crossings", limit: MAX_CROSSINGS }
}

/// A given point, or several equal ones.
#[derive(Clone, Copy)]
struct Stop {
    position: Position,
    point: u32,
    /// The first of the segments that start here.
    starts: u32,
    /// The first of the carried segments that end here.
    riders: u32,
    /// Any segment that ends here.
    anchor: u32,
}

/// A segment, turned to run with the sweep.
struct Track<W> {
    stops: [u32; 2],
    is_reversed: bool,
    weight: W,
    /// With the weights of the segments that it carries.
    load: W,
    host: u32,
    slot: u32,
    /// The next in a stop's list.
    next: u32,
    /// The segment above that it was last found to cross.
    crossed: u32,
    /// The last vertex that it is known to pass through.
    visited: u32,
}

/// A host under the sweep line.
#[derive(Clone, Copy, Default)]
struct Active {
    chord: Chord,
    segment: u32,
    last_stop: u32,
    edge: u32,
}

/// The sweep's memory, which serves one run after another.
pub(crate) struct Sweep<W> {
    pub(crate) arrangement: Arrangement<W>,
    /// A run fails once it has found more.
    pub(crate) most_crossings: usize,
    sorted: Vec<(Position, u32)>,
    stop_of: Vec<u32>,
    stops: Vec<Stop>,
    tracks: Vec<Track<W>>,
    status: Status<Active>,
    queue: Queue,
    leaving: Vec<Active>,
}

impl<W: Copy> Default for Sweep<W> {
    fn default() -> Self {
        Self {
            arrangement: Arrangement::default(),
            most_crossings: MAX_CROSSINGS,
            sorted: Vec::new(),
            stop_of: Vec::new(),
            stops: Vec::new(),
            tracks: Vec::new(),
            status: Status::new(),
            queue: Queue::default(),
            leaving: Vec::new(),
        }
    }
}

impl<W: Copy> Sweep<W> {
    /// Arranges so many points, and segments between them. A segment's weight is what its left side
    /// has more than its right. After a failure the sweep must not run again.
    pub(crate) fn run<G: Geometry<Weight = W>>(
        &mut self,
        geometry: &mut G,
        points: usize,
        segments: impl Iterator<Item = ([u32; 2], W)>,
    ) -> Result<()> {
        self.sort_points(geometry, points);
        self.lay_tracks(geometry, segments);
        let Arrangement { vertices, edges, arrivals } = &mut self.arrangement;
        vertices.clear();
        vertices.reserve(self.stops.len());
        edges.clear();
        edges.reserve(self.tracks.len());
        arrivals.clear();
        arrivals.reserve(self.tracks.len());

        // A crossing lies before the ends of its segments, so the last vertex is a stop.
        let mut next = 0;
        while let Some(&stop) = self.stops.get(next as usize) {
            let place = |crossing: &Crossing| (crossing.position, crossing.point);
            let first = self.queue.first().map(place);
            match first.filter(|&first| order(geometry, first, (stop.position, stop.point)).is_lt())
            {
                Some((position, point)) => {
                    let stop = Stop { position, point, starts: NONE, riders: NONE, anchor: NONE };
                    self.pass(geometry, stop, NONE);
                }
                None => {
                    if first.is_some_and(|(position, _)| position == stop.position)
                        || self.pass_bend(geometry, stop, next).is_none()
                    {
                        self.pass(geometry, stop, next);
                    }
                    next += 1;
                }
            }
            if self.queue.total() > self.most_crossings {
                return Err(too_many_crossings());
            }
        }
        Ok(())
    }

    /// How many crossings the last run found.
    pub(crate) fn crossings(&self) -> usize {
        self.queue.total()
    }

    /// The given point that stands for this one in the arrangement.
    pub(super) fn representative(&self, point: u32) -> u32 {
        self.stops[self.stop_of[point as usize] as usize].point
    }

    /// A name that segments share if a chain of overlaps joins them.
    #[inline]
    pub(super) fn host(&mut self, mut segment: u32) -> u32 {
        loop {
            let host = self.tracks[segment as usize].host;
            if host == segment {
                return host;
            }
            self.tracks[segment as usize].host = self.tracks[host as usize].host;
            segment = host;
        }
    }

    fn sort_points(&mut self, geometry: &impl Geometry, points: usize) {
        const FEW: usize = 256;
        self.sorted.clear();
        self.sorted.extend((0..points as u32).map(|point| (geometry.position(point), point)));
        let by_place = |a: &(Position, u32), b: &(Position, u32)| {
            order(geometry, *a, *b).then_with(|| a.1.cmp(&b.1))
        };
        if points <= FEW {
            self.sorted.sort_unstable_by(by_place);
        } else {
            bucket_sort(&mut self.sorted, |(position, _)| position[0], by_place);
        }

        self.stops.clear();
        self.stops.reserve(points);
        self.stop_of.resize(points, 0);
        for &(position, point) in &self.sorted {
            let is_repeat = self.stops.last().is_some_and(|last| {
                last.position == position && geometry.compare(last.point, point).is_eq()
            });
            if !is_repeat {
                self.stops.push(Stop { position, point, starts: NONE, riders: NONE, anchor: NONE });
            }
            self.stop_of[point as usize] = self.stops.len() as u32 - 1;
        }
    }

    fn lay_tracks<G: Geometry<Weight = W>>(
        &mut self,
        geometry: &mut G,
        segments: impl Iterator<Item = ([u32; 2], W)>,
    ) {
        self.tracks.clear();
        self.tracks.reserve(segments.size_hint().0);
        self.queue.clear();
        for ((ends, weight), segment) in segments.zip(0..) {
            let [from, to] = [self.stop_of[ends[0] as usize], self.stop_of[ends[1] as usize]];
            let (stops, is_reversed) = ([from.min(to), from.max(to)], to < from);
            let weight = if is_reversed { geometry.reversed(weight) } else { weight };
            let mut next = NONE;
            if from != to {
                next = replace(&mut self.stops[stops[0] as usize].starts, segment);
                self.stops[stops[1] as usize].anchor = segment;
            }
            self.tracks.push(Track {
                stops,
                is_reversed,
                weight,
                load: weight,
                host: segment,
                slot: RIM,
                next,
                crossed: NONE,
                visited: NONE,
            });
        }
    }

    /// The commonest case of [`pass`](Self::pass): one segment ends at a stop, and the next takes its
    /// slot. Changes nothing and returns `None` unless that is plainly all.
    #[inline(always)]
    fn pass_bend(&mut self, geometry: &mut impl Geometry, stop: Stop, rank: u32) -> Option<()> {
        let (ending, starting) =
            (self.tracks.get(stop.anchor as usize)?, self.tracks.get(stop.starts as usize)?);
        if starting.next != NONE || stop.riders != NONE {
            return None;
        }
        let (slot, last_stop) = (ending.slot, starting.stops[1]);
        debug_assert_eq!(self.status[slot].last_stop, rank);
        let edge_clear_of_stop = |slot: u32| match slot {
            RIM => Some(NONE),
            _ => self.status[slot].chord.side(stop.position).map(|_| self.status[slot].edge),
        };
        let lower = self.status.below(slot);
        let (below, above) =
            (edge_clear_of_stop(lower)?, edge_clear_of_stop(self.status.above(slot))?);

        let Arrangement { vertices, edges, arrivals } = &mut self.arrangement;
        let (vertex, edge, arrival) =
            (vertices.len() as u32, edges.len() as u32, arrivals.len() as u32);
        let chord = Chord::new(stop.position, self.stops[last_stop as usize].position);
        let (segment, is_reversed, weight) = (stop.starts, starting.is_reversed, starting.load);
        let ended =
            replace(&mut self.status[slot], Active { chord, segment, last_stop, edge }).edge;
        self.tracks[segment as usize].slot = slot;
        edges[ended as usize].ends[1] = vertex;
        arrivals.push(ended);
        edges.push(Edge { ends: [vertex, NONE], segment, is_reversed, beneath: below, weight });
        let (arrivals, departures) = (arrival..arrival + 1, edge..edge + 1);
        vertices.push(Vertex {
            position: stop.position,
            point: stop.point,
            below,
            above,
            arrivals,
            departures,
        });
        self.look_for_crossing(geometry, lower);
        self.look_for_crossing(geometry, slot);
        Some(())
    }

    /// Makes the next vertex. `rank` is its place among the stops, or [`NONE`] for a crossing.
    #[inline(always)]
    fn pass<G: Geometry<Weight = W>>(&mut self, geometry: &mut G, stop: Stop, rank: u32) {
        let vertex = self.arrangement.vertices.len() as u32;
        let anchor = self.mark_visitors(geometry, stop, vertex);
        let [below, above] = self.neighbors(geometry, stop, rank, anchor);

        let first_arrival = self.arrangement.arrivals.len() as u32;
        let mut leaving = take(&mut self.leaving);
        let mut slot = self.status.above(below);
        while slot != above {
            let active = self.status[slot];
            self.arrangement.edges[active.edge as usize].ends[1] = vertex;
            self.arrangement.arrivals.push(active.edge);
            if active.last_stop != rank {
                leaving.push(active);
            }
            slot = self.status.above(slot);
        }
        // Segments that pass through a point leave it in the opposite order.
        leaving.reverse();
        if stop.starts != NONE {
            self.add_starters(geometry, stop, &mut leaving);
        }

        let edge_in = |slot: u32| if slot == RIM { NONE } else { self.status[slot].edge };
        let first_departure = self.arrangement.edges.len() as u32;
        let record = Vertex {
            position: stop.position,
            point: stop.point,
            below: edge_in(below),
            above: edge_in(above),
            arrivals: first_arrival..self.arrangement.arrivals.len() as u32,
            departures: first_departure..first_departure + leaving.len() as u32,
        };
        let top = self.depart(&leaving, vertex, record.below, [below, above]);
        self.arrangement.vertices.push(record);

        self.look_for_crossing(geometry, below);
        if top != below {
            self.look_for_crossing(geometry, top);
        }
        leaving.clear();
        self.leaving = leaving;
    }

    /// Marks the hosts that are known to reach a vertex, unloads the segments that end there, and
    /// returns the slot of one of those hosts.
    #[inline(always)]
    fn mark_visitors<G: Geometry<Weight = W>>(
        &mut self,
        geometry: &mut G,
        stop: Stop,
        vertex: u32,
    ) -> Option<u32> {
        let mut anchor = (stop.anchor != NONE).then(|| self.host(stop.anchor));
        while let Some(&crossing) = self.queue.first()
            && crossing.position == stop.position
            && (crossing.point == stop.point
                || geometry.compare(crossing.point, stop.point).is_eq())
        {
            self.queue.remove_first(geometry);
            for segment in crossing.segments {
                let host = self.host(segment);
                self.tracks[host as usize].visited = vertex;
                anchor = Some(host);
            }
        }
        let mut rider = stop.riders;
        while let Some(&Track { weight, next, .. }) = self.tracks.get(rider as usize) {
            let host = self.host(rider);
            let host = &mut self.tracks[host as usize];
            if host.stops[1] != self.stop_of[stop.point as usize] {
                host.load = geometry.difference(host.load, weight);
                host.visited = vertex;
            }
            rider = next;
        }
        anchor.map(|host| self.tracks[host as usize].slot)
    }

    /// The slots next below and next above all those that reach a vertex.
    #[inline(always)]
    fn neighbors(
        &self,
        geometry: &impl Geometry,
        stop: Stop,
        rank: u32,
        anchor: Option<u32>,
    ) -> [u32; 2] {
        let vertex = self.arrangement.vertices.len() as u32;
        let side = |active: &Active| {
            if active.last_stop == rank {
                return Sign::Zero;
            }
            active.chord.side(stop.position).unwrap_or_else(|| {
                if self.tracks[active.segment as usize].visited == vertex {
                    return Sign::Zero;
                }
                self.exact_side(geometry, active.segment, stop.point)
            })
        };
        let reaches = |slot: u32| slot != RIM && side(&self.status[slot]) == Sign::Zero;
        let (mut below, mut above);
        if let Some(anchor) = anchor {
            (below, above) = (self.status.below(anchor), self.status.above(anchor));
            while reaches(below) {
                below = self.status.below(below);
            }
        } else {
            below = self.status.highest(|active| side(active) == Sign::Positive);
            above = self.status.above(below);
        }
        while reaches(above) {
            above = self.status.above(above);
        }
        [below, above]
    }

    /// Adds the segments that start at a stop, sorts all by direction, and joins those that overlap.
    #[inline(always)]
    fn add_starters<G: Geometry<Weight = W>>(
        &mut self,
        geometry: &mut G,
        stop: Stop,
        leaving: &mut Vec<Active>,
    ) {
        let mut segment = stop.starts;
        while let Some(&Track { stops: [_, last_stop], next, .. }) =
            self.tracks.get(segment as usize)
        {
            let chord = Chord::new(stop.position, self.stops[last_stop as usize].position);
            leaving.push(Active { chord, segment, last_stop, edge: NONE });
            segment = next;
        }
        if leaving.len() == 1 {
            return;
        }
        let mut any_overlap = false;
        leaving.sort_unstable_by(|a, b| match self.side_of_end(geometry, a, b) {
            Sign::Positive => Ordering::Less,
            Sign::Negative => Ordering::Greater,
            Sign::Zero => {
                any_overlap = true;
                (b.last_stop, a.segment).cmp(&(a.last_stop, b.segment))
            }
        });
        if !any_overlap {
            return;
        }
        leaving.dedup_by(|rider, host| {
            let overlaps = self.side_of_end(geometry, host, rider) == Sign::Zero;
            if overlaps {
                let track = &mut self.tracks[rider.segment as usize];
                track.host = host.segment;
                track.next =
                    replace(&mut self.stops[rider.last_stop as usize].riders, rider.segment);
                let added = track.load;
                let load = &mut self.tracks[host.segment as usize].load;
                *load = geometry.sum(*load, added);
            }
            overlaps
        });
    }

    /// Starts an edge for each host that leaves a vertex, in place of all between two slots.
    /// Returns the slot of the highest, or else the one below.
    #[inline(always)]
    fn depart(
        &mut self,
        leaving: &[Active],
        vertex: u32,
        mut beneath: u32,
        [mut slot, above]: [u32; 2],
    ) -> u32 {
        for &active in leaving {
            let (edge, segment) = (self.arrangement.edges.len() as u32, active.segment);
            let next = self.status.above(slot);
            if next == above {
                slot = self.status.insert_above(slot, Active { edge, ..active });
            } else {
                (self.status[next], slot) = (Active { edge, ..active }, next);
            }
            let track = &mut self.tracks[segment as usize];
            track.slot = slot;
            let (weight, is_reversed) = (track.load, track.is_reversed);
            self.arrangement.edges.push(Edge {
                ends: [vertex, NONE],
                segment,
                is_reversed,
                beneath,
                weight,
            });
            beneath = edge;
        }
        while self.status.above(slot) != above {
            self.status.remove(self.status.above(slot));
        }
        slot
    }

    /// Queues the crossing of the hosts in a slot and the next, if there is one ahead.
    #[inline(always)]
    fn look_for_crossing(&mut self, geometry: &mut impl Geometry, slot: u32) {
        let next = self.status.above(slot);
        if slot == RIM || next == RIM {
            return;
        }
        let (lower, upper) = (&self.status[slot], &self.status[next]);
        let cross = if lower.last_stop < upper.last_stop {
            self.side_of_end(geometry, upper, lower) == Sign::Positive
        } else {
            self.side_of_end(geometry, lower, upper) == Sign::Negative
        };
        let segments = [lower.segment, upper.segment];
        if cross
            && replace(&mut self.tracks[segments[0] as usize].crossed, segments[1]) != segments[1]
        {
            let point = geometry.crossing(segments);
            let crossing = Crossing { position: geometry.position(point), point, segments };
            self.queue.insert(geometry, crossing);
        }
    }

    /// Positive if the end of `other` is above the line of `active`.
    #[inline(always)]
    fn side_of_end(&self, geometry: &impl Geometry, active: &Active, other: &Active) -> Sign {
        if active.last_stop == other.last_stop {
            return Sign::Zero;
        }
        active.chord.side(other.chord.end).unwrap_or_else(|| {
            self.exact_side(geometry, active.segment, self.stops[other.last_stop as usize].point)
        })
    }

    #[inline(never)]
    fn exact_side(&self, geometry: &impl Geometry, segment: u32, point: u32) -> Sign {
        let side = geometry.side(segment, point);
        if self.tracks[segment as usize].is_reversed { -side } else { side }
    }
}
