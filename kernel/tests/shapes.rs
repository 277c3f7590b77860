//! Shapes against their formulas.

use std::f64::consts::{PI, TAU};

use approx::assert_relative_eq;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_kernel::mesh::face_normal;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::Polygon;
use uvn_kernel::shapes::*;

/// Closed, a manifold, outward, with texture coordinates and with this Euler characteristic.
#[track_caller]
fn assert_solid(mesh: &Mesh, euler: i64) {
    let topology = mesh.topology();
    assert!(topology.is_closed && topology.is_manifold && topology.is_oriented);
    assert_eq!((topology.euler_characteristic(), topology.faces), (euler, mesh.triangles().len()));
    assert!(mesh.volume().unwrap() > 0.0);
    assert!(mesh.uvs().unwrap().as_flattened().iter().all(|uv| (-1e-6..=1.0).contains(uv)));
}

/// Each corner's normal is within this cosine of its face's.
#[track_caller]
fn assert_normals_follow_faces(mesh: &Mesh, least_cosine: f64) {
    for (corners, triangle) in mesh.corners().zip(mesh.triangles()) {
        let cosines = triangle
            .map(|at| mesh.normals().unwrap()[at as usize].dot(face_normal(&corners).unwrap()));
        assert!(cosines.iter().all(|&cosine| cosine >= least_cosine), "{cosines:?} at {corners:?}");
    }
}

/// A solid whose errors in area and volume fall as the square of the step.
#[track_caller]
fn assert_converges(
    shape: impl Fn(usize) -> Result<Mesh, Error>,
    euler: i64,
    area: f64,
    volume: f64,
) {
    let [coarse, fine] = [24, 48].map(|steps| {
        let mesh = shape(steps).unwrap();
        assert_solid(&mesh, euler);
        assert_normals_follow_faces(&mesh, 0.9);
        [(mesh.area() / area - 1.0).abs(), (mesh.volume().unwrap() / volume - 1.0).abs()]
    });
    assert!(
        (0..2).all(|i| fine[i] < 0.01 && fine[i] < coarse[i] / 3.5),
        "{coarse:?}, then {fine:?}"
    );
}

fn helix(t: f64) -> Point3 {
    point3(libm::cos(t), libm::sin(t), 0.5 * t)
}

#[test]
fn platonic_solids_are_regular() {
    let (root2, root3, root5) = (2_f64.sqrt(), 3_f64.sqrt(), 5_f64.sqrt());
    // Each with its corners, and its edge and volume at radius 1 and edge 1.
    for (solid, corners, edge, volume) in [
        (Platonic::Tetrahedron, 4, 2.0 * root2 / root3, root2 / 12.0),
        (Platonic::Cube, 8, 2.0 / root3, 1.0),
        (Platonic::Octahedron, 6, root2, root2 / 3.0),
        (Platonic::Dodecahedron, 20, (root5 - 1.0) / root3, (15.0 + 7.0 * root5) / 4.0),
        (Platonic::Icosahedron, 12, 4.0 / (10.0 + 2.0 * root5).sqrt(), 5.0 * (3.0 + root5) / 12.0),
    ] {
        let mesh = solid.mesh(2.0).unwrap();
        assert_solid(&mesh, 2);
        assert_normals_follow_faces(&mesh, 1.0 - 1e-14);
        assert_eq!(mesh.topology().vertices, corners);
        assert_relative_eq!(
            mesh.volume().unwrap(),
            8.0 * edge * edge * edge * volume,
            max_relative = 1e-13
        );
    }
    assert_solid(&cuboid([1.0, 2.0, 3.0]).unwrap(), 2);
}

#[test]
fn round_solids_converge_on_their_formulas() {
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..5 {
        let [r, s, h]: [f64; 3] = [0; 3].map(|_| random.random_range(0.2..5.0));
        assert_converges(|n| sphere(r, [n, n]), 2, 4.0 * PI * r * r, 4.0 / 3.0 * PI * r * r * r);
        assert_converges(
            |n| torus(r + s, r, [n, n]),
            0,
            TAU * TAU * (r + s) * r,
            TAU * PI * (r + s) * r * r,
        );
        assert_converges(|n| cylinder(r, h, n), 2, TAU * r * (r + h), PI * r * r * h);
        assert_converges(
            |n| cone(r, h, n),
            2,
            PI * r * (r + libm::hypot(r, h)),
            PI * r * r * h / 3.0,
        );
        let area = PI * (r * r + s * s + (r + s) * libm::hypot(r - s, h));
        assert_converges(
            |n| tapered_cylinder(r, s, h, n),
            2,
            area,
            PI * h * (r * r + r * s + s * s) / 3.0,
        );
    }
}

