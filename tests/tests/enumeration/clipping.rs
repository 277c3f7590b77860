//! The clipper, against the inner part found without clipping: from every pair of its limits.
//!
//! A place is the weights of the second and third corner. On these lattices the oracle's sums and
//! products are small whole numbers, which floats hold exactly.

use std::array::from_fn;

use itertools::{Itertools, iproduct};
use uvn_kernel::algebra::DepthRange;
use uvn_kernel::prelude::*;

use crate::lattice;

/// Far less than the distance between two places that the lattices can give.
const TOLERANCE: f64 = 1e-13;

type Corners = [[f64; 4]; 3];
type Place = Point2;

/// `[a, b, c]`, for a·u + b·v + c ≥ 0.
type Limit = Vector3;

const TRIANGLE: [Limit; 3] =
    [vector3(1.0, 0.0, 0.0), vector3(0.0, 1.0, 0.0), vector3(-1.0, -1.0, 1.0)];

/// The corners of the part of a triangle that is inside the volume, with repeats.
fn inner_corners<R: DepthRange>(corners: Corners) -> Vec<Place> {
    let [a, b, c] = corners.map(|[x, y, z, w]| {
        let forwards = R::FAR - R::NEAR;
        [w + x, w - x, w + y, w - y, (z - R::NEAR * w) * forwards, (R::FAR * w - z) * forwards]
    });
    let planes: [Limit; 6] = from_fn(|i| vector3(b[i] - a[i], c[i] - a[i], a[i]));
    let limits = || TRIANGLE.iter().chain(&planes);
    let crossings = limits().array_combinations().map(|[first, &second]| first.cross(second));
    let is_inside =
        |at: &Vector3| at.z != 0.0 && limits().all(|limit| limit.dot(*at) * at.z >= 0.0);
    crossings.filter(is_inside).map(|at| point2(at.x / at.z, at.y / at.z)).collect()
}

fn twice_area(ring: &[Place]) -> f64 {
    ring.iter().circular_tuple_windows().map(|(a, b)| a.to_vector().cross(b.to_vector())).sum()
}

/// Twice the area of the convex polygon with these corners, which it sorts.
fn twice_convex_area(corners: &mut [Place]) -> f64 {
    let Ok(middle) = Place::centroid(corners) else { return 0.0 };
    let angle = |corner: &Place| libm::atan2(corner.y - middle.y, corner.x - middle.x);
    corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    twice_area(corners)
}

fn is_near<const D: usize>(a: [f64; D], b: [f64; D]) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= TOLERANCE)
}

/// Whether a kept point is exactly inside the volume, and at its place in the triangle.
fn is_sound<R: DepthRange>([a, b, c]: Corners, kept: Homogeneous3<Clip<R>>, place: Place) -> bool {
    let blend = from_fn(|i| a[i] + (b[i] - a[i]) * place.x + (c[i] - a[i]) * place.y);
    ClipVolume::new().outcode(kept) == Outcode::INSIDE
        && is_near(kept.to_array(), blend)
        && TRIANGLE.iter().all(|limit| limit.dot([place.x, place.y, 1.0]) >= -TOLERANCE)
}

fn check_triangle<R: DepthRange>(corners: Corners) {
    let places = [point2(0.0, 0.0), point2(1.0, 0.0), point2(0.0, 1.0)];
    let kept = ClipVolume::<R>::new()
        .clip_polygon(corners.map(Homogeneous3::from).into_iter().zip(places));
    let (kept, mut inner) = (kept.unwrap(), inner_corners::<R>(corners));
    let outline: Vec<_> = kept.iter().map(|corner| corner.attributes).collect();
    let area = twice_convex_area(&mut inner);
    let is_kept =
        |place: &Place| outline.iter().any(|kept| is_near(kept.to_array(), place.to_array()));
    // After one rounded cut, the next plane may miss a part that has no area.
    let is_right = kept.iter().all(|corner| is_sound(corners, corner.position, corner.attributes))
        && is_near([twice_area(&outline)], [area])
        && (inner.iter().all(is_kept) || area <= TOLERANCE);
    assert!(is_right, "{corners:?} gave {kept:?}, not {inner:?}");
}

fn check_segment<R: DepthRange>(a: [f64; 4], b: [f64; 4]) {
    let kept = ClipVolume::<R>::new().clip_segment(a.into(), b.into()).unwrap();
    // The segment is one edge of this triangle.
    let inner = inner_corners::<R>([a, b, a]).into_iter().map(|place| place.x);
    let inner = inner.minmax().into_option().map(<[f64; 2]>::from);
    let is_right = match (kept, inner) {
        (Some(kept), Some(inner)) => {
            is_near(kept.parameters, inner)
                && (0..2).all(|i| is_sound([a, b, a], kept.ends[i], point2(inner[i], 0.0)))
        }
        (Some(_), None) => false,
        (None, inner) => inner.is_none_or(|[first, last]| first == last),
    };
    assert!(is_right, "{a:?} to {b:?} gave {kept:?}, not {inner:?}");
}

#[test]
fn every_lattice_segment_is_clipped_to_its_inner_part() {
    let points = lattice([&[-2, -1, 0, 1, 2]; 4]);
    for (&a, &b) in iproduct!(&points, &points) {
        check_segment::<MinusOneToOne>(a, b);
        check_segment::<ZeroToOne>(a, b);
        check_segment::<OneToZero>(a, b);
    }
}

#[test]
fn every_lattice_triangle_is_clipped_to_its_inner_part() {
    let points = lattice([&[-2, 0, 2], &[-2, 0, 2], &[-2, 0, 2], &[-1, 0, 1, 2]]);
    // Starting from another corner gives the same triangle.
    for (first, &a) in points.iter().enumerate() {
        for (&b, &c) in iproduct!(&points[first..], &points[first..]) {
            check_triangle::<MinusOneToOne>([a, b, c]);
            check_triangle::<ZeroToOne>([a, b, c]);
            check_triangle::<OneToZero>([a, b, c]);
        }
    }
}
