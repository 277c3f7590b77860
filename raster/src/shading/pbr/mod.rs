//! The physically based model of glTF 2.0 and its extensions.

// Each imports only from those above it.
mod brdf;

mod albedo;
mod factors;
mod film;

mod point;

mod light;

#[cfg(test)]
mod tests;

pub(super) use factors::Factors;
