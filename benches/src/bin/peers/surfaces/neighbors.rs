//! Nearest points, beside kiddo's immutable tree, which is its fastest. Both get `f32` input.

use std::num::NonZero;

use anyhow::{anyhow, ensure};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use uvn_kernel::kd_tree::KdTree;
use uvn_kernel::prelude::*;

use super::models::{self, Place, scanned, scattered};
use crate::race::Races;

const QUERIES: usize = 1 << 15;
const TEN: NonZero<usize> = NonZero::new(10).unwrap();

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    let jobs = |name: &str| {
        ["k-d tree", "nearest point", "ten nearest"].map(|kind| format!("{kind} {name}"))
    };
    let cube = Aabb::around([Place::origin(), Place::new(1.0, 1.0, 1.0)])?;
    for (name, count) in [("uniform 10k", 10_000), ("uniform 1M", 1_000_000)] {
        if jobs(name).iter().any(|job| races.wants(job)) {
            let queries = scattered(cube, QUERIES, races.seed + 1);
            race(races, &scattered(cube, count, races.seed), &queries, jobs(name))?;
        }
    }
    models::each(races, jobs, |mesh, jobs| {
        race(races, mesh.positions(), &scanned(mesh, QUERIES, races.seed)?, jobs)
    })
}

fn race(
    races: &Races,
    points: &[Place],
    queries: &[Place],
    [build, one, ten]: [String; 3],
) -> anyhow::Result<()> {
    let [bare_points, bare_queries]: [&[[f32; 3]]; 2] = [points, queries].map(bytemuck::cast_slice);
    let build_kiddo = || ImmutableKdTree::<f32, 3>::new_from_slice(bare_points);
    if races.wants(&build) {
        races.run(&build, "kiddo", None, || KdTree::new(points), build_kiddo);
    }
    let tree = KdTree::new(points)?.with_instructions(races.simd);
    let kiddo = build_kiddo().map_err(|error| anyhow!("{error:?}"))?;
    let agree = |ours: f64, theirs: f64| (ours - theirs).abs() <= 1e-5 * theirs;

    // Each side adds up the squares of its distances, so that the two can be compared.
    if races.wants(&one) {
        let ours = || {
            queries
                .iter()
                .flat_map(|&at| tree.nearest(at))
                .map(|it| f64::from(it.distance * it.distance))
                .sum()
        };
        let nearest = |at| kiddo.query(at).nearest_one::<SquaredEuclidean<f32>>().execute();
        let theirs = || bare_queries.iter().map(|at| f64::from(nearest(at).distance)).sum();
        ensure!(agree(ours(), theirs()), "{one}: kiddo differs");
        races.run(&one, "kiddo", Some(1.0), ours, theirs);
    }
    if races.wants(&ten) {
        let ours = || {
            let found = queries.iter().flat_map(|&at| tree.k_nearest(at, TEN.get()));
            found.map(|all| f64::from(all[9].distance * all[9].distance)).sum()
        };
        let nearest = |at| kiddo.query(at).nearest_n::<SquaredEuclidean<f32>>(TEN).execute();
        let theirs = || bare_queries.iter().map(|at| f64::from(nearest(at)[9].distance)).sum();
        ensure!(agree(ours(), theirs()), "{ten}: kiddo differs");
        races.run(&ten, "kiddo", Some(1.0), ours, theirs);
    }
    Ok(())
}
