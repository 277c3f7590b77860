//! 3MF: a ZIP archive of XML, by the 3MF Consortium's core specification and its extensions for
//! materials and for production.

// Each group imports only from those above it.
mod xml;

mod package;

mod model;

mod paint;
mod palette;

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
