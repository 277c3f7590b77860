//! Linear light, and its sRGB encoding.

use std::str::FromStr;
use std::sync::LazyLock;

use uvn_kernel::Error;
use uvn_kernel::simd::{IntLanes, Lanes};

use crate::error::AssetError;

/// An amount of light, or the share of it that a surface reflects. The channels are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red, usually from 0 to 1.
    pub r: f32,
    /// Green, usually from 0 to 1.
    pub g: f32,
    /// Blue, usually from 0 to 1.
    pub b: f32,
    /// Opacity, from 0 to 1. The other channels are not multiplied by it.
    pub a: f32,
}

impl Color {
    /// No light.
    pub const BLACK: Self = Self::gray(0.0);
    /// Full light.
    pub const WHITE: Self = Self::gray(1.0);
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self { a: 0.0, ..Self::BLACK };

    /// An opaque colour from linear channels.
    pub const fn linear(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque grey from a linear level.
    pub const fn gray(level: f32) -> Self {
        Self::linear(level, level, level)
    }

    /// An opaque colour from the bytes that a colour picker shows.
    pub fn srgb(r: u8, g: u8, b: u8) -> Self {
        Self::from_srgba([r, g, b, u8::MAX])
    }

    /// The colour of an image's pixel.
    pub fn from_srgba([r, g, b, a]: [u8; 4]) -> Self {
        let [r, g, b] = [r, g, b].map(|code| DECODED[usize::from(code)]);
        Self { r, g, b, a: f32::from(a) / 255.0 }
    }

    /// The pixel that shows this colour. Channels are clamped to 0..1, and NaN counts as 0.
    pub fn to_srgba(self) -> [u8; 4] {
        pack(<[f32; 4]>::from(self).map(|channel| channel.within(0.0, 1.0))).0.to_le_bytes()
    }

    /// Red, green and blue.
    pub fn rgb(self) -> [f32; 3] {
        [self.r, self.g, self.b]
    }
}

impl From<Color> for [f32; 4] {
    fn from(Color { r, g, b, a }: Color) -> Self {
        [r, g, b, a]
    }
}

impl From<[f32; 4]> for Color {
    fn from([r, g, b, a]: [f32; 4]) -> Self {
        Self { r, g, b, a }
    }
}

/// Reads sRGB as CSS writes it: `#rgb`, `#rrggbb`, either with alpha, the `#` optional; or `black`,
/// `white`, `gray` or `transparent`.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_ascii_lowercase();
        let hex = match text.as_str() {
            "black" => "000",
            "white" => "fff",
            "gray" | "grey" => "808080",
            "transparent" => "0000",
            other => other.strip_prefix('#').unwrap_or(other),
        };
        let digits: Option<Vec<u32>> = hex.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.ok_or(AssetError::ColorSyntax)?;
        let per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err(AssetError::ColorSyntax.into()),
        };
        let mut pixel = [u8::MAX; 4];
        for (channel, digits) in pixel.iter_mut().zip(digits.chunks(per_channel)) {
            *channel = (digits[0] * 16 + digits[per_channel - 1]) as u8;
        }
        Ok(Self::from_srgba(pixel))
    }
}

static DECODED: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| srgb_curve_inverse(code as f32 / 255.0)));

/// The linear value of an sRGB one, both from 0 to 1.
#[inline]
pub fn decode_srgb(encoded: f32) -> f32 {
    // Most values began as bytes, and the table is far quicker than the power.
    let code = (encoded * 255.0 + 0.5) as u8;
    if f32::from(code) / 255.0 == encoded {
        DECODED[usize::from(code)]
    } else {
        srgb_curve_inverse(encoded)
    }
}

fn srgb_curve_inverse(encoded: f32) -> f32 {
    let encoded = f64::from(encoded);
    (if encoded <= 0.04045 { encoded / 12.92 } else { libm::pow((encoded + 0.055) / 1.055, 2.4) })
        as f32
}

/// The sRGB code, from 0 to 255, of a linear value from 0 to 1. It is within 0.1 of the true curve.
#[inline(always)]
fn encode_srgb<L: Lanes>(linear: L) -> L {
    // The minimax polynomial in the square root. Its even and odd terms need not wait for that.
    const EVEN: [f32; 3] = [-414.058_07, -357.708_7, -10.228_078];
    const ODD: [f32; 3] = [131.921_55, 518.076_35, 387.079_53];
    let even = (linear * EVEN[0] + EVEN[1]) * linear + EVEN[2];
    let odd = (linear * ODD[0] + ODD[1]) * linear + ODD[2];
    let curved = odd * linear.sqrt() + even;
    L::select(linear.less(linear.splat(0.003_130_8)), linear * (12.92 * 255.0), curved)
}

/// A linear colour, with channels from 0 to 1, as four sRGB bytes, red in the lowest.
#[inline(always)]
pub fn pack<L: Lanes>([r, g, b, a]: [L; 4]) -> L::Int {
    encode_srgb(r).round_to_int()
        | encode_srgb(g).round_to_int().shift_left(8)
        | encode_srgb(b).round_to_int().shift_left(16)
        | (a * 255.0).round_to_int().shift_left(24)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_survives_a_round_trip() {
        for code in 0..=255 {
            assert_eq!(Color::from_srgba([code; 4]).to_srgba(), [code; 4]);
        }
    }

    #[test]
    fn encoding_stays_within_a_tenth_of_a_code() {
        for step in 0..=100_000 {
            let encoded = step as f32 / 100_000.0;
            assert!((encode_srgb(decode_srgb(encoded)) - encoded * 255.0).abs() < 0.1, "{encoded}");
        }
    }

    #[test]
    fn known_values_and_wild_ones() {
        assert_eq!(Color::gray(0.5).to_srgba(), [188, 188, 188, 255]);
        assert_eq!(Color::linear(f32::NAN, -1.0, f32::INFINITY).to_srgba(), [0, 0, 255, 255]);
    }

    #[test]
    fn text_parses_as_in_css() {
        let parse = |text: &str| text.parse().ok().map(Color::to_srgba);
        assert_eq!(parse("#1A2b3c"), Some([0x1a, 0x2b, 0x3c, 0xff]));
        assert_eq!(parse("f80"), Some([0xff, 0x88, 0, 0xff]));
        assert_eq!(parse("#10203040"), Some([0x10, 0x20, 0x30, 0x40]));
        assert_eq!(parse("Transparent"), Some([0; 4]));
        assert_eq!(["", "#12345", "#ééé", "+12"].map(parse), [None; 4]);
    }
}
