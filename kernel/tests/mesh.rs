//! Measures, checks and repairs of meshes.

use std::collections::{BTreeMap, BTreeSet};

use approx::assert_relative_eq;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_kernel::mesh::{face_normal, strip_triangles};
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::{cuboid, grid, parametric, sphere, torus};
use uvn_testkit::surfaces::trouble::Trouble;

fn points(coordinates: &[[i32; 3]]) -> Vec<Point3> {
    coordinates.iter().map(|point| point.map(f64::from).into()).collect()
}

fn moved(mesh: &Mesh, x: f64, y: f64, z: f64) -> Mesh {
    mesh.transformed(Affine3::translation(vector3(x, y, z))).unwrap()
}

/// The same triangles, each with vertices of its own.
fn soup(mesh: &Mesh) -> Mesh {
    let triangles = (0..mesh.triangles().len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
    Mesh::new(mesh.corners().flatten().collect(), triangles.collect()).unwrap()
}

#[test]
fn a_flat_face_that_crosses_itself_covers_what_it_outlines() {
    let bow_tie = points(&[[0, 0, 0], [2, 2, 2], [2, 0, 2], [0, 2, 0]]);
    let filled = Mesh::from_faces(bow_tie.clone(), [[0, 1, 2, 3]]).unwrap();
    assert_eq!((filled.triangles().len(), filled.positions()[4]), (2, point3(1.0, 1.0, 1.0)));
    assert!((filled.area() - 8.0_f64.sqrt()).abs() < 1e-15);

    // A U that runs clockwise, with a twist at one tip.
    let twisted = [
        [1., 8.],
        [1., 1.],
        [9., 1.],
        [9., 8.],
        [10.000001, 7.999999],
        [9.999999, 8.000001],
        [10., 0.],
        [0., 0.],
        [0., 8.],
    ];
    let filled =
        Mesh::from_faces(twisted.map(|[x, y]| point3(x, y, 0.0)).to_vec(), [Vec::from_iter(0..9)])
            .unwrap();
    assert!((filled.area() - 24.0).abs() < 1e-4);
    assert!(filled.corners().all(|[a, b, c]| (b - a).cross(c - a).z < 0.0));

    let bent = points(&[[0, 0, 0], [9, 9, 0], [9, 0, 1], [0, 8, 0], [-1, 4, 0]]);
    assert_eq!(Mesh::from_faces(bent, [[0, 1, 2, 3, 4]]).unwrap().triangles().len(), 3);
}

#[test]
fn a_face_of_n_corners_gives_n_minus_two_triangles() {
    let ell = points(&[[2, 1, 0], [1, 1, 0], [1, 2, 0], [0, 2, 0], [0, 0, 0], [2, 0, 0]]);
    let concave = Mesh::from_faces(ell.clone(), [[0, 1, 2, 3, 4, 5]]).unwrap();
    assert_eq!((concave.triangles().len(), concave.area()), (4, 3.0));
    assert_eq!(face_normal(&ell), Ok(Normal3::z()));

    assert!(matches!(
        Mesh::from_faces(ell, [[0, 1, 6]]),
        Err(Error::IndexOutOfRange { vertex: 6, .. })
    ));
    assert_eq!(face_normal(&points(&[[0, 0, 0], [1, 1, 1], [2, 2, 2]])), Err(Error::Collinear));
    assert!(strip_triangles(&[0, 1, 2, 3, 4]).eq([[0, 1, 2], [1, 3, 2], [2, 3, 4]]));
}

#[test]
fn a_face_has_a_normal_exactly_if_it_has_area() {
    for mut trouble in Trouble::cases(2000) {
        let corners: [Point3; 3] = trouble.points(3).map(Point3::from);
        match (face_normal(&corners), Triangle::new(corners)) {
            (Ok(found), Ok(exact)) => assert_relative_eq!(*found, *exact.normal(), epsilon = 1e-8),
            (found, exact) => assert_eq!(found.err(), exact.err()),
        }
    }
}

#[test]
fn a_vertex_a_hair_beyond_the_tolerance_is_not_welded() {
    let ends = vec![point3(0.0, 0.0, 0.0), point3(1.0, 1e-9, 0.0), point3(0.0, 0.0, 1.0)];
    let welded = Mesh::new(ends, vec![[0, 1, 2]]).unwrap().welded_within(1.0).unwrap();
    assert_eq!(welded.triangles(), [[0, 1, 0]]);
}

#[test]
fn measures_keep_their_digits_far_from_the_origin() {
    let far = moved(&cuboid([0.25, 0.5, 0.75]).unwrap(), 512_000.125, 5_403_000.125, 300.0);
    assert_eq!((far.area(), far.volume().unwrap()), (1.375, 0.09375));
    assert_eq!(far.flipped().volume().unwrap(), -0.09375);
}

#[test]
fn welding_joins_only_what_is_equal() {
    let cube = cuboid([1.0; 3]).unwrap();
    assert_eq!(cube.welded().positions().len(), 24);
    let welded = soup(&cube).welded();
    assert_eq!(welded.positions().len(), 8);
    assert!(welded.corners().eq(cube.corners()));

    let zeros = vec![point3(0.0, 1.0, 0.0), point3(-0.0, 1.0, 0.0), point3(5e-324, 1.0, 0.0)];
    assert_eq!(Mesh::new(zeros, vec![[0, 1, 2]]).unwrap().welded().triangles(), [[0, 0, 1]]);
}

#[test]
fn welding_within_a_tolerance_closes_cracks_and_moves_nothing_further() {
    let mut random = Pcg64::seed_from_u64(1);
    let ball = soup(&sphere(1.0, [16, 8]).unwrap());
    let shake = |p: &Point3| p.to_array().map(|x| x + random.random_range(-1e-4..1e-4)).into();
    let cracked: Mesh =
        Mesh::new(ball.positions().iter().map(shake).collect(), ball.triangles().to_vec()).unwrap();
    assert!(!cracked.topology().is_closed);
    assert!(cracked.welded_within(1e-3).unwrap().topology().is_closed);
    for tolerance in [1e-4, 0.3] {
        let welded = cracked.welded_within(tolerance).unwrap();
        let mut pairs = cracked.corners().flatten().zip(welded.corners().flatten());
        assert!(pairs.all(|(before, after)| before.distance_to(after) <= tolerance));
    }
    assert!(cracked.welded_within(0.0).is_err() && cracked.welded_within(1e-300).is_err());
}

#[test]
fn topology_agrees_with_counting_every_edge() {
    let mut random = Pcg64::seed_from_u64(2);
    let positions: Vec<_> = (0..6).map(|i| point3(i.into(), 0.0, 0.0)).collect();
    for _ in 0..5000 {
        let count = random.random_range(0..7);
        let triangles: Vec<[u32; 3]> =
            (0..count).map(|_| [0; 3].map(|_| random.random_range(0..6))).collect();
        let whole = triangles.iter().filter(|[a, b, c]| a != b && b != c && c != a);
        let mut edges = BTreeMap::<_, Vec<[u32; 2]>>::new();
        for [from, to] in whole.clone().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
            edges.entry((from.min(to), from.max(to))).or_default().push([from, to]);
        }
        let found = Mesh::new(positions.clone(), triangles.clone()).unwrap().topology();
        assert_eq!(found.vertices, whole.clone().flatten().collect::<BTreeSet<_>>().len());
        assert_eq!((found.edges, found.faces), (edges.len(), whole.count()));
        assert!(edges.values().filter(|uses| uses.len() == 1).flatten().eq(&found.boundary_edges));
        let crowded = edges.iter().filter(|(_, uses)| uses.len() > 2).map(|(&ends, _)| ends);
        assert!(crowded.eq(found.non_manifold_edges.iter().copied().map(<(u32, u32)>::from)));
        assert_eq!(
            found.is_closed,
            !edges.is_empty() && edges.values().all(|uses| uses.len() % 2 == 0)
        );
        let balance = |uses: &Vec<[u32; 2]>| uses.iter().map(|[a, b]| a.cmp(b) as i32).sum::<i32>();
        assert_eq!(found.is_oriented, edges.values().all(|uses| balance(uses).abs() <= 1));
    }
}

