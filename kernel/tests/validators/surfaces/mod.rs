//! Polygon triangulations, ray casts and BSP orders.
