//! What the pixels show: the picture, or one of the frame's arrays in false colour.

use uvn_raster::Rgba;
use uvn_raster::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Channel {
    #[default]
    Picture,
    Depth,
    Normals,
    TriangleIds,
    ObjectIds,
}

impl Channel {
    /// The frame, keeping the arrays that this channel needs.
    pub(super) fn equip(self, frame: Frame) -> Frame {
        match self {
            Self::Picture => frame,
            Self::Depth => frame.with_objects().with_depth(),
            Self::Normals => frame.with_objects().with_normals(),
            Self::TriangleIds => frame.with_objects().with_ids(),
            Self::ObjectIds => frame.with_objects(),
        }
    }
}

/// The array that an equipped frame keeps, as colours over its background; `None` if it keeps none.
pub(super) fn false_color(frame: &Frame) -> Option<Image> {
    let objects = frame.objects()?;
    let mut image = match (frame.depth(), frame.normals(), frame.ids()) {
        (Some(depth), ..) => near_is_bright(depth, objects),
        (_, Some(normals), _) => normals.map(|normal| opaque(normal.map(|n| 128.0 + 127.5 * n))),
        (.., ids) => ids.unwrap_or(objects).map(scattered),
    };
    let behind = objects.pixels().iter().zip(frame.color().pixels());
    for (pixel, (&object, &background)) in image.pixels_mut().iter_mut().zip(behind) {
        if object == 0 {
            *pixel = background;
        }
    }
    Some(image)
}

/// Spreads the greys over the depths that are seen.
fn near_is_bright(depth: &Image<f32>, objects: &Image<u32>) -> Image {
    let seen = depth.pixels().iter().zip(objects.pixels()).filter(|(_, object)| **object != 0);
    let seen = seen.map(|(&distance, _)| distance);
    let near = seen.clone().min_by(f32::total_cmp).unwrap_or(0.0);
    let range = seen.max_by(f32::total_cmp).unwrap_or(0.0) - near + f32::MIN_POSITIVE;
    depth.map(|distance| opaque([255.0 - 200.0 * ((distance - near) / range); 3]))
}

/// A light colour, unlike those of nearby ids.
fn scattered(id: u32) -> Rgba {
    // Steps of irrational fractions of 2³² never come back to where they were.
    let steps: [u32; 3] = [0xd1b5_4a32, 0xabc9_8388, 0x8cb9_2ba7];
    opaque(steps.map(|step| 64.0 + 0.75 * (id.wrapping_mul(step) >> 24) as f32))
}

fn opaque([r, g, b]: [f32; 3]) -> Rgba {
    [r as u8, g as u8, b as u8, u8::MAX]
}
