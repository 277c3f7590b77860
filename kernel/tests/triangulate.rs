//! Triangulations of polygons and faces, against exact validators.

use uvn_kernel::prelude::*;
use uvn_kernel::triangulate::{Corner, TriangulationError, triangulate_face, triangulate_polygon};
use uvn_testkit::surfaces::polygons::{
    check_refusal, check_triangulation, checked, checked_face, has_crossing, is_simple, opened,
    polygon,
};
use uvn_testkit::surfaces::trouble::Trouble;

type Ring = Vec<[f64; 2]>;

fn ring(corners: &[[i32; 2]]) -> Ring {
    corners.iter().map(|corner| corner.map(f64::from)).collect()
}

fn square(x: i32, y: i32, side: i32) -> Ring {
    ring(&[[x, y], [x + side, y], [x + side, y + side], [x, y + side]])
}

/// Whether every edge of a face of `corners` corners is an edge of a triangle, the same way round.
fn keeps_edges(corners: u32, triangles: &[[u32; 3]]) -> bool {
    let edges: Vec<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    (0..corners).all(|id| edges.contains(&(id, (id + 1) % corners)))
}

#[test]
fn every_ring_of_five_corners_on_a_small_lattice() {
    for code in 0..9_i32.pow(5) {
        let corners = [1, 9, 81, 729, 6561].map(|place| [code / place % 3, code / place % 9 / 3]);
        // Starting elsewhere gives the same ring.
        if corners.iter().any(|corner| corner < &corners[0]) {
            continue;
        }
        let rings = [ring(&corners)];
        let (outcome, face) = (checked(&rings), checked_face(&rings[0], code as usize % 3));
        assert!(face.is_ok() || outcome.is_err(), "{rings:?}");
        assert_eq!(polygon(&rings).is_simple(), is_simple(&rings), "{rings:?}");
        if is_simple(&rings) {
            assert_eq!(outcome.unwrap().len(), opened(&rings)[0].len() - 2);
            assert!(corners[0] == corners[4] || keeps_edges(5, &face.unwrap()));
        }
    }
}

#[test]
fn rings_grown_one_corner_at_a_time() {
    let mut longest = 0;
    for (case, mut trouble) in Trouble::cases(105).enumerate() {
        let mut ring: Ring = vec![trouble.point(5), trouble.point(5)];
        for _ in 0..40 {
            let mut longer = ring.clone();
            longer.insert(trouble.below(ring.len() as u32) as usize, trouble.point(5));
            let face = checked_face(&longer, case % 3);
            if checked(std::slice::from_ref(&longer)).is_ok() {
                let excused = || has_crossing(std::slice::from_ref(&longer));
                assert!(face.is_ok() || excused(), "{longer:?} gave {face:?}");
                ring = longer;
            }
        }
        longest = longest.max(ring.len());
    }
    assert!(longest > 15);
}

#[test]
fn holes_added_one_at_a_time() {
    let mut holes = 0;
    for mut trouble in Trouble::cases(140) {
        let mut rings = vec![square(0, 0, 4).into_iter().map(|p| trouble.place(p)).collect()];
        for _ in 0..16 {
            rings.push((0..3 + trouble.below(4) / 3).map(|_| trouble.point(5)).collect::<Ring>());
            assert_eq!(polygon(&rings).is_simple(), is_simple(&rings), "{rings:?}");
            if checked(&rings).is_err() {
                rings.pop();
            }
        }
        holes += rings.len() - 1;
    }
    assert!(holes > 300);
}

#[test]
fn holes_may_share_corners_and_edges() {
    let board = (0..16).filter(|cell| (cell + cell / 4) % 2 == 0);
    let mut rings = vec![square(0, 0, 4)];
    rings.extend(board.map(|cell| square(cell % 4, cell / 4, 1)));
    assert_eq!(checked(&rings).unwrap().len(), 16);
    checked(&[square(0, 0, 9), square(1, 1, 3), square(4, 2, 4), square(0, 4, 2)]).unwrap();
    assert_eq!(checked(&[square(0, 0, 2), square(0, 0, 2)]), Ok(vec![]));
}

