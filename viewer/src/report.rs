//! Messages on standard error.

use std::io::{self, Write};

use uvn_raster::import::plain_text;

/// Prints one line of plain text. If standard error is closed, there is no one to tell.
pub(crate) fn report(kind: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {}", plain_text(message));
}

/// Options that do not go together, which is bad usage and not bad input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) &'static str);
