//! Ray casts and point queries on tetrahedra that cut and touch each other.

#![no_main]

use uvn_fuzz::Points;
use uvn_kernel::prelude::*;
use uvn_testkit::surfaces::soup::{check_point, check_ray, mesh_of, tetrahedron};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let (sets, choice) = (InstructionSet::available(), usize::from(input.byte()?));
    let [from, to] = input.several()?.map(Point3::from);
    let tetrahedra = std::iter::from_fn(|| input.several()).take(12);
    let soup: Vec<_> = tetrahedra.flat_map(tetrahedron).collect();
    let bvh = Bvh::new(&mesh_of(&soup)).with_instructions(sets[choice % sets.len()]);
    match Ray::new(from, to - from) {
        Ok(ray) if choice < 128 => _ = check_ray(&bvh, &soup, ray),
        _ if soup.is_empty() => {}
        _ => check_point(&bvh, &soup, from),
    }
    Some(())
}
