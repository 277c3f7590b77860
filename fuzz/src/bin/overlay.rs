//! Overlays of any rings, and constraints along their edges.

#![no_main]

use uvn_fuzz::Points;
use uvn_kernel::delaunay::Delaunay;
use uvn_testkit::solids::booleans::OPERATIONS;
use uvn_testkit::solids::overlays::{RULES, checked, typed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let choice = usize::from(input.byte()?);
    let ring = || input.byte().map(|length| input.up_to(usize::from(length % 12)));
    let rings: Vec<_> = std::iter::from_fn(ring).take(4).collect();
    let (subject, clip) = rings.split_at(rings.len().div_ceil(2));
    checked::<f64>([subject, clip], OPERATIONS[choice % 4], RULES[choice / 4 % 4]);

    let mut points = typed::<f64>(&rings).concat();
    let path: Vec<_> = (1..points.len() as u32).map(|end| [end - 1, end]).collect();
    Delaunay::constrained_with_crossings(&mut points, &path).unwrap();
    Some(())
}
