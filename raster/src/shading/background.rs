//! What lies behind all objects, where that is more than one colour.

use uvn_kernel::simd::IntLanes;

use super::surroundings::Sky;
use super::tone::Tone;
use super::vector::{add, scale, splat, with_w};
use crate::packet::{Gather, Texel};
use crate::texture::read_table;

/// A vector that changes linearly over the picture: its value in the middle, and how much it changes
/// from there to the right edge and to the top one.
pub(crate) type OverPicture = [[f32; 3]; 3];

pub(crate) struct Background<'a> {
    /// Linear light times alpha.
    pub(crate) color: [f32; 4],
    /// What takes its place, with the lines of sight in view axes.
    pub(crate) sky: Option<(&'a Sky, Tone, OverPicture)>,
    pub(crate) ground: Option<Ground<'a>>,
}

/// A shadow on the plane z = 0, in coordinates that count its texels.
pub(crate) struct Ground<'a> {
    /// A square of so many a side, whose first numbers are the share of the light that is blocked.
    pub(crate) shadow: (&'a [Texel], usize),
    pub(crate) origins: OverPicture,
    pub(crate) directions: OverPicture,
}

#[inline(always)]
fn value_at<L: Gather>([middle, right, up]: OverPicture, [x, y]: [L; 2]) -> [L; 3] {
    add(splat(x, middle), add(scale(splat(x, right), x), scale(splat(x, up), y)))
}

impl Background<'_> {
    /// Linear light times alpha, at these device coordinates.
    #[inline(always)]
    pub(crate) fn at<L: Gather>(&self, place: [L; 2]) -> [L; 4] {
        let ([r, g, b, a], zero) = (self.color, place[0].splat(0.0));
        let mut color = with_w(splat(zero, [r, g, b]), zero.splat(a));
        if let Some((sky, tone, directions)) = self.sky {
            color = tone.apply(with_w(sky.radiance(value_at(directions, place), zero), zero + 1.0));
        }
        if let Some(Ground { shadow: (texels, side), origins, directions }) = self.ground {
            let (origin, direction) = (value_at(origins, place), value_at(directions, place));
            let [x, y, _] = add(origin, scale(direction, -origin[2] / direction[2]));
            let (last, like) = ((side - 1) as f32, zero.to_bits());
            let place = [x.within(0.0, last), y.within(0.0, last)];
            let shadow = read_table(texels, like, like.splat(side as i32), place)[0];
            let shadow = L::select(direction[2].less(zero) & zero.less(origin[2]), shadow, zero);
            for channel in &mut color {
                *channel = channel.within(0.0, 1.0) * (zero + 1.0 - shadow);
            }
            color[3] = color[3] + shadow;
        }
        color
    }
}
