//! Booleans, repairs and sections, against exact validators.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use uvn_kernel::overlay::MAX_CROSSINGS;
use uvn_kernel::overlay::Operation::{self, Difference, Intersection, Union};
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::{cuboid, grid};
use uvn_kernel::solid::{Expression, Finish, Precision, SolidError};
use uvn_testkit::solids::booleans::{OPERATIONS, check_clean, check_cut, check_solid, checked};
use uvn_testkit::solids::chains;
use uvn_testkit::solids::shapes::{block, cube, mapped, moved, rock, rod, turned};
use uvn_testkit::surfaces::meshes::is_solid;
use uvn_testkit::surfaces::soup::{mesh_of, soup_of, tetrahedra};
use uvn_testkit::surfaces::trouble::{Placement, Trouble};

const TIDY: Finish = Finish { tidy: true, precision: Precision::Double };

fn exact<'a>(operation: Operation, operands: impl IntoIterator<Item = &'a Mesh>) -> Mesh {
    let solid = Expression::new(operation, operands).evaluate().unwrap();
    assert!(solid.rounding.is_verified);
    solid.mesh
}

fn volume(mesh: &Mesh) -> f64 {
    mesh.volume().unwrap()
}

fn level(z: f64) -> Plane {
    Plane::new(point3(0.0, 0.0, z), Unit3::z()).unwrap()
}

/// Tetrahedra of either orientation, or a box, on a lattice.
fn lattice_solid(trouble: &mut Trouble) -> Mesh {
    if trouble.below(3) > 0 {
        let count = 1 + trouble.below(2) as usize;
        return mesh_of(&tetrahedra(trouble, count, 3));
    }
    let low = [(); 3].map(|()| f64::from(trouble.below(2)));
    mapped(&block(low, low.map(|low| low + 1.0 + f64::from(trouble.below(2)))), |at| {
        trouble.place(at)
    })
}

#[test]
fn lattice_solids_combine_rightly_wherever_the_lattice_lies() {
    for mut trouble in Trouble::cases(210) {
        let operands: Vec<_> =
            (0..1 + trouble.below(3)).map(|_| lattice_solid(&mut trouble)).collect();
        let finish = if trouble.below(4) == 0 { TIDY } else { Finish::default() };
        let solid = checked(
            OPERATIONS[trouble.below(4) as usize],
            &operands.iter().collect::<Vec<_>>(),
            finish,
        );
        assert!(solid.rounding.is_verified, "{operands:?}");
    }
}

#[test]
fn nested_expressions_are_evaluated_at_once() {
    for mut trouble in Trouble::cases(56) {
        let [a, b, c, d] = [(); 4].map(|()| lattice_solid(&mut trouble));
        let [first, second, third] = [(); 3].map(|()| OPERATIONS[trouble.below(4) as usize]);
        let pairs = [Expression::new(first, [&a, &b]), Expression::new(second, [&c, &d])];
        let solid = Expression::new(third, pairs).evaluate().unwrap();
        check_solid(&solid, &[&a, &b, &c, &d], |_, within| {
            third.holds(first.holds(within[0], within[1]), second.holds(within[2], within[3]))
        });
    }
    let [a, b, c] = [0.0, 1.0, 3.0].map(|x| block([x, 0.0, 0.0], [x + 4.0, 1.0, 1.0]));
    let volume = |expression: Expression| volume(&expression.evaluate().unwrap().mesh);
    assert_eq!(
        [&a - &b - &c, &a - (&b - &c), &a ^ &b ^ &c, (&a | &c) & &b].map(volume),
        [1.0, 2.0, 4.0, 4.0]
    );
    assert_eq!(volume(Expression::new(Intersection, [&a; 0]) | &a), 4.0);
}