#[test]
fn refusals_say_where() {
    let at = |ring, index| Corner { ring, index };
    let outside = checked(&[square(0, 0, 4), square(1, 1, 1), square(6, 1, 1)]);
    assert_eq!(outside, Err(TriangulationError::MisplacedHole(at(2, 0))));
    let nested = checked(&[square(0, 0, 9), square(3, 3, 1), square(1, 1, 6)]);
    assert_eq!(nested, Err(TriangulationError::MisplacedHole(at(1, 0))));
    let crossing = checked(&[square(0, 0, 4), ring(&[[1, 1], [6, 2], [4, 3]])]);
    assert_eq!(crossing, Err(TriangulationError::EdgesCross(at(0, 1), at(1, 0))));
    let twice = checked(&[[square(0, 0, 4), square(0, 0, 4)].concat()]);
    assert!(matches!(twice, Err(TriangulationError::Tangled(Corner { ring: 0, .. }))));

    let bow_tie = ring(&[[0, 0], [0, 0], [2, 2], [2, 0], [0, 2]]);
    for axis in 0..3 {
        let refusal = checked_face(&bow_tie, axis);
        assert_eq!(refusal, Err(TriangulationError::EdgesCross(at(0, 1), at(0, 3))));
    }
    let face = [point3(0.0, 0.0, 0.0), point3(1.0, f64::NAN, 0.0), point3(0.0, 1.0, 0.0)];
    assert_eq!(triangulate_face(&face), Err(Error::NotFiniteAt(1).into()));
}

#[test]
fn faces_keep_their_edges() {
    let outer = [[0, 0], [6, 0], [6, 6], [0, 6], [0, 0]];
    let keyhole = ring(&[outer, [[2, 2], [2, 4], [4, 4], [4, 2], [2, 2]]].concat());
    let spiky = ring(&[[0, 0], [2, 0], [2, 0], [4, 0], [7, -3], [4, 0], [4, 4], [0, 0]]);
    let flat = ring(&[[0, 0], [1, 1], [3, 3], [2, 2]]);
    for mut face in [keyhole, spiky, flat] {
        for turn in 0..2 * face.len() {
            assert!(keeps_edges(face.len() as u32, &checked_face(&face, turn % 3).unwrap()));
            face.rotate_left(1);
            if turn + 1 == face.len() {
                face.reverse();
            }
        }
    }
}

#[test]
fn a_warped_face_is_seen_along_its_normal() {
    let flat = ring(&[[0, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4]]);
    let warp = |&[x, y]: &[f64; 2]| Point3::<World, f32>::new((x * y / 9.0) as f32, x as _, y as _);
    let triangles = triangulate_face(&flat.iter().map(warp).collect::<Vec<_>>()).unwrap();
    assert_eq!(check_triangulation(&[flat], &triangles), Ok(7.0));
    let quad = square(0, 0, 1).iter().map(warp).collect::<Vec<_>>();
    assert_eq!(triangulate_face(&quad), Ok(vec![[0, 1, 2], [0, 2, 3]]));
    assert_eq!(triangulate_face(&quad[..2]), Ok(vec![]));
}

#[test]
fn large_combs_and_spirals() {
    let teeth = (0..12_000).flat_map(|k| [[1, 2 * k], [99_999 - k, 2 * k + 1]]);
    let comb = ring(&teeth.chain([[1, 24_000], [0, 24_000], [0, 0]]).collect::<Vec<_>>());
    let turned = comb.iter().map(|&[x, y]| [y, x]).collect();
    let arm =
        |k: i32, width| [[1, 0], [0, 1], [-1, 0], [0, -1]][k as usize % 4].map(|c| c * (k + width));
    let spiral = (0..12_000).map(|k| arm(k, 2)).chain((0..12_000).rev().map(|k| arm(k, 1)));
    for ring in [comb, turned, ring(&spiral.collect::<Vec<_>>())] {
        assert_eq!(checked(std::slice::from_ref(&ring)).unwrap().len(), ring.len() - 2);
    }
}

#[test]
fn ten_thousand_holes() {
    let with_holes = |hole: fn(i32) -> Ring| {
        [square(0, 0, 30_000)].into_iter().chain((0..10_000).map(hole)).collect::<Vec<_>>()
    };
    let column = with_holes(|k| square(5, 2 * k + 1, 1));
    assert_eq!(checked(&column).unwrap().len(), 40_004 + 2 * 10_000 - 2);
    checked(&with_holes(|k| ring(&[[1, 1], [29_000, 2 * k + 1], [29_000, 2 * k + 2]]))).unwrap();
    checked(&with_holes(|k| ring(&[[k, 7], [k + 10_000, 7]]))).unwrap();
    let equal = triangulate_polygon(&polygon(&with_holes(|_| square(1, 1, 1))));
    assert!(matches!(equal, Err(TriangulationError::MisplacedHole(_))));
}

