//! What hulls and Delaunay triangulations share: numbered points, sorting, and linked triangles.

mod site;
mod sort;
mod surface;

pub use site::MAX_POINTS;
pub(crate) use site::{Bounds, Site, checked_sites, ensure_count, scramble, sites};
pub(crate) use sort::{Buckets, bucket_sort};
pub(crate) use surface::{Edge, Surface};