#[test]
fn buried_triangles_are_skipped_only_where_an_operand_decides() {
    let rocks =
        [0, 1, 2, 3].map(|at| moved(&rock(2, at), [0.3 * at as f64, 0.2 * (at % 2) as f64, 0.0]));
    let [a, b, c, d] = rocks.each_ref();
    let stepwise = exact(Difference, [&exact(Union, [a, b]), &exact(Intersection, [c, d])]);
    let at_once = ((a | b) - (c & d)).evaluate().unwrap().mesh;
    assert!((volume(&stepwise) - volume(&at_once)).abs() < 1e-12);
    for operation in OPERATIONS {
        let stepwise =
            [b, c, d].into_iter().fold(a.clone(), |so_far, next| exact(operation, [&so_far, next]));
        let at_once = exact(operation, &rocks);
        check_clean(&at_once);
        assert!((volume(&stepwise) - volume(&at_once)).abs() < 1e-9, "{operation:?}");
    }
}

fn solids() -> impl Strategy<Value = Mesh> {
    let angle = || prop_oneof![Just(0.0), Just(1e-15), -3.0..3.0];
    let step = || prop_oneof![Just(0.0), Just(1.0), -1.0..1.0];
    let shape = (0..6_u32).prop_map(|kind| match kind {
        0..3 => cube(),
        3 => rod([0.0; 2], 1.0, 1.0, 8),
        _ => rock(1, kind.into()),
    });
    (shape, [angle(), angle(), angle()], [step(), step(), step()])
        .prop_map(|(mesh, angles, step)| moved(&turned(&mesh, angles), step))
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_algebra_of_sets_holds(a in solids(), b in solids()) {
        let [union, intersection, difference, xor] = OPERATIONS.map(|operation| {
            let (result, reversed) = (exact(operation, [&a, &b]), exact(operation, [&b, &a]));
            check_clean(&result);
            assert!(operation == Difference || (volume(&result) - volume(&reversed)).abs() < 1e-10);
            volume(&result)
        });
        prop_assert!((union + intersection - volume(&a) - volume(&b)).abs() < 1e-10);
        prop_assert!((difference + intersection - volume(&a)).abs() < 1e-10);
        prop_assert!((xor + intersection - union).abs() < 1e-10);
        prop_assert!(exact(Difference, [&a, &a]).triangles().is_empty());
        prop_assert_eq!(soup_of(&exact(Intersection, [&a, &a])), soup_of(&a));
    }

    #[test]
    fn results_hold_the_right_points(a in solids(), b in solids(), operation in 0..4_usize) {
        checked(OPERATIONS[operation], &[&a, &b], Finish::default());
    }
}

#[test]
fn the_validators_reject_planted_faults() {
    let rejects =
        |check: &dyn Fn()| std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)).is_err();
    let (a, b) = (cube(), moved(&cube(), [0.5; 3]));
    assert!(rejects(&|| check_clean(&Mesh::merged([&a, &b]).unwrap())));
    assert!(rejects(&|| check_clean(&mesh_of(&soup_of(&a)[1..]))));
    let union = (&a | &b).evaluate().unwrap();
    assert!(rejects(&|| check_solid(&union, &[&a, &b], |_, within| within[0] != within[1])));
}

#[test]
fn a_face_is_cut_no_more_than_its_outline_needs() {
    let fan: Vec<_> =
        (0..20).map(|step| turned(&cube(), [0.0, 0.0, 0.078 * f64::from(step)])).collect();
    assert_eq!(exact(Union, &fan).triangles().len(), 636);
}

#[test]
fn tidied_chains_stay_small_and_right() {
    for chain in [chains::rods(1), chains::rods(2), chains::boxes(1), chains::boxes(2)] {
        let mesh = chain.run().unwrap();
        check_clean(&mesh);
        assert!((volume(&mesh) / chain.volume - 1.0).abs() < 1e-9);
        assert!(mesh.triangles().len() <= 2 * chain.triangles, "{}", mesh.triangles().len());
    }
}

