//! The order in which the sweep meets the vertices.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::boundary::Vertex;
use crate::algebra::scalar::{max, min};

/// A vertex's place in the order.
#[derive(Clone, Copy, Default)]
pub(super) struct Stop {
    /// Its x, coarsely. Vertices at one position have the same.
    pub(super) column: u32,
    pub(super) vertex: u32,
}

/// The vertices by position: two counting passes over the columns, then comparisons within each.
pub(super) fn sorted(vertices: &[Vertex]) -> Vec<Stop> {
    // This makes over a hundred columns a vertex, so that few share one.
    let bits = min(vertices.len().max(1).ilog2() / 2 + 4, 15);
    let xs = vertices.iter().map(|vertex| vertex.position[0]);
    let (least, most) =
        xs.clone().fold((f64::MAX, f64::MIN), |(least, most), x| (min(least, x), max(most, x)));
    let last = (1 << (2 * bits)) - 1;
    let scale = f64::from(last) / (most - least);
    let stop =
        |(x, vertex): (f64, u32)| Stop { column: min(((x - least) * scale) as u32, last), vertex };
    let mut stops: Vec<_> = xs.zip(0..).map(stop).collect();

    let (mut spare, mut places) = (vec![Stop::default(); stops.len()], vec![0_u32; 1 << bits]);
    for shift in [0, bits] {
        let digit = |stop: &Stop| (stop.column >> shift) as usize & ((1 << bits) - 1);
        places.fill(0);
        stops.iter().for_each(|stop| places[digit(stop)] += 1);
        places.iter_mut().fold(0, |before, place| before + core::mem::replace(place, before));
        for stop in &stops {
            let place = &mut places[digit(stop)];
            spare[*place as usize] = *stop;
            *place += 1;
        }
        core::mem::swap(&mut stops, &mut spare);
    }

    for column in stops.chunk_by_mut(|a, b| a.column == b.column).filter(|column| column.len() > 1)
    {
        let position = |stop: &Stop| vertices[stop.vertex as usize].position;
        column.sort_by(|a, b| position(a).partial_cmp(&position(b)).unwrap_or(Ordering::Equal));
    }
    stops
}
