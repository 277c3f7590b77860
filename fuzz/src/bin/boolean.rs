//! Booleans of tetrahedra, cuts of them by a plane, and repairs of some of their faces.

#![no_main]

use uvn_fuzz::Points;
use uvn_kernel::prelude::*;
use uvn_kernel::solid::Finish;
use uvn_testkit::solids::booleans::{OPERATIONS, check_clean, check_cut, checked};
use uvn_testkit::surfaces::soup::{mesh_of, tetrahedron};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let choice = usize::from(input.byte()?);
    let plane = Plane::through(input.several()?.map(Point3::from));
    let tetrahedra: Vec<_> =
        std::iter::from_fn(|| input.several()).map(tetrahedron).take(4).collect();
    let finish = Finish { tidy: choice & 4 != 0, ..Finish::default() };

    let operands: Vec<_> =
        tetrahedra.chunks(1 + choice / 8 % 2).map(|own| mesh_of(own.as_flattened())).collect();
    checked(OPERATIONS[choice % 4], &operands.iter().collect::<Vec<_>>(), finish);
    let repair =
        mesh_of(tetrahedra.as_flattened().get(choice / 16..)?).repaired(None, finish).unwrap();
    if repair.rounding.is_verified {
        check_clean(&repair.mesh);
    }
    check_cut(operands.first()?, plane.ok()?);
    Some(())
}