#[test]
fn untidied_chains_are_right_or_flagged() {
    for (chain, count) in [(chains::rods(1), 20), (chains::boxes(1), 50)] {
        let steps = &chain.steps[..count];
        let (mut mesh, mut tidied) = (chain.start.clone(), chain.start.clone());
        for (operation, other) in steps {
            let solid = Expression::new(*operation, [&mesh, other]).evaluate().unwrap();
            assert!(is_solid(&solid.mesh) && solid.mesh.triangles().len() < 20_000);
            assert!(
                !solid.rounding.is_verified
                    || Bvh::new(&solid.mesh).self_intersections().is_empty()
            );
            (mesh, tidied) =
                (solid.mesh, Expression::new(*operation, [&tidied, other]).to_mesh().unwrap());
            assert!((volume(&mesh) / volume(&tidied) - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn single_precision_survives_a_cast() {
    let (a, b) = (rock(2, 1), turned(&rock(2, 1), [1e-7, 0.0, 0.0]));
    let solid =
        (&a | &b).evaluate_with(Finish { tidy: false, precision: Precision::Single }).unwrap();
    assert!(solid.rounding.is_verified);
    assert_eq!(solid.mesh.clone().cast::<f32>().unwrap().cast::<f64>().unwrap(), solid.mesh);
    check_clean(&solid.mesh);
    assert!((volume(&solid.mesh) - volume(&a)).abs() < 1e-3);

    let huge = mapped(&a, |at| at.map(|value| value * 1e100));
    let refusal =
        Expression::from(&huge).evaluate_with(Finish { tidy: false, precision: Precision::Single });
    assert_eq!(refusal, Err(Error::Overflow("result")));
}

#[test]
fn attributes_are_interpolated_and_materials_kept() {
    let dress = |mesh: Mesh, material: u32| {
        let uvs = mesh
            .positions()
            .iter()
            .map(|at| [(at.x + at.z) as f32, at.y as f32 + material as f32])
            .collect();
        let materials = vec![material; mesh.triangles().len()];
        mesh.with_uvs(uvs).unwrap().with_materials(materials).unwrap()
    };
    let block = dress(cuboid([2.0; 3]).unwrap(), 3);
    let bar = dress(
        turned(&rod([0.2, 0.1], 0.5, 2.0, 7), [0.3, 0.2, 0.0])
            .with_smooth_normals(degrees(0.0))
            .unwrap(),
        8,
    );
    let solid = checked(Difference, &[&block, &bar], Finish::default());
    let mesh = &solid.mesh;
    for (number, (triangle, source)) in mesh.triangles().iter().zip(&solid.sources).enumerate() {
        let material = mesh.materials().unwrap()[number];
        assert_eq!((material, source.is_flipped), [(3, false), (8, true)][source.operand as usize]);
        let [a, b, c] = triangle.map(|vertex| mesh.positions()[vertex as usize]);
        for vertex in triangle.map(|vertex| vertex as usize) {
            let (at, [u, v]) =
                (mesh.positions()[vertex], mesh.uvs().unwrap()[vertex].map(f64::from));
            assert!(
                (u - at.x - at.z).abs() < 1e-5 && (v - at.y - f64::from(material)).abs() < 1e-5
            );
            assert!(
                mesh.normals().unwrap()[vertex].dot((b - a).cross(c - a).normalize().unwrap())
                    > 0.999
            );
        }
    }
}

#[test]
fn faces_of_different_materials_do_not_merge() {
    let [a, b] = [0, 1]
        .map(|at| moved(&cube(), [f64::from(at), 0.0, 0.0]).with_materials(vec![at; 12]).unwrap());
    let parts = a.union(&b).unwrap().split_by_material();
    assert_eq!([parts[&0].area(), parts[&1].area()], [20.0, 12.0]);
}

#[test]
fn an_open_operand_is_refused_with_its_place() {
    let open = mesh_of(&soup_of(&cube())[1..]);
    let error = cube().union(&open).unwrap_err();
    let Some(&SolidError::Open { operand: 1, edges: 3, example }) = error.downcast_ref() else {
        panic!("{error}")
    };
    assert!(example.iter().all(|end| soup_of(&cube())[0].contains(end)));
    assert!(error.to_string().contains("repair"));
    let plane = Plane::new(point3(0.0, 0.0, 0.0), Unit3::x()).unwrap();
    assert!(matches!(
        open.section(plane).unwrap_err().downcast_ref(),
        Some(SolidError::OpenSection(_))
    ));
}

#[test]
fn too_many_crossings_are_refused() {
    let slab = |at: f64| block([2.0 * at + 0.5, 0.0, 0.0], [2.0 * at + 1.5, 1e4, 1.0]);
    let comb = Mesh::merged(&(0..5000).map(|at| slab(at.into())).collect::<Vec<_>>()).unwrap();
    let across = mapped(&comb, |[x, y, z]| [y, x, 1.5 - z]);
    let refusal = (&comb ^ &across).evaluate();
    assert_eq!(refusal, Err(Error::TooMany { what: "crossings", limit: MAX_CROSSINGS }));
}

#[test]
fn repair_reports_each_step() {
    let mut soup = soup_of(&cube());
    soup[3].swap(0, 1);
    soup[7] = [soup[7][0]; 3];
    soup.extend(soup_of(&moved(&cube(), [1.0; 3])));
    let repair = mesh_of(&soup).repaired(None, Finish::default()).unwrap();
    check_clean(&repair.mesh);
    assert_eq!(volume(&repair.mesh), 15.0);
    assert_eq!(
        (repair.welded_vertices, repair.dropped_triangles, repair.flipped_triangles),
        (56, 1, 1)
    );
    assert_eq!((repair.filled_holes, repair.added_triangles), (1, 1));
    assert!(repair.intersections > 0);

    let mut nudges = [0.0, 1e-7, -1e-7, 2e-7, 0.0].into_iter().cycle();
    let cracked =
        mapped(&mesh_of(&soup_of(&cube())), |at| at.map(|value| value + nudges.next().unwrap()));
    let repair = cracked.repaired(Some(1e-5), Finish::default()).unwrap();
    assert_eq!((repair.mesh.triangles().len(), repair.filled_holes), (12, 0));
}

#[test]
fn repair_keeps_cavities_and_makes_none() {
    let core = block([-0.5; 3], [0.5; 3]);
    let repaired = |parts: &[Mesh]| {
        volume(&Mesh::merged(parts).unwrap().repaired(None, Finish::default()).unwrap().mesh)
    };
    assert_eq!(repaired(&[cube(), core.clone().flipped()]), 7.0);
    assert_eq!(repaired(&[cube(), core.clone()]), 8.0);
    assert_eq!(repaired(&[cube().flipped(), cube()]), 8.0);
    assert_eq!(repaired(&[cube().flipped(), moved(&core, [5.0; 3])]), 9.0);
}

#[test]
fn any_triangles_can_be_repaired() {
    for mut trouble in Trouble::cases(140) {
        let side = 2 + trouble.below(2);
        let soup: Vec<_> = (0..trouble.below(12)).map(|_| trouble.points(side)).collect();
        let repair = mesh_of(&soup).repaired(None, Finish::default()).unwrap();
        assert!(repair.rounding.is_verified, "{soup:?}");
        check_clean(&repair.mesh);
    }
}

#[test]
fn planes_through_lattice_points_cut_rightly() {
    for mut trouble in Trouble::cases(105) {
        let mesh = lattice_solid(&mut trouble);
        let plane = Plane::through(trouble.points(3).map(Point3::from));
        if let Some(plane) = plane.ok().filter(|_| trouble.placement != Placement::Crowded) {
            check_cut(&mesh, plane);
        }
    }
}

#[test]
fn a_section_holds_the_faces_in_its_plane() {
    let hollow = exact(Difference, [&block([0.0; 3], [4.0; 3]), &block([1.0; 3], [3.0, 3.0, 4.0])]);
    let heights = [2.0, -1.0, 0.0, 1.0, 4.0, 5.0, 2.0];
    let layers = hollow.layers(Unit3::z(), &heights).unwrap();
    let areas: Vec<_> = layers.iter().map(|layer| layer.polygons.area().unwrap()).collect();
    assert_eq!(areas, [12.0, 0.0, 16.0, 16.0, 12.0, 0.0, 12.0]);
    assert_eq!(
        layers[0].polygons.polygons()[0].rings().map(<[_]>::len).collect::<Vec<_>>(),
        [4, 4]
    );
    assert_eq!(layers[0].place(point2(1.0, 3.0)), point3(1.0, 3.0, 2.0));
    assert_eq!(hollow.layers(Unit3::z(), &[f64::NAN]), Err(Error::NotFinite("height")));

    let [below, above] = hollow.split(level(1.0)).unwrap();
    assert_eq!([volume(&below.mesh), volume(&above.mesh)], [16.0, 36.0]);
    let [below, above] = hollow.split(level(4.0)).unwrap();
    assert_eq!((volume(&below.mesh), above.mesh.triangles().len()), (52.0, 0));
}

#[test]
fn layers_are_the_sections_one_by_one() {
    let (mesh, direction) = (rock(3, 4), vector3(1.0, -2.0, 0.5).normalize().unwrap());
    let heights: Vec<_> = (-12..=12).map(|step| 0.1 * f64::from(step)).collect();
    for (layer, height) in mesh.layers(direction, &heights).unwrap().into_iter().zip(heights) {
        let plane =
            Plane::new(Point3::origin() + direction.to_vector() * height, direction).unwrap();
        assert_eq!(layer, mesh.section(plane).unwrap());
    }
    let halves = mesh.split(Plane::new(point3(0.1, 0.0, 0.0), direction).unwrap()).unwrap();
    assert!((volume(&halves[0].mesh) + volume(&halves[1].mesh) - volume(&mesh)).abs() < 1e-13);
    assert!(halves.iter().all(|half| half.rounding.rounds == 0));
}

#[test]
fn contours_follow_an_open_mesh() {
    let flat = grid([4.0, 4.0], [4, 4]).unwrap().without_attributes();
    let peak = mapped(&flat, |[x, y, _]| [x, y, 4.0 - x.abs() - y.abs()]);
    let layers = peak.contour_layers(Unit3::z(), &[1.0, 3.0, 4.0]).unwrap();
    assert_eq!(layers.iter().map(Vec::len).collect::<Vec<_>>(), [4, 1, 0]);
    assert!(layers[0].iter().all(|line| line.first() != line.last()));
    let ring = &layers[1][0];
    assert!(ring.first() == ring.last() && ring.iter().all(|at| at.z == 3.0));
    assert!(ring.windows(2).all(|ends| ends[0].to_vector().cross(ends[1].to_vector()).z > 0.0));
    assert_eq!(cube().contours(level(1.0)).unwrap()[0].len(), 5);
}

#[cfg(feature = "rayon")]
#[test]
fn threads_change_no_byte() {
    let (a, b) = (rock(6, 1), moved(&rock(5, 2), [0.5, 0.3, 0.2]));
    let heights: Vec<_> = (-50..50).map(|step| 0.02 * f64::from(step)).collect();
    let work = || ((&a - &b).evaluate().unwrap(), a.layers(Unit3::z(), &heights).unwrap());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    assert!(pool.install(work) == work());
}

#[test]
fn repair_keeps_the_material_of_shells_that_share_faces() {
    let whole = block([0.0; 3], [2.0; 3]);
    for (other, volume) in [
        (whole.clone(), 8.0),
        (block([0.0; 3], [2.0, 2.0, 1.0]), 8.0),
        (block([2.0; 3], [3.0; 3]).flipped(), 9.0),
    ] {
        let repair = Mesh::merged([&whole, &other]).unwrap().repaired(None, Finish::default());
        assert_eq!(repair.unwrap().mesh.volume(), Ok(volume));
    }
}