#[test]
fn cubes_that_touch_are_closed_but_no_manifold() {
    let cube = cuboid([1.0; 3]).unwrap();
    for (y, is_manifold) in [(0.0, false), (1.0, false), (2.0, true)] {
        let pair = Mesh::merged([&cube, &moved(&cube, 1.0, y, 1.0)]).unwrap().topology();
        assert_eq!((pair.is_closed, pair.is_oriented, pair.is_manifold), (true, true, is_manifold));
    }
}

#[test]
fn repair_undoes_any_flips_of_closed_pieces() {
    let mut random = Pcg64::seed_from_u64(3);
    let pieces =
        [torus(2.0, 0.5, [9, 7]).unwrap(), moved(&sphere(1.0, [8, 5]).unwrap(), 9.0, 0.0, 0.0)];
    let whole = Mesh::merged(&pieces).unwrap().without_attributes();
    for share in [0.0, 0.1, 0.5, 0.9, 1.0] {
        let flip =
            |&[a, b, c]: &[u32; 3]| if random.random_bool(share) { [a, c, b] } else { [a, b, c] };
        let broken =
            Mesh::new(whole.positions().to_vec(), whole.triangles().iter().map(flip).collect());
        assert_eq!(broken.unwrap().oriented().unwrap(), whole);
    }
}

