//! Rays and points against every triangle of a mesh in turn.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use uvn_kernel::algebra::Float;
use uvn_kernel::bvh::{Hit, Nearest};
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::Location;

use super::exact::{Unit, Whole, cross, dot, minus, ratio, require, sign};
use super::trouble::Trouble;

/// The corners of a triangle.
pub type Corners = [[f64; 3]; 3];

/// The triangles of a mesh.
pub fn soup_of<T: Float>(mesh: &Mesh<World, T>) -> Vec<Corners> {
    mesh.corners().map(|corners| corners.map(|corner| corner.cast().to_array())).collect()
}

/// The mesh of these triangles.
pub fn mesh_of(soup: &[Corners]) -> Mesh {
    let triangles = (0..soup.len() as u32).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]);
    Mesh::new(soup.as_flattened().iter().map(|&p| p.into()).collect(), triangles.collect()).unwrap()
}

/// The four faces between these corners.
pub fn tetrahedron([a, b, c, d]: [[f64; 3]; 4]) -> [Corners; 4] {
    [[a, c, b], [a, b, d], [a, d, c], [b, c, d]]
}

/// Tetrahedra that may be flat, and cut and touch each other. Together they are closed.
pub fn tetrahedra(trouble: &mut Trouble, count: usize, side: u32) -> Vec<Corners> {
    (0..count).flat_map(|_| tetrahedron(trouble.points(side))).collect()
}

/// Where a ray first meets a triangle, exactly.
#[derive(Clone, Debug)]
pub struct Meeting {
    /// The index of the triangle.
    pub triangle: usize,
    /// The ray's parameter.
    pub t: BigRational,
    /// The corners' weights, unless the ray lies in the triangle's plane.
    pub weights: Option<[BigRational; 3]>,
    /// Whether the ray runs against the normal.
    pub front: bool,
}

/// A meeting with each triangle that has area and that the ray meets, in the triangles' order.
pub fn meetings(soup: &[Corners], ray: Ray3) -> Vec<Meeting> {
    let given = [ray.origin().to_array(), ray.direction().to_array()];
    let unit = Unit::of(soup.as_flattened().iter().chain(&given).flatten());
    let [origin, direction] = given.map(|point| unit.count(point));
    let meet = |(triangle, corners): (usize, &Corners)| {
        let corners = corners.map(|corner| unit.count(corner));
        let [ab, ac, ao] = [&corners[1], &corners[2], &origin].map(|p| minus(p, &corners[0]));
        let normal = cross(&ab, &ac);
        let whole = -dot(&normal, &direction);
        if whole.is_zero() {
            let in_plane = dot(&normal, &ao).is_zero() && !dot(&normal, &normal).is_zero();
            let t = in_plane.then(|| meet_in_plane(&corners, &origin, &direction))??;
            return Some(Meeting { triangle, t, weights: None, front: false });
        }
        let swept = cross(&ao, &direction);
        let (v, w) = (dot(&ac, &swept), -dot(&ab, &swept));
        let parts = [dot(&normal, &ao), &whole - &v - &w, v, w];
        let [t, weights @ ..] = parts.map(|part| ratio(part, whole.clone()));
        let meets = !t.is_negative() && !weights.iter().any(Signed::is_negative);
        meets.then(|| Meeting { triangle, t, weights: Some(weights), front: whole.is_positive() })
    };
    soup.iter().enumerate().filter_map(meet).collect()
}

fn meet_in_plane(
    corners: &[Whole<3>; 3],
    from: &Whole<3>,
    along: &Whole<3>,
) -> Option<BigRational> {
    if squared_distance(corners, from).is_zero() {
        return Some(BigRational::zero());
    }
    let crossings = (0..3).filter_map(|i| {
        let (edge, reach) = (minus(&corners[(i + 1) % 3], &corners[i]), minus(&corners[i], from));
        let normal = cross(along, &edge);
        let whole = dot(&normal, &normal);
        let [t, s] = [&edge, along].map(|step| dot(&cross(&reach, step), &normal));
        let crosses = whole.is_positive() && !t.is_negative() && !s.is_negative() && s <= whole;
        crosses.then(|| ratio(t, whole))
    });
    crossings.min()
}

pub(super) fn squared_distance(corners: &[Whole<3>; 3], point: &Whole<3>) -> BigRational {
    let edge = |i: usize| minus(&corners[(i + 1) % 3], &corners[i]);
    let offset = |i: usize| minus(point, &corners[i]);
    let normal = cross(&edge(0), &edge(1));
    if (0..3).all(|i| sign(&dot(&cross(&edge(i), &offset(i)), &normal)) > 0) {
        return ratio(dot(&normal, &offset(0)).pow(2), dot(&normal, &normal));
    }
    let to_edge = |i: usize| {
        let (edge, offset) = (edge(i), offset(i));
        let (along, length) = (dot(&edge, &offset), dot(&edge, &edge));
        match along.is_positive() && along < length {
            true => ratio(dot(&offset, &offset) * &length - along.pow(2), length),
            false => dot(&offset, &offset).into(),
        }
    };
    (0..3).map(to_edge).min().unwrap()
}

