//! Overlays in the plane, beside i_overlay, which rounds its input to 32-bit integers.

use std::f64::consts::TAU;

use anyhow::ensure;
use i_overlay::core::fill_rule::FillRule as TheirRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_benches::surfaces::island;
use uvn_kernel::overlay::{FillRule, Operation, overlay};
use uvn_kernel::prelude::*;
use uvn_testkit::solids::overlays::{rings_of, typed};

use crate::race::Races;

type Operands = [Vec<Vec<[f64; 2]>>; 2];

/// A name, the operands of a size for a seed, that size, and how many pairs there are.
type Job = (&'static str, fn(usize, u64) -> Operands, usize, u64);

// One small pair over and over would let the processor learn every branch.
const JOBS: [Job; 6] = [
    ("overlay coasts of 100, 200 of them", coasts, 100, 200),
    ("overlay coasts of 100k", coasts, 100_000, 1),
    ("overlay grids of 4², 200 of them", grids, 4, 200),
    ("overlay grids of 200²", grids, 200, 1),
    ("overlay 2 stars, 200 of them", stars, 1, 200),
    ("overlay 4,000 stars", stars, 2000, 1),
];

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    let operations = [(Operation::Union, OverlayRule::Union), (Operation::Xor, OverlayRule::Xor)];
    for (job, operands, size, count) in JOBS.into_iter().filter(|job| races.wants(job.0)) {
        let arrays: Vec<_> = (0..count).map(|k| operands(size, races.seed + 2 * k)).collect();
        let points: Vec<_> =
            arrays.iter().map(|pair| pair.each_ref().map(|rings| typed::<f64>(rings))).collect();
        let ours = || {
            let both = |[a, b]: &[Vec<_>; 2]| {
                operations.map(|(operation, _)| overlay(a, operation, b, FillRule::NonZero))
            };
            points.iter().flat_map(both).collect::<Result<Vec<_>, _>>()
        };
        let theirs = || {
            let both = |[a, b]: &Operands| {
                operations.map(|(_, rule)| a.overlay(b, rule, TheirRule::NonZero))
            };
            arrays.iter().flat_map(both).collect::<Vec<_>>()
        };
        for (region, shapes) in ours()?.iter().zip(theirs()) {
            let polygons = shapes.into_iter().map(Polygon::<World>::from_rings);
            let area = polygons.map(|polygon| polygon?.area()).sum::<Result<f64, _>>()?;
            let exact = region.area()?;
            ensure!(
                (area / exact - 1.0).abs() < 1e-4,
                "{job}: the peer covers {area}, not {exact}"
            );
        }
        races.run(job, "i_overlay", Some(1.0), ours, theirs);
    }
    Ok(())
}

fn coasts(corners: usize, seed: u64) -> Operands {
    [seed, seed + 1].map(|seed| rings_of(&island(corners, 0, seed)))
}

/// Two grids of squares. Each square overlaps the corners of four in the other grid.
fn grids(side: usize, seed: u64) -> Operands {
    [0.0, 13.0 + (seed % 5) as f64].map(|shift| {
        let square = |id: usize| {
            let [x, y] = [id % side, id / side].map(|step| 30.0 * step as f64 + shift);
            vec![[x, y], [x + 20.0, y], [x + 20.0, y + 20.0], [x, y + 20.0]]
        };
        (0..side * side).map(square).collect()
    })
}

/// Two sets of stars of twelve points, scattered so that most overlap some others.
fn stars(count: usize, seed: u64) -> Operands {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut star = |_| {
        let [x, y] = [(); 2].map(|()| random.random_range(0.0..1.5) * (count as f64).sqrt());
        let corner = |id: u32| {
            let radius = if id.is_multiple_of(2) {
                random.random_range(0.7..1.3)
            } else {
                random.random_range(0.2..0.6)
            };
            let (sine, cosine) =
                libm::sincos(TAU * (f64::from(id) + random.random_range(0.0..0.8)) / 24.0);
            [x + radius * cosine, y + radius * sine]
        };
        (0..24).map(corner).collect()
    };
    [(); 2].map(|()| (0..count).map(&mut star).collect())
}
