//! Sets of triangles that cannot meet one another, so that no pair of them needs a test.
//!
//! A *chart* is a set of triangles that face the same way along an axis. Seen along it, as many of
//! them cover a point as their rim winds around it. So if the rim touches itself only at shared
//! vertices and winds at most once, the chart does not cross itself.

use alloc::vec;
use alloc::vec::Vec;

use super::facet::seen_along;
use super::surface::{Surface, sides_of};
use crate::algebra::Sign;
use crate::overlay::{NONE, RimTest};

/// The triangles that have area, in connected charts, and where each chart ends.
pub(super) fn charts(surface: &Surface) -> (Vec<u32>, Vec<usize>) {
    let mut is_taken = vec![false; surface.len() as usize];
    let (mut order, mut ends, mut stack) = (Vec::with_capacity(is_taken.len()), vec![], vec![]);
    for seed in (0..surface.len()).filter(|&seed| surface.has_area(seed)) {
        if core::mem::replace(&mut is_taken[seed as usize], true) {
            continue;
        }
        let facing = surface.facings[seed as usize];
        stack.push(seed);
        while let Some(triangle) = stack.pop() {
            order.push(triangle);
            for side in sides_of(triangle) {
                let Some(neighbor) = surface.twin(side).map(|twin| twin as usize / 3) else {
                    continue;
                };
                if !is_taken[neighbor] && surface.facings[neighbor] == facing {
                    is_taken[neighbor] = true;
                    stack.push(neighbor as u32);
                }
            }
        }
        ends.push(order.len());
    }
    (order, ends)
}

/// The memory for testing charts.
pub(super) struct Certifier<'a> {
    surface: &'a Surface<'a>,
    /// For each triangle, the last test that it was part of.
    stamps: Vec<u32>,
    tests: u32,
    /// The rim's vertices, and the place of each among them.
    vertices: Vec<u32>,
    places: Vec<u32>,
    rim: RimTest,
}

impl<'a> Certifier<'a> {
    pub(super) fn new(surface: &'a Surface<'a>) -> Self {
        Self {
            surface,
            stamps: vec![0; surface.len() as usize],
            tests: 0,
            vertices: Vec::new(),
            places: vec![NONE; surface.soup.positions.len()],
            rim: RimTest::default(),
        }
    }

    /// Whether a chart is sure not to meet itself.
    pub(super) fn is_simple(&mut self, chart: impl Iterator<Item = u32> + Clone) -> bool {
        let surface = self.surface;
        self.tests += 1;
        chart.clone().for_each(|triangle| self.stamps[triangle as usize] = self.tests);
        for triangle in chart {
            for side in sides_of(triangle) {
                if surface
                    .twin(side)
                    .is_some_and(|twin| self.stamps[twin as usize / 3] == self.tests)
                {
                    continue;
                }
                let facing = surface.facings[triangle as usize];
                let [from, to] = surface.ends(side).map(|vertex| self.place(vertex, facing.axis()));
                self.rim.add_edge(if facing.sign == Sign::Positive {
                    [from, to]
                } else {
                    [to, from]
                });
            }
        }
        self.vertices.drain(..).for_each(|vertex| self.places[vertex as usize] = NONE);
        self.rim.winds_once()
    }

    fn place(&mut self, vertex: u32, axis: usize) -> u32 {
        let place = &mut self.places[vertex as usize];
        if *place == NONE {
            *place =
                self.rim.add_point(seen_along(axis, self.surface.soup.positions[vertex as usize]));
            self.vertices.push(vertex);
        }
        *place
    }
}
