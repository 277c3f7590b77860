//! The BVH, against trying every triangle in exact arithmetic.

use uvn_kernel::bvh::{Bvh, Hit, Nearest};
use uvn_kernel::mesh::NotSolid;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::Location;
use uvn_testkit::surfaces::soup::{
    Corners, check_hit, check_nearest, check_point, check_ray, meetings, mesh_of, soup_of,
    tetrahedra, tetrahedron,
};
use uvn_testkit::surfaces::trouble::{Placement, Trouble};

/// A cube from 0 to `side`, each face of which is a grid of triangles.
fn cube(side: u32, mut place: impl FnMut([f64; 3]) -> [f64; 3]) -> Vec<Corners> {
    let (mut placed, mut soup) = (std::collections::HashMap::new(), Vec::new());
    for (face, cell) in (0..6).flat_map(|face| (0..side * side).map(move |cell| (face, cell))) {
        let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[u, v]| {
            let mut corner = [face / 3 * side, cell % side + u, cell / side + v];
            corner.rotate_left(face as usize % 3);
            *placed.entry(corner).or_insert_with(|| place(corner.map(f64::from)))
        });
        soup.extend([[a, b, c], [a, c, d]]);
    }
    soup
}

#[test]
fn rays_between_lattice_points() {
    let mut hits = 0;
    for mut trouble in Trouble::cases(70) {
        let soup = tetrahedra(&mut trouble, 9, 6);
        let bvh = Bvh::new(&mesh_of(&soup));
        hits += (0..24).filter(|_| check_ray(&bvh, &soup, trouble.ray::<3>(6))).count();
    }
    assert!((800..1650).contains(&hits), "{hits}");
}

#[test]
fn rays_along_an_axis_through_a_grid() {
    for mut trouble in Trouble::cases(14) {
        let soup = cube(2, |corner| trouble.place(corner));
        let bvh = Bvh::new(&mesh_of(&soup));
        for (case, corners) in soup.iter().enumerate() {
            let [a, b, _] = corners.map(Point3::from);
            let (mut origin, mut along) = (a.lerp(b, [0.0, 0.5, 0.3][case / 3 % 3]), [0.0; 3]);
            along[case % 3] = a.distance_to(b) * [1.0, -1.0][case % 2];
            origin[case % 3] -= 3.0 * along[case % 3];
            check_ray(&bvh, &soup, Ray::new(origin, along).unwrap());
        }
    }
}

#[test]
fn rays_in_single_precision() {
    let placements = [Placement::Rotated, Placement::Scaled(1e37), Placement::Scaled(1e-42)];
    for (mut trouble, placement) in Trouble::cases(12).zip(placements.into_iter().cycle()) {
        trouble.placement = placement;
        let wide = mesh_of(&tetrahedra(&mut trouble, 9, 6));
        let positions = wide.positions().iter().map(|position| position.cast()).collect();
        let mesh = Mesh::<World, f32>::new(positions, wide.triangles().to_vec()).unwrap();
        let (bvh, soup) = (Bvh::new(&mesh), soup_of(&mesh));
        for ray in (0..24).map(|_| trouble.ray::<3>(6)) {
            let ray = Ray::new(ray.origin().cast(), ray.direction().cast::<f32>()).unwrap();
            check_ray(&bvh, &soup, ray);
        }
    }
}

#[test]
fn no_ray_escapes_through_a_corner_or_an_edge() {
    for mut trouble in Trouble::cases(14) {
        let soup = cube(6, |corner| trouble.place(corner));
        let (bvh, inside) = (Bvh::new(&mesh_of(&soup)), trouble.place([3.0, 2.0, 4.0]).into());
        for [a, b, c] in soup.iter().map(|corners| corners.map(Point3::from)) {
            for aim in [a, a.lerp(b, 0.5), a.lerp(c, 1.0 / 3.0)] {
                assert!(bvh.closest_hit(Ray::new(inside, aim - inside).unwrap()).is_some());
            }
        }
    }
}

#[test]
fn rays_from_far_away_and_of_any_length() {
    for scale in [1.0, 1e-150, 1e150] {
        let soup = cube(3, |corner| corner.map(|value| value * scale));
        let bvh = Bvh::new(&mesh_of(&soup));
        for (distance, speed) in [(1e8, 1e-120), (1e14, 1e120), (1e40, 1.0), (1e150, 1e140)] {
            for aside in [0.0, 1.5, 3.0, 3.0_f64.next_up().next_up()] {
                let origin = point3(aside * scale, -distance * scale, scale);
                let ray = Ray::new(origin, vector3(-0.0, speed, 0.0)).unwrap();
                assert_eq!(check_ray(&bvh, &soup, ray), aside <= 3.0);
            }
        }
    }
    let widest = cube(2, |corner| corner.map(|value| (value - 1.0) * f64::MAX));
    let across = Ray::new(point3(-1e308, 1.0, 2.0), vector3(1e300, 1e-300, 0.0)).unwrap();
    assert!(check_ray(&Bvh::new(&mesh_of(&widest)), &widest, across));
}

