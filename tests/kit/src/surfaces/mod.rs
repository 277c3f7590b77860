//! Polygon triangulations, meshes, queries on them, and BSP orders.

pub mod exact;
pub mod meshes;
pub mod order;
pub mod polygons;
pub mod queries;
pub mod soup;
pub mod trouble;
