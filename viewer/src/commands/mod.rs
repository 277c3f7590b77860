//! One module for each command.

mod output;

pub(crate) mod boolean;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod diff;
pub(crate) mod hull;
pub(crate) mod info;
pub(crate) mod render;
pub(crate) mod repair;
pub(crate) mod simplify;
pub(crate) mod slice;
pub(crate) mod view;
