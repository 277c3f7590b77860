//! A view as plain data, the one call that draws it, and the ways to move its camera by hand.

// Each group imports only from those above it.
mod matrices;

mod camera;
mod emptiness;
mod look;
mod navigator;

mod options;

mod rendering;

pub use camera::CameraSpec;
pub use look::Look;
pub use navigator::{Navigator, Side, Step};
pub use options::{Arrays, RenderOptions};
pub use rendering::{Rendering, Subject, render};
