//! Predicates, hulls, Delaunay triangulations, queries on those, and batch transforms.

mod delaunay;
mod hulls;
mod predicates;
mod terrain;
mod transforms;

use crate::race::Races;

const MILLION: usize = 1_000_000;

/// A job's name, its target, and its input from a seed.
type Job<const D: usize> = (&'static str, f64, fn(u64) -> Vec<[f64; D]>);

pub(crate) fn run(races: &Races) -> anyhow::Result<()> {
    predicates::run(races)?;
    hulls::run(races)?;
    delaunay::run(races)?;
    terrain::run(races)?;
    transforms::run(races)
}
