//! glTF 2.0 and GLB.
//!
//! The `gltf` crate gives the container and the types of the JSON. Its views and readers panic on
//! malformed files, so every index and range is checked here.

// Each group imports only from those above it.
mod document;

mod buffers;

mod accessor;
mod camera;
mod material;

mod nodes;
mod primitive;

mod assemble;

pub(super) use assemble::read;
