//! Voronoi diagrams, against cutting by the bisector of every other site.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use uvn_kernel::delaunay::Voronoi;
use uvn_kernel::prelude::Aabb2;

use super::triangulation::coordinates;
use super::{Verdict, first_equal, require};
use crate::surfaces::exact::{Unit, Whole, cross, dot, minus, ratio};

/// `[a, b, c]`: the half-plane where `a·x + b·y + c` is not negative.
type Side = Whole<3>;

/// Whether the nearest site is the first of those at the least distance.
pub fn check_nearest(voronoi: &Voronoi, point: [f64; 2]) -> Verdict {
    let (_, sites, [query]) = in_units(voronoi, [point]);
    let distance = |&site: &u32| {
        dot(&minus(&sites[site as usize], &query), &minus(&sites[site as usize], &query))
    };
    let (found, nearest) =
        (voronoi.nearest(point.into()), (0..sites.len() as u32).min_by_key(distance));
    require!(found.clone().ok() == nearest, "{nearest:?} is nearest to {point:?}, not {found:?}");
    Ok(())
}

/// Whether a cell has the correctly rounded corners of the true one, in order.
pub fn check_cell(voronoi: &Voronoi, site: u32, bounds: Aabb2) -> Verdict {
    let (unit, sites, [low, high]) = in_units(voronoi, [bounds.min().into(), bounds.max().into()]);
    let mut expected = Vec::new();
    if first_equal(&sites)[site as usize] == site {
        let cell = nearer_part(rectangle(&low, &high), &sites[site as usize], &sites);
        let rounded =
            |[x, y, w]: Whole<3>| [x, y].map(|part| unit.measure(ratio(part, w.clone()), 1));
        expected.extend(corners(&cell).into_iter().map(rounded));
    }
    expected.dedup();
    if expected.first() == expected.last() {
        expected.pop();
    }
    let found = voronoi.cell(site, bounds);
    let found: Vec<_> =
        found.iter().flat_map(|cell| cell.corners()).map(|at| at.to_array()).collect();
    let is_same = match expected.len() {
        0..3 => found.is_empty(),
        count => (0..count).any(|start| found == [&expected[start..], &expected[..start]].concat()),
    };
    require!(is_same, "the cell of {site} in {bounds} is {expected:?}, not {found:?}");
    Ok(())
}

/// Whether the weights are the shares of area that a new site would take, or else the linear ones.
/// Returns whether they are those shares.
pub fn check_natural_neighbors(voronoi: &Voronoi, point: [f64; 2]) -> Result<bool, String> {
    let found = voronoi.natural_neighbors(point.into()).map_err(|error| error.to_string())?;
    let linear =
        voronoi.triangulation().weights(point.into()).map_err(|error| error.to_string())?;
    let linear: Vec<_> = linear.into_iter().flatten().filter(|&(_, weight)| weight > 0.0).collect();
    require!(found.is_empty() == linear.is_empty(), "{point:?} has the neighbours {found:?}");
    let (_, sites, [query]) = in_units(voronoi, [point]);
    if found.is_empty() || sites.contains(&query) {
        require!(found == linear, "{point:?} has the neighbours {found:?}");
        return Ok(false);
    }

    // No circumcentre of whole points lies beyond this.
    let largest = sites.iter().chain([&query]).flatten().map(BigInt::abs).max().unwrap();
    let far = (largest + 1_u32).pow(3) * 64_u32;
    let world = rectangle(&[-&far, -&far], &[far.clone(), far]);
    let new_cell = nearer_part(world, &query, &sites);
    let firsts = first_equal(&sites);
    let lost = |site: usize| match firsts[site] as usize == site {
        true => twice_area(&nearer_part(new_cell.clone(), &sites[site], &sites)),
        false => BigRational::zero(),
    };
    let whole = twice_area(&new_cell);
    let is_share = (0..sites.len()).all(|site| {
        let (weight, lost) = (found.iter().find(|found| found.0 as usize == site), lost(site));
        let share = ratio(lost.numer() * whole.denom(), lost.denom() * whole.numer());
        weight.map_or(lost.is_zero(), |&(_, weight)| {
            !lost.is_zero() && weight >= 0.0 && (weight - share.to_f64().unwrap()).abs() < 1e-5
        })
    });
    require!(is_share || found == linear, "{point:?} has the neighbours {found:?}");
    Ok(is_share)
}

fn in_units<const N: usize>(
    voronoi: &Voronoi,
    others: [[f64; 2]; N],
) -> (Unit, Vec<Whole<2>>, [Whole<2>; N]) {
    let sites = coordinates(voronoi.triangulation());
    let unit = Unit::of(sites.iter().chain(&others).flatten());
    (unit, sites.iter().map(|&site| unit.count(site)).collect(), others.map(|at| unit.count(at)))
}

fn rectangle([left, bottom]: &Whole<2>, [right, top]: &Whole<2>) -> Vec<Side> {
    let side = |a: i32, b: i32, c: BigInt| [a.into(), b.into(), c];
    let sides = [
        side(0, 1, -bottom),
        side(-1, 0, right.clone()),
        side(0, -1, top.clone()),
        side(1, 0, -left),
    ];
    if left < right && bottom < top { sides.into() } else { Vec::new() }
}

/// Where each side ends, as `[x, y, w]` with w positive.
fn corners(sides: &[Side]) -> Vec<Whole<3>> {
    (0..sides.len()).map(|i| cross(&sides[i], &sides[(i + 1) % sides.len()])).collect()
}

/// The part of a convex polygon to which none of the others is nearer than `site`.
fn nearer_part(mut sides: Vec<Side>, site: &Whole<2>, others: &[Whole<2>]) -> Vec<Side> {
    for other in others.iter().filter(|&other| other != site) {
        let [a, b] = minus(site, other).map(|part| part * 2);
        let knife = [a, b, dot(other, other) - dot(site, site)];
        let rooms: Vec<_> = corners(&sides).iter().map(|corner| dot(corner, &knife)).collect();
        if rooms.iter().all(|room| !room.is_negative()) {
            continue;
        }
        let mut kept = Vec::new();
        for (i, side) in sides.iter().enumerate() {
            let [starts_in, ends_in] =
                [(i + sides.len() - 1) % sides.len(), i].map(|i| rooms[i].is_positive());
            kept.extend((starts_in || ends_in).then(|| side.clone()));
            kept.extend((starts_in && !ends_in).then(|| knife.clone()));
        }
        sides = kept;
    }
    sides
}

fn twice_area(sides: &[Side]) -> BigRational {
    let corners = corners(sides);
    let (mut above, mut below) = (BigInt::zero(), BigInt::from(1));
    for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let weight = &a[2] * &b[2];
        above = above * &weight + (&a[0] * &b[1] - &a[1] * &b[0]) * &below;
        below *= weight;
    }
    ratio(above, below)
}
