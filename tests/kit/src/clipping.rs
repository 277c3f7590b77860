//! Whether clipping keeps the inner part of a triangle or a segment, and nothing else.
//!
//! Places across the original are tried one by one. Those within `margin` times the largest
//! coordinate of a plane are passed over, since rounding may decide them either way.

use std::array::from_fn;

use uvn_kernel::algebra::DepthRange;
use uvn_kernel::prelude::*;

use super::surfaces::polygons::winding;

type Corners = [[f64; 4]; 3];

/// Clips a triangle. Panics if the result is wrong.
pub fn check_triangle<R: DepthRange>(volume: &ClipVolume<R>, corners: Corners, margin: f64) {
    let places = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
    let kept =
        volume.clip_polygon(corners.map(Homogeneous3::from).into_iter().zip(places)).unwrap();
    kept.iter().for_each(|corner| check_end(volume, corners, corner.position, corner.attributes));
    let outline: Vec<_> = kept.iter().map(|corner| corner.attributes).collect();
    for (i, j) in (0..12).flat_map(|i| (0..12 - i).map(move |j| (i, j))) {
        let place = [(f64::from(i) + 0.317) / 12.0, (f64::from(j) + 0.2713) / 12.0];
        if let Some(inside) = is_inside(volume, corners, place, margin) {
            assert_eq!(winding(&outline, place), i32::from(inside), "{place:?} of {corners:?}");
        }
    }
}

/// Clips a segment. Panics if the result is wrong.
pub fn check_segment<R: DepthRange>(volume: &ClipVolume<R>, [a, b]: [[f64; 4]; 2], margin: f64) {
    let kept = volume.clip_segment(a.into(), b.into()).unwrap();
    for (end, t) in kept.iter().flat_map(|kept| kept.ends.into_iter().zip(kept.parameters)) {
        check_end(volume, [a, b, a], end, [t, 0.0]);
    }
    for t in (0..50).map(|step| (f64::from(step) + 0.4142) / 50.0) {
        let within = kept.is_some_and(|kept| kept.parameters[0] <= t && t <= kept.parameters[1]);
        let inside = is_inside(volume, [a, b, a], [t, 0.0], margin);
        assert_ne!(inside, Some(!within), "{t} from {a:?} to {b:?}");
    }
}

/// What is kept lies exactly inside the six planes, and where its attributes say.
fn check_end<R: DepthRange>(
    volume: &ClipVolume<R>,
    corners: Corners,
    end: Homogeneous3<Clip<R>>,
    place: [f64; 2],
) {
    assert_eq!(volume.outcode(end).bits() & 0x3f, 0, "{end:?} of {corners:?} is outside");
    let is_near = |(found, expected): (f64, f64)| (found - expected).abs() <= 1e-12 * size(corners);
    let mut coordinates = end.to_array().into_iter().zip(blend(corners, place));
    assert!(coordinates.all(is_near), "{end:?} is not at {place:?} of {corners:?}");
}

/// `None` within the margin.
fn is_inside<R: DepthRange>(
    volume: &ClipVolume<R>,
    corners: Corners,
    place: [f64; 2],
    margin: f64,
) -> Option<bool> {
    let (point, reach) = (blend(corners, place), margin * size(corners));
    let around = (0..16).map(|signs| from_fn(|i| point[i] + [reach, -reach][signs >> i & 1]));
    match Outcode::verdict(around.map(|point: [f64; 4]| volume.outcode(point.into()))) {
        Verdict::Accept => Some(true),
        Verdict::Reject => Some(false),
        Verdict::Clip => None,
    }
}

fn blend([a, b, c]: Corners, [u, v]: [f64; 2]) -> [f64; 4] {
    from_fn(|i| a[i] + (b[i] - a[i]) * u + (c[i] - a[i]) * v)
}

/// The largest coordinate. Below the normal numbers, rounding errors shrink no further.
fn size(corners: Corners) -> f64 {
    let sizes = corners.as_flattened().iter().map(|value| value.abs());
    sizes.chain([f64::MIN_POSITIVE]).max_by(f64::total_cmp).unwrap()
}
