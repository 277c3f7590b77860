//! The planes around what a camera sees, and culling by them.

use super::projecting::Camera;
use crate::algebra::{Point3, Scalar, Sign, Vector3, World};
use crate::error::Result;
use crate::primitives::{Aabb3, Plane};

/// The view volume of a camera, as planes in the world that face inwards.
///
/// The planes are rounded when they are made. Every decision about them is then exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum<T: Scalar = f64> {
    /// Left, right, bottom and top.
    pub sides: [Plane<World, T>; 4],
    /// The near plane.
    pub near: Plane<World, T>,
    /// The far plane, unless it is infinite.
    pub far: Option<Plane<World, T>>,
}

impl<T: Scalar> Camera<T> {
    /// The planes around what the camera sees. Fails only if one is too far away for `T`.
    pub fn frustum(self) -> Result<Frustum<T>> {
        let (o, l) = (T::zero(), T::one());
        let (lens, placement) = (self.lens, self.pose.placement());
        let plane = |corner, distance, normal: [T; 3]| {
            Plane::new(
                placement * lens.through(corner, distance),
                placement * Vector3::from(normal),
            )
        };
        let (min, max) = (lens.window().min(), lens.window().max());
        let lean = lens.spread(l) - lens.spread(o);
        Ok(Frustum {
            sides: [
                plane(min, o, [l, o, min.x * lean])?,
                plane(max, o, [-l, o, -max.x * lean])?,
                plane(min, o, [o, l, min.y * lean])?,
                plane(max, o, [o, -l, -max.y * lean])?,
            ],
            near: plane(lens.window().center(), lens.near(), [o, o, -l])?,
            far: lens.far().map(|far| plane(lens.window().center(), far, [o, o, l])).transpose()?,
        })
    }
}

impl<T: Scalar> Frustum<T> {
    /// The six planes, or five if the far one is infinite.
    pub fn planes(&self) -> impl Iterator<Item = Plane<World, T>> {
        self.sides.into_iter().chain([self.near]).chain(self.far)
    }

    /// Whether `point` is inside or on the boundary. A NaN is not.
    pub fn contains(&self, point: Point3<World, T>) -> bool {
        self.planes().all(|plane| plane.side(point).is_ok_and(|side| side != Sign::Negative))
    }

    /// Whether the sphere lies wholly behind one plane. Near an edge, an unseen one may be kept.
    pub fn culls_sphere(&self, center: Point3<World, T>, radius: T) -> bool {
        self.planes().any(|plane| plane.is_behind_by(center, radius))
    }

    /// Whether the box lies wholly behind one plane. Near an edge, an unseen one may be kept.
    pub fn culls_box(&self, bounds: Aabb3<World, T>) -> bool {
        self.planes().any(|plane| plane.has_behind(bounds))
    }
}
