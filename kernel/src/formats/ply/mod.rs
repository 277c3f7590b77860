//! Stanford PLY: a header that describes tables, and then their rows.

mod header;
mod read;
mod rows;
mod values;

pub(super) use read::read;
