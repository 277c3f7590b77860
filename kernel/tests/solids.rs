//! Mass, boxes, orientation, holes and simplification.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use uvn_kernel::mesh::NotSolid;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::{cone, cuboid, cylinder, grid, height_field, sphere, teapot, torus};
use uvn_kernel::simplify::Simplification;
use uvn_testkit::surfaces::meshes::{
    check_components, check_oriented_bounds, check_repair, check_simplified, check_volume, is_solid,
};
use uvn_testkit::surfaces::soup::{mesh_of, soup_of, tetrahedra};
use uvn_testkit::surfaces::trouble::Trouble;

fn cube(side: f64, center: [f64; 3]) -> Mesh {
    let cube = cuboid([side; 3]).unwrap().without_attributes();
    cube.transformed(Affine3::translation(center.into())).unwrap()
}

fn merged(parts: &[Mesh]) -> Mesh {
    Mesh::merged(parts).unwrap()
}

/// The mesh with `share` eighths of its triangles reversed.
fn scrambled(mesh: &Mesh, share: u32, trouble: &mut Trouble) -> Mesh {
    let flip = |&[a, b, c]: &[u32; 3]| if trouble.below(8) < share { [a, c, b] } else { [a, b, c] };
    Mesh::new(mesh.positions().to_vec(), mesh.triangles().iter().map(flip).collect()).unwrap()
}

fn tilt() -> Affine3 {
    Affine3::rotation_x(degrees(31.0)).then(Affine3::rotation_z(degrees(52.0)))
}

#[test]
fn what_one_function_returns_the_next_accepts() {
    for (case, mut trouble) in Trouble::cases(280).enumerate() {
        let mut soup = tetrahedra(&mut trouble, 1 + case % 5, 3);
        soup.retain(|_| case % 2 == 0 || trouble.below(5) > 0);
        let mesh = scrambled(&mesh_of(&soup), case as u32 % 3, &mut trouble);
        check_volume(&mesh);
        check_components(&mesh);
        check_oriented_bounds(&mesh);
        check_repair(&mesh);
        check_simplified(&mesh, Simplification::to_count(0));

        let points: Vec<_> = (0..30).map(|_| trouble.point(9).into()).collect();
        let hull = Mesh::convex_hull(&points).unwrap();
        assert_eq!(hull.clone().flipped().oriented().unwrap(), hull);
        let bvh = Bvh::new(&hull);
        assert!(points.iter().all(|&point| bvh.locate(point).unwrap() != Location::Outside));
        assert!(bvh.self_intersections().is_empty());
        check_volume(&check_simplified(&hull, Simplification::to_count(8)));
    }
}

#[test]
fn hulls_of_a_thin_plate_face_outward() {
    for mut trouble in Trouble::cases(500) {
        let mut corner =
            || tilt() * point3(trouble.below(999).into(), trouble.below(999).into(), 0.0);
        let hull = Mesh::convex_hull(&[(); 8].map(|()| corner())).unwrap();
        if hull.topology().is_closed {
            assert!(hull.volume().unwrap() > 0.0);
            assert_eq!(scrambled(&hull, 4, &mut trouble).oriented().unwrap(), hull);
        }
    }
}

#[test]
fn shells_face_by_how_deep_they_are_nested() {
    let (outer, inner) = (cube(10.0, [0.0; 3]), cube(8.0, [0.0; 3]).flipped());
    let ring = torus(3.0, 1.0, [8, 6]).unwrap().without_attributes();
    let cases = [
        vec![outer.clone(), inner.clone()],
        vec![cube(2.0, [0.0; 3]), inner.clone(), cube(1.0, [0.0; 3]).flipped(), outer.clone()],
        // A cavity that touches the wall, solids that overlap, and a cavity in both.
        vec![outer.clone(), cube(2.0, [4.0, 1.0, 0.0]).flipped()],
        vec![outer.clone(), cube(2.0, [5.0, 0.0, 0.0])],
        vec![outer, cube(10.0, [0.5; 3]), inner],
        // Within the ring's box: in its hole, and with all corners in the ring but across the hole.
        vec![ring.clone(), cube(1.0, [0.0; 3])],
        vec![ring, cuboid([6.0, 0.1, 0.1]).unwrap().without_attributes()],
        vec![cube(1.0, [0.0; 3]), cube(1.0, [1.0, 1.0, 0.0])],
    ];
    assert_eq!(merged(&cases[0]).volume(), Ok(488.0));
    for (whole, mut trouble) in cases.iter().map(|parts| merged(parts)).zip(Trouble::cases(9)) {
        for share in [0, 1, 4, 7, 8] {
            assert_eq!(scrambled(&whole, share, &mut trouble).oriented().unwrap(), whole);
        }
    }
}

