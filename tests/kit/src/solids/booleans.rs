//! What a boolean, a section and a repair must give.

use num_traits::Zero;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::overlay::Operation;
use uvn_kernel::prelude::*;
use uvn_kernel::solid::{Expression, Finish, Solid};

use super::overlays::check_polygons;
use crate::surfaces::exact::{Unit, cross, minus};
use crate::surfaces::meshes::is_solid;
use crate::surfaces::queries::check_self_intersections;
use crate::surfaces::soup::{Corners, distance, soup_of};

pub const OPERATIONS: [Operation; 4] =
    [Operation::Union, Operation::Intersection, Operation::Difference, Operation::Xor];

/// Checks that a mesh is closed, and that its triangles have area and meet only in shared corners
/// and edges.
pub fn check_clean(mesh: &Mesh) {
    /// The pairs of more take too long in rationals, and are left to the kernel's own search.
    const FEW: usize = 40;
    assert!(is_solid(mesh), "the mesh is open");
    let soup = soup_of(mesh);
    for corners in &soup {
        let unit = Unit::of(corners.as_flattened());
        let [a, b, c] = corners.map(|corner| unit.count(corner));
        assert!(
            !cross(&minus(&b, &a), &minus(&c, &a)).iter().all(Zero::is_zero),
            "{corners:?} is flat"
        );
    }
    let bvh = Bvh::new(mesh);
    assert_eq!(bvh.self_intersections(), [[0; 2]; 0], "the mesh crosses itself");
    if soup.len() <= FEW {
        check_self_intersections(&bvh, &soup);
    }
}

/// Points within the triangles' box, and between corners, where thin parts are.
fn samples(soup: &[Corners], count: usize) -> Vec<Point3> {
    let (corners, random) = (soup.as_flattened(), &mut Pcg64Mcg::seed_from_u64(soup.len() as u64));
    let mut blend = |parts: u32| {
        let corner =
            |random: &mut Pcg64Mcg| Point3::from(corners[random.random_range(0..corners.len())]);
        (1..parts)
            .fold(corner(random), |at, _| at.lerp(corner(random), random.random_range(0.05..0.5)))
    };
    (0..count as u32).filter(|_| !soup.is_empty()).map(|at| blend(4 + at % 3)).collect()
}

/// `None` on the surface.
fn winding_number(soup: &[Corners], point: Point3) -> Option<i32> {
    if soup.is_empty() { Some(0) } else { crate::surfaces::soup::winding_number(soup, point) }
}

/// A few times the spacing of floats at the largest coordinate.
fn spacing(soup: &[Corners]) -> f64 {
    let sizes = soup.as_flattened().as_flattened().iter().map(|value| value.abs());
    8.0 * f64::EPSILON * sizes.max_by(f64::total_cmp).unwrap_or(0.0)
}

/// Checks that a solid is clean unless it is flagged, and winds once around just the sample points
/// that `holds` says, given the operands that they are in. Only points that rounding may have moved
/// the surface across are excused.
pub fn check_solid(solid: &Solid, operands: &[&Mesh], holds: impl Fn(Point3, &[bool]) -> bool) {
    assert!(is_solid(&solid.mesh), "the mesh is open");
    if solid.rounding.is_verified {
        check_clean(&solid.mesh);
    }
    assert_eq!(solid.sources.len(), solid.mesh.triangles().len());
    let (result, soups) =
        (soup_of(&solid.mesh), operands.iter().map(|mesh| soup_of(mesh)).collect::<Vec<_>>());
    let all = soups.concat();
    let margin = solid.rounding.moved + spacing(&all) * f64::from(solid.rounding.rounds + 1);
    for point in samples(&all, 6).into_iter().chain(samples(&result, 4)) {
        let windings: Option<Vec<_>> =
            soups.iter().map(|soup| Some(winding_number(soup, point)? > 0)).collect();
        let Some(expected) = windings.map(|inside| i32::from(holds(point, &inside))) else {
            continue;
        };
        let found = winding_number(&result, point);
        let is_excused = || distance(&[&all[..], &result].concat(), point) <= margin;
        assert!(found == Some(expected) || is_excused(), "{point:?} has winding {found:?}");
    }
}

/// Evaluates an operation and checks its result, and that each triangle lies on its source.
pub fn checked(operation: Operation, operands: &[&Mesh], finish: Finish) -> Solid {
    let solid = Expression::new(operation, operands.iter().copied()).evaluate_with(finish).unwrap();
    check_solid(&solid, operands, |_, inside| {
        inside.iter().copied().reduce(|first, second| operation.holds(first, second)) == Some(true)
    });
    let soups: Vec<_> = operands.iter().map(|mesh| soup_of(mesh)).collect();
    let margin = spacing(&soups.concat());
    let triangles =
        solid.mesh.corners().zip(&solid.sources).filter(|_| solid.rounding.moved == 0.0);
    for ([a, b, c], source) in triangles.step_by(5) {
        let from = soups[source.operand as usize][source.triangle as usize];
        let centre = a.lerp(b, 0.5).lerp(c, 1.0 / 3.0);
        assert!(distance(&[from], centre) <= margin, "{centre:?} is off {source:?}");
    }
    solid
}

/// Checks a section against the solid at sample points, and both halves of a split.
pub fn check_cut(mesh: &Mesh, plane: Plane) {
    let (soup, section) = (soup_of(mesh), mesh.section(plane).unwrap());
    check_polygons(&section.polygons);
    let margin = 16.0 * spacing(&soup);
    for near in samples(&soup, 6) {
        let flat = Point2::from(section.axes.map(|axis| axis.dot(near.to_vector())));
        let (point, found) = (section.place(flat), section.polygons.locate(flat).unwrap());
        let expected = winding_number(&soup, point).is_some_and(|winding| winding > 0);
        assert!((found != Location::Outside) == expected || distance(&soup, point) <= margin);
    }
    for (half, side) in mesh.split(plane).unwrap().iter().zip([Sign::Negative, Sign::Positive]) {
        check_solid(half, &[mesh], |point, inside| inside[0] && plane.side(point) == Ok(side));
    }
}
