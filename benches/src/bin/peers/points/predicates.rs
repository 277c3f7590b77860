//! The four predicates beside two ports of Shewchuk's.

use std::hint::black_box;

use anyhow::{Result, ensure};
use geometry_predicates as ported;
use robust::{Coord, Coord3D};
use uvn_benches::points::{
    along_an_axis, groups, nearly_collinear, nearly_coplanar, on_sphere, uniform,
};
use uvn_kernel::algebra::Point;
use uvn_kernel::predicates::{incircle, insphere, orient2d, orient3d};
use uvn_kernel::prelude::*;

use crate::race::Races;

const CALLS: usize = 10_000;

pub(super) fn run(races: &Races) -> Result<()> {
    let seed = races.seed;
    let xy = |[x, y]: [f64; 2]| Coord { x, y };
    let xyz = |[x, y, z]: [f64; 3]| Coord3D { x, y, z };
    race(
        races,
        [
            ("orient2d/ordinary", Some(0.9), groups(&uniform(seed, 3 * CALLS))),
            ("orient2d/along-an-axis", Some(1.0), along_an_axis(seed, CALLS)),
            ("orient2d/near-degenerate", Some(2.0), nearly_collinear(seed, CALLS)),
        ],
        |&[a, b, c]| orient2d(a, b, c),
        (xy, |&[a, b, c]| robust::orient2d(a, b, c)),
        |&[a, b, c]| ported::orient2d(a, b, c),
    )?;
    race(
        races,
        [
            ("orient3d/ordinary", Some(0.9), groups(&uniform(seed, 4 * CALLS))),
            ("orient3d/near-degenerate", Some(8.0), nearly_coplanar(seed, CALLS)),
        ],
        |&[a, b, c, d]| orient3d(a, b, c, d),
        (xyz, |&[a, b, c, d]| robust::orient3d(a, b, c, d)),
        |&[a, b, c, d]| ported::orient3d(a, b, c, d),
    )?;
    race(
        races,
        [
            ("incircle/ordinary", Some(0.9), groups(&uniform(seed, 4 * CALLS))),
            ("incircle/near-degenerate", Some(8.0), groups(&on_sphere(seed, 4 * CALLS))),
        ],
        |&[a, b, c, d]| incircle(a, b, c, d),
        (xy, |&[a, b, c, d]| robust::incircle(a, b, c, d)),
        |&[a, b, c, d]| ported::incircle(a, b, c, d),
    )?;
    race(
        races,
        [
            ("insphere/ordinary", Some(0.9), groups(&uniform(seed, 5 * CALLS))),
            ("insphere/near-degenerate", None, groups(&on_sphere(seed, 5 * CALLS))),
        ],
        |&[a, b, c, d, e]| insphere(a, b, c, d, e),
        (xyz, |&[a, b, c, d, e]| robust::insphere(a, b, c, d, e)),
        |&[a, b, c, d, e]| ported::insphere(a, b, c, d, e),
    )
}

/// Each side reads its own point type, so that none pays for a conversion.
fn race<C: Copy, const D: usize, const N: usize>(
    races: &Races,
    jobs: impl IntoIterator<Item = (&'static str, Option<f64>, Vec<[[f64; D]; N]>)>,
    uvn: impl Fn(&[Point<D, World, f64>; N]) -> Result<Sign, Error>,
    (coord, robust): (impl Fn([f64; D]) -> C, impl Fn(&[C; N]) -> f64),
    ported: impl Fn(&[[f64; D]; N]) -> f64,
) -> Result<()> {
    for (job, target, calls) in jobs.into_iter().filter(|(job, ..)| races.wants(job)) {
        let points: Vec<_> = calls.iter().map(|call| call.map(Point::from)).collect();
        let coords: Vec<_> = calls.iter().map(|call| call.map(&coord)).collect();
        for (i, call) in calls.iter().enumerate() {
            let theirs = [robust(&coords[i]), ported(call)].map(Sign::of);
            ensure!(theirs == [uvn(&points[i])?; 2], "{job}: the signs of {call:?} differ");
        }
        let ours = || count(&points, |call| uvn(call) == Ok(Sign::Positive));
        races.run(job, "robust", target, ours, || count(&coords, |call| robust(call) > 0.0));
        races.run(job, "geometry-predicates", target, ours, || {
            count(&calls, |call| ported(call) > 0.0)
        });
    }
    Ok(())
}

fn count<T>(calls: &[T], is_positive: impl Fn(&T) -> bool) -> usize {
    black_box(calls).iter().map(|call| usize::from(is_positive(call))).sum()
}
