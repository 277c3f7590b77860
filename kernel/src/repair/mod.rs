//! Mending meshes: making neighbours agree on the front, and filling holes.

mod agreement;
mod holes;
mod nesting;
mod radial;

mod orient;
