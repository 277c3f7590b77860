//! Collapsing the edges that rounding leaves behind.
//!
//! After rounding, a flat face is no longer flat and a straight edge no longer straight, so the next
//! operation cannot tell that their inner vertices are needless. Here a vertex is moved onto a
//! neighbour if that is within a tolerance of the planes of all its triangles.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::facet::{Place, cross, dot, minus, normal};
use super::soup::{Soup, sorted};
use crate::algebra::Scalar;
use crate::algebra::scalar::max;
use crate::mesh::is_collapsed;

/// Collapses the edges that move the surface by no more than `tolerance`, which is a power of two:
/// those at some vertices, and then those near each collapse. Returns how far it moved, if any went.
pub(super) fn collapse_edges(
    soup: &mut Soup,
    styles: &[u32],
    seeds: impl Iterator<Item = u32>,
    tolerance: f64,
) -> Option<f64> {
    let mut tidier = Tidier::new(soup, styles, tolerance);
    let (mut pending, mut is_pending) = (VecDeque::new(), vec![false; tidier.fans.len()]);
    pending.extend(seeds.filter(|&at| !core::mem::replace(&mut is_pending[at as usize], true)));
    let mut any = false;
    while let Some(vertex) = pending.pop_front() {
        is_pending[vertex as usize] = false;
        let changed = tidier.simplify(vertex);
        any |= !changed.is_empty();
        pending.extend(
            changed
                .into_iter()
                .filter(|&at| !core::mem::replace(&mut is_pending[at as usize], true)),
        );
    }
    let moved = any.then(|| tidier.drifts.iter().copied().fold(0.0, max) * tolerance)?;
    soup.cancel(0);
    soup.compact();
    Some(moved)
}

/// The tolerance is the unit of length here, so that nothing of interest overflows or underflows.
const TOLERANCE: f64 = 1.0;

type Fan = SmallVec<u32, 8>;

struct Tidier<'a> {
    soup: &'a mut Soup,
    styles: &'a [u32],
    positions: Vec<Place>,
    /// The triangles at each vertex. Some may have collapsed since.
    fans: Vec<Fan>,
    /// How far the surface has moved about each vertex.
    drifts: Vec<f64>,
}

impl<'a> Tidier<'a> {
    fn new(soup: &'a mut Soup, styles: &'a [u32], tolerance: f64) -> Self {
        let positions: Vec<_> = soup.positions.iter().map(|at| at.map(|x| x / tolerance)).collect();
        let mut fans = vec![Fan::new(); positions.len()];
        for (triangle, vertices) in (0..).zip(&soup.triangles) {
            vertices.iter().for_each(|&vertex| fans[vertex as usize].push(triangle));
        }
        Self { soup, styles, drifts: vec![0.0; positions.len()], positions, fans }
    }

    /// Removes a vertex if it can go, and returns the vertices whose triangles that has changed.
    fn simplify(&mut self, vertex: u32) -> Fan {
        let triangles = &self.soup.triangles;
        self.fans[vertex as usize].retain(|&at| !is_collapsed(triangles[at as usize]));
        let fan = &self.fans[vertex as usize];
        let mut neighbors: Fan = fan.iter().map(|&at| self.far_ends(at, vertex)[0]).collect();
        let span = |end: u32| minus(self.positions[end as usize], self.positions[vertex as usize]);
        neighbors.sort_unstable_by_key(|&end| (dot(span(end), span(end)).to_bits(), end));
        neighbors.dedup();
        let option = |&target: &u32| Some((self.sweep(vertex, target)?, target));
        let Some((height, target)) = neighbors.iter().find_map(option) else { return Fan::new() };
        self.collapse(vertex, target);
        let drift = self.drifts[vertex as usize] + height;
        neighbors
            .iter()
            .for_each(|&at| self.drifts[at as usize] = max(self.drifts[at as usize], drift));
        neighbors
    }

