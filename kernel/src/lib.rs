//! Typed, exact and formally tested math and geometry for graphics.
//!
//! ```
//! use uvn_kernel::prelude::*;
//!
//! let moved = Affine3::rotation_y(degrees(90.0)) * point3(1.0, 0.0, 0.0) + vector3(0.0, 2.0, 0.0);
//! assert_eq!(moved, point3(0.0, 2.0, -1.0));
//! ```
//!
//! Points, vectors and normals are different types, and each knows its space, so wrong geometry
//! does not compile. Degenerate input gets an [`Error`] that names the cause. Coordinates are
//! right-handed, and counter-clockwise faces are front faces.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `std` (default) | The choice of SIMD instructions at run time. Without it the crate is `no_std` with `alloc`. |
//! | `rayon` | Batches of rays, the normals of large meshes, and parts of booleans and layers, in parallel. |
//! | `glam` | Conversions of points, vectors, rotations and matrices. |
//! | `mint` | Conversions of points, vectors and matrices. |
//! | `serde` | Serialization of points, vectors, angles, matrices (row by row), boxes, polygons, meshes and cameras. |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Each module imports only from those above it.
mod error;
#[doc(hidden)]
pub mod threads;

mod exact;

pub mod simd;

pub mod algebra;

pub mod transform;

pub mod predicates;

mod point_set;

pub mod primitives;

pub mod camera;
pub mod clip;

pub mod overlay;

pub mod hull;
pub mod triangulate;

pub mod delaunay;

pub mod mesh;

pub mod bsp;
pub mod bvh;
pub mod shapes;

mod repair;
pub mod simplify;
pub mod solid;

pub mod kd_tree;

pub use error::{Error, OtherError, Result};

/// The names that most programs need.
///
/// ```
/// use uvn_kernel::prelude::*;
///
/// let floor = Plane::new(point3(0.0, 0.0, 0.0), Unit3::y())?;
/// assert_eq!(floor.side(point3(0.0, 2.0, 0.0))?, Sign::Positive);
/// # Ok::<(), Error>(())
/// ```
pub mod prelude {
    pub use crate::Error;
    pub use crate::algebra::{
        Angle, BottomLeft, Clip, Homogeneous2, Homogeneous3, Lerp, MinusOneToOne, Model, Ndc,
        Normal2, Normal3, OneToZero, Point2, Point3, Screen, Sign, Space, TopLeft, Unit2, Unit3,
        Vector2, Vector3, View, World, ZeroToOne, degrees, point2, point3, radians, vector2,
        vector3,
    };
    pub use crate::bvh::Bvh;
    pub use crate::camera::{Camera, Framing, Intrinsics, Lens, Pose, Projection, Viewport};
    pub use crate::clip::{ClipPlane, ClipVolume, Outcode, Verdict};
    pub use crate::mesh::{ColorEncoding, Mesh};
    pub use crate::primitives::{
        Aabb, Aabb2, Aabb3, Line, Location, MultiPolygon, Plane, Polygon, Proximity, Ray, Ray2,
        Ray3, Segment, Sphere, Triangle,
    };
    pub use crate::simd::InstructionSet;
    pub use crate::transform::{
        Affine2, Affine3, CoordinateFrame, EulerOrder, MatrixStack, Projective, Rotation,
    };
}
