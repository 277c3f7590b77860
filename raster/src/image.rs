//! Rectangles of pixels.

use std::fmt;

use crate::error::{Error, Result};

/// Red, green and blue as sRGB codes, and a linear alpha that they are not multiplied by.
pub type Rgba = [u8; 4];

/// Pixels row by row, top row first. Neither side is zero.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image<P = Rgba> {
    width: u32,
    height: u32,
    pixels: Vec<P>,
}

/// Checks that both sides are from one to `limit`.
pub(crate) fn check_size(width: u32, height: u32, limit: u32) -> Result<()> {
    let fits = [width, height].iter().all(|side| (1..=limit).contains(side));
    if fits { Ok(()) } else { Err(Error::Size { width, height, limit }) }
}

impl<P: Copy> Image<P> {
    /// The longest side of an image.
    pub const MAX_SIDE: u32 = 16_384;

    /// An image of these pixels. Fails if a side is zero or too long, or the count does not match.
    pub fn new(width: u32, height: u32, pixels: Vec<P>) -> Result<Self> {
        check_size(width, height, Self::MAX_SIDE)?;
        let (expected, found) = (width as usize * height as usize, pixels.len());
        if expected != found {
            return Err(
                uvn_kernel::Error::LengthMismatch { what: "pixels", expected, found }.into()
            );
        }
        Ok(Self { width, height, pixels })
    }

    /// An image with `pixel(x, y)` at each place. Fails if a side is zero or too long.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> P) -> Result<Self> {
        check_size(width, height, Self::MAX_SIDE)?;
        Self::new(width, height, (0..width * height).map(|i| pixel(i % width, i / width)).collect())
    }

    /// An image of this size with `pixel` everywhere.
    pub(crate) fn filled_like<Q: Copy>(&self, pixel: Q) -> Image<Q> {
        Image { width: self.width, height: self.height, pixels: vec![pixel; self.pixels.len()] }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All pixels, row by row.
    pub fn pixels(&self) -> &[P] {
        &self.pixels
    }

    /// All pixels, row by row, to change.
    pub fn pixels_mut(&mut self) -> &mut [P] {
        &mut self.pixels
    }

    /// The pixel in column `x` and row `y`, or `None` outside the image.
    pub fn get(&self, x: u32, y: u32) -> Option<P> {
        (x < self.width && y < self.height).then(|| self.pixels[(y * self.width + x) as usize])
    }

    /// The image with `change` applied to each pixel.
    pub fn map<Q>(&self, change: impl FnMut(P) -> Q) -> Image<Q> {
        let pixels = self.pixels.iter().copied().map(change).collect();
        Image { width: self.width, height: self.height, pixels }
    }
}

impl<P> fmt::Debug for Image<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
