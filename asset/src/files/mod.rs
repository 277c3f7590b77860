//! The other files of a model: finding them, and keeping what was read from them.

mod resolver;

mod folder;
mod in_memory;

mod resources;

pub(crate) use folder::Folder;
pub(crate) use in_memory::InMemory;
pub(crate) use resolver::{Resolver, distinct_text};
pub(crate) use resources::Resources;
