//! Overlays in the plane, and booleans and sections of solids.

pub mod booleans;
pub mod chains;
pub mod overlays;
pub mod shapes;