#[test]
fn voxels_that_share_faces_and_edges_are_oriented() {
    for (case, mut trouble) in Trouble::cases(40).enumerate() {
        let cells = (0..27).filter(|_| trouble.below(5) < 3);
        let cubes: Vec<_> =
            cells.map(|i| cube(1.0, [i % 3, i / 3 % 3, i / 9].map(f64::from))).collect();
        let whole = merged(&cubes);
        assert_eq!(whole.clone().oriented().unwrap(), whole);
        let mended = scrambled(&whole, 1 + case as u32 % 8, &mut trouble).oriented().unwrap();
        assert_eq!(mended.volume(), Ok(cubes.len() as f64));
    }
}

#[test]
fn a_fin_on_an_edge_is_listed_and_leaves_no_volume() {
    let mut soup = soup_of(&cube(2.0, [0.0; 3]));
    soup.push([[1.0, 1.0, 1.0], [1.0, 1.0, -1.0], [3.0, 3.0, 0.0]]);
    let finned = mesh_of(&soup);
    assert_eq!(finned.topology().non_manifold_edges.len(), 1);
    assert_eq!(finned.volume(), Err(NotSolid::Open(3).into()));
}

#[test]
fn the_mass_of_a_turned_and_distant_brick() {
    let (brick, place) = (cuboid([1.0, 2.0, 3.0]).unwrap(), vector3(5e5, -4e6, 300.0));
    let placed = brick.transformed(tilt().then(Affine3::translation(place))).unwrap();
    let (mass, axes) = (placed.mass_properties().unwrap(), tilt().axes());
    assert_abs_diff_eq!(mass.center_of_mass.to_vector(), place, epsilon = 1e-8);
    for (i, j) in (0..9).map(|at| (at / 3, at % 3)) {
        let expected: f64 = (0..3).map(|k| [6.5, 5.0, 2.5][k] * axes[k][i] * axes[k][j]).sum();
        assert_abs_diff_eq!(mass.inertia[i][j], expected, epsilon = 1e-7);
    }
    assert_eq!(brick.flipped().mass_properties(), Err(Error::NotPositive("volume")));

    let pair = merged(&[cube(2.0, [0.0; 3]), cube(1.0, [9.0, 0.0, 0.0])]);
    assert_abs_diff_eq!(
        pair.mass_properties().unwrap().center_of_mass,
        point3(1.0, 0.0, 0.0),
        epsilon = 1e-14
    );
    assert_abs_diff_eq!(pair.centroid().unwrap(), point3(1.8, 0.0, 0.0), epsilon = 1e-14);
    assert_eq!(pair.components().iter().map(Mesh::area).collect::<Vec<_>>(), [24.0, 6.0]);
}

#[test]
fn an_oriented_box_fits_a_turned_brick_plate_and_rod() {
    let cases = [
        (cuboid([1.0, 3.0, 2.0]), [3.0, 2.0, 1.0]),
        (grid([1.0, 5.0], [3, 3]), [5.0, 1.0, 0.0]),
        (cylinder(1.0, 9.0, 4), [9.0, 2.0_f64.sqrt(), 2.0_f64.sqrt()]),
    ];
    for (mesh, size) in cases {
        let found = mesh.unwrap().transformed(tilt()).unwrap().oriented_bounds().unwrap();
        assert_abs_diff_eq!(Vector3::<World>::from(found.size()), size.into(), epsilon = 1e-9);
    }
}

#[test]
fn filled_holes_are_flat_where_their_rims_are() {
    let can = cylinder(1.0, 2.0, 40).unwrap();
    let is_cap = |[a, b, c]: [Point3; 3]| u32::from(a.y == b.y && b.y == c.y);
    let caps = can.corners().map(is_cap).collect();
    let tube = can.clone().with_materials(caps).unwrap().split_by_material().remove(&0).unwrap();
    assert_eq!(tube.clone().with_holes_filled(39).unwrap(), tube);
    let filled = tube.with_materials(vec![5; 80]).unwrap().with_holes_filled(40).unwrap();
    assert_relative_eq!(filled.volume().unwrap(), can.volume().unwrap(), max_relative = 1e-12);
    assert!(
        filled.materials() == Some(&[5; 156]) && Bvh::new(&filled).self_intersections().is_empty()
    );
    assert_eq!(filled.normals().unwrap().last().unwrap().y.abs(), 1.0);
}

#[test]
fn ragged_holes_close_without_crowded_edges() {
    for mut trouble in Trouble::cases(20) {
        let mut soup = soup_of(&torus(2.0, 0.7, [24, 12]).unwrap());
        soup.retain(|_| trouble.below(8) > 0);
        let filled = mesh_of(&soup).with_holes_filled(usize::MAX).unwrap();
        assert!(is_solid(&filled) && filled.topology().non_manifold_edges.len() <= 3);
    }
}

