//! Messages on standard error.

use std::io::{self, Write};

use uvn_raster::import::plain_text;

/// Prints one line of plain text. If standard error is closed, there is no one to tell.
pub(crate) fn report(kind: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {}", plain_text(message));
}
