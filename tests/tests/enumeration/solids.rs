//! Overlays of rings, and booleans of solids.

use itertools::Itertools;
use uvn_kernel::overlay::{Operation, fill};
use uvn_kernel::prelude::*;
use uvn_kernel::solid::{Expression, Finish};
use uvn_testkit::solids::booleans::{OPERATIONS, check_clean, checked};
use uvn_testkit::solids::overlays::{self, RULES, typed};
use uvn_testkit::solids::shapes::block;
use uvn_testkit::surfaces::polygons::winding;
use uvn_testkit::surfaces::soup::{mesh_of, tetrahedron};

use crate::{lattice, lists};

#[test]
fn every_ring_of_five_corners_is_filled_by_each_rule() {
    // No line through two points of the lattice passes through one of these.
    let samples: Vec<_> = (0..36)
        .map(|id| [0.13 + f64::from(id % 6) / 3.0, 0.21 + f64::from(id / 6) / 3.0])
        .collect();
    for ring in
        lists(&lattice([&[0, 1, 2]; 2]), 5).filter(|ring| ring.iter().all(|at| at >= &ring[0]))
    {
        let windings: Vec<_> = samples.iter().map(|&point| winding(&ring, point)).collect();
        for rule in RULES {
            let region = fill(typed::<f64>(std::slice::from_ref(&ring)), rule).unwrap();
            overlays::check_polygons(&region);
            for (&point, &winding) in samples.iter().zip(&windings) {
                assert_eq!(
                    region.locate(point.into()) == Ok(Location::Inside),
                    rule.fills(winding),
                    "{ring:?}"
                );
            }
        }
    }
}

#[test]
fn every_pair_of_lattice_triangles_is_overlaid() {
    let triangles: Vec<_> = lattice([&[0, 1, 2]; 2]).into_iter().combinations(3).collect();
    for (case, pair) in triangles.into_iter().combinations_with_replacement(2).enumerate() {
        overlays::checked::<f64>([&pair[..1], &pair[1..]], OPERATIONS[case % 4], RULES[1]);
    }
}

#[test]
fn every_pair_of_tetrahedra_in_a_cube_adds_up() {
    let solid = |corners: Vec<[f64; 3]>| {
        let mesh = mesh_of(&tetrahedron(corners.try_into().unwrap()));
        if mesh.volume().unwrap() < 0.0 { mesh.flipped() } else { mesh }
    };
    let solids: Vec<_> = lattice([&[0, 1]; 3]).into_iter().combinations(4).map(solid).collect();
    for (case, pair) in solids.iter().combinations_with_replacement(2).enumerate() {
        let volume = |operation| {
            Expression::new(operation, pair.iter().copied())
                .evaluate()
                .unwrap()
                .mesh
                .volume()
                .unwrap()
        };
        let [union, intersection, difference, xor] = OPERATIONS.map(volume);
        let [first, second] = [0, 1].map(|at| pair[at].volume().unwrap());
        let errors = [
            union + intersection - first - second,
            difference + intersection - first,
            xor + intersection - union,
        ];
        assert!(errors.iter().all(|error| error.abs() < 1e-15), "{pair:?}");
        assert!(checked(OPERATIONS[case % 4], &pair, Finish::default()).rounding.is_verified);
    }
}

#[test]
fn every_set_of_eight_cells_is_united_and_carved() {
    let whole = block([0.0; 3], [2.0; 3]);
    for lows in lattice([&[0, 1]; 3]).into_iter().powerset() {
        let cells: Vec<_> = lows.iter().map(|&low| block(low, low.map(|at| at + 1.0))).collect();
        let are_neighbors = |pair: &Vec<&[f64; 3]>| {
            (0..3).filter(|&axis| pair[0][axis] != pair[1][axis]).count() == 1
        };
        let hidden = 2 * lows.iter().combinations(2).filter(are_neighbors).count();
        let union = Expression::new(Operation::Union, &cells);
        let [united, carved] =
            [union.clone(), &whole - union].map(|it| it.evaluate().unwrap().mesh);
        check_clean(&united);
        check_clean(&carved);
        let count = cells.len() as f64;
        assert_eq!((united.volume(), carved.volume()), (Ok(count), Ok(8.0 - count)));
        assert_eq!(united.area(), 6.0 * count - hidden as f64);
    }
}
