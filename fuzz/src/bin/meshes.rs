//! Measuring, mending and simplifying hulls that cut and touch each other, with faults.

#![no_main]

use uvn_fuzz::Points;
use uvn_kernel::prelude::*;
use uvn_kernel::simplify::Simplification;
use uvn_testkit::surfaces::meshes::{
    check_components, check_oriented_bounds, check_repair, check_simplified, check_volume,
};
use uvn_testkit::surfaces::soup::{mesh_of, soup_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let (query, choice) = (input.byte()?, input.byte()?);
    let (mut soup, mut groups) = (Vec::new(), Vec::new());
    for _ in 0..=choice % 3 {
        let count = input.byte()? % 24;
        let points: Vec<Point3> = input.up_to(count.into()).into_iter().map(Into::into).collect();
        for [a, b, c] in soup_of(&Mesh::convex_hull(&points).ok()?) {
            let fault = input.byte().unwrap_or(2) % 32;
            soup.extend((fault != 0).then_some(if fault == 1 { [a, c, b] } else { [a, b, c] }));
            groups.extend((fault != 0).then_some(u32::from(fault > 28)));
        }
    }
    let mesh = mesh_of(&soup).with_materials(groups).unwrap();
    match query % 6 {
        0 => check_volume(&mesh),
        1 => check_components(&mesh),
        2 => check_oriented_bounds(&mesh),
        3 => check_repair(&mesh),
        kind => {
            let share = mesh.bounds()?.size().length() * f64::from(choice / 8) / 64.0;
            let tolerance = Some(share).filter(|&share| kind == 4 && share > 0.0);
            let goal = Simplification { triangles: 0, tolerance, lock_boundary: query >= 128 };
            check_simplified(&mesh, goal);
        }
    }
    Some(())
}
