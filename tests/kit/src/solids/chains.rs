//! Long runs of operations, each on the rounded result of the one before.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::overlay::Operation;
use uvn_kernel::prelude::*;
use uvn_kernel::solid::Expression;

use super::shapes::{block, cube, rod, turned};

pub struct Chain {
    pub start: Mesh,
    pub steps: Vec<(Operation, Mesh)>,
    /// Of the end result.
    pub volume: f64,
    /// How many that has when nothing is rounded on the way.
    pub triangles: usize,
}

/// A cube less five tilted rods, ten times over.
pub fn rods(seed: u64) -> Chain {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let rods = [(); 5].map(|()| {
        let centre = [(); 2].map(|()| random.random_range(-0.5..0.5));
        turned(&rod(centre, 0.25, 3.0, 12), [(); 3].map(|()| random.random_range(0.0..3.0)))
    });
    let start = cube();
    let once = Expression::new(Operation::Difference, std::iter::once(&start).chain(&rods));
    let once = once.to_mesh().unwrap();
    let (volume, triangles) = (once.volume().unwrap(), once.triangles().len());
    let steps = rods.iter().cycle().take(50).map(|rod| (Operation::Difference, rod.clone()));
    Chain { steps: steps.collect(), start, volume, triangles }
}

/// Fifty boxes of a lattice, added and removed in turn, in a tilted frame.
pub fn boxes(seed: u64) -> Chain {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let angles = [(); 3].map(|()| random.random_range(0.1..1.4));
    let mut cells = BTreeSet::new();
    let mut step = |operation, low: [i32; 3], high: [i32; 3]| {
        for id in 0..512 {
            let cell = [id % 8, id / 8 % 8, id / 64];
            if (0..3).all(|axis| (low[axis]..high[axis]).contains(&cell[axis])) {
                _ = if operation == Operation::Union {
                    cells.insert(id)
                } else {
                    cells.remove(&id)
                };
            }
        }
        (operation, turned(&block(low.map(f64::from), high.map(f64::from)), angles))
    };
    let start = step(Operation::Union, [1; 3], [6; 3]).1;
    let steps =
        [Operation::Difference, Operation::Union].into_iter().cycle().take(50).map(|operation| {
            let low = [(); 3].map(|()| random.random_range(0..5));
            step(operation, low, low.map(|low| low + random.random_range(1..4)))
        });
    let steps = steps.collect();
    let lows = cells.iter().map(|id| [id % 8, id / 8 % 8, id / 64].map(f64::from));
    let cells: Vec<_> = lows.map(|low| block(low, low.map(|at| at + 1.0))).collect();
    let triangles = Expression::new(Operation::Union, &cells).to_mesh().unwrap().triangles().len();
    Chain { start, steps, volume: cells.len() as f64, triangles }
}

impl Chain {
    /// The end result, by the way that is meant for chains.
    pub fn run(&self) -> Result<Mesh, Error> {
        let step = |mesh: Mesh, (operation, other): &(Operation, Mesh)| {
            Expression::new(*operation, [&mesh, other]).to_mesh()
        };
        self.steps.iter().try_fold(self.start.clone(), step)
    }
}
