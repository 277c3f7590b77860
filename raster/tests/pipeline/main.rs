//! What the rasterizer draws, against exact oracles, formulas and its own reference.

mod arrays;
mod comparison;
mod coverage;
mod enumeration;
mod equality;
mod lighting;
mod pixels;
mod random;
mod scenes;
mod setups;
mod textures;
