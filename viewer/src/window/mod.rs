//! The window: egui's menu and status line over the view, under a thin shell of winit and pixels.

// Each module imports only from those above it.
mod bindings;

mod help;
mod menu;
mod status;
mod surface;

mod interface;

mod shell;

#[cfg(test)]
mod tests;

pub(crate) use self::interface::Interface;
pub(crate) use self::shell::run;