#[test]
fn repair_follows_the_majority_on_a_sheet_and_refuses_a_mobius_strip() {
    let sheet = grid([1.0; 2], [3; 2]).unwrap().without_attributes();
    let mut triangles = sheet.triangles().to_vec();
    triangles[0].swap(1, 2);
    assert_eq!(
        Mesh::new(sheet.positions().to_vec(), triangles).unwrap().oriented().unwrap(),
        sheet
    );

    let strip = |u: f64, v: f64| {
        let ((sin, cos), (rise, out)) =
            (degrees(360.0 * u).sin_cos(), degrees(180.0 * u).sin_cos());
        point3((2.0 + (v - 0.5) * out) * sin, (v - 0.5) * rise, (2.0 + (v - 0.5) * out) * cos)
    };
    assert_eq!(parametric(strip, [12, 3]).unwrap().oriented(), Err(Error::OneSided));
}

#[test]
fn creases_and_smoothing_groups_split_vertices() {
    let cube = cuboid([1.0; 3]).unwrap().without_attributes().welded();
    let vertices = |mesh: Result<Mesh, Error>| mesh.unwrap().positions().len();
    assert_eq!(vertices(cube.clone().with_smooth_normals(degrees(89.0))), 24);
    assert_eq!(vertices(cube.clone().with_smooth_normals(degrees(91.0))), 8);
    assert_eq!(vertices(cube.clone().with_smoothing_groups(&[0; 12])), 36);
    assert_eq!(
        vertices(cube.clone().with_smoothing_groups(&[1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2])),
        12
    );
    assert!(cube.with_smoothing_groups(&[1]).is_err());
}

#[test]
fn every_pleat_of_a_large_sheet_stays_crisp() {
    const SIDE: usize = 200;
    let pleated = |u: f64, v: f64| {
        let [x, y] = [u, v].map(|share| (share * SIDE as f64).round());
        point3(x, y, x % 2.0)
    };
    let sheet = parametric(pleated, [SIDE; 2]).unwrap().without_attributes();
    let sheet = sheet.with_smooth_normals(degrees(60.0)).unwrap();
    assert_eq!(sheet.positions().len(), 2 * SIDE * (SIDE + 1));
    for (triangle, corners) in sheet.triangles().iter().zip(sheet.corners()) {
        for &vertex in triangle {
            let normal = sheet.normals().unwrap()[vertex as usize];
            assert_relative_eq!(*normal, *face_normal(&corners).unwrap(), epsilon = 1e-12);
        }
    }
}

