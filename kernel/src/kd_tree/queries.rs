//! The nearest point, the nearest few, and all within a distance.

use alloc::vec::Vec;

use super::search::{Candidate, Collector, View, Wants, beyond};
use super::tree::{BUCKET, KdTree};
use crate::algebra::scalar::{ensure_finite, ensure_fits, max};
use crate::algebra::{Float, Point, Scalar, Space};
use crate::error::{Error, Result};
use crate::primitives::{Location, Sphere};

/// A point of a cloud, as a query found it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor<T = f64> {
    /// Its index among the points that the tree was made from.
    pub index: usize,
    /// How far it is, rounded.
    pub distance: T,
}

impl<const D: usize, S: Space, T: Float> KdTree<D, S, T> {
    /// Exactly the nearest point, and in a tie the first.
    /// Fails if there are none, `point` is not finite, or the distance overflows.
    pub fn nearest(&self, point: Point<D, S, T>) -> Result<Neighbor<T>> {
        ensure_finite(&point.to_array(), "point")?;
        let view = self.view(point);
        let mut one = One { view, best: None };
        view.search(f64::INFINITY, &mut one);
        let Some(best) = one.best else { return Err(Error::NoPoints) };
        let neighbor = view.neighbor(best);
        ensure_fits(&[neighbor.distance], "distance").map(|()| neighbor)
    }

    /// Exactly the `count` nearest points, or all if they are fewer, the nearest first.
    /// Fails if `point` is not finite, or a distance overflows.
    pub fn k_nearest(&self, point: Point<D, S, T>, count: usize) -> Result<Vec<Neighbor<T>>> {
        ensure_finite(&point.to_array(), "point")?;
        let (view, count) = (self.view(point), count.min(self.leaves.len() * BUCKET));
        let mut few = Few { view, count, kept: Vec::with_capacity(count + 1) };
        if count > 0 {
            view.search(f64::INFINITY, &mut few);
        }
        let found = view.ranked(few.kept, count);
        let furthest = found.last().map(|neighbor| neighbor.distance);
        ensure_fits(furthest.as_slice(), "distance").map(|()| found)
    }

    /// Exactly the points within the solid sphere or on it, the nearest to its centre first.
    pub fn within(&self, sphere: Sphere<D, S, T>) -> Vec<Neighbor<T>> {
        let (view, radius): (_, f64) = (self.view(sphere.center()), sphere.radius().into());
        let mut found = Vec::new();
        view.search(radius * radius, &mut found);
        found.retain(|&candidate| {
            let exactly = || sphere.locate(view.point(candidate).map(T::from_f64).into());
            beyond::<D>(candidate.squared) < radius * radius || exactly() != Ok(Location::Outside)
        });
        view.ranked(found, usize::MAX)
    }

    #[inline(always)]
    fn view(&self, point: Point<D, S, T>) -> View<'_, D, S, T> {
        View { tree: self, eye: point.cast().to_array() }
    }
}

impl<const D: usize, S: Space, T: Float> View<'_, D, S, T> {
    #[inline(always)]
    fn neighbor(&self, candidate: Candidate) -> Neighbor<T> {
        let distance = match candidate.squared.is_normal() {
            true => Scalar::sqrt(candidate.squared),
            false => Point::<D, S, f64>::from(self.eye).distance_to(self.point(candidate).into()),
        };
        Neighbor { index: self.index(candidate) as usize, distance: T::from_f64(distance) }
    }

    /// The nearest `count` in order, with distances that rounding has not put out of order.
    fn ranked(&self, mut found: Vec<Candidate>, count: usize) -> Vec<Neighbor<T>> {
        found.sort_unstable_by(|&a, &b| self.order(a, b));
        let mut least = T::zero();
        let in_order = |candidate| {
            let neighbor = self.neighbor(candidate);
            least = max(least, neighbor.distance);
            Neighbor { distance: least, ..neighbor }
        };
        found.into_iter().take(count).map(in_order).collect()
    }
}

struct One<'a, const D: usize, S: Space, T: Float> {
    view: View<'a, D, S, T>,
    best: Option<Candidate>,
}

impl<const D: usize, S: Space, T: Float> Collector for One<'_, D, S, T> {
    const WANTS: Wants = Wants::One;

    #[inline(always)]
    fn take(&mut self, candidate: Candidate) -> f64 {
        if self.best.is_none_or(|best| self.view.order(candidate, best).is_lt()) {
            self.best = Some(candidate);
        }
        candidate.squared
    }
}

/// Up to this count, the nearest are kept in order. More are gathered and now and then culled.
const SORTED: usize = 64;

struct Few<'a, const D: usize, S: Space, T: Float> {
    view: View<'a, D, S, T>,
    count: usize,
    kept: Vec<Candidate>,
}

impl<const D: usize, S: Space, T: Float> Collector for Few<'_, D, S, T> {
    const WANTS: Wants = Wants::Few;

    #[inline(always)]
    fn take(&mut self, candidate: Candidate) -> f64 {
        let Self { view, count, kept } = self;
        kept.push(candidate);
        if *count <= SORTED {
            let mut place = kept.len() - 1;
            while place > 0 && view.order(candidate, kept[place - 1]).is_lt() {
                kept[place] = kept[place - 1];
                place -= 1;
            }
            kept[place] = candidate;
        } else if kept.len() < 2 * *count {
            return f64::INFINITY;
        } else {
            kept.select_nth_unstable_by(*count - 1, |&a, &b| view.order(a, b));
        }
        kept.truncate(*count);
        kept.get(*count - 1).map_or(f64::INFINITY, |last| last.squared)
    }
}

impl Collector for Vec<Candidate> {
    const WANTS: Wants = Wants::All;

    #[inline(always)]
    fn take(&mut self, candidate: Candidate) -> f64 {
        self.push(candidate);
        f64::INFINITY
    }
}
