//! A view as plain data, the one call that draws it, and the ways to move its camera by hand.

// Each group imports only from those above it.
mod direction;
mod matrices;
mod section;

mod camera;
mod emptiness;
mod look;
mod navigator;

mod options;

mod rendering;

pub use camera::CameraSpec;
pub use direction::{Side, ViewDirection};
pub use look::{Lighting, Look, WorldLight};
pub use navigator::{Navigator, Step};
pub use options::{Arrays, RenderOptions};
pub use rendering::{Rendering, Subject, render};
