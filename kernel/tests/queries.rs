//! Segments, regions, winding numbers, collisions and nearest points, against exact arithmetic.

use std::ops::Bound::{Excluded, Included, Unbounded};

use approx::assert_abs_diff_eq;
use uvn_kernel::algebra::Point;
use uvn_kernel::bvh::RayQuery;
use uvn_kernel::kd_tree::KdTree;
use uvn_kernel::mesh::NotSolid;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::{cuboid, sphere, torus};
use uvn_testkit::points::neighbors::check_neighbors;
use uvn_testkit::surfaces::queries::{
    check_box, check_pair, check_segment, check_self_intersections, check_sphere, check_winding,
};
use uvn_testkit::surfaces::soup::{mesh_of, soup_of, tetrahedra};
use uvn_testkit::surfaces::trouble::{Placement, Trouble};

fn shift(x: f64, y: f64, z: f64) -> Affine3 {
    Affine3::translation(vector3(x, y, z))
}

fn instructions(case: usize) -> InstructionSet {
    let sets = InstructionSet::available();
    sets[case % sets.len()]
}

#[test]
fn parts_of_segments_between_lattice_points() {
    let bounds = [Unbounded, Excluded(0.0), Included(0.5), Excluded(0.5), Excluded(1.0)];
    let mut hits = 0;
    for mut trouble in Trouble::cases(42) {
        let soup = tetrahedra(&mut trouble, 6, 4);
        let bvh = Bvh::new(&mesh_of(&soup));
        for case in 0..25 {
            let [from, to] = trouble.points(4).map(Point3::from);
            let Ok(segment) = Segment::new(from, to) else { continue };
            hits += check_segment(&bvh, &soup, segment, [bounds[case / 5], bounds[case % 5]]);
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_segment_that_ends_on_a_vertex_meets_it() {
    let ball = sphere(1.0, [20, 10]).unwrap();
    let bvh = Bvh::new(&ball);
    for &vertex in ball.positions() {
        let segment =
            Segment::new(vertex + vertex.to_vector() * 7.3 + vector3(0.1, 0.2, 0.3), vertex)
                .unwrap();
        assert_eq!(bvh.closest_hit(segment).map(|hit| hit.t), Some(1.0));
        assert_eq!(bvh.closest_hit(RayQuery::within(segment, ..1.0).unwrap()), None);
    }
}

#[test]
fn ranges_of_a_ray() {
    let bvh = Bvh::new(&cuboid([2.0; 3]).unwrap());
    let ray = Ray::new(point3(0.5, 0.25, -5.0), Unit3::z()).unwrap();
    let hits = |query: Result<RayQuery, Error>| {
        bvh.all_hits(query.unwrap()).iter().map(|hit| (hit.t, hit.front)).collect::<Vec<_>>()
    };
    assert_eq!(hits(RayQuery::within(ray, -9.0..)), [(4.0, true), (6.0, false)]);
    assert_eq!(hits(RayQuery::within(ray, 4.0..6.0)), [(4.0, true)]);
    assert_eq!(hits(RayQuery::within(ray, 6.0..=6.0)), [(6.0, false)]);
    assert_eq!(hits(RayQuery::within(ray, 7.0..1.0)), []);
    assert_eq!(hits(RayQuery::within(ray, f64::INFINITY..)), []);
    assert_eq!(RayQuery::within(ray, f64::NAN..), Err(Error::NotFinite("range")));
}

#[test]
fn boxes_and_spheres_on_the_lattice() {
    let mut found = [0; 2];
    for mut trouble in Trouble::cases(42) {
        let soup = tetrahedra(&mut trouble, 6, 6);
        let bvh = Bvh::new(&mesh_of(&soup));
        for _ in 0..8 {
            let corners = trouble.points::<2, 3>(6).map(Point3::from);
            found[0] += check_box(&bvh, &soup, Aabb::around(corners).unwrap());
            let [from, to]: [Point3; 2] = trouble.points(3).map(Point3::from);
            if let Ok(sphere) = Sphere::new(corners[0], from.distance_to(to)) {
                found[1] += check_sphere(&bvh, &soup, sphere);
            }
        }
    }
    assert!(found.iter().all(|count| (1500..6000).contains(count)), "{found:?}");
}

#[test]
fn winding_numbers_of_parts_add_up() {
    for mut trouble in Trouble::cases(42) {
        let soup = tetrahedra(&mut trouble, 3, 4);
        for cut in 0..12 {
            check_winding(&soup, cut, trouble.point(4).into());
        }
    }
}

#[test]
fn the_winding_number_of_a_triangle_is_its_solid_angle() {
    for mut trouble in Trouble::cases(3000) {
        trouble.placement = Placement::Plain;
        let (corners, eye) = (trouble.points(3), Point3::from(trouble.point(3)));
        let Ok(Some(found)) = Bvh::new(&mesh_of(&[corners])).winding_number(eye) else { continue };
        let [a, b, c] = corners.map(|corner| Point3::from(corner) - eye);
        let [la, lb, lc] = [a, b, c].map(Vector3::length);
        let across = la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb;
        let expected = libm::atan2(a.dot(b.cross(c)), across) / std::f64::consts::TAU;
        assert_abs_diff_eq!(found, expected, epsilon = 1e-12);
    }
}

#[test]
fn overlapping_solids_are_inside_and_an_open_mesh_has_no_inside() {
    let cube = cuboid([2.0; 3]).unwrap();
    let pair = Mesh::merged([&cube, &cube.transformed(shift(0.5, 0.5, 0.5)).unwrap()]).unwrap();
    let (bvh, middle) = (Bvh::new(&pair), point3(0.25, 0.25, 0.25));
    assert_eq!(bvh.locate(middle), Ok(Location::Inside));
    assert_eq!(
        (bvh.winding_number(middle), bvh.signed_distance(middle)),
        (Ok(Some(2.0)), Ok(-0.75))
    );

    let open = Bvh::new(&mesh_of(&soup_of(&cube)[2..]));
    assert_eq!(open.locate(point3(-99.0, 0.0, 0.0)), Err(NotSolid::Open(4).into()));
    assert_abs_diff_eq!(open.winding_number(Point3::origin()).unwrap().unwrap(), 5.0 / 6.0);
}

#[test]
fn self_intersections_on_the_lattice() {
    let mut found = 0;
    for (case, mut trouble) in Trouble::cases(70).enumerate() {
        let mut soup: Vec<_> = (0..14).map(|_| trouble.points(3)).collect();
        soup.extend(
            (0..8)
                .map(|_| [0; 3].map(|_| [trouble.below(4), trouble.below(4), 1].map(f64::from)))
                .collect::<Vec<_>>()
                .into_iter()
                .map(|flat| flat.map(|at| trouble.place(at))),
        );
        let bvh = Bvh::new(&mesh_of(&soup)).with_instructions(instructions(case));
        found += check_self_intersections(&bvh, &soup);
    }
    assert!((2000..12_000).contains(&found), "{found}");
    assert!(Bvh::new(&torus(2.0, 0.5, [60, 30]).unwrap()).self_intersections().is_empty());
}

#[test]
fn meshes_against_meshes() {
    let mut meeting = 0;
    for (case, mut trouble) in Trouble::cases(84).enumerate() {
        let [a, b] = [0; 2].map(|_| mesh_of(&tetrahedra(&mut trouble, 2, 4)));
        let [from, to] =
            [[0.0; 3], [case as f64 % 4.0, 0.0, 1.0]].map(|at| Point3::from(trouble.place(at)));
        let turn = Affine3::rotation_z(degrees([0.0, 90.0, 17.0][case % 3]));
        let pose = Affine3::translation(Point3::origin() - from)
            .then(turn)
            .then(Affine3::translation(to.to_vector()));
        meeting += usize::from(check_pair([&a, &b], pose, instructions(case)));
        if let (Ok(a), Ok(b)) = (a.cast::<f32>(), b.cast()) {
            check_pair([&a, &b], pose.cast(), instructions(case));
        }
    }
    assert!((15..70).contains(&meeting), "{meeting}");
}

#[test]
fn deep_trees_agree_with_one_mesh_of_both() {
    let ring = torus(2.0, 0.5, [40, 20]).unwrap();
    let (bvh, count) = (Bvh::new(&ring), ring.triangles().len());
    for step in 0..9 {
        let pose = Affine3::rotation_x(degrees(80.0)).then(shift(0.7 * f64::from(step), 0.1, 0.0));
        let moved = ring.transformed(pose).unwrap();
        let mut expected = Bvh::new(&Mesh::merged([&ring, &moved]).unwrap()).self_intersections();
        expected.iter_mut().for_each(|pair| pair[1] -= count);
        assert_eq!(bvh.intersections(&bvh, pose).unwrap(), expected);
        let Some(gap) = bvh.gap(&bvh, pose).unwrap() else { continue };
        let nearest = moved.positions().iter().map(|&at| bvh.closest_point(at).unwrap().distance);
        assert!((-1e-12..0.03).contains(&(nearest.min_by(f64::total_cmp).unwrap() - gap.distance)));
    }
}

#[test]
fn cubes_touch_until_they_are_one_bit_apart() {
    let (cube, empty) = (Bvh::new(&cuboid([2.0; 3]).unwrap()), Bvh::new(&mesh_of(&[])));
    assert_eq!(cube.gap(&cube, shift(2.0, 2.0, 2.0)), Ok(None));
    let gap = cube.gap(&cube, shift(2.0_f64.next_up(), 0.5, 0.0)).unwrap().unwrap();
    assert_eq!(gap.distance, 2.0 * f64::EPSILON);
    assert_eq!(cube.meets(&cube, shift(f64::NAN, 0.0, 0.0)), Err(Error::NotFinite("pose")));
    let beyond = Affine3::scale(1e308).then(shift(1e308, 0.0, 0.0));
    assert_eq!(cube.meets(&cube, beyond), Err(Error::Overflow("posed mesh")));
    assert_eq!(cube.gap(&empty, Affine3::identity()), Err(Error::NoPoints));
}

fn check_clouds<const D: usize>() {
    for (case, mut trouble) in Trouble::cases(28).enumerate() {
        let points: Vec<_> = (0..case * case).map(|_| Point::from(trouble.point::<D>(9))).collect();
        let tree = KdTree::new(&points).unwrap().with_instructions(instructions(case));
        let narrow: Vec<_> = points.iter().map(|point| point.cast::<f32>()).collect();
        for count in [0, 1, 7, 70, usize::MAX] {
            let [eye, other] = trouble.points(9).map(Point::from);
            check_neighbors(&tree, &points, eye, count, eye.distance_to(other));
            if let (Ok(tree), true) = (KdTree::new(&narrow), eye.cast::<f32>().is_finite()) {
                check_neighbors(&tree, &narrow, eye.cast(), count, eye.distance_to(other) as f32);
            }
        }
    }
}

#[test]
fn nearest_points_of_the_lattice() {
    check_clouds::<2>();
    check_clouds::<3>();
}

#[test]
fn clouds_refuse_what_is_not_finite() {
    let (far, nowhere) = (point2(f64::MAX, f64::MAX), point2(f64::NAN, 0.0));
    assert_eq!(KdTree::new(&[far, nowhere]).err(), Some(Error::NotFiniteAt(1)));
    let tree = KdTree::new(&[far]).unwrap();
    assert_eq!(tree.nearest(nowhere), Err(Error::NotFinite("point")));
    assert_eq!(tree.k_nearest(Point2::origin(), 2), Err(Error::Overflow("distance")));
}
