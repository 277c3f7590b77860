//! What both rasterizers are given.

use uvn_kernel::simd::Lanes;

use crate::image::Rgba;
use crate::material::Cull;
use crate::setup::Screen;
use crate::shading::{Lighting, Shader};

/// Everything in one frame.
pub(crate) struct Pass<'a> {
    pub(crate) screen: Screen,
    pub(crate) lighting: &'a Lighting,
    pub(crate) background: Rgba,
    pub(crate) draws: &'a [Draw],
}

/// One object.
pub(crate) struct Draw {
    pub(crate) shader: Shader,
    pub(crate) cull: Cull,
    /// Whether its transform turns counter-clockwise faces clockwise.
    pub(crate) mirrored: bool,
    /// The id of its first triangle.
    pub(crate) first_id: u32,
}

impl Draw {
    /// For triangles with this signed area on the screen: whether they are drawn, and whether they
    /// show their back.
    #[inline(always)]
    pub(crate) fn facing<L: Lanes>(&self, area: L) -> (L::Mask, L::Mask) {
        let (clockwise, counter) = (area.splat(0.0).less(area), area.less(area.splat(0.0)));
        let (front, back) = if self.mirrored { (clockwise, counter) } else { (counter, clockwise) };
        let drawn = match self.cull {
            Cull::None => front | back,
            Cull::Back => front,
            Cull::Front => back,
        };
        (drawn, back)
    }
}
