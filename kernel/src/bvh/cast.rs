//! Casting rays and segments.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::pierce::{ACCURACY, Piercing, Shear, Verdict};
use super::query::RayQuery;
use super::slabs::Slabs;
use super::tree::{Bvh, LEAF_SIZE, Leaf, NONE, Node, WIDTH};
use super::walk::{Key, Search, Stack, UNLIMITED};
use crate::algebra::scalar::{max, min};
use crate::algebra::{Float, Space};
use crate::primitives::{Ray3, Triangle3};

/// Where a ray first meets a triangle of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<T = f64> {
    /// The index of the triangle. Of several that are met at once, it is the least.
    pub triangle: usize,
    /// The ray's parameter, with a relative error below 2⁻³¹ before it is rounded to `T`.
    /// It is infinite if it is too large for `T`.
    pub t: T,
    /// The weight of each of the triangle's corners in the point. Unless the ray lies in the
    /// triangle's plane, each is within 2⁻²³ before it is rounded.
    pub weights: [T; 3],
    /// Whether the ray runs against the triangle's normal.
    pub front: bool,
}

impl<S: Space, T: Float> Bvh<S, T> {
    /// The first triangle that a ray, a segment or a [part of one](RayQuery) meets, from either side.
    ///
    /// Edges and corners count, and so does a triangle in whose plane the ray lies. Triangles of no
    /// area do not.
    pub fn closest_hit(&self, ray: impl Into<RayQuery<S>>) -> Option<Hit<T>> {
        dispatch!(self.instructions.level(), simd => self.closest(simd, ray.into(), &mut Stack::new()))
    }

    /// Whether a ray or a segment meets a triangle at some t up to `reach`, which is included.
    /// The reach may be infinite. If it is negative or NaN, nothing is met.
    pub fn any_hit(&self, ray: impl Into<RayQuery<S>>, reach: T) -> bool {
        dispatch!(self.instructions.level(), simd => {
            self.cast(simd, &ray.into().up_to(reach.into()), &mut Any, &mut Stack::new()).is_break()
        })
    }

    /// A hit for each triangle that a ray or a segment meets, in their exact order along it, and in
    /// a tie by index. So one through an edge has a hit for each triangle there.
    pub fn all_hits(&self, ray: impl Into<RayQuery<S>>) -> Vec<Hit<T>> {
        let (ray, mut all) = (ray.into(), Vec::new());
        let _ = dispatch!(self.instructions.level(), simd => self.cast(simd, &ray, &mut all, &mut Stack::new()));
        all.sort_by(|a, b| order(&ray, a, b));
        // Rounding must not put the parameters out of order.
        for later in 1..all.len() {
            all[later].piercing.t = max(all[later].piercing.t, all[later - 1].piercing.t);
        }
        all.iter().map(Found::hit).collect()
    }

    /// The [closest hit](Self::closest_hit) of each ray.
    pub fn closest_hits(&self, rays: &[Ray3<S, T>]) -> Vec<Option<Hit<T>>> {
        let (mut hits, mut stack) = (Vec::with_capacity(rays.len()), Stack::new());
        dispatch!(self.instructions.level(), simd => {
            for &ray in rays {
                hits.push(self.closest(simd, ray.into(), &mut stack));
            }
        });
        hits
    }

    /// Whether each ray has [any hit](Self::any_hit) within `reach`.
    pub fn any_hits(&self, rays: &[Ray3<S, T>], reach: T) -> Vec<bool> {
        rays.iter().map(|&ray| self.any_hit(ray, reach)).collect()
    }

    #[inline(always)]
    fn closest<V: Simd>(&self, simd: V, ray: RayQuery<S>, stack: &mut Stack) -> Option<Hit<T>> {
        let mut closest = None;
        let _ = self.cast(simd, &ray, &mut closest, stack);
        Some(closest?.hit())
    }

