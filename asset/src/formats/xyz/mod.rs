//! XYZ: a table of points, one a line. No standard says what the columns after the third are.

// Each group imports only from those above it.
mod table;

mod columns;

mod read;

pub(crate) use read::read;
