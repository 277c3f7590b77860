//! The triangles that meet a box or a sphere.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::bounds::Bounds;
use super::near::{admit_near, key_beyond};
use super::tree::{Bvh, Leaf, Node, WIDTH};
use super::walk::{Key, Search, Stack};
use crate::algebra::{Float, Point3, Scalar, Sign, Space};
use crate::primitives::{
    Aabb3, Areas, Dot, Span, Sphere3, Triangle3, Volume, edges, polynomial, seen_along,
};

impl<S: Space, T: Float> Bvh<S, T> {
    /// Exactly the triangles that have a point in the box, by rising index.
    /// Touching counts, and so do triangles of no area.
    pub fn triangles_in_box(&self, bounds: Aabb3<S, T>) -> Vec<usize> {
        let ends = [bounds.min(), bounds.max()].map(Point3::cast);
        self.triangles_near(ends, 0.0, |triangle| meets_box(triangle, ends))
    }

    /// Exactly the triangles that have a point in the solid sphere, by rising index.
    /// Touching counts, and so do triangles of no area.
    pub fn triangles_in_sphere(&self, sphere: Sphere3<S, T>) -> Vec<usize> {
        let (center, radius) = (sphere.center().cast(), sphere.radius().into());
        self.triangles_near([center; 2], radius, |triangle| meets_sphere(triangle, center, radius))
    }

    /// Those that pass a test, among at least all whose boxes are within `reach` of a box.
    pub(crate) fn triangles_near(
        &self,
        [low, high]: [Point3<S>; 2],
        reach: f64,
        test: impl Fn(Triangle3<S>) -> bool,
    ) -> Vec<usize> {
        let around =
            self.local.around_point(low.into()).union(self.local.around_point(high.into()));
        let mut found = Vec::new();
        let keep = |leaf: &Leaf<T>| {
            let passing = leaf.triangles().filter(|&(_, triangle)| test(triangle));
            found.extend(passing.map(|(id, _)| id as usize));
        };
        let limit = key_beyond(reach * self.local.scale);
        let _ = dispatch!(self.instructions.level(), simd => {
            self.walk(&mut Sweep { simd, around, keep }, limit, &mut Stack::new())
        });
        found.sort_unstable();
        found
    }
}

struct Sweep<V, F> {
    simd: V,
    around: Bounds,
    keep: F,
}

impl<V: Simd, T, F: FnMut(&Leaf<T>)> Search<'_, T> for Sweep<V, F> {
    #[inline(always)]
    fn admit(&self, node: &Node, limit: Key) -> (u8, [Key; WIDTH]) {
        admit_near(self.simd, node, &self.around, limit)
    }

    fn visit(&mut self, leaf: &Leaf<T>, _: &mut Key) -> ControlFlow<()> {
        (self.keep)(leaf);
        ControlFlow::Continue(())
    }
}

/// By the thirteen separating axes of Akenine-Möller (2001), each as exact orientations.
fn meets_box<S: Space>(triangle: Triangle3<S>, [low, high]: [Point3<S>; 2]) -> bool {
    let bounds = Aabb3::between(low, high);
    if !bounds.meets(triangle.bounds()) {
        return false;
    }
    if triangle.corners().into_iter().any(|corner| bounds.contains(corner)) {
        return true;
    }
    let [a, b, c] = triangle.corners().map(Point3::to_array);
    let corners = bounds.corners().map(Point3::to_array);
    // Whether the box is strictly on one side, and the triangle's remaining corner is not.
    let parts = |side: &dyn Fn([f64; 3]) -> Sign, rest| {
        let first = side(corners[0]);
        first != Sign::Zero
            && corners[1..].iter().all(|&at| side(at) == first)
            && side(rest) != first
    };
    let parts_along = |axis| {
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().any(|[from, to, rest]| {
            parts(&|at| f64::orient2d([from, to, at].map(|point| seen_along(axis, point))), rest)
        })
    };
    !parts(&|at| f64::orient3d([a, b, c, at]), a) && !(0..3).any(parts_along)
}

/// The nearest point is a corner, or the foot on an edge or on the face.
fn meets_sphere<S: Space>(triangle: Triangle3<S>, center: Point3<S>, radius: f64) -> bool {
    let corners = triangle.corners();
    let to_center = |from: Point3<S>| Span::between(from, center);
    let is_ahead =
        |from, to| f64::exact_sign(&Dot(Span::between(from, to), to_center(from))) > Sign::Zero;
    let reaches_corner =
        |corner| f64::exact_sign(&PastPoint(to_center(corner), radius)) >= Sign::Zero;
    let reaches_edge = |[from, to]: [Point3<S>; 2]| {
        let sides = [Span::between(from, to), to_center(from)];
        is_ahead(from, to)
            && is_ahead(to, from)
            && f64::exact_sign(&PastLine(sides, radius)) >= Sign::Zero
    };
    let reaches_face = || {
        triangle.shares(center).iter().all(|share| f64::exact_sign(share) > Sign::Zero)
            && f64::exact_sign(&PastPlane(triangle.sides(), to_center(corners[0]), radius))
                >= Sign::Zero
    };
    corners.into_iter().any(reaches_corner) || edges(&corners).any(reaches_edge) || reaches_face()
}

polynomial! {
    /// The square of a radius, less that of an offset.
    PastPoint(offset: Span<T, 3>, radius: T) =
        |lift| lift(*radius) * lift(*radius) - Dot(*offset, *offset).evaluate(lift)
}

polynomial! {
    /// A positive multiple of the same, for the part of the second side across the first.
    PastLine(sides: [Span<T, 3>; 2], radius: T) = |lift| {
        let length = Dot(sides[0], sides[0]).evaluate(lift);
        lift(*radius) * lift(*radius) * length - Areas(*sides, *sides).evaluate(lift)
    }
}

polynomial! {
    /// A positive multiple of the same, for the part of an offset across two sides.
    PastPlane(sides: [Span<T, 3>; 2], offset: Span<T, 3>, radius: T) = |lift| {
        let height = Volume(*sides, *offset).evaluate(lift);
        lift(*radius) * lift(*radius) * Areas(*sides, *sides).evaluate(lift) - height.clone() * height
    }
}
