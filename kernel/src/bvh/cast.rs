//! Casting rays.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::pierce::{ACCURACY, Piercing, Shear, Verdict};
use super::slabs::Slabs;
use super::tree::{Bvh, LEAF_SIZE, Leaf, NONE, Node, WIDTH};
use super::walk::{Key, Search, Stack, UNLIMITED};
use crate::algebra::{Float, Space};
use crate::primitives::{Parameter, Ray3, Triangle3};

/// Where a ray first meets a mesh.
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
    /// The first triangle that the ray meets, from either side, at t ≥ 0.
    ///
    /// Edges and corners count, and so does a triangle in whose plane the ray lies. Triangles of no
    /// area do not.
    pub fn closest_hit(&self, ray: Ray3<S, T>) -> Option<Hit<T>> {
        dispatch!(self.instructions.level(), simd => self.closest(simd, ray, &mut Stack::new()))
    }

    /// Whether the ray meets a triangle at some t from zero to `reach`, both included.
    /// The reach may be infinite. If it is negative or NaN, nothing is met.
    pub fn any_hit(&self, ray: Ray3<S, T>, reach: T) -> bool {
        dispatch!(self.instructions.level(), simd => self.any(simd, ray, reach, &mut Stack::new()))
    }

    /// The [closest hit](Self::closest_hit) of each ray.
    pub fn closest_hits(&self, rays: &[Ray3<S, T>]) -> Vec<Option<Hit<T>>> {
        let (mut hits, mut stack) = (Vec::with_capacity(rays.len()), Stack::new());
        dispatch!(self.instructions.level(), simd => {
            for &ray in rays {
                hits.push(self.closest(simd, ray, &mut stack));
            }
        });
        hits
    }

    /// Whether each ray has [any hit](Self::any_hit) within `reach`.
    pub fn any_hits(&self, rays: &[Ray3<S, T>], reach: T) -> Vec<bool> {
        rays.iter().map(|&ray| self.any_hit(ray, reach)).collect()
    }

    #[inline(always)]
    fn closest<V: Simd>(&self, simd: V, ray: Ray3<S, T>, stack: &mut Stack) -> Option<Hit<T>> {
        let mut cast = Cast::new(simd, self, ray, Closest(None));
        let _ = self.walk(&mut cast, UNLIMITED, stack);
        let Found { leaf, lane, piercing: Piercing { t, weights: [u, v, w], front } } =
            cast.goal.0?;
        let weights = [T::from_f64(u), T::from_f64(v), T::from_f64(w)];
        Some(Hit { triangle: leaf.ids[lane] as usize, t: T::from_f64(t), weights, front })
    }

    #[inline(always)]
    fn any<V: Simd>(&self, simd: V, ray: Ray3<S, T>, reach: T, stack: &mut Stack) -> bool {
        let mut cast = Cast::new(simd, self, ray, Within(reach.into()));
        let limit = cast.slabs.key_beyond(reach.into());
        reach >= T::zero() && self.walk(&mut cast, limit, stack).is_break()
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

/// What a cast does with each triangle that it meets.
trait Goal<'a, T> {
    /// Ends the cast, or gives a parameter beyond which nothing matters.
    fn take<S: Space>(&mut self, ray: &Ray3<S>, found: Found<'a, T>) -> ControlFlow<(), f64>;
}

struct Closest<'a, T>(Option<Found<'a, T>>);

impl<'a, T: Float> Goal<'a, T> for Closest<'a, T> {
    #[inline(always)]
    fn take<S: Space>(&mut self, ray: &Ray3<S>, found: Found<'a, T>) -> ControlFlow<(), f64> {
        let best = self.0.get_or_insert(found);
        if best.leaf.ids[best.lane] != found.leaf.ids[found.lane]
            && rough_order(found.piercing.t, best.piercing.t)
                .unwrap_or_else(|| exact_order(ray, &found, best))
                .is_lt()
        {
            *best = found;
        }
        ControlFlow::Continue(best.piercing.t)
    }
}

struct Within(f64);

impl<'a, T: Float> Goal<'a, T> for Within {
    #[inline(always)]
    fn take<S: Space>(&mut self, ray: &Ray3<S>, found: Found<'a, T>) -> ControlFlow<(), f64> {
        let exactly = || {
            let contact = ray.contact(found.leaf.triangle(found.lane));
            contact.is_some_and(|contact| contact.t.compare(&Parameter::Given(self.0)).is_le())
        };
        let within = self.0.is_infinite()
            || rough_order(found.piercing.t, self.0).map_or_else(exactly, Ordering::is_lt);
        if within { ControlFlow::Break(()) } else { ControlFlow::Continue(self.0) }
    }
}

/// The order of two parameters, if their errors cannot change it.
#[inline(always)]
fn rough_order(a: f64, b: f64) -> Option<Ordering> {
    ((a - b).abs() > (a + b) * (2.0 * ACCURACY) + f64::MIN_POSITIVE).then(|| a.total_cmp(&b))
}

/// The order of two meetings, and in a tie, of their triangles.
#[cold]
fn exact_order<S: Space, T: Float>(ray: &Ray3<S>, a: &Found<T>, b: &Found<T>) -> Ordering {
    let [first, second] = [a, b].map(|found| found.leaf.triangle(found.lane));
    let by_index = a.leaf.ids[a.lane].cmp(&b.leaf.ids[b.lane]);
    if first == second {
        return by_index;
    }
    let contacts = ray.contact(first).zip(ray.contact(second));
    contacts.map_or(by_index, |(first, second)| first.t.compare(&second.t).then(by_index))
}

#[cold]
fn exact_piercing<S: Space>(ray: &Ray3<S>, triangle: Triangle3<S>) -> Option<Piercing> {
    let contact = ray.contact(triangle)?;
    let t = contact.t.rounded();
    let in_plane = || ray.at(t).barycentric_on_triangle(triangle.corners()).ok();
    let weights = contact.weights().or_else(in_plane).unwrap_or([1.0, 0.0, 0.0]);
    Some(Piercing { t, weights, front: contact.front })
}

struct Cast<V: Simd, S: Space, G> {
    ray: Ray3<S>,
    slabs: Slabs<V>,
    shear: Shear<V>,
    goal: G,
}

impl<V: Simd, S: Space, G> Cast<V, S, G> {
    #[inline(always)]
    fn new<T: Float>(simd: V, bvh: &Bvh<S, T>, ray: Ray3<S, T>, goal: G) -> Self {
        let ray = ray.widened();
        Self { ray, slabs: Slabs::new(simd, &bvh.local, ray), shear: Shear::new(simd, ray), goal }
    }
}

impl<'a, V: Simd, S: Space, T: Float, G: Goal<'a, T>> Search<'a, T> for Cast<V, S, G> {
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
            let piercing = match self.shear.judge(&sighting, lane) {
                Verdict::Hit(piercing) => Some(piercing),
                Verdict::Unsure => exact_piercing(&self.ray, leaf.triangle(lane)),
                Verdict::Miss => None,
            };
            if let Some(piercing) = piercing {
                let reach = self.goal.take(&self.ray, Found { leaf, lane, piercing })?;
                *limit = self.slabs.key_beyond(reach);
            }
        }
        ControlFlow::Continue(())
    }
}
