//! What the rasterizer draws, against exact oracles, formulas and its own reference.

mod arrays;
mod caps;
mod coverage;
mod enumeration;
mod equality;
mod exports;
mod lighting;
mod models;
mod order;
mod physical;
mod pixels;
mod precision;
mod scenes;
mod setups;
mod textures;
