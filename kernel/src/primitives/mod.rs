//! Lines, planes, spheres, boxes, triangles and polygons: how far apart they are, and how they meet.
//!
//! ```
//! use uvn_kernel::prelude::*;
//! use uvn_kernel::primitives::{Overlap, Proximity, Segment, SegmentMeeting, Sphere};
//!
//! let ball = Sphere::new(point3(0.0, 0.0, 5.0), 2.0)?;
//! let ray = Ray::new(point3(0.0, 0.0, 0.0), vector3(0.0, 0.0, 1.0))?;
//! assert_eq!(ray.intersect_sphere(ball)?, Overlap::Between { enter: 3.0, exit: 7.0 });
//! assert_eq!(ball.distance_to(ray.origin())?, 3.0);
//!
//! let road = Segment::new(point2(0.0, 0.0), point2(4.0, 4.0))?;
//! let lane = Segment::new(point2(1.0, 1.0), point2(3.0, 0.0))?;
//! assert_eq!(road.intersect(lane), SegmentMeeting::Touching(point2(1.0, 1.0)));
//! # Ok::<(), Error>(())
//! ```
//!
//! Every shape is a closed set. Whether and how two things meet is decided exactly, on the numbers
//! that they were made from, and comes back as an enum. Only the points and parameters inside it
//! are rounded: each to the nearest number, unless it takes a square root.
//!
//! A transform applies to a shape with `*`, and `cast` changes its scalar type. Both return a
//! [`Result`](crate::Result), since the shape might collapse or overflow.

mod aabb;
mod convex;
mod formula;
mod images;
mod line;
mod location;
mod multipolygon;
mod overlap;
mod parameter;
mod plane;
mod polygon;
mod proximity;
mod ray;
mod ray_triangle;
mod ring;
mod segment;
#[cfg(feature = "serde")]
mod serial;
mod sphere;
mod triangle;
mod triangle_pair;

pub use aabb::{Aabb, Aabb2, Aabb3};
pub use convex::{ConvexPolygon, NotConvex, PolygonMeeting};
pub(crate) use formula::{
    Areas, Constant, Cross, Dot, Span, Volume, dot, minor, opposite, parallel, polynomial, sum,
};
pub use line::{Line, Line2, Line3, LineMeeting};
pub use location::Location;
pub use multipolygon::MultiPolygon;
pub use overlap::Overlap;
pub(crate) use parameter::Parameter;
pub use plane::{Plane, PlaneMeeting};
pub use polygon::Polygon;
pub use proximity::Proximity;
pub use ray::{Ray, Ray2, Ray3};
pub(crate) use ray_triangle::Contact;
pub use ray_triangle::TriangleMeeting;
pub(crate) use ring::{
    DirectedRing, area_within, centroid_within, edges, passes_right_of, ring_orientation,
};
pub use ring::{ring_area, ring_centroid};
pub use segment::{Segment, Segment2, Segment3, SegmentMeeting};
pub use sphere::{Circle, Sphere, Sphere3};
pub use triangle::{Triangle, Triangle2, Triangle3};
pub(crate) use triangle_pair::{Corners, Incursion, collide, facing, incursion, seen_along};