    #[inline(always)]
    fn cast<'a, V: Simd>(
        &'a self,
        simd: V,
        ray: &RayQuery<S>,
        goal: &mut impl Goal<'a, T>,
        stack: &mut Stack,
    ) -> ControlFlow<()> {
        if ray.is_empty() {
            return ControlFlow::Continue(());
        }
        let (slabs, shear) = (Slabs::new(simd, &self.local, ray), Shear::new(simd, ray));
        let limit = if ray.end.t.is_finite() { slabs.key_beyond(ray.end.t) } else { UNLIMITED };
        self.walk(&mut Cast { ray, slabs, shear, goal }, limit, stack)
    }
}

#[cfg(feature = "rayon")]
mod parallel {
    use rayon::prelude::*;

    use super::{Bvh, Float, Hit, Ray3, Space, Vec};

    impl<S: Space, T: Float> Bvh<S, T> {
        /// [`closest_hits`](Self::closest_hits) on rayon's threads. Needs the feature `rayon`.
        pub fn par_closest_hits(&self, rays: &[Ray3<S, T>]) -> Vec<Option<Hit<T>>> {
            rays.par_iter().map(|&ray| self.closest_hit(ray)).collect()
        }

        /// [`any_hits`](Self::any_hits) on rayon's threads. Needs the feature `rayon`.
        pub fn par_any_hits(&self, rays: &[Ray3<S, T>], reach: T) -> Vec<bool> {
            rays.par_iter().map(|&ray| self.any_hit(ray, reach)).collect()
        }
    }
}

/// A triangle that the ray meets.
#[derive(Clone, Copy)]
struct Found<'a, T> {
    leaf: &'a Leaf<T>,
    lane: usize,
    piercing: Piercing,
}

impl<T: Float> Found<'_, T> {
    #[inline(always)]
    fn id(&self) -> u32 {
        self.leaf.ids[self.lane]
    }

    #[inline(always)]
    fn hit(&self) -> Hit<T> {
        let Piercing { t, weights: [u, v, w], front, .. } = self.piercing;
        let weights = [T::from_f64(u), T::from_f64(v), T::from_f64(w)];
        Hit { triangle: self.id() as usize, t: T::from_f64(t), weights, front }
    }

    /// The ends of the edge that the ray is known to cross, or twice the corner.
    #[inline(always)]
    fn edge(&self) -> Option<[[f64; 3]; 2]> {
        let weighted = !self.piercing.unweighted & 0b111;
        let (first, last) = (weighted.trailing_zeros(), weighted.checked_ilog2()?);
        let corner = |at: u32| self.leaf.corner(self.lane, at as usize);
        (weighted != 0b111).then(|| [corner(first), corner(last)])
    }
}

/// What a cast does with each triangle that it meets.
trait Goal<'a, T> {
    /// Ends the cast, or gives a parameter beyond which nothing matters.
    fn take<S: Space>(&mut self, ray: &RayQuery<S>, found: Found<'a, T>) -> ControlFlow<(), f64>;
}

/// Keeps the closest.
impl<'a, T: Float> Goal<'a, T> for Option<Found<'a, T>> {
    #[inline(always)]
    fn take<S: Space>(&mut self, ray: &RayQuery<S>, found: Found<'a, T>) -> ControlFlow<(), f64> {
        let best = self.get_or_insert(found);
        if best.id() != found.id() && order(ray, &found, best).is_lt() {
            *best = found;
        }
        ControlFlow::Continue(best.piercing.t)
    }
}

/// Keeps all.
impl<'a, T: Float> Goal<'a, T> for Vec<Found<'a, T>> {
    #[inline(always)]
    fn take<S: Space>(&mut self, ray: &RayQuery<S>, found: Found<'a, T>) -> ControlFlow<(), f64> {
        self.push(found);
        ControlFlow::Continue(ray.end.t)
    }
}

struct Any;

impl<'a, T: Float> Goal<'a, T> for Any {
    #[inline(always)]
    fn take<S: Space>(&mut self, _: &RayQuery<S>, _: Found<'a, T>) -> ControlFlow<(), f64> {
        ControlFlow::Break(())
    }
}

