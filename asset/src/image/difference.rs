//! Comparing two pictures.

use uvn_kernel::Result;

use super::{Image, Rgba};
use crate::error::AssetError;

/// How two pictures of one size differ.
///
/// ```
/// use uvn_asset::{Error, Image};
///
/// let golden = Image::from_fn(4, 4, |_, _| [10, 20, 30, 255])?;
/// let mut actual = golden.clone();
/// actual.pixels_mut()[5] = [10, 23, 30, 255];
///
/// let difference = golden.compare(&actual, 0)?;
/// assert_eq!((difference.pixels, difference.largest), (1, 3));
/// assert_eq!(golden.compare(&actual, 3)?.pixels, 0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// How many pixels differ by more than the tolerance in some channel, alpha included.
    pub pixels: usize,
    /// The largest difference in any channel, whatever the tolerance.
    pub largest: u8,
    /// The first picture in faint grey, with those pixels in red.
    pub picture: Image,
}

impl Image {
    /// Compares this picture with another, overlooking differences of up to `tolerance` codes.
    /// Fails if their sizes differ.
    pub fn compare(&self, other: &Self, tolerance: u8) -> Result<Difference> {
        if self.rect() != other.rect() {
            let sizes = [self, other].map(|image| [image.width(), image.height()]);
            return Err(AssetError::SizesDiffer(sizes).into());
        }
        let mut difference = Difference { pixels: 0, largest: 0, picture: self.map(faint) };
        for ((ours, theirs), mark) in
            self.pixels().iter().zip(other.pixels()).zip(difference.picture.pixels_mut())
        {
            let gap = (0..4).map(|i| ours[i].abs_diff(theirs[i])).fold(0, u8::max);
            difference.largest = difference.largest.max(gap);
            if gap > tolerance {
                difference.pixels += 1;
                *mark = [u8::MAX, 0, 0, u8::MAX];
            }
        }
        Ok(difference)
    }
}

fn faint(pixel: Rgba) -> Rgba {
    let [r, g, b, a] = pixel.map(u32::from);
    let darkness = (255 - (r + 2 * g + b) / 4) * a / 255;
    let level = (255 - darkness / 4) as u8;
    [level, level, level, u8::MAX]
}
