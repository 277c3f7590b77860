//! Predicates, hulls, Delaunay triangulations and Voronoi diagrams.

pub mod delaunay;
pub mod generators;
pub mod hull;
pub mod integers;
pub mod neighbors;
pub mod triangulation;
pub mod voronoi;

/// The first fault that a validator found, if any.
pub type Verdict = Result<(), String>;

macro_rules! require {
    ($condition:expr, $($fault:tt)+) => {
        if !$condition {
            return Err(format!($($fault)+));
        }
    };
}
use require;

/// For each point, the index of the first that equals it.
pub fn first_equal<P: Ord>(points: &[P]) -> Vec<u32> {
    let mut firsts = std::collections::BTreeMap::new();
    points.iter().zip(0..).map(|(point, index)| *firsts.entry(point).or_insert(index)).collect()
}

/// Each item with the next, and the last with the first.
pub fn sides(ring: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]])
}