#[test]
fn points_of_the_lattice() {
    let mut seen = std::collections::HashSet::new();
    for mut trouble in Trouble::cases(42) {
        let soup = tetrahedra(&mut trouble, 8, 5);
        let bvh = Bvh::new(&mesh_of(&soup));
        for point in trouble.points::<12, 3>(5).map(Point3::from) {
            check_point(&bvh, &soup, point);
            seen.insert(bvh.locate(point).unwrap());
        }
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_point_too_near_for_its_distance_to_be_a_float_is_still_outside() {
    let soup = tetrahedron([[0.0; 3], [1.0, 5e-324, 0.0], [0.0, 1.0, 0.0], [0.0, 1.0, 1.0]]);
    let (bvh, point) = (Bvh::new(&mesh_of(&soup)), point3(0.25, 0.0, 0.0));
    check_point(&bvh, &soup, point);
    assert_eq!(bvh.locate(point), Ok(Location::Outside));
}

#[test]
fn batches_threads_and_instruction_sets_agree() {
    for mut trouble in Trouble::cases(5) {
        let bvh = Bvh::new(&mesh_of(&tetrahedra(&mut trouble, 30, 9)));
        let rays: Vec<_> = (0..100).map(|_| trouble.ray::<3>(9)).collect();
        let closest: Vec<_> = rays.iter().map(|&ray| bvh.closest_hit(ray)).collect();
        let any: Vec<_> = rays.iter().map(|&ray| bvh.any_hit(ray, 0.1)).collect();
        for instructions in InstructionSet::available() {
            let bvh = bvh.clone().with_instructions(instructions);
            assert_eq!(bvh.closest_hits(&rays), closest);
            assert_eq!(bvh.any_hits(&rays, 0.1), any);
        }
        #[cfg(feature = "rayon")]
        assert_eq!((bvh.par_closest_hits(&rays), bvh.par_any_hits(&rays, 0.1)), (closest, any));
    }
}

#[test]
fn twenty_thousand_equal_triangles() {
    let bvh = Bvh::new(&mesh_of(&[[[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0]]; 20_000]));
    let ray = Ray::new(point3(1.0, 2.0, 3.0), vector3(0.0, 0.0, -1.0)).unwrap();
    let hit = Hit { triangle: 0, t: 3.0, weights: [0.25, 0.25, 0.5], front: true };
    assert_eq!(bvh.closest_hit(ray), Some(hit));
    assert_eq!(bvh.closest_point(ray.origin()).unwrap().point, point3(1.0, 2.0, 0.0));
    assert_eq!(bvh.locate(ray.origin()), Err(NotSolid::NotOriented(3).into()));
}

#[test]
fn triangles_of_every_size_within_each_other() {
    let sizes = std::iter::successors(Some(1e100), |size| Some(size * 0.98)).take(20_000);
    let soup: Vec<_> = sizes.map(|s| [[s, 0.0, 0.0], [0.0, s, 0.0], [0.0, 0.0, s]]).collect();
    let bvh = Bvh::new(&mesh_of(&soup));
    for (triangle, corners) in soup.iter().enumerate().step_by(999) {
        let below = corners[0][0] * 0.33;
        let ray = Ray::new(point3(below, below, below), vector3(1.0, 1.0, 1.0)).unwrap();
        assert_eq!(bvh.closest_hit(ray).unwrap().triangle, triangle);
    }
}

#[test]
fn empty_meshes_and_bad_queries() {
    let ray = Ray::new(point3(0.5, 0.5, 0.5), vector3(0.0, 0.0, 1.0)).unwrap();
    let empty = Bvh::new(&mesh_of(&[]));
    assert_eq!((empty.closest_hit(ray), empty.any_hit(ray, 9.0)), (None, false));
    assert_eq!(empty.closest_point(ray.origin()), Err(Error::NoPoints));
    assert_eq!(empty.locate(ray.origin()), Ok(Location::Outside));

    let bvh = Bvh::new(&mesh_of(&cube(1, |corner| corner)));
    assert!(bvh.any_hit(ray, 0.5) && !bvh.any_hit(ray, -1.0) && !bvh.any_hit(ray, f64::NAN));
    assert_eq!(bvh.locate(point3(f64::NAN, 0.0, 0.0)), Err(Error::NotFinite("point")));
    assert_eq!(bvh.closest_point(point3(f64::INFINITY, 0.0, 0.0)), Err(Error::NotFinite("point")));
    assert_eq!(
        bvh.closest_point(point3(f64::MAX, f64::MAX, 0.0)),
        Err(Error::Overflow("distance"))
    );
}

#[test]
fn the_validators_reject_planted_faults() {
    let soup = cube(1, |corner| corner);
    let bvh = Bvh::new(&mesh_of(&soup));
    let ray = Ray::new(point3(0.25, 0.5, -2.0), vector3(0.0, 0.0, 1.0)).unwrap();
    let (all, hit) = (meetings(&soup, ray), bvh.closest_hit(ray).unwrap());
    let faults = [
        Hit { triangle: hit.triangle ^ 1, ..hit },
        Hit { t: hit.t + 1e-8, ..hit },
        Hit { front: !hit.front, ..hit },
        Hit { weights: [1.0, 0.0, 0.0], ..hit },
    ];
    assert!(faults.into_iter().all(|fault| check_hit(&all, Some(fault)).is_err()));
    assert!(check_hit::<f64>(&all, None).is_err() && check_hit(&[], Some(hit)).is_err());

    let nearest = bvh.closest_point(ray.origin()).unwrap();
    let faults = [
        Nearest { point: ray.at(3.0), distance: 3.0, ..nearest },
        Nearest { point: ray.at(-2.0), ..nearest },
        Nearest { triangle: nearest.triangle ^ 1, ..nearest },
    ];
    assert!(faults.into_iter().all(|fault| check_nearest(&soup, ray.origin(), fault).is_err()));
}