#[test]
fn shapes_simplify_to_a_count_with_their_seams() {
    let shapes = [
        sphere(1.0, [24, 12]),
        torus(2.0, 0.5, [24, 12]),
        cylinder(1.0, 2.0, 90),
        cone(1.0, 2.0, 90),
        teapot(5),
    ];
    for mesh in shapes.map(Result::unwrap) {
        let groups = mesh.corners().map(|[a, ..]| u32::from(a.x > 0.2)).collect();
        let colors = mesh.positions().iter().map(|at| [at.x as f32 + 9.0; 4]).collect();
        let mesh = mesh
            .with_materials(groups)
            .unwrap()
            .with_colors(colors, ColorEncoding::Linear)
            .unwrap();
        let half = mesh.triangles().len() * 2 / 3;
        check_simplified(&mesh, Simplification::to_count(0));
        check_simplified(
            &mesh,
            Simplification { lock_boundary: true, ..Simplification::to_count(half) },
        );
        let bare = mesh.without_attributes();
        assert!(check_simplified(&bare, Simplification::to_count(half)).triangles().len() <= half);
    }
    let ball = mesh_of(&soup_of(&sphere(1.0, [24, 12]).unwrap()));
    assert_eq!(check_simplified(&ball, Simplification::to_count(0)).triangles().len(), 4);
}

#[test]
fn a_seam_of_the_texture_is_not_crossed() {
    let ball = sphere(1.0, [48, 24]).unwrap().simplified(Simplification::to_count(400)).unwrap();
    let u = |vertex: u32| ball.uvs().unwrap()[vertex as usize][0];
    assert!(
        ball.triangles().iter().all(|&[a, b, c]| (u(a) - u(b)).abs() + (u(b) - u(c)).abs() < 0.6)
    );
}

#[test]
fn flat_faces_lose_all_but_their_corners() {
    let face = grid([2.0; 2], [8; 2])
        .unwrap()
        .transformed(Affine3::translation(vector3(0.0, 0.0, 1.0)))
        .unwrap();
    let turns = [0.0, 90.0, 180.0, 270.0].map(degrees).map(Affine3::rotation_y);
    let lids = [90.0, 270.0].map(degrees).map(Affine3::rotation_x);
    let faces: Vec<_> =
        turns.into_iter().chain(lids).map(|turn| face.transformed(turn).unwrap()).collect();
    for whole in [merged(&faces), merged(&faces).without_attributes().transformed(tilt()).unwrap()]
    {
        for goal in [Simplification::to_count(12), Simplification::within(1e-9)] {
            let simple = check_simplified(&whole, goal);
            assert_eq!(simple.triangles().len(), 12);
            assert_relative_eq!(simple.volume().unwrap(), 8.0, max_relative = 1e-12);
        }
    }
}

#[test]
fn a_tolerance_holds_both_ways() {
    let hills = |x: f64, y: f64| 0.2 * libm::sin(5.0 * x) * libm::cos(3.0 * y);
    let shapes =
        [height_field([-1.0, 1.0], [-1.0, 1.0], hills, [40; 2]), torus(1.0, 0.4, [60, 30])];
    for (mesh, tolerance) in
        shapes.map(Result::unwrap).iter().flat_map(|it| [(it, 0.01), (it, 0.1)])
    {
        let (simple, bvh) =
            (check_simplified(mesh, Simplification::within(tolerance)), Bvh::new(mesh));
        assert!(
            simple.triangles().len() * 2 < mesh.triangles().len(),
            "{}",
            simple.triangles().len()
        );
        for ([a, b, c], at) in simple.corners().flat_map(|it| (0..49).map(move |at| (it, at))) {
            let point = a.lerp(b.lerp(c, f64::from(at % 7) / 6.0), f64::from(at / 7) / 6.0);
            assert!(bvh.closest_point(point).unwrap().distance <= tolerance);
        }
    }
    let refusal = Mesh::<World>::default().simplified(Simplification::within(0.0));
    assert_eq!(refusal, Err(Error::NotPositive("tolerance")));
}

#[test]
fn positions_are_checked_wherever_the_culprit_is() {
    let cube = cube(1.0, [0.0; 3]).transformed(Affine3::scale(1e300)).unwrap();
    for culprit in 0..24 {
        let mut positions = cube.positions().to_vec();
        positions[culprit][culprit % 3] = [f64::NAN, f64::INFINITY][culprit % 2];
        assert_eq!(cube.clone().with_positions(positions), Err(Error::NotFiniteAt(culprit)));
    }
    assert!(cube.clone().with_positions(Vec::new()).is_err());
    assert_eq!(cube.cast::<f32>(), Err(Error::Overflow("mesh")));
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_every_bit_and_checks_what_it_reads() {
    let ball = sphere(1.0, [5, 4]).unwrap().with_points(vec![3]).unwrap();
    let read = serde_json::from_str::<Mesh>;
    let text = serde_json::to_string(&ball).unwrap();
    assert_eq!(read(&text).unwrap(), ball);
    assert!(read(r#"{"positions": [[0, 0, 0]], "triangles": [[0, 0, 0]]}"#).is_ok());
    assert!(read(r#"{"positions": [[0, 0, 0]], "triangles": [[0, 0, 1]]}"#).is_err());
    assert!(
        read(r#"{"positions": [[0, 0, 0]], "triangles": [], "normals": [[0, 0, 0]]}"#).is_err()
    );
}
