//! Delaunay triangulations beside delaunator and spade.

use anyhow::{Result, ensure};
use spade::{ConstrainedDelaunayTriangulation, DelaunayTriangulation, Triangulation};
use uvn_benches::points::{breaklines, clustered, grid, two_rows, typed, uniform};
use uvn_kernel::delaunay::Delaunay;

use super::{Job, MILLION};
use crate::race::Races;

const JOBS: [Job<2>; 4] = [
    ("delaunay/uniform-1M", 2.0, |seed| uniform(seed, MILLION)),
    ("delaunay/grid-1M", 2.0, |_| grid(1000)),
    ("delaunay/clustered-1M", 2.0, |seed| clustered(seed, MILLION)),
    ("delaunay/uniform-1k", 0.9, |seed| uniform(seed, 1000)),
];

pub(super) type Vertex = spade::Point2<f64>;

pub(super) fn run(races: &Races) -> Result<()> {
    for (job, target, input) in JOBS.into_iter().filter(|(job, ..)| races.wants(job)) {
        unconstrained(races, job, Some(target), &input(races.seed))?;
    }
    let job = "constrained/breaklines-100k";
    if races.wants(job) {
        let (input, constraints) = breaklines(races.seed, 100_000);
        let (points, vertices) = (typed(&input), spade_vertices(&input));
        let edges: Vec<_> = constraints.iter().map(|ends| ends.map(|end| end as usize)).collect();
        let ours = || Delaunay::constrained(&points, &constraints);
        let spade = || {
            ConstrainedDelaunayTriangulation::<Vertex>::bulk_load_cdt(
                vertices.clone(),
                edges.clone(),
            )
        };
        agree(job, &input, &ours()?, spade_triangles(&spade()?))?;
        races.run(job, "spade", Some(2.0), ours, spade);
    }
    let job = "constrained/two-rows-300k";
    if races.wants(job) {
        let [ours, jittered] = [0.0, 1e-6].map(|jitter| {
            let (input, constraints) = two_rows(races.seed, 300_000, jitter);
            let points = typed(&input);
            move || Delaunay::constrained(&points, &constraints)
        });
        ours()?;
        jittered()?;
        races.run(job, "uvn with jitter", Some(1.0), ours, jittered);
    }
    Ok(())
}

fn unconstrained(races: &Races, job: &str, target: Option<f64>, input: &[[f64; 2]]) -> Result<()> {
    let points = typed(input);
    let ours = || Delaunay::new(&points);

    let their_points: Vec<_> = input.iter().map(|&[x, y]| delaunator::Point { x, y }).collect();
    let delaunator = || delaunator::triangulate(&their_points);
    let corners: Vec<_> = delaunator().triangles.into_iter().map(|corner| input[corner]).collect();
    agree(job, input, &ours()?, corners.as_chunks().0.to_vec())?;
    races.run(job, "delaunator", target, ours, delaunator);

    let vertices = spade_vertices(input);
    let spade = || DelaunayTriangulation::<Vertex>::bulk_load(vertices.clone());
    agree(job, input, &ours()?, spade_triangles(&spade()?))?;
    races.run(job, "spade", target, ours, spade);
    Ok(())
}

pub(super) fn spade_vertices(input: &[[f64; 2]]) -> Vec<Vertex> {
    input.iter().map(|&point| point.into()).collect()
}

fn spade_triangles(triangulation: &impl Triangulation<Vertex = Vertex>) -> Vec<[[f64; 2]; 3]> {
    triangulation.inner_faces().map(|face| face.positions().map(Into::into)).collect()
}

/// Compares the triangles by their boxes, which are the same for either diagonal of a grid's cell.
fn agree(job: &str, input: &[[f64; 2]], ours: &Delaunay, theirs: Vec<[[f64; 2]; 3]>) -> Result<()> {
    let boxes = |triangles: Vec<[[f64; 2]; 3]>| {
        let span = |mut bits: [u64; 3]| {
            bits.sort_unstable();
            [bits[0], bits[2]]
        };
        let bounds =
            |corners: [[f64; 2]; 3]| [0, 1].map(|i| span(corners.map(|at| at[i].to_bits())));
        let mut boxes: Vec<_> = triangles.into_iter().map(bounds).collect();
        boxes.sort_unstable();
        boxes
    };
    let ours = ours.triangles().iter().map(|corners| corners.map(|corner| input[corner as usize]));
    ensure!(boxes(ours.collect()) == boxes(theirs), "{job}: the triangles differ");
    Ok(())
}
