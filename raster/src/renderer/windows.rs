//! Cutting a large frame into windows, within each of which coverage fits 32-bit integers.

use uvn_asset::Rect;
use uvn_kernel::prelude::*;

use crate::shading::Crop;

/// The longest side that is drawn at once.
pub(super) const MAX_SIDE: u32 = 8192;

/// Each window's part of a viewport, and how it lies in that unless it is all of it.
pub(super) fn windows(viewport: Rect) -> impl Iterator<Item = (Rect, Option<Crop>)> {
    let Rect { x, y, width, height } = viewport;
    let starts = |side| (0..side).step_by(MAX_SIDE as usize);
    starts(height).flat_map(move |top| starts(width).map(move |left| [left, top])).map(
        move |[left, top]| {
            let size = [MAX_SIDE.min(width - left), MAX_SIDE.min(height - top)];
            let rect = Rect { x: x + left, y: y + top, width: size[0], height: size[1] };
            (
                rect,
                (rect != viewport).then_some(Crop {
                    origin: [left, top],
                    size,
                    whole: [width, height],
                }),
            )
        },
    )
}

/// The lens that sees only this part of another's picture.
pub(super) fn cropped(lens: Lens, Crop { origin, size, whole }: Crop) -> Result<Lens, Error> {
    let share =
        |axis: usize, pixels: u32| f64::from(origin[axis] + pixels) / f64::from(whole[axis]);
    let (low, high) = (lens.window().min(), lens.window().max());
    let x = [0, size[0]].map(|pixels| low.x.lerp(high.x, share(0, pixels)));
    let y = [size[1], 0].map(|pixels| high.y.lerp(low.y, share(1, pixels)));
    let kind = if lens.is_perspective() { Lens::frustum } else { Lens::orthographic };
    kind(x, y, 1.0, 2.0)?.with_clip_planes(lens.near(), lens.far().unwrap_or(f64::INFINITY))
}
