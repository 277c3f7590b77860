//! OpenGL without a display, as an oracle and as a peer. On a machine with no GPU it is llvmpipe.

#![expect(unsafe_code, reason = "every OpenGL call is unsafe")]

mod context;
mod drawing;
mod physical;
mod program;

pub use context::OpenGl;
pub use drawing::Drawing;
pub use program::Output;
