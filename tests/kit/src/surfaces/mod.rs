//! Polygon triangulations, ray casts and BSP orders.

pub mod exact;
pub mod order;
pub mod polygons;
pub mod soup;
pub mod trouble;
