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
pub struct Difference<Code = u8> {
    /// How many pixels differ by more than the tolerance in some channel, alpha included.
    pub pixels: usize,
    /// The largest difference in any channel, whatever the tolerance.
    pub largest: Code,
    /// The first picture in faint grey, with those pixels in red.
    pub picture: Image,
}

impl Image {
    /// Compares this picture with another, overlooking differences of up to `tolerance` codes.
    /// Fails if their sizes differ.
    pub fn compare(&self, other: &Self, tolerance: u8) -> Result<Difference> {
        compare([self, other], tolerance, u8::abs_diff, |pixel| pixel)
    }
}

impl Image<[u16; 4]> {
    /// As [`compare`](Image::compare), in codes of sixteen bits.
    pub fn compare_16(&self, other: &Self, tolerance: u16) -> Result<Difference<u16>> {
        compare([self, other], tolerance, u16::abs_diff, |pixel| {
            pixel.map(|code| (code >> 8) as u8)
        })
    }
}

fn compare<Code: Copy + Ord + Default>(
    images @ [ours, theirs]: [&Image<[Code; 4]>; 2],
    tolerance: Code,
    gap: impl Fn(Code, Code) -> Code,
    in_bytes: impl Fn([Code; 4]) -> Rgba,
) -> Result<Difference<Code>> {
    if ours.rect() != theirs.rect() {
        return Err(AssetError::SizesDiffer(images.map(|it| [it.width(), it.height()])).into());
    }
    let picture = ours.map(|pixel| faint(in_bytes(pixel)));
    let mut difference = Difference { pixels: 0, largest: Code::default(), picture };
    let pairs = ours.pixels().iter().zip(theirs.pixels());
    for ((ours, theirs), mark) in pairs.zip(difference.picture.pixels_mut()) {
        let gap = (0..4).map(|i| gap(ours[i], theirs[i])).fold(Code::default(), Code::max);
        difference.largest = difference.largest.max(gap);
        if gap > tolerance {
            difference.pixels += 1;
            *mark = [u8::MAX, 0, 0, u8::MAX];
        }
    }
    Ok(difference)
}

fn faint(pixel: Rgba) -> Rgba {
    let [r, g, b, a] = pixel.map(u32::from);
    let darkness = (255 - (r + 2 * g + b) / 4) * a / 255;
    let level = (255 - darkness / 4) as u8;
    [level, level, level, u8::MAX]
}
