//! Writing images as files.

mod file;
mod npy;
mod png;
