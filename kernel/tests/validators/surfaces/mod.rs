//! Polygon triangulations, ray casts and BSP orders.

pub mod exact;
pub mod polygons;
pub mod trouble;