#[test]
fn every_small_number_of_steps_gives_a_solid() {
    for (around, along) in (3..12).flat_map(|around| (3..12).map(move |along| (around, along))) {
        assert_solid(&sphere(1.0, [around, along - 1]).unwrap(), 2);
        assert_solid(&torus(2.0, 0.7, [around, along]).unwrap(), 0);
        assert_solid(&cone(1.0, along as f64, around).unwrap(), 2);
    }
}

#[test]
fn a_map_of_the_world_lies_the_right_way_on_a_sphere() {
    let globe = sphere(1.0, [4, 2]).unwrap();
    let at =
        |uv| globe.positions()[globe.uvs().unwrap().iter().position(|&found| found == uv).unwrap()];
    let expected = [point3(0.0, 0.0, 1.0), point3(1.0, 0.0, 0.0), point3(0.0, 1.0, 0.0)];
    assert_eq!([[0.5, 0.5], [0.75, 0.5], [0.5, 1.0]].map(at), expected);
}

#[test]
fn a_parametric_sphere_closes_and_has_true_normals() {
    let ball = |u: f64, v: f64| {
        let (ring, height) = (libm::sin(PI * v), -libm::cos(PI * v));
        point3(ring * libm::sin(TAU * u), height, ring * libm::cos(TAU * u))
    };
    assert_converges(|n| parametric(ball, [n, n]), 2, 4.0 * PI, 4.0 / 3.0 * PI);
    let mesh = parametric(ball, [12, 8]).unwrap();
    for (position, normal) in mesh.positions().iter().zip(mesh.normals().unwrap()) {
        assert_relative_eq!(**normal, position.to_vector(), epsilon = 1e-3);
    }
}

#[test]
fn a_saddle_is_the_same_as_a_height_field_and_as_a_patch() {
    let field = height_field([0.0, 1.0], [0.0, 1.0], |x, y| x * y, [4, 4]).unwrap();
    let corners = [0.0, 1.0].map(|y| [0.0, 1.0].map(|x| point3(x, y, x * y)));
    let partials = |u, v| [vector3(1.0, 0.0, v), vector3(0.0, 1.0, u)];
    let exact = parametric_with_partials(|u, v| point3(u, v, u * v), partials, [4, 4]).unwrap();
    for mesh in [field, bezier_patch(corners, [4, 4]).unwrap(), exact.clone()] {
        assert!(mesh.corners().eq(exact.corners()));
        assert_eq!(mesh.topology().boundary_edges.len(), 16);
        for (p, normal) in mesh.positions().iter().zip(mesh.normals().unwrap()) {
            assert_relative_eq!(
                **normal,
                *vector3(-p.y, -p.x, 1.0).normalize().unwrap(),
                epsilon = 1e-9
            );
        }
    }
    assert_eq!(grid([2.0, 3.0], [4, 2]).unwrap().area(), 6.0);
    assert_eq!(bezier([0.0, 0.0, 8.0, 16.0], 0.5), 5.0);
}

#[test]
fn implicit_surfaces_are_solids_even_through_their_samples() {
    let bounds = Aabb::around([point3(-1.5, -1.5, -1.5), point3(1.5, 1.5, 1.5)]).unwrap();
    let ball = |p: Point3| p.to_vector().length_squared() - 1.0;
    assert_converges(|n| implicit_surface(ball, bounds, [n; 3]), 2, 4.0 * PI, 4.0 / 3.0 * PI);
    let ring = |p: Point3| libm::hypot(libm::hypot(p.x, p.z) - 1.0, p.y) - 0.25;
    assert_solid(&implicit_surface(ring, bounds, [24; 3]).unwrap(), 0);
    assert!(implicit_surface(|_| 1.0, bounds, [2; 3]).unwrap().triangles().is_empty());
}

#[test]
fn extrusion_takes_rings_that_run_either_way() {
    for reversed in 0..4 {
        let mut rings = [[0.0, 4.0], [1.0, 2.0]].map(|[a, b]| [[a, a], [b, a], [b, b], [a, b]]);
        (0..2).filter(|ring| reversed >> ring & 1 == 1).for_each(|ring| rings[ring].reverse());
        let frame = extrude(&Polygon::from_rings(rings).unwrap(), 2.0, degrees(30.0)).unwrap();
        assert_solid(&frame, 0);
        assert_normals_follow_faces(&frame, 1.0);
        assert_eq!((frame.area(), frame.volume().unwrap()), (70.0, 30.0));
    }
}

#[test]
fn a_closed_outline_revolves_into_a_ring() {
    let square = [[1.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 0.0]].map(Point2::from);
    assert_converges(|n| revolve(&square, n, degrees(30.0)), 0, 12.0 * PI, 3.0 * PI);
}

