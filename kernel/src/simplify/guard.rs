//! Keeping the surface within a tolerance of the input.
//!
//! Each site that has gone is held by a triangle that is near enough to it, and must find another
//! whenever that one changes, as in Klein, Liebich and Straßer (1996).

use alloc::vec;
use alloc::vec::Vec;

use super::collapse::Collapse;
use super::surface::Surface;
use crate::algebra::{Lerp, Point3};
use crate::bvh::Bvh;
use crate::error::Result;
use crate::mesh::{Mesh, far_ends};
use crate::primitives::{Proximity, Triangle};

/// Where a new edge is checked.
const STATIONS: [f64; 3] = [0.5, 0.25, 0.75];

/// Across one ridge, a station sees at least this share of the greatest distance.
const SEEN: f64 = 0.75;

pub(super) struct Guard {
    /// At the surface's scale.
    pub(super) tolerance: f64,
    input: Bvh,
    /// The sites that each triangle holds, by its original index.
    held: Vec<Vec<u32>>,
    /// Each site of the collapse at hand, with the triangle that is to hold it.
    moves: Vec<[u32; 2]>,
}

impl Guard {
    pub(super) fn new(surface: &Surface, tolerance: f64) -> Result<Self> {
        // Unused vertices may have overflowed in scaling.
        let finite = |&point: &Point3| if point.is_finite() { point } else { Point3::origin() };
        let input = Mesh::new(surface.points.iter().map(finite).collect(), surface.sites.clone())?;
        Ok(Self {
            tolerance: tolerance * surface.scale,
            input: Bvh::new(&input),
            held: vec![Vec::new(); surface.originals.last().map_or(0, |&last| last as usize + 1)],
            moves: Vec::new(),
        })
    }

    /// Whether the collapse keeps the tolerance. If it does, it must then be applied.
    pub(super) fn admit(
        &mut self,
        surface: &Surface,
        &Collapse { from, to, .. }: &Collapse,
    ) -> bool {
        let at = |site: u32| surface.points[site as usize];
        let original = |corner: u32| surface.originals[corner as usize / 3];
        let moved = |corner: u32| {
            let [a, b] = far_ends(&surface.sites, corner);
            (a != to && b != to).then(|| (original(corner), [at(to), at(a), at(b)]))
        };
        let fan: Vec<_> = surface.corners(from).filter_map(moved).collect();

        self.moves.clear();
        let held = surface.corners(from).flat_map(|corner| &self.held[original(corner) as usize]);
        // Sites that were held together mostly stay together, so the last holder is asked first.
        let mut last = 0;
        for &site in [from].iter().chain(held) {
            let holds = |&place: &usize| is_near(fan[place].1, at(site), self.tolerance);
            let Some(place) = (last..fan.len()).chain(0..last).find(holds) else { return false };
            self.moves.push([site, fan[place].0]);
            last = place;
        }
        let is_on_input = |point| self.input.is_within(point, SEEN * self.tolerance);
        let stays_close = |&(_, [apex, a, b]): &(u32, [Point3; 3])| {
            let middle = apex.lerp(a.lerp(b, 0.5), 2.0 / 3.0);
            is_on_input(middle) && STATIONS.iter().all(|&t| is_on_input(apex.lerp(a, t)))
        };
        // An edge is checked by the triangle on its left, which one along a boundary may lack.
        let is_lone = |end: &Point3| fan.iter().all(|(_, [_, a, _])| a != end);
        let mut lone_ends = fan.iter().map(|(_, [.., b])| *b).filter(is_lone);
        if !fan.iter().all(stays_close)
            || !lone_ends.all(|end| STATIONS.iter().all(|&t| is_on_input(at(to).lerp(end, t))))
        {
            return false;
        }
        surface.corners(from).for_each(|corner| self.held[original(corner) as usize].clear());
        self.moves.iter().for_each(|&[site, holder]| self.held[holder as usize].push(site));
        true
    }
}

fn is_near(corners: [Point3; 3], point: Point3, tolerance: f64) -> bool {
    let triangle = Triangle(corners);
    triangle.bounds().clamp(point).distance_to(point) <= tolerance
        && triangle.distance_to(point).is_ok_and(|distance| distance <= tolerance)
}
