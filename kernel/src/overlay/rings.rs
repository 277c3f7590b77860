//! Linking the edges between inside and outside into polygons with holes.

use alloc::vec;
use alloc::vec::Vec;

use super::arrangement::{Arrangement, NONE, Vertex};
use super::drawing::{Drawing, Windings};

/// Simple rings of points, with the inside on their left.
pub(super) struct Rings {
    pub(super) points: Vec<u32>,
    /// By polygon, and each outline before its holes.
    pub(super) rings: Vec<RingOf>,
}

pub(super) struct RingOf {
    pub(super) polygon: u32,
    is_hole: bool,
    pub(super) corners: core::ops::Range<usize>,
}

/// How the boundary goes on from one of its edges.
#[derive(Clone, Copy)]
struct Link {
    next: u32,
    joint: Joint,
}

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Straight,
    Corner,
    /// The boundary passes the vertex more than once.
    Junction,
}

/// For the region above each edge, whether it is inside.
pub(super) fn classify(
    arrangement: &Arrangement<Windings>,
    is_inside: impl Fn(Windings) -> bool,
) -> Vec<bool> {
    let mut windings: Vec<Windings> = Vec::with_capacity(arrangement.edges.len());
    let above = arrangement.edges.iter().map(|edge| {
        let below = windings.get(edge.beneath as usize).unwrap_or(&[0; 2]);
        let above = [below[0] + edge.weight[0], below[1] + edge.weight[1]];
        windings.push(above);
        is_inside(above)
    });
    above.collect()
}

impl Rings {
    /// The boundary of the regions that are `inside`, without corners at which it runs straight on.
    pub(super) fn new(
        drawing: &Drawing,
        arrangement: &Arrangement<Windings>,
        inside: &[bool],
    ) -> Self {
        let edges = &arrangement.edges;
        let links = link(drawing, arrangement, inside);
        let mut rings = Self { points: Vec::with_capacity(edges.len()), rings: Vec::new() };
        // The polygon that an edge bounds, or that it lies within.
        let mut owners = vec![NONE; edges.len()];
        let mut places = vec![NONE; arrangement.vertices.len()];
        let (mut path, mut polygons) = (Vec::with_capacity(edges.len()), 0);
        for first in 0..edges.len() {
            if owners[first] != NONE {
                continue;
            }
            let around = owners.get(edges[first].beneath as usize).copied().unwrap_or(NONE);
            if links[first].next == NONE {
                owners[first] = around;
                continue;
            }
            // A walk starts on its lowest edge, so that is on the outline if the inside is above.
            let polygon = if inside[first] { polygons } else { around };
            polygons += u32::from(inside[first]);
            let mut edge = first;
            while owners[edge] == NONE {
                owners[edge] = polygon;
                let vertex = edges[edge].ends[usize::from(inside[edge])];
                let Link { next, joint } = links[edge];
                edge = next as usize;
                if joint == Joint::Junction {
                    let place = places[vertex as usize] as usize;
                    if path.get(place) == Some(&vertex) {
                        rings.add(arrangement, polygon, true, &path[place..]);
                        path.truncate(place);
                    }
                    places[vertex as usize] = path.len() as u32;
                }
                if joint != Joint::Straight {
                    path.push(vertex);
                }
            }
            path.rotate_right(1);
            rings.add(arrangement, polygon, !inside[first], &path);
            path.clear();
        }
        rings.rings.sort_by_key(|ring| (ring.polygon, ring.is_hole));
        rings
    }

    fn add(&mut self, of: &Arrangement<Windings>, polygon: u32, is_hole: bool, vertices: &[u32]) {
        let start = self.points.len();
        self.points.extend(vertices.iter().map(|&vertex| of.vertices[vertex as usize].point));
        self.rings.push(RingOf { polygon, is_hole, corners: start..self.points.len() });
    }
}

/// For each edge of the boundary, the next around the same piece of the inside.
fn link(drawing: &Drawing, arrangement: &Arrangement<Windings>, inside: &[bool]) -> Vec<Link> {
    let edges = &arrangement.edges;
    let is_boundary = |&edge: &u32| {
        inside[edge as usize] != (inside.get(edges[edge as usize].beneath as usize) == Some(&true))
    };
    let mut links = vec![Link { next: NONE, joint: Joint::Corner }; edges.len()];
    let mut around = Vec::new();
    for vertex @ Vertex { departures, .. } in &arrangement.vertices {
        let arrivals = arrangement.arrivals(vertex);
        if let (&[arrival], 1) = (arrivals, departures.len()) {
            let pair = [arrival, departures.start];
            if is_boundary(&arrival) {
                let joint = if arrangement.is_straight(drawing, pair) {
                    Joint::Straight
                } else {
                    Joint::Corner
                };
                let is_forward = inside[arrival as usize];
                let (edge, next) = (pair[usize::from(!is_forward)], pair[usize::from(is_forward)]);
                links[edge as usize] = Link { next, joint };
            }
            continue;
        }
        around.clear();
        around.extend(departures.clone().filter(is_boundary));
        let departing = around.len();
        around.extend(arrivals.iter().rev().copied().filter(is_boundary));
        let joint = match around[..] {
            [] => continue,
            [a, b] if departing == 1 && arrangement.is_straight(drawing, [b, a]) => Joint::Straight,
            [_, _] => Joint::Corner,
            _ => Joint::Junction,
        };
        // Counter-clockwise, each edge that leads in follows the one that leads on from it.
        let mut next = around[around.len() - 1];
        for (place, &edge) in around.iter().enumerate() {
            if inside[edge as usize] != (place < departing) {
                links[edge as usize] = Link { next, joint };
            }
            next = edge;
        }
    }
    links
}
