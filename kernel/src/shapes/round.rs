//! Round solids, centred on the origin and standing along y.

use super::lattice::{count_samples, fractions};
use super::sweep::{Ring, join_rings, revolve, upright};
use crate::algebra::scalar::ensure_positive;
use crate::algebra::{Angle, degrees, point2, vector2};
use crate::error::{Error, Result, ensure};
use crate::mesh::Mesh;

/// A sphere in so many steps around (at least 3) and from pole to pole (at least 2).
/// Its texture coordinates are longitude and latitude, as on a map of the world.
pub fn sphere(radius: f64, steps: [usize; 2]) -> Result<Mesh> {
    ensure_positive(radius, "radius")?;
    count_samples(steps, [3, 2])?;
    revolve_arc(0.0, radius, |v| degrees(180.0 * v - 90.0), steps)
}

/// A ring whose tube has the `minor` radius, and runs at the `major` radius from the axis, in at least
/// 3 steps around the axis and 3 around the tube. Fails unless major > minor.
pub fn torus(major: f64, minor: f64, steps: [usize; 2]) -> Result<Mesh> {
    ensure_positive(minor, "minor radius")?;
    ensure_positive(major - minor, "radius of the hole")?;
    count_samples(steps, [3, 3])?;
    revolve_arc(major, minor, |v| degrees(360.0 * v - 180.0), steps)
}

fn revolve_arc(
    center: f64,
    radius: f64,
    angle: impl Fn(f64) -> Angle,
    steps: [usize; 2],
) -> Result<Mesh> {
    let rings = fractions(steps[1]).map(|along| {
        let (sin, cos) = angle(along).sin_cos();
        Ring {
            frame: upright(radius * sin),
            radius: center + radius * cos,
            normal: vector2(cos, sin),
            along,
        }
    });
    join_rings(rings, steps)
}

/// A capped cylinder with one radius at the bottom and another at the top, and at least 3 sides.
/// One radius may be zero.
pub fn tapered_cylinder(bottom: f64, top: f64, height: f64, sides: usize) -> Result<Mesh> {
    ensure_positive(height, "height")?;
    ensure_positive(bottom + top, "radius")?;
    ensure(bottom >= 0.0 && top >= 0.0, Error::NotPositive("radius"))?;
    let y = height / 2.0;
    revolve(
        &[point2(0.0, -y), point2(bottom, -y), point2(top, y), point2(0.0, y)],
        sides,
        degrees(0.0),
    )
}

/// A capped cylinder with at least 3 sides. It stands along y, centred on the origin.
pub fn cylinder(radius: f64, height: f64, sides: usize) -> Result<Mesh> {
    tapered_cylinder(radius, radius, height, sides)
}

/// A capped cone with its tip up and at least 3 sides. It stands along y, and the origin is at half
/// its height.
pub fn cone(radius: f64, height: f64, sides: usize) -> Result<Mesh> {
    tapered_cylinder(radius, 0.0, height, sides)
}
