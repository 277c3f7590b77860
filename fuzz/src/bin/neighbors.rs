//! Nearest points in clouds that are full of ties.

#![no_main]

use uvn_fuzz::Points;
use uvn_kernel::kd_tree::KdTree;
use uvn_kernel::prelude::*;
use uvn_testkit::points::neighbors::check_neighbors;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let (sets, count) = (InstructionSet::available(), usize::from(input.byte()?));
    let [eye, other] = input.several()?.map(Point3::from);
    let points: Vec<_> = input.up_to(300).into_iter().map(Point3::from).collect();
    let tree = KdTree::new(&points).unwrap().with_instructions(sets[count % sets.len()]);
    check_neighbors(&tree, &points, eye, count / 3, eye.distance_to(other));
    Some(())
}
