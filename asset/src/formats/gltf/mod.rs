//! glTF 2.0 and GLB.
//!
//! The `gltf` crate gives the types of the JSON for buffers and materials. Its views and readers
//! panic on malformed files, so every index and range is checked here.

// Each group imports only from those above it.
mod schema;

mod document;

mod buffers;

mod accessor;
mod material;
mod viewpoints;

mod motion;
mod nodes;
mod primitive;

mod read;

pub(crate) use buffers::note_uris;
pub(crate) use read::read;
