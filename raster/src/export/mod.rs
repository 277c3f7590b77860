//! Writing images as files.

pub(crate) mod file;
mod npy;
mod png;
