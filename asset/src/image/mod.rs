//! Rectangles of pixels.

mod decode;
mod deep;
mod difference;
mod encode;
mod hdr;
#[cfg(feature = "ktx2")]
mod ktx2;
mod png;

use std::fmt;

use uvn_kernel::{Error, Result};

pub use self::decode::MAX_TEXTURE_SIDE;
pub(crate) use self::decode::{decode, is_cut_off, measure};
pub use self::difference::Difference;
use crate::error::AssetError;

/// Red, green and blue as sRGB codes, and a linear alpha that they are not multiplied by.
pub type Rgba = [u8; 4];

/// Pixels row by row, top row first. Neither side is zero.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image<P = Rgba> {
    width: u32,
    height: u32,
    pixels: Vec<P>,
}

/// A rectangle of pixels, by its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// The pixels that lie in both; perhaps none.
    pub fn intersection(self, other: Self) -> Self {
        let span = |a: u32, a_length, b: u32, b_length| {
            let end = a.saturating_add(a_length).min(b.saturating_add(b_length));
            (a.max(b).min(end), end.saturating_sub(a.max(b)))
        };
        let (x, width) = span(self.x, self.width, other.x, other.width);
        let (y, height) = span(self.y, self.height, other.y, other.height);
        Self { x, y, width, height }
    }
}

/// Checks that both sides are from one to `limit`.
pub fn check_size(width: u32, height: u32, limit: u32) -> Result<()> {
    let fits = [width, height].iter().all(|side| (1..=limit).contains(side));
    if fits { Ok(()) } else { Err(AssetError::Size { width, height, limit }.into()) }
}

impl<P: Copy> Image<P> {
    /// The longest side of an image.
    pub const MAX_SIDE: u32 = 32_768;

    /// An image of these pixels. Fails if a side is zero or too long, or the count does not match.
    pub fn new(width: u32, height: u32, pixels: Vec<P>) -> Result<Self> {
        check_size(width, height, Self::MAX_SIDE)?;
        let (expected, found) = (width as usize * height as usize, pixels.len());
        if expected != found {
            return Err(Error::LengthMismatch { what: "pixels", expected, found });
        }
        Ok(Self { width, height, pixels })
    }

    /// An image with `pixel(x, y)` at each place. Fails if a side is zero or too long. The top row
    /// has y = 0.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> P) -> Result<Self> {
        check_size(width, height, Self::MAX_SIDE)?;
        Self::new(width, height, (0..width * height).map(|i| pixel(i % width, i / width)).collect())
    }

    /// An image of this size with `pixel` everywhere.
    pub fn filled_like<Q: Copy>(&self, pixel: Q) -> Image<Q> {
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

    /// All of its pixels.
    pub fn rect(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// The rows of what lies of `rect` in the image.
    pub fn rows(&self, rect: Rect) -> impl Iterator<Item = &[P]> {
        let Rect { x, y, width, height } = rect.intersection(self.rect());
        let rows = self.pixels.chunks(self.width as usize).skip(y as usize).take(height as usize);
        rows.map(move |row| &row[x as usize..][..width as usize])
    }

    /// The rows of what lies of `rect` in the image, to change.
    pub fn rows_mut(&mut self, rect: Rect) -> impl Iterator<Item = &mut [P]> {
        let Rect { x, y, width, height } = rect.intersection(self.rect());
        let rows =
            self.pixels.chunks_mut(self.width as usize).skip(y as usize).take(height as usize);
        rows.map(move |row| &mut row[x as usize..][..width as usize])
    }

    /// All pixels, row by row.
    pub fn pixels(&self) -> &[P] {
        &self.pixels
    }

    /// All pixels, row by row, without a copy.
    pub fn into_pixels(self) -> Vec<P> {
        self.pixels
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

/// From grey sRGB codes, opaque.
impl From<Image<u8>> for Image {
    fn from(gray: Image<u8>) -> Self {
        gray.map(|level| [level, level, level, u8::MAX])
    }
}

/// From red, green and blue sRGB codes, opaque.
impl From<Image<[u8; 3]>> for Image {
    fn from(rgb: Image<[u8; 3]>) -> Self {
        rgb.map(|[r, g, b]| [r, g, b, u8::MAX])
    }
}

impl<P> fmt::Debug for Image<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
