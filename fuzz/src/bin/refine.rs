//! Triangulations within an outline, their refinement, and locating points in both.

#![no_main]

use uvn_fuzz::Points;
use uvn_kernel::delaunay::{Quality, Triangulation};
use uvn_kernel::prelude::degrees;
use uvn_testkit::points::generators::typed;
use uvn_testkit::points::triangulation::{check_location, check_refinement, check_within};
use uvn_testkit::surfaces::polygons::polygon;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let (angle, parts, constraints) = (input.byte()? % 31, input.byte()? % 32, input.byte()? % 3);
    let [point, points @ ..] = input.several::<5, 2>()?;
    let ring = || input.byte().map(|length| input.up_to(3 + usize::from(length % 4)));
    let rings: Vec<_> =
        std::iter::from_fn(ring).take_while(|ring| ring.len() >= 3).take(2).collect();
    let outline = polygon(rings.first().map(|_| &rings)?);

    let constraints = &[[0, 1], [1, 2]][..constraints.into()];
    let coarse = Triangulation::within(&outline, &typed(&points), constraints).ok()?;
    check_within(&rings, &coarse).unwrap();
    check_location(&coarse, point).unwrap();

    let greatest_area = outline.area().map_or(f64::INFINITY, |area| area / f64::from(parts));
    let quality = Quality { least_angle: degrees(angle.into()), greatest_area, most_points: 300 };
    let fine = coarse.refined(quality).ok()?;
    check_refinement(&coarse, &fine, quality).unwrap();
    check_location(&fine, point).unwrap();
    Some(())
}