#[test]
fn smooth_normals_do_not_show_a_seam() {
    let ball = sphere(1.0, [24, 12]).unwrap().with_smooth_normals(degrees(60.0)).unwrap();
    let mut by_position = BTreeMap::new();
    for &vertex in ball.triangles().as_flattened() {
        let (position, normal) =
            (ball.positions()[vertex as usize], ball.normals().unwrap()[vertex as usize]);
        assert_eq!(
            *by_position.entry(position.to_array().map(|x| (x + 0.0).to_bits())).or_insert(normal),
            normal
        );
        assert!(normal.dot(position.to_vector()) > 0.99);
    }
}

#[test]
fn a_mirroring_transform_keeps_fronts_outward() {
    let cube = cuboid([1.0; 3]).unwrap();
    let mirrored = cube
        .transformed(Affine3::shear_x(1.0, 0.5).then(Affine3::scale_axes([-2.0, 1.0, 3.0])))
        .unwrap();
    assert_relative_eq!(mirrored.volume().unwrap(), 6.0, max_relative = 1e-14);
    for (corners, triangle) in mirrored.corners().zip(mirrored.triangles()) {
        let normal = mirrored.normals().unwrap()[triangle[0] as usize];
        assert_relative_eq!(*normal, *face_normal(&corners).unwrap(), epsilon = 1e-14);
    }
    assert_eq!(cube.transformed(Affine3::scale(0.0)).unwrap().normals(), None);
    assert!(cube.transformed(Affine3::scale(f64::INFINITY)).is_err());
}

#[test]
fn merging_fills_in_attributes_and_splitting_undoes_it() {
    let cube = cuboid([1.0; 3]).unwrap();
    let painted = cube.clone().with_colors(vec![[0.5; 4]; 24], ColorEncoding::Linear).unwrap();
    let bare = moved(&cube, 2.0, 0.0, 0.0).without_attributes();
    let whole =
        Mesh::merged([&painted, &bare.clone().with_materials(vec![7; 12]).unwrap()]).unwrap();
    let groups = whole.split_by_material();
    assert_eq!(groups[&0], painted);
    assert!(groups[&7].corners().eq(bare.corners()));
    assert_eq!(groups[&7].normals(), cube.normals());
    assert_eq!(groups[&7].colors().unwrap().values, [[1.0; 4]; 24]);
}

#[test]
fn hulls_of_every_dimension() {
    let all = points(&[[0, 0, 0], [6, 0, 0], [0, 6, 0], [1, 1, 1], [0, 0, 6]]);
    let hull = |count: usize| Mesh::convex_hull(&all[..count]);
    assert_eq!(hull(0), Err(Error::NoPoints));
    assert_eq!((hull(1).unwrap().points().len(), hull(2).unwrap().lines().len()), (1, 1));
    assert_eq!(hull(3).unwrap().area(), 18.0);
    assert_eq!((hull(5).unwrap().positions().len(), hull(5).unwrap().volume().unwrap()), (4, 36.0));
}

#[test]
fn welding_keeps_the_material_groups() {
    let groups: Vec<_> = (0..12).collect();
    let cube = soup(&cuboid([1.0; 3]).unwrap()).with_materials(groups.clone()).unwrap();
    assert_eq!(cube.welded().materials(), Some(&groups[..]));
}

#[test]
fn a_face_of_no_area_does_not_spoil_a_missing_normal() {
    let wall = Mesh::new(points(&[[0, 0, 0], [0, 1, 0], [0, 0, 1]]), vec![[0, 1, 2], [0, 1, 1]]);
    let given = vec![Vector3::zero(), vector3(0.0, 2.0, 0.0), Vector3::zero()];
    let wall = wall.unwrap().with_normals_along(given).unwrap();
    assert_eq!(wall.normals().unwrap(), [Normal3::x(), Normal3::y(), Normal3::x()]);
}
