//! How often a mesh winds around a point, and so whether the point is inside.
//!
//! For an open mesh that is the generalized winding number of Jacobson, Kavan and Sorkine-Hornung
//! (2013). Strips from the mesh's boundary to infinity along −x close it. A ray along +x misses
//! them, so its signed crossings count the closed whole, and their solid angles are then taken off.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use core::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::query::RayQuery;
use super::slabs::Slabs;
use super::tree::{Boundary, Bvh, Leaf, Node, WIDTH};
use super::walk::{Key, Search, Stack, UNLIMITED};
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Float, Point3, Scalar, Sign, Space, Vector2, Vector3};
use crate::error::Result;
use crate::mesh::Mesh;
use crate::primitives::{Location, Triangle3, passes_right_of};

impl<S: Space, T: Float> Bvh<S, T> {
    /// Exactly where `point` is: on a triangle, or else inside if the surface winds around it.
    ///
    /// So a point within solids that overlap is inside, one in a cavity is not, and a mesh may be
    /// inside out as a whole. Fails with [`NotSolid`](crate::mesh::NotSolid) unless the mesh is
    /// closed and oriented, which the first call checks in linear time, or if the point is not
    /// finite. An open mesh still has a [winding number](Self::winding_number).
    pub fn locate(&self, point: Point3<S, T>) -> Result<Location> {
        ensure_finite(&point.to_array(), "point")?;
        self.boundary().fault?;
        Ok(self.locate_in_solid(point.cast()))
    }

    /// The distance to the nearest triangle, negative where the point is [inside](Self::locate).
    /// The sign is exact, even if it is that of a zero. Fails as `locate` and
    /// [`closest_point`](Self::closest_point) do.
    pub fn signed_distance(&self, point: Point3<S, T>) -> Result<T> {
        Ok(match self.locate(point)? {
            Location::Inside => -self.closest_point(point)?.distance,
            Location::Boundary => T::zero(),
            Location::Outside => self.closest_point(point)?.distance,
        })
    }

    /// The signed solid angle of the mesh from `point`, in whole spheres, or `None` on a triangle.
    ///
    /// For a closed, oriented mesh it is exactly a whole number: 1 inside and 0 outside. For any
    /// other it varies smoothly between, and above ½ is a good sense of inside. It costs one ray and
    /// an arctangent for each edge of the boundary. Fails if the point is not finite.
    pub fn winding_number(&self, point: Point3<S, T>) -> Result<Option<f64>> {
        ensure_finite(&point.to_array(), "point")?;
        let point = point.cast();
        let strips = self.boundary().sides.iter().map(|&side| half_solid_angle(side, point));
        Ok(self.crossings(point).map(|crossings| f64::from(crossings) + strips.sum::<f64>() / TAU))
    }

    /// For a finite point, and a mesh that is known to be closed and oriented.
    pub(crate) fn locate_in_solid(&self, point: Point3<S>) -> Location {
        match self.crossings(point) {
            None => Location::Boundary,
            Some(0) => Location::Outside,
            Some(_) => Location::Inside,
        }
    }

    /// How often the way along +x leaves by a front, less how often it enters by one.
    fn crossings(&self, point: Point3<S>) -> Option<i32> {
        let ray = RayQuery::along(point, Vector3::new(1.0, 0.0, 0.0));
        dispatch!(self.instructions.level(), simd => {
            let slabs = Slabs::new(simd, &self.local, &ray);
            let mut escape = Escape { point, slabs, crossings: 0 };
            let ending = self.walk(&mut escape, UNLIMITED, &mut Stack::new());
            ending.is_continue().then_some(escape.crossings)
        })
    }

    fn boundary(&self) -> &Boundary {
        self.boundary.get_or_init(|| {
            let corners =
                self.leaves.iter().flat_map(|leaf| leaf.lanes().flat_map(|at| leaf.corners(at)));
            let corners: Vec<Point3<S>> = corners.map(Point3::from).collect();
            let triangles = (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]);
            let soup = Mesh::from_checked(corners, triangles.collect());
            let rim = soup.edges().rim();
            let at = |vertex: u32| soup.positions()[vertex as usize].to_array();
            let sides = rim.sides.iter().map(|side| side.ends(soup.triangles()).map(at)).collect();
            Box::new(Boundary { sides, fault: rim.ensure_solid() })
        })
    }
}

struct Escape<V: Simd, S: Space> {
    point: Point3<S>,
    slabs: Slabs<V>,
    crossings: i32,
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
            self.crossings += crossing(triangle, self.point) as i32;
        }
        ControlFlow::Continue(())
    }
}

/// Positive if the way along +x crosses the triangle from its back. The way is moved by a hair
/// along y, and far less along z, and so meets no edge.
fn crossing<S: Space>(triangle: Triangle3<S>, point: Point3<S>) -> Sign {
    let [p, q, r] = triangle.corners();
    let [a, b, c, eye] = [p, q, r, point].map(|point| [point.y, point.z]);
    let to_the_right = [[a, b], [b, c], [c, a]].map(|edge| passes_right_of(edge, eye));
    if !(to_the_right[0] ^ to_the_right[1] ^ to_the_right[2]) {
        return Sign::Zero;
    }
    let facing = f64::orient2d([a, b, c]);
    if f64::orient3d([p, q, r, point].map(Point3::to_array)) == facing {
        facing
    } else {
        Sign::Zero
    }
}

/// Half the solid angle of the strip from a side to infinity along −x.
///
/// It jumps by a turn where the ray along +x crosses the side, so its sign is exact, and takes the
/// same hair as [`crossing`] does.
fn half_solid_angle<S: Space>([from, to]: [[f64; 3]; 2], point: Point3<S>) -> f64 {
    let [(sin_a, cos_a, a), (sin_b, cos_b, b)] = [from, to].map(|end| bearing(end.into(), point));
    let way = match f64::orient2d([[from[1], from[2]], [to[1], to[2]], [point.y, point.z]]) {
        Sign::Zero if from[2] != to[2] => Sign::of(from[2] - to[2]),
        Sign::Zero => Sign::of(to[1] - from[1]),
        way => way,
    };
    let sines = sin_a * sin_b;
    -f64::from(way as i8) * libm::atan2(sines * a.cross(b).abs(), cos_a * cos_b + sines * a.dot(b))
}

/// One multiple of the sine and the cosine of half the angle from −x to a corner, and the corner's
/// direction around the x axis.
fn bearing<S: Space>(corner: Point3<S>, point: Point3<S>) -> (f64, f64, Vector2<S>) {
    let mut offset = corner - point;
    if !offset.is_finite() {
        offset = corner.to_vector() * 0.5 - point.to_vector() * 0.5;
    }
    let around = Vector2::new(offset.y, offset.z).normalize();
    let around = around.map_or(Vector2::new(-1.0, 0.0), |unit| *unit);
    let unit = offset.normalize().map_or(offset, |unit| *unit);
    let radius = Vector2::<S>::new(unit.y, unit.z).length();
    if unit.x < 0.0 { (radius, 1.0 - unit.x, around) } else { (1.0 + unit.x, radius, around) }
}
