//! Nearest sites, Voronoi cells and natural neighbours.

#![no_main]

use uvn_fuzz::Points;
use uvn_kernel::delaunay::Voronoi;
use uvn_kernel::prelude::Aabb;
use uvn_testkit::points::generators::typed;
use uvn_testkit::points::voronoi::{check_cell, check_natural_neighbors, check_nearest};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let [point, corners @ ..] = input.several::<3, 2>()?;
    let sites = input.up_to(12);
    let (voronoi, bounds) =
        (Voronoi::new(&typed(&sites)).unwrap(), Aabb::around(typed(&corners)).unwrap());
    check_nearest(&voronoi, point).unwrap();
    check_natural_neighbors(&voronoi, point).unwrap();
    (0..sites.len() as u32).for_each(|site| check_cell(&voronoi, site, bounds).unwrap());
    Some(())
}
