//! Three classical ways to find what is in front, written to be read. The book prints them, and
//! checks each against the z-buffer.

mod facet;
mod painter;
mod pinwheel;
mod scan_line;
mod warnock;

pub use facet::{Facet, Patch, SIDE, paint};
pub use painter::painter;
pub use pinwheel::Pinwheel;
pub use scan_line::scan_line;
pub use warnock::warnock;
