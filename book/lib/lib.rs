//! What the book's pages call besides uvn: the check of figures, and the classical hidden-surface
//! algorithms. The pages themselves are this crate's doctests.

mod figure;
pub mod hidden;
mod studio;

pub use figure::{check_png, check_svg};
pub use studio::{PALETTE, colored, gallery, glazed, picture, shaded_by_depth, sheet};

/// The result of drawing a figure or running an example.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[cfg(doctest)]
mod pages {
    include!(concat!(env!("OUT_DIR"), "/pages.rs"));
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