#[test]
fn the_frenet_frame_of_a_helix_is_the_textbook_one() {
    let k = 1.25_f64.sqrt();
    for (step, by_differences) in
        frenet_frames(|t| helix(8.0 * t), 8).unwrap().into_iter().enumerate()
    {
        let (sin, cos) = libm::sincos(step as f64);
        let analytic = CurveFrame::frenet(
            helix(step as f64),
            vector3(-sin, cos, 0.5),
            vector3(-cos, -sin, 0.0),
        );
        for (frame, epsilon) in [(analytic.unwrap(), 1e-14), (by_differences, 1e-3)] {
            assert_relative_eq!(*frame.tangent, vector3(-sin, cos, 0.5) / k, epsilon = epsilon);
            assert_relative_eq!(*frame.normal, vector3(-cos, -sin, 0.0), epsilon = epsilon);
            assert_relative_eq!(
                *frame.binormal(),
                vector3(0.5 * sin, -0.5 * cos, 1.0) / k,
                epsilon = epsilon
            );
        }
    }
}

#[test]
fn rotation_minimizing_frames_survive_a_line_and_undo_the_torsion_of_a_helix() {
    let line = |t: f64| point3(0.1 + 0.3 * t, 0.7 * t, 0.0);
    assert_eq!(frenet_frames(line, 7), Err(Error::Collinear));
    let straight = rotation_minimizing_frames(line, 7).unwrap();
    assert_relative_eq!(*straight[0].normal, *straight[7].normal, epsilon = 1e-9);

    let (frenet, calm) =
        (frenet_frames(helix, 50).unwrap(), rotation_minimizing_frames(helix, 50).unwrap());
    let lag = |at: usize| {
        libm::atan2(
            calm[at].normal.dot(frenet[at].binormal()),
            calm[at].normal.dot(frenet[at].normal),
        )
    };
    assert_relative_eq!((lag(0) - lag(50)).rem_euclid(TAU), 0.5 / 1.25_f64.sqrt(), epsilon = 1e-4);
}

#[test]
fn tubes_have_the_volume_of_their_length() {
    let (length, r) = (3.0 * 1.25_f64.sqrt(), 0.2);
    let spring = |n, ends| tube(&frenet_frames(|t| helix(3.0 * t), n)?, |_| r, n, ends);
    assert_converges(|n| spring(n, Ends::Capped), 2, TAU * r * (length + r), PI * r * r * length);
    assert_eq!(spring(8, Ends::Open).unwrap().topology().boundary_edges.len(), 16);

    let trefoil = |t: f64| {
        let [once, twice, thrice] = [1.0, 2.0, 3.0].map(|turns| libm::sincos(TAU * turns * t));
        point3(once.0 + 2.0 * twice.0, once.1 - 2.0 * twice.1, -thrice.0)
    };
    for frames in [rotation_minimizing_frames(trefoil, 200), frenet_frames(trefoil, 200)] {
        let knot = tube(&frames.unwrap(), |_| 0.3, 24, Ends::Capped).unwrap();
        assert_solid(&knot, 0);
        assert_normals_follow_faces(&knot, 0.95);
    }
}

#[test]
fn the_teapot_is_four_solids() {
    let pieces = teapot(12).unwrap().split_by_material();
    assert_eq!(pieces.len(), 4);
    for piece in pieces.values() {
        assert_solid(piece, 2);
        assert_normals_follow_faces(piece, 0.9);
    }
    assert_solid(&teapot(2).unwrap(), 8);
}

#[test]
fn the_teapot_has_its_stated_size() {
    let bounds = teapot(12).unwrap().bounds().unwrap();
    let size = bounds.size();
    assert!((size.x - 3.7).abs() < 0.05 && (size.y - 1.7).abs() < 0.05, "{size:?}");
    assert_eq!(bounds.min().y, 0.0);
}

#[test]
fn bad_sizes_are_refused() {
    assert_eq!(sphere(0.0, [8, 8]), Err(Error::NotPositive("radius")));
    assert_eq!(sphere(1.0, [2, 8]), Err(Error::TooFew { what: "steps", least: 3 }));
    assert_eq!(torus(1.0, 1.0, [8, 8]), Err(Error::NotPositive("radius of the hole")));
    let endless = [sphere(1.0, [usize::MAX; 2]), cone(1.0, 1.0, usize::MAX), teapot(usize::MAX)];
    assert!(endless.iter().all(|mesh| matches!(mesh, Err(Error::TooMany { .. }))));
    assert!(
        cylinder(f64::NAN, 1.0, 8).is_err()
            && parametric(|u, _| point3(1.0 / u, 0.0, 0.0), [2, 2]).is_err()
    );
    assert!(revolve(&[point2(1.0, 0.0), point2(-1.0, 1.0)], 8, degrees(0.0)).is_err());
    assert!(revolve(&[], 8, degrees(0.0)).is_err() && tube(&[], |_| 1.0, 8, Ends::Open).is_err());
}
