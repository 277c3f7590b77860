//! Delaunay triangulations, with and without constraints.

#![no_main]

use uvn_fuzz::Points;
use uvn_testkit::points::delaunay::checked_crossing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let pairs = (0..input.byte()? % 16).map(|_| Some([input.byte()?, input.byte()?]));
    let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
    let points = input.up_to(48);
    let index = |byte: u8| u32::from(byte).checked_rem(points.len() as u32);
    let constraints = pairs.into_iter().filter_map(|[a, b]| Some([index(a)?, index(b)?]));
    let mut constraints: Vec<_> = constraints.collect();
    while let Some([_, second]) = checked_crossing(&points, &constraints) {
        constraints.remove(second);
    }
    Some(())
}
