//! Normals along a flat outline.

use alloc::vec::Vec;

use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Angle, Point2, Vector2};
use crate::error::{Error, Result, ensure};

/// A corner of an outline, seen from one side if it is sharp.
#[derive(Clone, Copy)]
pub(super) struct Station {
    /// Which corner it is.
    pub(super) index: usize,
    /// To the right of the way that the outline runs, at any length.
    pub(super) normal: Vector2,
    /// How far along it is, from 0 to 1.
    pub(super) along: f64,
}

/// One station for each corner, and two where the outline turns by more than `crease`.
/// An outline that ends where it began is a loop. Repeated corners are passed over.
pub(super) fn stations(corners: &[Point2], crease: Angle) -> Result<Vec<Station>> {
    Point2::ensure_all_finite(corners)?;
    ensure_finite(&[crease.radians()], "crease angle")?;
    let (mut sides, mut length) = (Vec::new(), 0.0);
    for (index, pair) in corners.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]) {
        let normal = -(pair[1] - pair[0]).normalize()?.perp();
        let start = Station { index, normal, along: length };
        length += pair[0].distance_to(pair[1]);
        sides.push([start, Station { index: index + 1, normal, along: length }]);
    }
    ensure(!sides.is_empty(), Error::TooFew { what: "distinct points", least: 2 })?;

    let mut stations: Vec<Station> = sides.into_flattened();
    let last = stations.len() - 1;
    let seam = (corners.first() == corners.last()).then_some((last, 0));
    for (before, after) in (1..last).step_by(2).map(|end| (end, end + 1)).chain(seam) {
        let (a, b) = (stations[before].normal, stations[after].normal);
        if a.angle_to(b)? <= crease {
            (stations[before].normal, stations[after].normal) = (a + b, a + b);
        }
    }
    stations.dedup_by(|a, b| (a.normal, corners[a.index]) == (b.normal, corners[b.index]));
    stations.iter_mut().for_each(|station| station.along /= length);
    Ok(stations)
}