    /// How far the surface would move if a vertex went to a neighbour, unless that is too far.
    fn sweep(&mut self, vertex: u32, target: u32) -> Option<f64> {
        let length = self.length([vertex, target]);
        if length <= TOLERANCE {
            return Some(length);
        }
        let mut height = 0.0;
        for place in 0..self.fans[vertex as usize].len() {
            let ends = self.far_ends(self.fans[vertex as usize][place], vertex);
            let Some(own) = self.height(ends, vertex, target) else {
                // It will likely stop the next neighbour too, which spares a large fan quadratic time.
                self.fans[vertex as usize][..=place].rotate_right(1);
                return None;
            };
            height = max(height, own);
        }
        self.keeps_borders(vertex, target).then_some(height)
    }

    /// How far one triangle would move, unless that is too far, or it would fold or become a sliver.
    fn height(&self, ends: [u32; 2], vertex: u32, target: u32) -> Option<f64> {
        if ends.contains(&target) {
            return Some(0.0);
        }
        let [from, to, a, b] =
            [vertex, target, ends[0], ends[1]].map(|at| self.positions[at as usize]);
        let (before, after) = (normal([from, a, b]), normal([to, a, b]));
        let (old_area, new_area) = (size(before), size(after));
        let is_thin = |area: f64| area <= TOLERANCE * size(minus(a, b));
        // The plane of a sliver is rounding noise, so the larger of the two triangles is the base.
        let base = max(old_area, new_area);
        let height =
            if is_thin(base) { TOLERANCE } else { dot(before, minus(to, from)).abs() / base };
        let is_spoiled = !is_thin(old_area) && (dot(before, after) <= 0.0 || is_thin(new_area));
        let cancels = || self.opposite([target, ends[0], ends[1]]).is_some();
        (base.is_finite() && height <= TOLERANCE && (!is_spoiled || cancels())).then_some(height)
    }

    /// Whether each edge at a vertex that parts two styles is in line with a neighbour.
    fn keeps_borders(&self, vertex: u32, target: u32) -> bool {
        let fan = &self.fans[vertex as usize];
        let style =
            |triangle: u32| self.styles.get(self.soup.origins[triangle as usize].triangle());
        if fan.iter().all(|&triangle| style(triangle) == style(fan[0])) {
            return true;
        }
        let spokes =
            fan.iter().flat_map(|&at| self.far_ends(at, vertex).map(|end| (end, style(at))));
        let mut spokes: Vec<_> = spokes.collect();
        spokes.sort_unstable();
        let mut borders =
            spokes.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
        borders.all(|pair| {
            let [from, to, end] = [vertex, target, pair[0].0].map(|at| self.positions[at as usize]);
            let (step, border) = (minus(to, from), minus(end, from));
            size(cross(step, border)) <= TOLERANCE * max(size(step), size(border))
        })
    }

    fn collapse(&mut self, vertex: u32, target: u32) {
        for triangle in core::mem::take(&mut self.fans[vertex as usize]) {
            let vertices = self.soup.triangles[triangle as usize]
                .map(|at| if at == vertex { target } else { at });
            self.soup.triangles[triangle as usize] = [0; 3];
            if is_collapsed(vertices) {
                continue;
            }
            if let Some(opposite) = self.opposite(vertices) {
                self.soup.triangles[opposite as usize] = [0; 3];
            } else {
                self.soup.triangles[triangle as usize] = vertices;
                self.fans[target as usize].push(triangle);
            }
        }
    }

    /// A triangle with the same vertices that faces the other way.
    fn opposite(&self, vertices @ [a, b, c]: [u32; 3]) -> Option<u32> {
        let fan = vertices.iter().map(|&at| &self.fans[at as usize]).min_by_key(|fan| fan.len())?;
        fan.iter()
            .copied()
            .find(|&at| sorted(self.soup.triangles[at as usize]) == sorted([a, c, b]))
    }

    /// The two other vertices of a triangle, in order.
    fn far_ends(&self, triangle: u32, vertex: u32) -> [u32; 2] {
        match self.soup.triangles[triangle as usize] {
            [a, b, c] if a == vertex => [b, c],
            [a, b, c] if b == vertex => [c, a],
            [a, b, _] => [a, b],
        }
    }

    fn length(&self, [a, b]: [u32; 2]) -> f64 {
        size(minus(self.positions[a as usize], self.positions[b as usize]))
    }
}

fn size(vector: Place) -> f64 {
    Scalar::sqrt(dot(vector, vector))
}
