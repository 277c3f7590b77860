//! Whether a point is inside a closed mesh.

use core::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::slabs::Slabs;
use super::tree::{Bvh, Leaf, Node, WIDTH};
use super::walk::{Key, Search, Stack, UNLIMITED};
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Float, Point3, Scalar, Space, Unit3};
use crate::error::Result;
use crate::primitives::{Location, Ray3, Triangle3, passes_right_of};

impl<S: Space, T: Float> Bvh<S, T> {
    /// Exactly where `point` is: on a triangle, or else inside if the surface must be crossed an odd
    /// number of times to get away. Fails if the point is not finite.
    ///
    /// The triangles' windings do not matter. For a mesh that is not closed, the answer depends on
    /// the way out, which is along +x.
    pub fn locate(&self, point: Point3<S, T>) -> Result<Location> {
        ensure_finite(&point.to_array(), "point")?;
        let point = point.cast::<f64>();
        let ray = Ray3::new(point, Unit3::x())?;
        Ok(dispatch!(self.instructions.level(), simd => {
            let slabs = Slabs::new(simd, &self.local, ray);
            let mut escape = Escape { point, slabs, inside: false };
            match self.walk(&mut escape, UNLIMITED, &mut Stack::new()) {
                ControlFlow::Break(()) => Location::Boundary,
                _ if escape.inside => Location::Inside,
                _ => Location::Outside,
            }
        }))
    }
}

struct Escape<V: Simd, S: Space> {
    point: Point3<S>,
    slabs: Slabs<V>,
    inside: bool,
}

impl<V: Simd, S: Space, T: Float> Search<'_, T> for Escape<V, S> {
    #[inline(always)]
    fn admit(&self, node: &Node, limit: Key) -> (u8, [Key; WIDTH]) {
        self.slabs.admit(node, limit)
    }

    fn visit(&mut self, leaf: &Leaf<T>, _: &mut Key) -> ControlFlow<()> {
        for (_, triangle) in leaf.triangles() {
            if triangle.contains(self.point) {
                return ControlFlow::Break(());
            }
            self.inside ^= bars_the_way(triangle, self.point);
        }
        ControlFlow::Continue(())
    }
}

/// Whether the way along +x crosses the triangle. It is moved by a hair, and so meets no edge.
fn bars_the_way<S: Space>(triangle: Triangle3<S>, point: Point3<S>) -> bool {
    let [p, q, r] = triangle.corners();
    let [a, b, c, eye] = [p, q, r, point].map(|point| [point.y, point.z]);
    let to_the_right = [[a, b], [b, c], [c, a]].map(|edge| passes_right_of(edge, eye));
    to_the_right[0] ^ to_the_right[1] ^ to_the_right[2]
        && f64::orient3d([p, q, r, point].map(Point3::to_array)) == f64::orient2d([a, b, c])
}
