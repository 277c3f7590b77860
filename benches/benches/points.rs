//! Benchmarks of the predicates, hulls, Delaunay triangulations and batch transforms.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use uvn_benches::points::{
    breaklines, cloud_and_transform, clustered, grid, groups, nearly_coplanar, on_sphere, typed,
    uniform,
};
use uvn_kernel::algebra::Point;
use uvn_kernel::delaunay::Delaunay;
use uvn_kernel::hull::{convex_hull_2d, convex_hull_3d};
use uvn_kernel::predicates::{incircle, insphere, orient2d, orient3d};
use uvn_kernel::prelude::*;

const SEED: u64 = 1;
const MILLION: usize = 1_000_000;

/// Builds the input only if the filter admits the benchmark.
fn measure<I, O>(c: &mut Criterion, name: &str, input: impl Fn() -> I, work: impl Fn(&mut I) -> O) {
    let mut built = None;
    c.bench_function(name, |bencher| {
        let input = built.get_or_insert_with(&input);
        bencher.iter(|| work(black_box(input)));
    });
}

fn predicate<const D: usize, const N: usize>(
    c: &mut Criterion,
    name: &str,
    calls: Vec<[[f64; D]; N]>,
    decide: impl Fn([Point<D, World, f64>; N]) -> Result<Sign, Error>,
) {
    let calls: Vec<_> = calls.iter().map(|call| call.map(Point::from)).collect();
    let is_positive = |call: &&[_; N]| decide(**call) == Ok(Sign::Positive);
    measure(c, name, || &calls, |calls| calls.iter().filter(is_positive).count());
}

fn predicates(bench: &mut Criterion) {
    predicate(bench, "orient2d/1k", groups(&uniform(SEED, 3000)), |[a, b, c]| orient2d(a, b, c));
    for (name, calls) in
        [("1k", groups(&uniform(SEED, 4000))), ("near-1k", nearly_coplanar(SEED, 1000))]
    {
        predicate(bench, &format!("orient3d/{name}"), calls, |[a, b, c, d]| orient3d(a, b, c, d));
    }
    for (name, points) in [("1k", uniform(SEED, 4000)), ("near-1k", on_sphere(SEED, 4000))] {
        let name = format!("incircle/{name}");
        predicate(bench, &name, groups(&points), |[a, b, c, d]| incircle(a, b, c, d));
    }
    for (name, points) in [("1k", uniform(SEED, 5000)), ("near-1k", on_sphere(SEED, 5000))] {
        let name = format!("insphere/{name}");
        predicate(bench, &name, groups(&points), |[a, b, c, d, e]| insphere(a, b, c, d, e));
    }
}

type Shape<const D: usize> = (&'static str, fn() -> Vec<[f64; D]>);

fn each_shape<const D: usize, O>(
    c: &mut Criterion,
    shapes: &[Shape<D>],
    work: impl Fn(&[Point<D, World, f64>]) -> Result<O, Error>,
) {
    for (name, points) in shapes {
        measure(c, name, || typed(&points()), |points| work(points).unwrap());
    }
}

fn hulls(c: &mut Criterion) {
    let plane: [Shape<2>; _] = [
        ("hull2/uniform-1M", || uniform(SEED, MILLION)),
        ("hull2/circle-1M", || on_sphere(SEED, MILLION)),
        ("hull2/uniform-1k", || uniform(SEED, 1000)),
    ];
    each_shape(c, &plane, convex_hull_2d);
    let space: [Shape<3>; _] = [
        ("hull3/cube-1M", || uniform(SEED, MILLION)),
        ("hull3/sphere-100k", || on_sphere(SEED, 100_000)),
        ("hull3/cube-1k", || uniform(SEED, 1000)),
    ];
    each_shape(c, &space, convex_hull_3d);
}

fn triangulations(c: &mut Criterion) {
    let shapes: [Shape<2>; _] = [
        ("delaunay/uniform-1M", || uniform(SEED, MILLION)),
        ("delaunay/grid-1M", || grid(1000)),
        ("delaunay/clustered-1M", || clustered(SEED, MILLION)),
        ("delaunay/uniform-1k", || uniform(SEED, 1000)),
    ];
    each_shape(c, &shapes, Delaunay::new);
    let (points, constraints) = breaklines(SEED, 100_000);
    let constrain = |points: &mut Vec<_>| Delaunay::constrained(points, &constraints).unwrap();
    measure(c, "constrained/breaklines-100k", || typed(&points), constrain);
}

fn transforms(c: &mut Criterion) {
    for (name, count) in [("transform/1k", 1000), ("transform/1M", MILLION)] {
        let input = || (cloud_and_transform(SEED, count), vec![Point3::origin(); count]);
        measure(c, name, input, |((points, transform), images)| {
            transform.apply_to_points(points, images, InstructionSet::best()).unwrap();
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = predicates, hulls, triangulations, transforms
}
criterion_main!(benches);
