//! One module for each command.

pub(crate) mod convert;
pub(crate) mod hull;
pub(crate) mod info;
