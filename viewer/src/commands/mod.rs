//! One module for each command.

pub(crate) mod info;