/// The square of the distance from a point to the nearest triangle, and its unit.
pub(super) fn least_squared_distance(soup: &[Corners], point: Point3) -> (BigRational, Unit) {
    let point = point.to_array();
    let unit = Unit::of(soup.as_flattened().iter().chain([&point]).flatten());
    let squared = |corners: &Corners| {
        squared_distance(&corners.map(|corner| unit.count(corner)), &unit.count(point))
    };
    (soup.iter().map(squared).min().unwrap(), unit)
}

/// The distance from a point to the nearest triangle, rounded.
pub fn distance(soup: &[Corners], point: Point3) -> f64 {
    let (squared, unit) = least_squared_distance(soup, point);
    root(squared, unit)
}

/// The length whose square is so many square units, rounded.
pub(super) fn root(squared: BigRational, unit: Unit) -> f64 {
    let (above, below) = squared.into_raw();
    let fine = BigInt::from(1_u128 << 64);
    unit.measure(ratio((above * &below * &fine * &fine).sqrt(), below * fine), 1)
}

/// Checks the closest hit, and any hit at reaches around it. Returns whether there is one.
pub fn check_ray<T: Float>(bvh: &Bvh<World, T>, soup: &[Corners], ray: Ray3<World, T>) -> bool {
    let all = meetings(soup, Ray::new(ray.origin().cast(), ray.direction().cast::<f64>()).unwrap());
    let hit = bvh.closest_hit(ray);
    check_hit(&all, hit).unwrap_or_else(|why| panic!("{why}: {ray:?} gave {hit:?} on {soup:?}"));
    assert_eq!(bvh.any_hit(ray, T::from_f64(f64::INFINITY)), hit.is_some());
    for reach in [T::zero(), T::one(), hit.map_or(T::one(), |hit| hit.t)] {
        let exact = BigRational::from_float(reach.into()).unwrap();
        assert_eq!(bvh.any_hit(ray, reach), all.iter().any(|meeting| meeting.t <= exact));
    }
    hit.is_some()
}

/// Checks where a point is in a closed mesh, and the closest point to it.
pub fn check_point(bvh: &Bvh, soup: &[Corners], point: Point3) {
    assert_eq!(bvh.locate(point), Ok(locate(soup, point)), "{point:?} in {soup:?}");
    let found = bvh.closest_point(point).unwrap();
    let signed = bvh.signed_distance(point).unwrap();
    assert_eq!(signed.is_sign_negative(), bvh.locate(point) == Ok(Location::Inside));
    assert!(signed.abs() == found.distance || bvh.locate(point) == Ok(Location::Boundary));
    assert_eq!(check_nearest(soup, point, found), Ok(()), "{point:?} gave {found:?} on {soup:?}");
}

/// Checks a closest hit, to the accuracy that [`Hit`] states.
pub fn check_hit<T: Float>(all: &[Meeting], hit: Option<Hit<T>>) -> Result<(), String> {
    let (first, hit) = match (all.iter().min_by(|a, b| a.t.cmp(&b.t)), hit) {
        (Some(first), Some(hit)) => (first, hit),
        (None, None) => return Ok(()),
        (first, hit) => return Err(format!("expected {first:?}, found {hit:?}")),
    };
    require(hit.triangle == first.triangle, "another triangle comes first")?;
    require(hit.front == first.front, "the other side is hit")?;
    let (t, rounding) = (first.t.to_f64().unwrap(), T::epsilon().into());
    require((hit.t.into() - t).abs() <= t * (4.66e-10 + rounding), "the parameter is off")?;
    let mut weights = first.weights.iter().flatten().zip(hit.weights);
    let close = weights
        .all(|(exact, found)| (exact.to_f64().unwrap() - found.into()).abs() <= 1.2e-7 + rounding);
    require(close, "a weight is off")
}

/// Checks a closest point, to twelve digits of the largest coordinate.
pub fn check_nearest(soup: &[Corners], point: Point3, found: Nearest) -> Result<(), String> {
    let given = point.to_array();
    let sizes = soup.as_flattened().iter().chain([&given]).flatten().map(|value| value.abs());
    let close =
        |a: f64, b: f64| (a - b).abs() <= 1e-12 * sizes.clone().max_by(f64::total_cmp).unwrap();
    require(close(found.distance, distance(soup, point)), "the distance is off")?;
    require(close(found.distance, point.distance_to(found.point)), "the point is not that far")?;
    require(close(distance(&[soup[found.triangle]], found.point), 0.0), "it is off its triangle")
}

/// Where a point is in a closed, oriented mesh.
pub fn locate(soup: &[Corners], point: Point3) -> Location {
    match winding_number(soup, point) {
        None => Location::Boundary,
        Some(0) => Location::Outside,
        Some(_) => Location::Inside,
    }
}

/// By counting along the first ray that meets no edge. `None` on the surface.
pub fn winding_number(soup: &[Corners], point: Point3) -> Option<i32> {
    if least_squared_distance(soup, point).0.is_zero() {
        return None;
    }
    let clean = |meeting: &Meeting| {
        meeting.weights.as_ref().is_some_and(|weights| !weights.iter().any(Zero::is_zero))
    };
    let rays = (7..).map(|k| Ray::new(point, [-1, k, -k * k].map(f64::from)).unwrap());
    let all = rays.map(|ray| meetings(soup, ray)).find(|all| all.iter().all(clean)).unwrap();
    Some(all.iter().map(|meeting| if meeting.front { -1 } else { 1 }).sum())
}
