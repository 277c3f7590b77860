//! Convex hulls beside geo and parry. Those round, so their hulls are compared by size.

use anyhow::{Result, bail, ensure};
use geo::algorithm::convex_hull::quick_hull;
use uvn_benches::points::{on_sphere, typed, uniform};
use uvn_kernel::hull::{Hull3, convex_hull_2d, convex_hull_3d};

use super::{Job, MILLION};
use crate::race::Races;

const PLANE: [Job<2>; 3] = [
    ("hull2/uniform-1M", 7.0, |seed| uniform(seed, MILLION)),
    ("hull2/circle-1M", 2.5, |seed| on_sphere(seed, MILLION)),
    ("hull2/uniform-1k", 1.5, |seed| uniform(seed, 1000)),
];

const SPACE: [Job<3>; 3] = [
    ("hull3/cube-1M", 4.0, |seed| uniform(seed, MILLION)),
    ("hull3/sphere-100k", 6.0, |seed| on_sphere(seed, 100_000)),
    ("hull3/cube-1k", 1.3, |seed| uniform(seed, 1000)),
];

pub(super) fn run(races: &Races) -> Result<()> {
    for (job, target, input) in PLANE.into_iter().filter(|(job, ..)| races.wants(job)) {
        plane(races, job, Some(target), &input(races.seed))?;
    }
    for (job, target, input) in SPACE.into_iter().filter(|(job, ..)| races.wants(job)) {
        space(races, job, Some(target), &input(races.seed))?;
    }
    Ok(())
}

fn plane(races: &Races, job: &str, target: Option<f64>, input: &[[f64; 2]]) -> Result<()> {
    let points = typed(input);
    let ours = || convex_hull_2d(&points);
    let our_area = area(ours()?.iter().map(|&corner| input[corner as usize]).collect());

    // geo reorders its input, and would be timed on its own output without the copy.
    let coords: Vec<geo::Coord> = input.iter().map(|&point| point.into()).collect();
    let mut scratch = coords.clone();
    let mut geo = || {
        scratch.copy_from_slice(&coords);
        quick_hull(&mut scratch)
    };
    agree(job, our_area, area(geo().coords().map(|coord| [coord.x, coord.y]).collect()))?;
    races.run(job, "geo", target, ours, geo);

    let vectors: Vec<parry2d_f64::math::Vector> = input.iter().map(|&point| point.into()).collect();
    let parry = || parry2d_f64::transformation::convex_hull_idx(&vectors);
    agree(job, our_area, area(parry().iter().map(|&corner| input[corner]).collect()))?;
    races.run(job, "parry2d-f64", target, ours, parry);
    Ok(())
}

fn space(races: &Races, job: &str, target: Option<f64>, input: &[[f64; 3]]) -> Result<()> {
    use parry3d_f64::math::Vector;
    let (points, vectors) =
        (typed(input), input.iter().map(|&p| p.into()).collect::<Vec<Vector>>());
    let volume = |vertices: &[Vector], faces: &[[u32; 3]]| {
        let corners = faces.iter().map(|face| face.map(|corner| vertices[corner as usize]));
        corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    };
    let ours = || convex_hull_3d(&points);
    let parry = || parry3d_f64::transformation::convex_hull(&vectors);
    let Hull3::Solid(our_faces) = ours()? else { bail!("{job}: the hull is flat") };
    let (their_vertices, their_faces) = parry();
    agree(job, volume(&vectors, &our_faces), volume(&their_vertices, &their_faces))?;
    races.run(job, "parry3d-f64", target, ours, parry);
    Ok(())
}

fn area(ring: Vec<[f64; 2]>) -> f64 {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    sides.map(|(a, b)| (a[0] * b[1] - a[1] * b[0]) / 2.0).sum()
}

fn agree(job: &str, ours: f64, theirs: f64) -> Result<()> {
    ensure!((ours - theirs).abs() < 1e-9, "{job}: the hulls measure {ours} and {theirs}");
    Ok(())
}
