//! Surfaces made of circles: revolutions and tubes.

use alloc::vec::Vec;

use super::curve::CurveFrame;
use super::lattice::{Vertices, count_samples, fractions};
use super::outline::stations;
use crate::algebra::{Angle, Point2, Unit3, Vector2, degrees, point2, point3, vector2};
use crate::error::{Error, Result, ensure};
use crate::mesh::Mesh;

/// A circle across a frame's tangent.
pub(super) struct Ring {
    pub(super) frame: CurveFrame,
    pub(super) radius: f64,
    /// The surface's normal: away from the centre, and along the tangent.
    pub(super) normal: Vector2,
    /// The second texture coordinate.
    pub(super) along: f64,
}

/// The frame at a height on the y axis. It puts the seam of the texture at the back.
pub(super) fn upright(height: f64) -> CurveFrame {
    CurveFrame { point: point3(0.0, height, 0.0), tangent: Unit3::y(), normal: -Unit3::z() }
}

pub(super) fn join_rings(rings: impl Iterator<Item = Ring>, steps: [usize; 2]) -> Result<Mesh> {
    count_samples(steps, [3, 1])?;
    let turn = |u: f64| (u, degrees(if u < 1.0 { 360.0 * u } else { 0.0 }).sin_cos());
    let circle: Vec<_> = fractions(steps[0]).map(turn).collect();
    let mut vertices = Vertices::default();
    for Ring { frame, radius, normal, along } in rings {
        ensure(radius >= 0.0, Error::NotPositive("radius"))?;
        for &(u, (sin, cos)) in &circle {
            let outward = frame.normal * cos + frame.binormal() * sin;
            let normal = outward * normal.x + frame.tangent * normal.y;
            vertices.push(frame.point + outward * radius, normal, [u, along]);
        }
    }
    vertices.into_lattice(steps[0])
}

/// Sweeps an outline of radii and distances along an axis, each corner in the frame for its index.
pub(super) fn sweep(
    outline: &[Point2],
    frame: impl Fn(usize) -> CurveFrame,
    sides: usize,
    crease: Angle,
) -> Result<Mesh> {
    let stations = stations(outline, crease)?;
    let rings = stations.iter().map(|station| {
        let (radius, pole) = (outline[station.index].x, vector2(0.0, station.normal.y));
        // On the axis, the outline meets its own mirror image.
        let is_dome =
            radius == 0.0 && station.normal.angle_to(pole).is_ok_and(|lean| lean * 2.0 <= crease);
        let normal = if is_dome { pole } else { station.normal };
        Ring { frame: frame(station.index), radius, normal, along: station.along }
    });
    join_rings(rings, [sides, stations.len() - 1])
}

/// Turns an outline of (radius, height) around the y axis, in at least three steps.
///
/// The surface faces to the right of the way that the outline runs, so outward where that rises. It
/// is closed if both ends are on the axis or equal. Corners sharper than `crease` stay crisp.
/// Fails if a radius is negative.
pub fn revolve(outline: &[Point2], sides: usize, crease: Angle) -> Result<Mesh> {
    sweep(outline, |index| upright(outline[index].y), sides, crease)
}

/// How a tube ends, unless it is a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// In two holes.
    Open,
    /// In two flat discs.
    Capped,
}

/// A tube with at least three sides through some frames, with `radius(t)` for t from 0 at the first
/// to 1 at the last. If those two frames are equal, it is a closed loop. Fails if a radius is negative.
pub fn tube(
    frames: &[CurveFrame],
    radius: impl Fn(f64) -> f64,
    sides: usize,
    ends: Ends,
) -> Result<Mesh> {
    ensure(frames.len() >= 2, Error::TooFew { what: "frames", least: 2 })?;
    let last = frames.len() - 1;
    let distances = distances_along(frames);
    let mut outline: Vec<_> =
        fractions(last).zip(&distances).map(|(t, &y)| point2(radius(t), y)).collect();
    let is_loop = frames[0] == frames[last];
    if is_loop {
        outline[last].x = outline[0].x;
    }
    let cap = usize::from(ends == Ends::Capped && !is_loop);
    if cap > 0 {
        outline.insert(0, point2(0.0, 0.0));
        outline.push(point2(0.0, distances[last]));
    }
    sweep(&outline, |index| frames[index.saturating_sub(cap).min(last)], sides, degrees(35.0))
}

pub(super) fn distances_along(frames: &[CurveFrame]) -> Vec<f64> {
    let mut distances = alloc::vec![0.0; frames.len()];
    for i in 1..frames.len() {
        distances[i] = distances[i - 1] + frames[i - 1].point.distance_to(frames[i].point);
    }
    distances
}
