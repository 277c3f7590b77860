//! Segments, regions, winding numbers and collisions on tetrahedra that cut and touch each other.

#![no_main]

use std::ops::Bound::{Excluded, Included, Unbounded};

use uvn_fuzz::Points;
use uvn_kernel::prelude::*;
use uvn_testkit::surfaces::queries::{
    check_box, check_pair, check_segment, check_self_intersections, check_sphere, check_winding,
};
use uvn_testkit::surfaces::soup::{mesh_of, tetrahedron};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let (query, choice) = (input.byte()?, usize::from(input.byte()?));
    let [from, to] = input.several()?.map(Point3::from);
    let soup: Vec<_> =
        std::iter::from_fn(|| input.several()).take(4).flat_map(tetrahedron).collect();
    let sets = InstructionSet::available();
    let (instructions, cut) = (sets[choice % sets.len()], choice % (soup.len() + 1));
    let bvh = Bvh::new(&mesh_of(&soup)).with_instructions(instructions);
    let bound =
        |at: usize| [Unbounded, Excluded(0.0), Included(0.5), Excluded(0.5), Excluded(1.0)][at % 5];
    match query % 6 {
        0 => {
            _ = check_segment(
                &bvh,
                &soup,
                Segment::new(from, to).ok()?,
                [choice, choice / 5].map(bound),
            )
        }
        1 => _ = check_box(&bvh, &soup, Aabb::around([from, to]).ok()?),
        2 => _ = check_sphere(&bvh, &soup, Sphere::new(from, from.distance_to(to)).ok()?),
        3 => _ = check_self_intersections(&bvh, &soup),
        4 if !soup.is_empty() => check_winding(&soup, cut, from),
        _ => {
            let turn = Affine3::rotation_z(degrees(f64::from(query / 6 % 4) * 45.0));
            let pose = turn.then(Affine3::translation(to - from));
            check_pair([&mesh_of(&soup[..cut]), &mesh_of(&soup[cut..])], pose, instructions);
        }
    }
    Some(())
}
