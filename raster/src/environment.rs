//! Light from all around, blurred ahead of time for each roughness.
//!
//! This is the first half of the split sum in Karis, "Real shading in Unreal Engine 4" (2013).

use std::f32::consts::{PI, TAU};
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use uvn_asset::Image;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use crate::error::Result;
use crate::packet::{Record, Texel};
use crate::texture::texel_of;

/// The light that arrives from each direction, as from a sky or the walls of a room. Clones share it.
///
/// ```
/// use uvn_raster::prelude::*;
///
/// let dusk = Image::from_fn(64, 32, |_, row| if row < 16 { [0.9, 0.5, 0.3] } else { [0.1; 3] })?;
/// let scene = Scene { environment: Some(Environment::new(&dusk)), lights: vec![], ..Scene::default() };
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Environment {
    /// A factor on its light. By default 1.
    pub intensity: f32,
    /// Turns it counter-clockwise about the scene's way up.
    pub rotation: Angle,
    pub(crate) levels: Arc<Levels>,
    pub(crate) follows_camera: bool,
}

/// An equirectangular picture for each of the roughnesses 0, ¼, ½, ¾ and 1. The last is also what a
/// matt white surface reflects.
pub(crate) struct Levels {
    /// Top row first. Each row has a border of one texel from its other end, and the last repeats.
    /// They hold square roots, so that sixteen bits span both a shadow and the sun.
    pub(crate) texels: Vec<Texel>,
    /// For each level: its width and height, as an integer its first texel, and the light of a full one.
    pub(crate) layouts: Vec<Record>,
}

impl Environment {
    /// The widest that a picture is kept. A wider one is averaged down.
    const MAX_WIDTH: u32 = 4096;

    /// From an equirectangular picture of linear light. Its top row is straight up, its middle is
    /// along +x, and three quarters across is along +z. What is negative or NaN counts as none.
    pub fn new(picture: &Image<[f32; 3]>) -> Self {
        Self::of(Levels::new(picture, 128).into(), false)
    }

    /// From a Radiance `.hdr` file. Fails if it cannot be read, or is of another format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::new(&Image::load_hdr(path)?))
    }

    /// A grey room with soft key, fill and rim lights. It turns with the camera, and so suits any view.
    pub fn studio() -> Self {
        static STUDIO: LazyLock<Arc<Levels>> = LazyLock::new(|| Levels::new(&studio(), 64).into());
        Self::of(STUDIO.clone(), true)
    }

    fn of(levels: Arc<Levels>, follows_camera: bool) -> Self {
        Self { intensity: 1.0, rotation: degrees(0.0), levels, follows_camera }
    }
}

impl PartialEq for Environment {
    fn eq(&self, other: &Self) -> bool {
        (self.intensity, self.rotation) == (other.intensity, other.rotation)
            && Arc::ptr_eq(&self.levels, &other.levels)
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environment")
            .field("intensity", &self.intensity)
            .field("rotation", &self.rotation)
            .finish_non_exhaustive()
    }
}

impl Levels {
    /// The roughest.
    pub(crate) const LAST: usize = 4;

    /// The first blurred level gets this width, and the others half of it.
    fn new(picture: &Image<[f32; 3]>, width: u32) -> Self {
        const BRIGHTEST: f32 = 1e9;
        let sane = |light: f32| if light > 0.0 { light.clamp(0.0, BRIGHTEST) } else { 0.0 };
        let kept = [picture.width(), picture.height()].map(|it| it.min(Environment::MAX_WIDTH));
        let sharp = resized(picture, kept, |[r, g, b]| [sane(r), sane(g), sane(b), 0.0]);
        let fine = resized(&sharp, [width, width / 2], |texel| texel);
        let coarse = resized(&fine, [width / 2, width / 4], |texel| texel);

        let mut levels = Self { texels: Vec::new(), layouts: Vec::new() };
        levels.push(&sharp);
        for level in 1..=Self::LAST {
            let roughness = level as f32 / Self::LAST as f32;
            levels.push(&blurred(if level == 1 { &fine } else { &coarse }, roughness * roughness));
        }
        levels
    }

    fn push(&mut self, picture: &Image<Record>) {
        /// A mirror shows so many times the mean as white anyway, and the blurred levels keep it.
        const MOST_CONTRAST: f64 = 65_536.0;
        let (width, channels) = (picture.width(), picture.pixels().as_flattened());
        let mean = channels.iter().copied().map(f64::from).sum::<f64>()
            / (3 * picture.pixels().len()) as f64;
        let brightest = channels.iter().copied().fold(f32::MIN_POSITIVE, Lanes::at_least);
        let brightest = brightest.at_most((mean * MOST_CONTRAST) as f32 + f32::MIN_POSITIVE);

        let first = f32::from_bits(self.texels.len() as u32);
        self.layouts.push([width as f32, picture.height() as f32, first, brightest]);
        let root = |light: &Record| texel_of(light.map(|channel| (channel / brightest).sqrt()));
        let rows = || picture.pixels().chunks(width as usize);
        for row in rows().chain(rows().next_back()) {
            self.texels.extend(row.last().into_iter().chain(row).chain(row.first()).map(root));
        }
    }
}

