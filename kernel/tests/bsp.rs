//! BSP orders, against exact ray casts.

use rand::RngExt;
use uvn_kernel::bsp::{Bsp, Piece};
use uvn_kernel::prelude::*;
use uvn_testkit::surfaces::order::check_order;
use uvn_testkit::surfaces::soup::{Corners, mesh_of};
use uvn_testkit::surfaces::trouble::{Placement, Trouble};

/// A point near the lattice, and in none of its planes.
fn anywhere(trouble: &mut Trouble, range: std::ops::Range<f64>) -> Point3 {
    let point = [(); 3].map(|()| trouble.random.random_range(range.clone()));
    trouble.place(point).into()
}

fn pane(z: f64) -> Corners {
    [[0.0, 0.0, z], [1.0, 0.0, z], [0.0, 1.0, z]]
}

#[test]
fn triangles_that_pierce_and_touch_each_other() {
    for mut trouble in Trouble::cases(42) {
        let soup: Vec<Corners> = (0..14).map(|_| trouble.points(4)).collect();
        let bsp = Bsp::new(&mesh_of(&soup)).unwrap();
        assert!(bsp.pieces().len() > soup.len());
        let slack = match trouble.placement {
            // Rounding moves a cut as far as these triangles are wide.
            Placement::Crowded => continue,
            Placement::Survey => 1e-4,
            _ => 1e-11,
        };
        for _ in 0..5 {
            let eye = anywhere(&mut trouble, -2.0..5.0);
            let ray = Ray::new(eye, anywhere(&mut trouble, 1.0..2.0) - eye).unwrap();
            let from_eye: Vec<_> = bsp.back_to_front(eye).unwrap().collect();
            let parallel: Vec<_> = bsp.back_to_front_along(ray.direction()).unwrap().collect();
            for order in [from_eye, parallel] {
                assert_eq!(order.len(), bsp.pieces().len());
                check_order(&soup, &order, ray, slack)
                    .unwrap_or_else(|why| panic!("{why}: {soup:?}"));
            }
        }
    }
}

#[test]
fn panes_one_last_place_apart_are_ordered_exactly() {
    let heights = [3, 0, 4, 1, 2].map(|steps| 1.0 + f64::from(steps) * f64::EPSILON);
    let bsp = Bsp::new(&mesh_of(&heights.map(pane))).unwrap();
    let order = bsp.back_to_front(point3(0.2, 0.2, 9.0)).unwrap();
    assert!(order.map(|piece| piece.triangle).eq([1, 3, 4, 0, 2]));
}

#[test]
fn twenty_thousand_equal_triangles_keep_their_order() {
    let bsp = Bsp::new(&mesh_of(&[pane(0.0); 20_000])).unwrap();
    let order = bsp.back_to_front(point3(0.0, 0.0, -1.0)).unwrap();
    assert!(order.map(|piece| piece.triangle).eq(0..20_000));
}

#[test]
fn a_deep_tree_needs_little_stack() {
    let facet = |k: f64| [[k, k * k, 0.0], [k + 1.0, (k + 1.0) * (k + 1.0), 0.0], [k, k * k, 1.0]];
    let mesh = mesh_of(&(0..1_500).map(f64::from).map(facet).collect::<Vec<_>>());
    let count = move || Bsp::new(&mesh)?.back_to_front(point3(0.0, 9.0, 0.0)).map(Iterator::count);
    let thread = std::thread::Builder::new().stack_size(48 << 10).spawn(count).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(1_500));
}

#[test]
fn limits_and_bad_input() {
    let refusal = Bsp::new(&mesh_of(&[pane(0.0); 20_001])).unwrap_err();
    assert_eq!(refusal, Error::TooMany { what: "triangles", limit: 20_000 });
    let flat = Bsp::new(&mesh_of(&[[[0.0; 3], [1.0; 3], [2.0; 3]]])).unwrap();
    assert_eq!(flat.back_to_front(Point3::origin()).map(Iterator::count), Ok(0));
    assert_eq!(flat.back_to_front(point3(f64::NAN, 0.0, 0.0)).err(), Some(Error::NotFinite("eye")));
    let nowhere = flat.back_to_front_along(Vector3::zero()).err();
    assert_eq!(nowhere, Some(Error::ZeroLength("view direction")));
}

#[test]
fn too_many_cuts_are_refused() {
    let mut trouble = Trouble::cases(1).next().unwrap();
    let soup: Vec<Corners> = (0..2_000).map(|_| trouble.points(1 << 20)).collect();
    let refusal = Bsp::new(&mesh_of(&soup)).unwrap_err();
    assert_eq!(refusal, Error::TooMany { what: "pieces", limit: <Bsp>::MAX_PIECES });
}

#[test]
fn the_validator_rejects_planted_faults() {
    let soup = [pane(0.0), pane(1.0)];
    let [far, near] =
        [0, 1].map(|triangle| Piece { triangle, corners: soup[triangle].map(Point3::from).into() });
    let flipped = Piece { corners: near.corners.iter().rev().copied().collect(), ..near.clone() };
    let ray = Ray::new(point3(0.2, 0.3, 5.0), vector3(0.0, 0.0, -1.0)).unwrap();
    assert_eq!(check_order(&soup, &[&far, &near], ray, 0.0), Ok(()));
    let faults: [&[&Piece]; 4] =
        [&[&near, &far], &[&near], &[&far, &near, &near], &[&far, &flipped]];
    assert!(faults.iter().all(|order| check_order(&soup, order, ray, 1e-9).is_err()));
}
