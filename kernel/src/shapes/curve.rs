//! Curves, and frames that travel along them. A curve's parameter runs from 0 to 1.

use alloc::vec::Vec;

use super::lattice::{ROUNDING, count_samples, fractions, reach};
use crate::algebra::{Lerp, Normal3, Point3, Unit, Unit3, Vector3, radians};
use crate::error::{Error, Result, ensure};
use crate::transform::Rotation;

/// The point at `t` of the Bézier curve with these control points, by de Casteljau's repeated
/// blending. It is exactly the first at 0 and the last at 1. With no control points it does not compile.
pub fn bezier<P: Lerp<f64>, const N: usize>(mut control: [P; N], t: f64) -> P {
    const { assert!(N > 0) };
    for count in (1..N).rev() {
        for i in 0..count {
            control[i] = control[i].lerp(control[i + 1], t);
        }
    }
    control[0]
}

/// A point of a curve with three orthonormal, right-handed axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurveFrame {
    /// Where it is.
    pub point: Point3,
    /// The way that the curve runs.
    pub tangent: Unit3,
    /// Across the curve. In a Frenet frame, the way that it bends.
    pub normal: Unit3,
}

impl CurveFrame {
    /// The Frenet frame, from a curve's first two derivatives.
    /// Fails where the curve is straight or stands still, since it then bends no way.
    pub fn frenet(point: Point3, velocity: Vector3, acceleration: Vector3) -> Result<Self> {
        Point3::ensure_all_finite(&[point])?;
        let tangent = Unit(velocity.unit_length("velocity")?);
        let binormal = Normal3::spanned_by(velocity, acceleration).or(Err(Error::Collinear))?;
        Ok(Self { point, tangent, normal: Unit(binormal.cross(tangent)) })
    }

    /// Tangent × normal.
    pub fn binormal(self) -> Unit3 {
        Unit(self.tangent.cross(self.normal))
    }
}

/// The step of the differences, which balances rounding against curvature.
const STEP: f64 = 1.0 / 16_384.0;

/// The first two derivatives at `t` of a parabola through three points near it, all within 0..1.
/// Away from the ends, these are central differences.
pub(super) fn derivatives(curve: impl Fn(f64) -> Point3, t: f64) -> [Vector3; 2] {
    let middle = t.clamp(STEP, 1.0 - STEP);
    let [before, here, after] = [middle - STEP, middle, middle + STEP].map(curve);
    let acceleration = ((after - here) - (here - before)) / (STEP * STEP);
    [(after - before) / (2.0 * STEP) + acceleration * (t - middle), acceleration]
}

/// `steps + 1` Frenet frames, by central differences. If the curve is a smooth loop, the last frame
/// is exactly the first. Fails where the curve is straight; [`rotation_minimizing_frames`] does not.
pub fn frenet_frames(curve: impl Fn(f64) -> Point3, steps: usize) -> Result<Vec<CurveFrame>> {
    count_samples([steps], [1])?;
    let frame = |t| {
        let [velocity, acceleration] = derivatives(&curve, t);
        let frame = CurveFrame::frenet(curve(t), velocity, acceleration)?;
        let noise =
            16.0 * f64::EPSILON * (reach([frame.point]) + velocity.length()) / (STEP * STEP);
        ensure(acceleration.dot(frame.normal) > noise, Error::Collinear).map(|()| frame)
    };
    let mut frames = fractions(steps).map(frame).collect::<Result<Vec<_>>>()?;
    if is_loop(&frames) {
        frames[steps] = frames[0];
    }
    Ok(frames)
}

/// `steps + 1` frames that twist as little as can be, by Wang, Jüttler, Zheng and Liu's double
/// reflection. They survive straight stretches and inflections.
///
/// If the curve is a smooth loop, the twist that is left over is spread evenly, and the last frame
/// is exactly the first. Fails where the curve stands still.
pub fn rotation_minimizing_frames(
    curve: impl Fn(f64) -> Point3,
    steps: usize,
) -> Result<Vec<CurveFrame>> {
    let mut frames: Vec<CurveFrame> = Vec::with_capacity(count_samples([steps], [1])?);
    let mirrored =
        |vector: Vector3, across| Normal3::new(across).map_or(vector, |n| vector.reflect(n));
    for t in fractions(steps) {
        let (point, tangent) = (curve(t), Unit(derivatives(&curve, t)[0].unit_length("velocity")?));
        let normal = match frames.last() {
            None => Rotation::between(Unit3::z(), tangent) * Unit3::x(),
            Some(last) => {
                let [old_tangent, normal] =
                    [last.tangent, last.normal].map(|axis| mirrored(*axis, point - last.point));
                mirrored(normal, *tangent - old_tangent).reject_from(tangent)?.normalize()?
            }
        };
        frames.push(CurveFrame { point, tangent, normal });
    }
    if is_loop(&frames) {
        let (first, last) = (frames[0], frames[steps]);
        let twist =
            radians(libm::atan2(first.normal.dot(last.binormal()), first.normal.dot(last.normal)));
        for (frame, t) in frames.iter_mut().zip(fractions(steps)) {
            frame.normal = Rotation::new(frame.tangent, twist * t)? * frame.normal;
        }
        frames[steps] = first;
    }
    Ok(frames)
}

fn is_loop(frames: &[CurveFrame]) -> bool {
    let [first, .., last] = frames else { return false };
    let tolerance = ROUNDING * reach(frames.iter().map(|frame| frame.point));
    first.point.distance_to(last.point) <= tolerance && first.tangent.dot(last.tangent) > 0.9999
}