/// The order of two meetings, and in a tie, of their triangles.
#[inline(always)]
fn order<S: Space, T: Float>(ray: &RayQuery<S>, a: &Found<T>, b: &Found<T>) -> Ordering {
    rough_order(a.piercing.t, b.piercing.t).unwrap_or_else(|| exact_order(ray, a, b))
}

/// The order of two parameters, if their errors cannot change it.
#[inline(always)]
fn rough_order(a: f64, b: f64) -> Option<Ordering> {
    ((a - b).abs() > (a + b) * (2.0 * ACCURACY) + f64::MIN_POSITIVE).then(|| a.total_cmp(&b))
}

#[inline(never)]
fn exact_order<S: Space, T: Float>(ray: &RayQuery<S>, a: &Found<T>, b: &Found<T>) -> Ordering {
    let by_index = a.id().cmp(&b.id());
    // A ray crosses an edge once, so neighbours tie there without any arithmetic.
    if let (Some(edge), Some([from, to])) = (a.edge(), b.edge())
        && (edge == [from, to] || edge == [to, from])
    {
        return by_index;
    }
    let [first, second] = [a, b].map(|found| found.leaf.triangle(found.lane));
    if first == second {
        return by_index;
    }
    let contacts = ray.contact(first).zip(ray.contact(second));
    contacts.map_or(by_index, |((first, _), (second, _))| first.compare(&second).then(by_index))
}

#[cold]
fn exact_piercing<S: Space>(ray: &RayQuery<S>, triangle: Triangle3<S>) -> Option<Piercing> {
    let (t, contact) = ray.contact(triangle)?;
    let t = min(max(t.rounded(), ray.start.t), ray.end.t);
    let in_plane =
        || (ray.origin + ray.direction * t).barycentric_on_triangle(triangle.corners()).ok();
    let weights = contact.weights().or_else(in_plane).unwrap_or([1.0, 0.0, 0.0]);
    Some(Piercing { t, weights, front: contact.front, unweighted: 0 })
}

struct Cast<'q, V: Simd, S: Space, G> {
    ray: &'q RayQuery<S>,
    slabs: Slabs<V>,
    shear: Shear<V>,
    goal: &'q mut G,
}

impl<V: Simd, S: Space, G> Cast<'_, V, S, G> {
    /// Whether a rounded, positive parameter is in the range, if its error cannot change that.
    #[inline(always)]
    fn is_in_range(&self, t: f64) -> Option<bool> {
        let (start, end) = (self.ray.start.t, self.ray.end.t);
        let has_started = start == 0.0 || rough_order(start, t)?.is_lt();
        Some(has_started && (end == f64::INFINITY || rough_order(t, end)?.is_lt()))
    }
}

impl<'a, V: Simd, S: Space, T: Float, G: Goal<'a, T>> Search<'a, T> for Cast<'_, V, S, G> {
    #[inline(always)]
    fn admit(&self, node: &Node, limit: Key) -> (u8, [Key; WIDTH]) {
        self.slabs.admit(node, limit)
    }

    #[inline(always)]
    fn visit(&mut self, leaf: &'a Leaf<T>, limit: &mut Key) -> ControlFlow<()> {
        let sighting = self.shear.sight(leaf);
        let mut candidates = sighting.candidates;
        while candidates != 0 {
            let lane = candidates.trailing_zeros() as usize % LEAF_SIZE;
            candidates &= candidates - 1;
            if leaf.ids[lane] == NONE {
                break;
            }
            let exact_area = |corner| self.shear.exact_area(self.ray, leaf, lane, corner);
            let piercing = match self.shear.judge(&sighting, lane, exact_area) {
                Verdict::Miss => None,
                Verdict::Hit(piercing) if self.is_in_range(piercing.t) == Some(true) => {
                    Some(piercing)
                }
                Verdict::Hit(piercing) if self.is_in_range(piercing.t) == Some(false) => None,
                _ => exact_piercing(self.ray, leaf.triangle(lane)),
            };
            if let Some(piercing) = piercing {
                let reach = self.goal.take(self.ray, Found { leaf, lane, piercing })?;
                *limit = self.slabs.key_beyond(reach);
            }
        }
        ControlFlow::Continue(())
    }
}
