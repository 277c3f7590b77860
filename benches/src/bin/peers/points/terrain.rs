//! Location, interpolation and refinement beside spade.

use anyhow::{Result, ensure};
use spade::{
    AngleLimit, ConstrainedDelaunayTriangulation, DelaunayTriangulation, FloatTriangulation,
    HierarchyHintGenerator, HintGenerator, LastUsedVertexHintGenerator, PositionInTriangulation,
    RefinementParameters, Triangulation as _,
};
use uvn_benches::points::{clustered, grid, typed, uniform};
use uvn_kernel::delaunay::{Located, Quality, Triangulation, Voronoi};
use uvn_kernel::prelude::*;

use super::delaunay::{Vertex, spade_vertices};
use crate::race::Races;

const SITES: usize = 100_000;

/// The side of the grid of queries.
const SIDE: u32 = 320;

pub(super) fn run(races: &Races) -> Result<()> {
    let (seed, count) = (races.seed, (SIDE * SIDE) as usize);
    let rows = || grid(SIDE).iter().map(|at| at.map(|i| (i + 0.5) / f64::from(SIDE))).collect();
    // Each of spade's two ways to start a search gets the order of queries that suits it.
    queries::<HierarchyHintGenerator<f64>>(races, "scattered", || {
        [uniform(seed, SITES), uniform(!seed, count)]
    })?;
    queries::<LastUsedVertexHintGenerator>(races, "in-rows", || [uniform(seed, SITES), rows()])?;
    queries::<HierarchyHintGenerator<f64>>(races, "clustered", || {
        let mut sites = clustered(seed, SITES + count);
        let queries = sites.split_off(SITES);
        [sites, queries]
    })?;
    refinement(races, "refine/area", 100, Quality { greatest_area: 1e-5, ..Quality::default() })?;
    refinement(
        races,
        "refine/angle",
        30_000,
        Quality { least_angle: degrees(28.0), ..Quality::default() },
    )
}

fn queries<Hints: HintGenerator<f64>>(
    races: &Races,
    name: &str,
    input: impl Fn() -> [Vec<[f64; 2]>; 2],
) -> Result<()> {
    let jobs = ["locate", "nearest-site", "linear", "natural-neighbour"]
        .map(|job| format!("{job}/{name}"));
    if !jobs.iter().any(|job| races.wants(job)) {
        return Ok(());
    }
    let [sites, queries] = input();
    let (voronoi, points) = (Voronoi::new(&typed(&sites))?, typed(&queries));
    let spade = DelaunayTriangulation::<Vertex, (), (), (), Hints>::bulk_load_stable(
        spade_vertices(&sites),
    )?;
    let vertices = spade_vertices(&queries);
    let (ours, heights) = (voronoi.triangulation(), uniform::<1>(races.seed, sites.len()).concat());
    let (linear, natural) = (spade.barycentric(), spade.natural_neighbor());

    let [locate, nearest, by_triangle, by_neighbors] = &jobs;
    let queries = (&points[..], &vertices[..]);
    race(
        races,
        (locate, Some(2.0), queries),
        |point| matches!(ours.locate(point), Ok(Located::Triangle(_))).then_some(1.0),
        |point| matches!(spade.locate(point), PositionInTriangulation::OnFace(_)).then_some(1.0),
    )?;
    race(
        races,
        (nearest, None, queries),
        |point| voronoi.nearest(point).ok().map(f64::from),
        |point| spade.nearest_neighbor(point).map(|vertex| vertex.index() as f64),
    )?;
    race(
        races,
        (by_triangle, Some(2.0), queries),
        |point| ours.interpolate(&heights, point).ok()?,
        |point| linear.interpolate(|vertex| heights[vertex.index()], point),
    )?;
    race(
        races,
        (by_neighbors, Some(2.0), queries),
        |point| voronoi.interpolate(&heights, point).ok()?,
        |point| natural.interpolate(|vertex| heights[vertex.index()], point),
    )
}

type Queries<'a> = (&'a [Point2], &'a [Vertex]);

fn race(
    races: &Races,
    (job, target, (points, vertices)): (&str, Option<f64>, Queries),
    ours: impl Fn(Point2) -> Option<f64>,
    theirs: impl Fn(Vertex) -> Option<f64>,
) -> Result<()> {
    if races.wants(job) {
        for (&point, &vertex) in points.iter().zip(vertices) {
            let [a, b] = [ours(point), theirs(vertex)].map(|answer| answer.unwrap_or(-1.0));
            ensure!((a - b).abs() < 1e-5, "{job}: at {point}, {a} is not {b}");
        }
        let ours = || points.iter().filter_map(|&point| ours(point)).sum::<f64>();
        let theirs = || vertices.iter().filter_map(|&vertex| theirs(vertex)).sum::<f64>();
        races.run(job, "spade", target, ours, theirs);
    }
    Ok(())
}

/// Refines the unit square, with so many points in it.
fn refinement(races: &Races, job: &str, points: usize, quality: Quality) -> Result<()> {
    if !races.wants(job) {
        return Ok(());
    }
    let input = [grid(2), uniform(races.seed, points)].concat();
    let coarse = Triangulation::new(&typed(&input))?;
    let ours = || coarse.refined(quality);

    let their_coarse =
        ConstrainedDelaunayTriangulation::<Vertex>::bulk_load(spade_vertices(&input))?;
    let spade = || {
        let mut parameters = RefinementParameters::new()
            .with_angle_limit(AngleLimit::from_deg(quality.least_angle.degrees()))
            .with_max_additional_vertices(quality.most_points);
        if quality.greatest_area.is_finite() {
            parameters = parameters.with_max_allowed_area(quality.greatest_area);
        }
        let mut fine = their_coarse.clone();
        let is_complete = fine.refine(parameters).refinement_complete;
        (is_complete, fine)
    };
    let (our_count, (is_complete, theirs)) = (ours()?.points().len(), spade());
    let their_count = theirs.num_vertices();
    ensure!(is_complete, "{job}: spade gave up");
    ensure!(our_count * 10 <= their_count * 11, "{job}: {our_count} points against {their_count}");
    races.run(job, "spade", Some(2.0), ours, spade);
    Ok(())
}