#[test]
fn the_validators_reject_planted_faults() {
    let dart = [ring(&[[0, 0], [2, 1], [4, 0], [2, 4]])];
    assert_eq!(check_triangulation(&dart, &[[1, 2, 3], [1, 3, 0]]), Ok(6.0));
    let faults: [&[[u32; 3]]; 5] = [
        &[[1, 2, 3]],
        &[[0, 1, 2], [0, 2, 3]],
        &[[1, 2, 3], [1, 2, 3]],
        &[[1, 2, 3], [1, 3, 0], [0, 0, 1]],
        &[[1, 2, 3], [1, 3, 4]],
    ];
    assert!(faults.iter().all(|fault| check_triangulation(&dart, fault).is_err()));
    let twice = [ring(&[[0, 0], [1, 0], [0, 1], [0, 0], [1, 0], [0, 1]])];
    assert!(check_triangulation(&twice, &[[0, 1, 2], [3, 4, 5]]).is_err());
    let [a, b] = [0, 2].map(|index| Corner { ring: 0, index });
    assert!(check_refusal(&dart, TriangulationError::EdgesCross(a, b)).is_err());
    assert!(check_refusal(&dart, TriangulationError::Tangled(a)).is_err());
}

mod fill {
    use uvn_kernel::triangulate::{FillRule, triangulate_fill};

    use super::*;
    use uvn_testkit::surfaces::polygons::{Rings, check_filling};
    use uvn_testkit::surfaces::trouble::Placement;

    fn filled_area(rings: &Rings, rule: FillRule) -> f64 {
        let filling = triangulate_fill(&polygon(rings), rule).unwrap();
        let points: Vec<_> = filling.points.iter().map(|point| point.to_array()).collect();
        check_filling(rings, rule == FillRule::EvenOdd, &points, &filling.triangles).unwrap()
    }

    #[test]
    fn the_rules_differ_where_rings_overlap() {
        let rings = [square(0, 0, 4), square(2, 2, 4)];
        assert_eq!(filled_area(&rings, FillRule::EvenOdd), 24.0);
        assert_eq!(filled_area(&rings, FillRule::NonZero), 28.0);
    }

    #[test]
    fn any_scribble_is_filled() {
        for mut trouble in Trouble::cases(280) {
            let rings = [(0..12).map(|_| trouble.point(6)).collect()];
            for rule in [FillRule::EvenOdd, FillRule::NonZero] {
                if trouble.placement == Placement::Crowded {
                    // Floats are as coarse as this lattice, so any filling is right.
                    triangulate_fill(&polygon(&rings), rule).unwrap();
                } else {
                    filled_area(&rings, rule);
                }
            }
        }
    }

    #[test]
    fn a_long_slanted_comb() {
        let corner = |at: u32| {
            [f64::from(at / 2 % 2) * 1e5, f64::from(at / 2 % 2) * 9e4 + f64::from(at.div_ceil(2))]
        };
        let mut comb: Vec<_> = (0..40_000).map(corner).collect();
        comb.extend([[0.0, 20_000.0], [-1.0, 20_000.0], [-1.0, 0.0]]);
        let comb = polygon(&[comb]);
        let filling = triangulate_fill(&comb, FillRule::NonZero).unwrap();
        assert_eq!(filling.triangles.len(), filling.points.len() - 2);
        assert!(filling.points.len() > 40_000);
    }

    #[test]
    fn thousands_of_equal_rings() {
        let rings = vec![ring(&[[0, 0], [4, 1], [1, 3]]); 20_000];
        assert_eq!(filled_area(&rings, FillRule::NonZero), 5.5);
        assert_eq!(filled_area(&rings, FillRule::EvenOdd), 0.0);
    }

    #[test]
    fn the_validator_rejects_planted_faults() {
        let rings = [square(0, 0, 1)];
        let check = |triangles| check_filling(&rings, true, &rings[0], triangles);
        assert_eq!(check(&[[0, 1, 2], [0, 2, 3]]), Ok(1.0));
        assert!(check(&[[0, 1, 2]]).is_err() && check(&[[0, 1, 2], [0, 1, 3]]).is_err());
    }

    #[test]
    fn the_largest_and_smallest_numbers_are_in_range() {
        for size in [f64::MAX, f64::from_bits(1)] {
            let bow_tie = [vec![[-size, -size], [size, size], [size, -size], [-size, size]]];
            let filling = triangulate_fill(&polygon(&bow_tie), FillRule::NonZero).unwrap();
            assert_eq!(filling.triangles.len(), 2);
            assert!(filling.points.contains(&point2(size, -size)));
        }
    }
}