/// Each texel is the mean of those that it overlaps.
fn resized<P: Copy>(
    picture: &Image<P>,
    [width, height]: [u32; 2],
    texel: impl Fn(P) -> Record,
) -> Image<Record> {
    let span = |at: u32, side: u32, own: u32| at * own / side..((at + 1) * own).div_ceil(side);
    let mean = |x, y| {
        let (columns, rows) = (span(x, width, picture.width()), span(y, height, picture.height()));
        let (mut sum, share) = ([0.0; 4], 1.0 / (columns.len() * rows.len()) as f32);
        for row in rows.map(|row| &picture.pixels()[(row * picture.width()) as usize..]) {
            for &pixel in &row[columns.start as usize..columns.end as usize] {
                add_scaled(&mut sum, &texel(pixel), share);
            }
        }
        sum
    };
    Image::from_fn(width, height, mean).expect("the sides are within an image's")
}

/// The convolution with the GGX lobe of a surface that is seen head on. Every texel counts, so there
/// is no noise. The weights between two rows depend only on how far apart two columns are.
fn blurred(picture: &Image<Record>, alpha: f32) -> Image<Record> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let latitudes: Vec<_> = (0..height).map(|row| sin_cos(row, height, PI)).collect();
    let turns: Vec<_> = (0..width).map(|by| libm::cosf(TAU * by as f32 / width as f32)).collect();
    let doubled: Vec<_> = picture.pixels().chunks(width).map(|row| row.repeat(2)).collect();

    let mut result = picture.filled_like([0.0; 4]);
    for (sums, (sin, cos)) in result.pixels_mut().chunks_mut(width).zip(&latitudes) {
        let (sums, mut total) = (sums.as_flattened_mut(), 0.0);
        for (row, (row_sin, row_cos)) in doubled.iter().zip(&latitudes) {
            for (by, turn) in turns.iter().enumerate() {
                let cosine = sin * row_sin * turn + cos * row_cos;
                if cosine > 0.0 {
                    let falloff = (1.0 + cosine) / 2.0 * (alpha * alpha - 1.0) + 1.0;
                    let weight = cosine * row_sin / (falloff * falloff);
                    add_scaled(sums, row[by..].as_flattened(), weight);
                    total += weight;
                }
            }
        }
        sums.iter_mut().for_each(|sum| *sum /= total);
    }
    result
}

#[inline]
fn add_scaled(sums: &mut [f32], values: &[f32], weight: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
}

/// At the middle of one of so many steps through an angle.
fn sin_cos(step: usize, steps: usize, angle: f32) -> (f32, f32) {
    libm::sincosf((step as f32 + 0.5) / steps as f32 * angle)
}

/// In view axes.
fn studio() -> Image<[f32; 3]> {
    const WIDTH: usize = 256;
    type Direction = Vector3<View, f32>;
    // Each soft box's direction, half its width and height at a distance of one, and its light.
    let boxes = [
        ([-0.45, 0.65, 0.65], [0.45, 0.35], [4.6, 4.5, 4.3]),
        ([0.8, -0.1, 0.55], [0.22, 0.55], [1.1, 1.15, 1.3]),
        ([0.55, 0.6, -0.6], [0.5, 0.25], [3.0; 3]),
    ];
    let unit = |direction: Direction| direction / direction.length();
    let boxes = boxes.map(|(toward, [width, height], light)| {
        let toward = unit(toward.into());
        let across = unit(toward.cross(Direction::new(0.0, 1.0, 0.0)));
        (toward, [across / width, across.cross(toward) / height], light)
    });
    let longitudes: Vec<_> = (0..WIDTH).map(|column| sin_cos(column, WIDTH, TAU)).collect();
    let latitudes: Vec<_> = (0..WIDTH / 2).map(|row| sin_cos(row, WIDTH / 2, PI)).collect();
    let light = |column: u32, row: u32| {
        let ((sin, cos), (radius, up)) = (longitudes[column as usize], latitudes[row as usize]);
        let direction = Direction::new(-cos * radius, up, -sin * radius);
        // The room is brighter above the horizon, and behind the camera.
        let mut sum = [0.3 + 0.1 * (up * 4.0).clamp(-1.0, 1.0) + 0.1 * direction.z; 3];
        for (toward, axes, light) in &boxes {
            let depth = direction.dot(*toward);
            if depth > 0.0 {
                let [x, y] = axes.map(|axis| direction.dot(axis).abs() / depth);
                let [x, y] = [x, y].map(|offset| (3.0 - 2.5 * offset).clamp(0.0, 1.0));
                add_scaled(&mut sum, light, x * y);
            }
        }
        sum
    };
    Image::from_fn(WIDTH as u32, WIDTH as u32 / 2, light).expect("the sides are within an image's")
}
