//! Convex hulls in two and three dimensions.

#![no_main]

use uvn_fuzz::Points;
use uvn_testkit::points::hull::{checked_hull_2d, checked_hull_3d};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    if input.byte()? % 3 == 0 {
        checked_hull_2d(&[vec![input.point()?], input.up_to(200)].concat());
    } else {
        checked_hull_3d(&[vec![input.point()?], input.up_to(60)].concat());
    }
    Some(())
}
