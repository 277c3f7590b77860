//! A window of a large picture.

use uvn_kernel::simd::Lanes;

/// A part of a picture, in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Crop {
    pub(crate) origin: [u32; 2],
    pub(crate) size: [u32; 2],
    pub(crate) whole: [u32; 2],
}

impl Crop {
    /// From the whole picture's clip space to its own.
    #[inline(always)]
    pub(super) fn apply<L: Lanes>(self, [x, y, z, w]: [L; 4]) -> [L; 4] {
        let [origin, size, whole] =
            [self.origin, self.size, self.whole].map(|it| it.map(|n| n as f32));
        let [right, down] =
            [0, 1].map(|axis| (whole[axis] - 2.0 * origin[axis]) / size[axis] - 1.0);
        [x * (whole[0] / size[0]) + w * right, y * (whole[1] / size[1]) - w * down, z, w]
    }
}
