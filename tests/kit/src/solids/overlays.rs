//! What an overlay must give.

use num_bigint::BigInt;
use num_traits::Signed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::algebra::Float;
use uvn_kernel::overlay::{FillRule, Operation, overlay};
use uvn_kernel::prelude::*;
use uvn_kernel::triangulate::{triangulate_multipolygon, triangulate_polygon};

use crate::surfaces::exact::{Unit, twice_area};
use crate::surfaces::polygons::{Rings, check_triangulation, has_crossing, is_simple, winding};

pub const RULES: [FillRule; 4] =
    [FillRule::EvenOdd, FillRule::NonZero, FillRule::Positive, FillRule::Negative];

pub fn rings_of<T: Float>(polygon: &Polygon<World, T>) -> Vec<Vec<[f64; 2]>> {
    polygon.rings().map(|ring| ring.iter().map(|at| at.cast().to_array()).collect()).collect()
}

pub fn typed<T: Float>(rings: &Rings) -> Vec<Vec<Point2<World, T>>> {
    rings
        .iter()
        .map(|ring| ring.iter().map(|&at| Point2::<World>::from(at).cast()).collect())
        .collect()
}

/// Checks that rings are simple and run the right way, that none cross, and that the kernel
/// triangulates the polygons.
pub fn check_polygons<T: Float>(region: &MultiPolygon<World, T>) {
    /// The pairs of more edges take too long in rationals, and are left to the kernel's own sweep.
    const FEW: usize = 40;
    triangulate_multipolygon(region).unwrap();
    for polygon in region.polygons() {
        let rings = rings_of(polygon);
        check_triangulation(&rings, &triangulate_polygon(polygon).unwrap()).unwrap();
        for (place, ring) in rings.iter().enumerate() {
            let unit = Unit::of(ring.as_flattened());
            let corners: Vec<_> = ring.iter().map(|&corner| unit.count(corner)).collect();
            let area: BigInt =
                corners.windows(2).map(|ends| twice_area(&corners[0], &ends[0], &ends[1])).sum();
            assert_eq!(area.is_positive(), place == 0, "{ring:?} runs the wrong way");
            assert!(
                ring.len() > FEW || is_simple(std::slice::from_ref(ring)),
                "{ring:?} is not simple"
            );
        }
    }
    let rings: Vec<_> = region.polygons().iter().flat_map(rings_of).collect();
    assert!(region.corners().count() > FEW || rings.is_empty() || !has_crossing(&rings));
}

/// Makes an overlay of rings that are values of `T`. Checks its polygons, and that they wind once
/// around just the right sample points, but for those that rounding may have moved an edge across.
pub fn checked<T: Float>(
    operands: [&Rings; 2],
    operation: Operation,
    rule: FillRule,
) -> MultiPolygon<World, T> {
    let region = overlay(typed::<T>(operands[0]), operation, typed(operands[1]), rule).unwrap();
    check_polygons(&region);
    let (result, given) =
        (region.polygons().iter().flat_map(rings_of).collect::<Vec<_>>(), operands.concat());
    let corners = given.concat();
    let largest = corners.as_flattened().iter().map(|value| value.abs()).max_by(f64::total_cmp);
    let Some(largest) = largest else { return region };
    let margin = 16.0 * Into::<f64>::into(T::epsilon()) * largest;

    let random = &mut Pcg64Mcg::seed_from_u64(corners.len() as u64);
    for _ in 0..12 {
        let corner = |random: &mut Pcg64Mcg| {
            Point2::<World>::from(corners[random.random_range(0..corners.len())])
        };
        let point = (0..3)
            .fold(corner(random), |at, _| at.lerp(corner(random), random.random_range(0.05..0.5)));
        let around =
            |rings: &Rings| rings.iter().map(|ring| winding(ring, point.to_array())).sum::<i32>();
        let [first, second] = operands.map(|rings| rule.fills(around(rings)));
        let is_near = |ring: &Vec<[f64; 2]>| {
            let edges = ring.iter().zip(ring.iter().cycle().skip(1));
            let mut edges =
                edges.filter_map(|(&from, &to)| Segment::new(from.into(), to.into()).ok());
            edges.any(|edge| edge.closest_point(point).unwrap().distance_to(point) <= margin)
        };
        let is_right = around(&result) == i32::from(operation.holds(first, second));
        assert!(is_right || given.iter().any(is_near), "{point:?} in {operands:?}");
    }
    region
}
