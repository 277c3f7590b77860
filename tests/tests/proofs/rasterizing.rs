//! Interpolation and ties in the rasterizer's setup, which both renderers share.

use crate::inputs::*;
use crate::setup::screen::ScreenVertex;
use crate::setup::shape::SUBPIXELS;
use crate::setup::triangle::Triangle;
use crate::setup::{depth_plane, edge, interpolator};

/// Any triangle on the screen that has an area, in pixels, with corners in front of the eye.
struct Seen {
    pixels: [Point2<World, Real>; 3],
    w: [Real; 3],
    corners: Triangle<Real>,
}

impl Seen {
    fn any() -> Self {
        let (a, [u, v]) = (point("a"), ["u", "v"].map(vector::<2>));
        assume(!u.cross(v).is_zero());
        let (pixels, w) = ([a, a + u, a + v], ["w"; 3].map(positive));
        let corners = [0, 1, 2].map(|i| {
            let [x, y] = pixels[i].to_array().map(|pixel| pixel * number(SUBPIXELS.into()));
            ScreenVertex { x, y, z: Real::any("z"), inverse_w: one() / w[i], outcode: zero() }
        });
        Self { pixels, w, corners: Triangle(corners) }
    }

    /// Where the point with these weights in clip space appears.
    fn pixel_of(&self, weights: [Real; 3]) -> [Real; 2] {
        let w = blend(weights, self.w);
        // The division is clamped at a billionth, which the f32 constant falls just short of.
        assume(w > zero() && w < self.w[0] * number(1e9));
        [0, 1].map(|axis| blend(weights, [0, 1, 2].map(|i| self.pixels[i][axis] * self.w[i])) / w)
    }
}

fn weights() -> [Real; 3] {
    let [s, t] = Real::several("weight");
    [one() - s - t, s, t]
}

fn blend([a, b, c]: [Real; 3], [p, q, r]: [Real; 3]) -> Real {
    a * p + b * q + c * r
}

#[test]
#[ignore = "needs z3"]
fn interpolation_gives_the_value_at_the_point_that_a_pixel_shows() -> Proof {
    prove(|| {
        let (seen, weights, values) = (Seen::any(), weights(), Real::several::<3>("value"));
        let interpolator = interpolator(&seen.corners);
        let (offset, scale) = interpolator.perspective.offset(seen.pixel_of(weights));
        happens(scale != one(), "it is foreshortened");
        let found = interpolator.varying(values.map(|value| [value; 4])).at(offset);
        check(found == [blend(weights, values); 4], "linear in space, not on the screen");
    })
}

#[test]
#[ignore = "needs z3"]
fn texture_steps_are_the_derivatives_of_the_interpolated_value() -> Proof {
    prove(|| {
        let (perspective, varying) =
            (Real::several::<4>("perspective"), Real::several::<3>("varying"));
        let perspective = crate::setup::interpolation::Perspective(perspective);
        let varying = crate::setup::interpolation::Varying(varying.map(|value| [value; 4]));
        let ([x, y], [dx, dy]) = (Real::several("pixel"), Real::several("step"));
        let [(here, scale), (there, next_scale)] =
            [[x, y], [x + dx, y + dy]].map(|pixel| perspective.offset(pixel));
        assume(scale < number(1e9) && next_scale < number(1e9));
        let [across, down] = varying.steps(0, &perspective, here, scale);
        // The ratio of the scales tends to one with the step.
        let expected = (across[0] * dx + down[0] * dy) * next_scale / scale;
        check(varying.at(there)[0] - varying.at(here)[0] == expected, "to first order");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_depth_plane_gives_the_depth_of_the_point_that_a_pixel_shows() -> Proof {
    prove(|| {
        let (seen, weights) = (Seen::any(), weights());
        assume(weights.iter().all(|&weight| weight >= zero()));
        // Depth is z / w, so its weights in clip space become these on the screen.
        let pixel = [0, 1].map(|axis| blend(weights, seen.pixels.map(|pixel| pixel[axis])));
        let in_clip = [0, 1, 2].map(|i| weights[i] / seen.w[i]);
        let z = [0, 1, 2].map(|i| seen.corners.0[i].z * seen.w[i]);
        check(
            depth_plane(&seen.corners).at(pixel) == blend(in_clip, z) / blend(in_clip, seen.w),
            "z / w",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn of_two_triangles_at_an_edge_the_one_to_its_right_or_below_owns_it() -> Proof {
    prove(|| {
        let (start, inwards @ [a, b]) = (Real::several("start"), Real::several("inwards"));
        assume(inwards != [zero(); 2] && inwards.iter().all(|&n| n.is_zero() || n.abs() >= one()));
        let [ours, theirs] = [[a, b], [-a, -b]].map(|inwards| edge(start, inwards).bias);
        let is_left_or_top = a > zero() || (a.is_zero() && b > zero());
        let expected = if is_left_or_top { [0.0, -1.0] } else { [-1.0, 0.0] };
        check([ours, theirs] == expected.map(number), "exactly one has no bias");
    })
}
