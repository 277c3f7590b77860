//! glTF 2.0 and GLB.
//!
//! The `gltf` crate gives the types of the JSON for buffers and materials. Its views and readers
//! panic on malformed files, so every index and range is checked here.

// Each group imports only from those above it.
mod parallel;
mod schema;

mod extended;
mod extensions;

mod document;

#[cfg(feature = "meshopt")]
mod meshopt;

mod buffers;

mod accessor;
mod material;
mod viewpoints;

#[cfg(feature = "draco")]
mod draco;
mod motion;
mod nodes;

mod primitive;

mod read;
mod write;

pub(crate) use buffers::note_uris;
pub(crate) use read::read;
pub(crate) use write::write;
