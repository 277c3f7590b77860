//! Laying a picture over the environment, or over a shadow on the ground.

use fearless_simd::{Level, f32x16, prelude::*};
use uvn_asset::{Color, Image, Rect, Rgba};
use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use crate::packet::{Gather, LANES, dispatch};
use crate::shading::{Background, OverPicture, finish_color, premultiplied};
use crate::tiled::Threads;

/// Where the lines of sight start and which way they run, in other coordinates than the view's.
pub(super) fn lines_of_sight(lens: Lens, from_view: Affine3<View, View>) -> [OverPicture; 2] {
    let (middle, half) = (lens.window().center(), lens.window().size() / 2.0);
    let (right, up) = (Vector3::new(half.x, 0.0, 0.0), Vector3::new(0.0, half.y, 0.0));
    let (none, middle) = (Vector3::zero(), Vector3::new(middle.x, middle.y, 0.0));
    let ahead = Vector3::new(0.0, 0.0, -1.0);
    let [origins, directions] = match lens.is_perspective() {
        true => [[none; 3], [middle + ahead, right, up]],
        false => [[middle + ahead * lens.near(), right, up], [ahead, none, none]],
    };
    let [mut origins, directions] = [origins, directions].map(|all| all.map(|it| from_view * it));
    origins[0] += from_view.origin().to_vector();
    let unit = directions[0].length();
    [origins, directions.map(|it| it / unit)].map(|all| all.map(|it| it.cast().to_array()))
}

/// The picture was drawn over nothing, within this viewport.
pub(super) fn put_behind(
    picture: &mut Image,
    viewport: Rect,
    background: &Background<'_>,
    threads: &Threads,
    level: Level,
) {
    let [width, height] = [viewport.width, viewport.height].map(|side| side as f32);
    threads.share(picture.rows_mut(viewport).enumerate(), |(y, row)| {
        dispatch!(level, simd => {
            let up = f32x16::simd_from(simd, 1.0 - (y as f32 + 0.5) * 2.0 / height);
            let centres = f32x16::from_fn(simd, |lane| lane as f32 + 0.5);
            for (pixels, first) in row.chunks_mut(LANES).zip((0..).step_by(LANES)) {
                if pixels.iter().any(|pixel| pixel[3] < u8::MAX) {
                    let right = (centres + first as f32) * (2.0 / width) - 1.0;
                    lay_over(pixels, background.at([right, up]));
                }
            }
        });
    });
}

#[inline(always)]
fn lay_over<S: Simd>(pixels: &mut [Rgba], behind: [f32x16<S>; 4]) {
    let mut columns = [[0.0; LANES]; 4];
    for (lane, &pixel) in pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
        let color = premultiplied(Color::from_srgba(pixel).into());
        columns.iter_mut().zip(color).for_each(|(column, channel)| column[lane] = channel);
    }
    let mut color = behind[0].of_columns(&columns);
    let showing = -color[3] + 1.0;
    for (channel, behind) in color.iter_mut().zip(behind) {
        *channel += behind.within(0.0, 1.0) * showing;
    }
    for (pixel, code) in pixels.iter_mut().zip(*finish_color(&[color])) {
        *pixel = code.to_le_bytes();
    }
}
