//! Moving one site onto a neighbour.

use smallvec::SmallVec;

use super::surface::{Freedom, Surface};
use crate::algebra::Vector3;
use crate::algebra::scalar::min;
use crate::mesh::far_ends;

/// The square of the cosine of the most that a triangle may turn in one collapse, about 75°.
const LEAST_SQUARED_COSINE: f64 = 1.0 / 16.0;

/// Below this square of the sine of an angle, a triangle is a sliver.
const SLIVER: f64 = 1e-6;

/// Below this one, its normal may be mere rounding. Above it, the triangle surely has area.
const FLAT: f64 = 1e-20;

/// No site joins one that has so many more triangles, which bounds the work of checking links.
const MOST_GAIN: usize = 64;

/// A collapse that has been checked.
pub(super) struct Collapse {
    pub(super) from: u32,
    pub(super) to: u32,
    /// The one or two triangles on the edge, which go.
    pub(super) removed: SmallVec<Removed, 2>,
}

#[derive(Clone, Copy)]
pub(super) struct Removed {
    /// The side of a seam that the triangle is on: its vertex at `from`, and its material.
    side: (u32, u32),
    /// Its vertex at `to`.
    vertex: u32,
    /// Its third site.
    apex: u32,
}

impl Surface<'_> {
    /// The collapse, if it keeps the topology, the seams and each triangle's front.
    /// `marks` is left with the neighbours of the site that moves.
    #[inline]
    pub(super) fn check(&self, [from, to]: [u32; 2], marks: &mut Marks) -> Option<Collapse> {
        let (mut removed, mut valence) = (SmallVec::<Removed, 2>::new(), 0);
        if self.incidence.around(to).len() > self.incidence.around(from).len() + MOST_GAIN {
            return None;
        }
        marks.clear();
        for corner in self.corners(from) {
            let [a, b] = far_ends(&self.sites, corner);
            valence += 1;
            marks.set(a);
            marks.set(b);
            if a == to || b == to {
                let (apex, step) = if a == to { (b, 1) } else { (a, 2) };
                let vertex = self.vertices[corner as usize / 3][(corner as usize + step) % 3];
                removed.push(Removed { side: self.side(corner), vertex, apex });
            } else if !keeps_front([from, to].map(|apex| [self.step(apex, a), self.step(apex, b)]))
            {
                return None;
            }
        }
        let is_apex = |site: u32| removed.iter().any(|triangle| triangle.apex == site);
        let keeps_seams = match (self.freedoms[from as usize], &removed[..]) {
            (_, []) => false,
            (_, [a, b]) if a.apex == b.apex || (a.side == b.side && a.vertex != b.vertex) => false,
            (Freedom::Along(ends), _) => !ends.into_iter().any(is_apex),
            _ => true,
        };
        // The link condition of Dey and others (1999): the ends share no other neighbour, and are
        // not two corners of a tetrahedron.
        let keeps_links = || {
            self.corners(to).map(|corner| far_ends(&self.sites, corner)).all(|[a, b]| {
                let is_shared = |site| marks.has(site) && !is_apex(site);
                !(is_shared(a) || is_shared(b) || (valence == 3 && is_apex(a) && is_apex(b)))
            })
        };
        (keeps_seams && keeps_links()).then_some(Collapse { from, to, removed })
    }

    #[inline]
    pub(super) fn apply(&mut self, &Collapse { from, to, ref removed }: &Collapse) {
        for &corner in self.incidence.around(from) {
            let side = self.side(corner);
            let like = removed.iter().find(|triangle| triangle.side == side).unwrap_or(&removed[0]);
            self.sites.as_flattened_mut()[corner as usize] = to;
            self.vertices.as_flattened_mut()[corner as usize] = like.vertex;
        }
        if let Freedom::Along([a, b]) = self.freedoms[from as usize] {
            for (end, other) in [(a, b), (b, a)] {
                if let Freedom::Along(ends) = &mut self.freedoms[end as usize] {
                    *ends = ends.map(|site| if site == from { other } else { site });
                }
            }
        }
        self.freedoms[from as usize] = Freedom::Fixed;
        let moved = self.quadrics[from as usize].moved(self.step(from, to));
        self.quadrics[to as usize].add(&moved);
    }

    #[inline]
    fn side(&self, corner: u32) -> (u32, u32) {
        (self.vertices.as_flattened()[corner as usize], self.material(corner / 3))
    }
}

/// Whether a triangle, given by two sides before and after, turns little and becomes no sliver.
/// The margins are far above rounding, so this errs only towards refusing.
#[inline]
pub(super) fn keeps_front(sides: [[Vector3; 2]; 2]) -> bool {
    let [before, after] = sides.map(|[a, b]| a.cross(b));
    let [old_area, new_area] = [before, after].map(Vector3::length_squared);
    let [old_most, new_most] = sides.map(|[a, b]| a.length_squared() * b.length_squared());
    if old_area <= FLAT * old_most {
        return true;
    }
    let agreement = before.dot(after);
    agreement * agreement.abs() > LEAST_SQUARED_COSINE * old_area * new_area
        && new_area * old_most > min(SLIVER * old_most, old_area / 4.0) * new_most
}

/// A set of sites that is emptied in constant time.
pub(super) struct Marks {
    stamps: alloc::vec::Vec<u32>,
    now: u32,
}

impl Marks {
    pub(super) fn new(sites: usize) -> Self {
        Self { stamps: alloc::vec![0; sites], now: 1 }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        if self.now == u32::MAX {
            *self = Self::new(self.stamps.len());
        }
        self.now += 1;
    }

    #[inline]
    pub(super) fn set(&mut self, site: u32) {
        self.stamps[site as usize] = self.now;
    }

    #[inline]
    pub(super) fn has(&self, site: u32) -> bool {
        self.stamps[site as usize] == self.now
    }
}
