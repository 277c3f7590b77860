//! Messages on standard error.

use std::io::{self, Write};
use std::path::Path;

use uvn_raster::import::internal::plain_text;

/// Prints one line of plain text. If standard error is closed, there is no one to tell.
pub(crate) fn report(kind: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {}", plain_text(message));
}

pub(crate) fn warn(file: &Path, message: &str) {
    report("warning", &format!("{}: {message}", file.display()));
}

/// JSON leaves some control characters as they are, and a terminal would act on them.
pub(crate) fn plain_json(json: &str) -> String {
    let escaped = |letter: char| match String::from(letter) {
        text if plain_text(&text) == text => text,
        _ => format!("\\u{:04x}", u32::from(letter)),
    };
    json.chars().map(escaped).collect()
}

/// Options that do not go together, which is bad usage and not bad input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) &'static str);
