//! A floor of lines under the model, with the world's axes.

use anyhow::Result;
use uvn_raster::prelude::*;

use super::ink::{AXIS_COLORS, ink};

/// Lines to each side of the middle one.
const REACH: i32 = 10;

/// The side of a square: 1, 2 or 5 times a power of ten.
pub(super) fn spacing(model: Aabb3) -> f64 {
    let least = Some(model.size().length() / 12.0).filter(|&least| least > 0.0).unwrap_or(1.0);
    let power = libm::exp10(libm::log10(least).floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|step| power * step >= least).unwrap_or(10.0)
}

/// The grid across the axis nearest to `up`. Its lines lie on whole multiples of the spacing, and
/// its axes start over the origin, or in the middle if the origin is off the grid.
pub(super) fn grid(model: Aabb3, up: Unit3, line_width: f32) -> Result<Object> {
    let (step, axes) = (spacing(model), Affine3::<World>::identity().axes());
    let vertical = (0..3).max_by(|&a, &b| up[a].abs().total_cmp(&up[b].abs())).unwrap_or(1);
    let [across, along] = [1, 2].map(|next| axes[(vertical + next) % 3] * step);
    let mut middle = model.center().to_array().map(|at| (at / step).round() * step);
    let foot = if up[vertical] > 0.0 { model.min() } else { model.max() };
    middle[vertical] = foot[vertical] - up[vertical].signum() * step / 100.0;

    let mut lines = Builder::default();
    for (line, (across, along)) in
        (-REACH..=REACH).flat_map(|line| [(line, (across, along)), (line, (along, across))])
    {
        lines.begin(Topology::LineStrip);
        for crossing in -REACH..=REACH {
            let fade = 1.0 - (line * line + crossing * crossing) as f32 / (REACH * REACH) as f32;
            lines.color(Color { a: 0.5 * fade.clamp(0.0, 1.0), ..Color::gray(0.3) });
            lines.vertex(
                Point3::from(middle) + across * f64::from(line) + along * f64::from(crossing),
            );
        }
    }

    let mut origin = [0.0; 3];
    origin[vertical] = middle[vertical];
    let [origin, middle] = [origin, middle].map(Point3::from);
    let start = if origin.distance_to(middle) < step * f64::from(REACH) { origin } else { middle };
    let length = model.size().length().clamp(step, f64::MAX) * 0.6;
    for (axis, color) in axes.into_iter().zip(AXIS_COLORS) {
        lines.begin(Topology::Lines).color(color).vertices([start, start + axis * length]);
    }
    ink(&lines, line_width)
}
