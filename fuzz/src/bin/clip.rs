//! The clipper, in each depth range, with a guard band and extra planes.

#![no_main]

use uvn_fuzz::Points;
use uvn_kernel::algebra::DepthRange;
use uvn_kernel::prelude::*;
use uvn_testkit::clipping::{check_segment, check_triangle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    match input.byte()? % 3 {
        0 => clip::<MinusOneToOne>(input),
        1 => clip::<ZeroToOne>(input),
        _ => clip::<OneToZero>(input),
    }
}

fn clip<R: DepthRange>(mut input: Points) -> Option<()> {
    let [x, y] = [input.byte()?, input.byte()?].map(|byte| f64::from(byte % 16 + 1) / 2.0);
    let mut volume = ClipVolume::<R>::new().with_guard_band(x, y).unwrap();
    // Lattices have no negative coordinates of their own.
    let center = input.point::<4>()?;
    let centered = |point: [f64; 4]| std::array::from_fn(|i| point[i] - center[i]);
    let [a, b, c] = input.several()?.map(centered);
    for plane in input.up_to(8).into_iter().map(centered).flat_map(ClipPlane::new) {
        volume = volume.with_plane(plane).unwrap();
    }
    check_triangle(&volume, [a, b, c], 1e-12);
    check_segment(&volume, [a, b], 1e-12);
    Some(())
}
