//! The window: egui's menus over the view, under a thin shell of winit and wgpu.

// Each module imports only from those above it.
mod bindings;

mod dialog;
mod help;
mod menu;
mod panel;
mod status;
mod surface;

mod interface;

mod shell;

#[cfg(test)]
mod tests;

pub(crate) use self::interface::Interface;
pub(crate) use self::shell::run;
