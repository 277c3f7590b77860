//! What measuring, mending and simplifying a mesh must give.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use uvn_kernel::mesh::NotSolid;
use uvn_kernel::prelude::*;
use uvn_kernel::simplify::Simplification;

use super::exact::{Unit, cross, dot, ratio};
use super::soup::{distance, soup_of};

/// A position, with −0 as 0.
type Site = [u64; 3];

fn site(point: Point3) -> Site {
    point.to_array().map(|value| (value + 0.0).to_bits())
}

/// The triangles whose corners are at three positions.
fn faces(mesh: &Mesh) -> impl Iterator<Item = [Site; 3]> {
    mesh.corners().map(|corners| corners.map(site)).filter(|[a, b, c]| a != b && b != c && c != a)
}

/// Whether as many triangles run along each edge one way as the other.
pub fn is_solid(mesh: &Mesh) -> bool {
    let mut balance = BTreeMap::<_, i32>::new();
    for [from, to] in faces(mesh).flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]) {
        *balance.entry([from.min(to), from.max(to)]).or_default() += from.cmp(&to) as i32;
    }
    balance.values().all(|&surplus| surplus == 0)
}

/// Checks that the volume is the exact one to twelve digits, or is refused with reason.
pub fn check_volume(mesh: &Mesh) {
    let (soup, found) = (soup_of(mesh), mesh.volume());
    let is_refused =
        |error: Option<Error>| error.is_some_and(|it| it.downcast_ref::<NotSolid>().is_some());
    assert_eq!(is_refused(found.clone().err()), !is_solid(mesh));
    assert_eq!(is_refused(Bvh::new(mesh).locate(Point3::origin()).err()), !is_solid(mesh));
    if is_solid(mesh) {
        let unit = Unit::of(soup.as_flattened().as_flattened());
        let cones = soup.iter().map(|corners| corners.map(|corner| unit.count(corner)));
        let sixfold: BigInt = cones.map(|[a, b, c]| dot(&a, &cross(&b, &c))).sum();
        let exact = unit.measure(ratio(sixfold, 6.into()), 3);
        match found {
            Ok(found) => assert!((found - exact).abs() <= 1e-12 * exact.abs() + 1e-323),
            Err(error) => {
                assert_eq!((error, exact.is_finite()), (Error::Overflow("volume"), false))
            }
        }
    }
    if let Ok(mass) = mesh.mass_properties() {
        assert!(mass.center_of_mass.is_finite() && mass.volume > 0.0);
    }
}

/// Checks that the components share out the triangles, are each connected, and share no position.
pub fn check_components(mesh: &Mesh) {
    let (parts, mut taken) = (mesh.components(), BTreeSet::new());
    assert_eq!(parts.len(), mesh.topology().components);
    let sorted = |mut all: Vec<_>| {
        all.sort_unstable();
        all
    };
    assert_eq!(sorted(parts.iter().flat_map(faces).collect()), sorted(faces(mesh).collect()));
    for part in &parts {
        let mut reached = BTreeSet::from(faces(part).next().unwrap());
        while let Some(face) = faces(part).find(|face| {
            (1..3).contains(&face.iter().filter(|&site| reached.contains(site)).count())
        }) {
            reached.extend(face);
        }
        assert!(faces(part).flatten().all(|site| reached.contains(&site)));
        assert!(reached.into_iter().all(|site| taken.insert(site)));
    }
}

/// Checks that the oriented box holds the mesh, has a right-handed frame, and beats the upright one.
pub fn check_oriented_bounds(mesh: &Mesh) {
    let Some(upright) = mesh.bounds() else { return assert!(mesh.oriented_bounds().is_err()) };
    let found = mesh.oriented_bounds().unwrap();
    assert!(
        mesh.corners().flatten().all(|at| found.locate(at) != Ok(Location::Outside)),
        "{mesh:?}"
    );
    let [x, y, z] = found.axes();
    assert!((x.cross(y) - *z).length() < 1e-12 && x.dot(y).abs() < 1e-12);
    let reach = upright.min().to_vector().length() + upright.max().to_vector().length() + 1e-300;
    let volume =
        |size: [f64; 3], pad: f64| size.iter().map(|side| side / reach + pad).product::<f64>();
    assert!(volume(found.size(), 0.0) <= volume(upright.size().into(), 1e-8));
}

/// Checks that orienting only reverses triangles, and that filling the holes then gives a solid.
pub fn check_repair(mesh: &Mesh) {
    let oriented = match mesh.clone().oriented() {
        Ok(oriented) => oriented,
        Err(error) => return assert_eq!(error, Error::OneSided),
    };
    let mut pairs = mesh.triangles().iter().zip(oriented.triangles());
    assert!(pairs.all(|(&[a, b, c], &now)| now == [a, b, c] || now == [a, c, b]));
    let before = oriented.topology();
    assert!(before.is_oriented || !before.non_manifold_edges.is_empty());
    match oriented.clone().with_holes_filled(usize::MAX) {
        Ok(filled) => {
            assert!(is_solid(&filled) && filled.triangles().starts_with(oriented.triangles()));
            assert!(!before.is_closed || filled == oriented);
        }
        Err(_) => assert!(!before.is_oriented),
    }
}

/// Checks that a simplification keeps the topology, the vertices' attributes and the tolerance.
pub fn check_simplified(mesh: &Mesh, goal: Simplification) -> Mesh {
    let simple = mesh.simplified(goal).unwrap();
    let shape = |mesh: &Mesh| {
        let it = mesh.topology();
        let kind = (it.is_closed, it.is_oriented, it.is_manifold, it.non_manifold_edges.len());
        (kind, it.euler_characteristic(), it.components)
    };
    assert_eq!(shape(&simple), shape(mesh), "{mesh:?} gave {simple:?}");
    assert!(simple.triangles().len() + 1 >= goal.triangles.min(faces(mesh).count()));

    let corners = |mesh: &Mesh| -> BTreeSet<String> {
        let describe = |(corner, &vertex): (usize, &u32)| {
            let at = vertex as usize;
            let normal = mesh.normals().map(|all| site(all[at].to_array().into()));
            let uv = mesh.uvs().map(|all| all[at].map(|value| value + 0.0));
            let color = mesh.colors().map(|all| all.values[at]);
            let material = mesh.materials().map(|all| all[corner / 3]);
            let position = goal.tolerance.map(|_| site(mesh.positions()[at]));
            format!("{:?}", (position, normal, uv, color, material))
        };
        mesh.triangles().as_flattened().iter().enumerate().map(describe).collect()
    };
    assert!(corners(&simple).is_subset(&corners(mesh)));

    let rim = |mesh: &Mesh| -> BTreeSet<Site> {
        let ends = mesh.topology().boundary_edges.into_iter().flatten();
        ends.map(|end| site(mesh.positions()[end as usize])).collect()
    };
    assert!(
        rim(&simple).is_subset(&rim(mesh)) && (!goal.lock_boundary || rim(&simple) == rim(mesh))
    );

    if let Some(tolerance) = goal.tolerance {
        let (bvh, soup) = (Bvh::new(&simple), soup_of(&simple));
        let size = soup
            .as_flattened()
            .as_flattened()
            .iter()
            .map(|value| value.abs())
            .max_by(f64::total_cmp);
        for point in faces(mesh).flatten().collect::<BTreeSet<_>>() {
            let point = point.map(f64::from_bits).into();
            let nearest = soup[bvh.closest_point(point).unwrap().triangle];
            assert!(distance(&[nearest], point) <= tolerance + 1e-12 * size.unwrap());
        }
    }
    simple
}
