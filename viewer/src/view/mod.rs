//! What the window shows and how input changes it. Nothing here needs a display.

// Each group imports only from those above it.
mod channel;
mod ink;
mod watch;

mod grid;
mod outside;
mod ruler;
mod section;
mod settings;

mod stage;

mod loading;
mod painter;
mod parts;
mod player;
mod probe;

mod library;
mod selection;

mod viewer;

mod action;
mod controls;
mod pointer;
mod snapshot;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use self::action::Action;
pub(crate) use self::channel::Channel;
pub(crate) use self::controls::Dial;
pub(crate) use self::library::Library;
pub(crate) use self::loading::Progress;
pub(crate) use self::parts::PartRow;
pub(crate) use self::pointer::{Button, Click, Held, Pointer};
pub(crate) use self::viewer::Viewer;
