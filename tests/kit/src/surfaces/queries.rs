//! Segments, regions and other meshes against every triangle in turn, by clipping in integers.

use std::ops::{Bound, RangeBounds};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use uvn_kernel::bvh::RayQuery;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::{Segment3, Sphere3};

use super::exact::{Unit, Whole, cross, dot, minus, ratio, sign};
use super::soup::{
    Corners, distance, least_squared_distance, mesh_of, root, soup_of, squared_distance,
    winding_number,
};

/// The homogeneous points whose dot product with this is not negative.
type HalfSpace = Whole<4>;

fn half_space(normal: Whole<3>, through: &Whole<3>) -> HalfSpace {
    let (offset, [x, y, z]) = (-dot(&normal, through), normal);
    [x, y, z, offset]
}

fn homogeneous([x, y, z]: Whole<3>, w: i32) -> Whole<4> {
    [x, y, z, w.into()]
}

/// The five half-spaces that a triangle is the meet of. `None` if it has no area.
fn walls([a, b, c]: &[Whole<3>; 3]) -> Option<[HalfSpace; 5]> {
    let normal = cross(&minus(b, a), &minus(c, a));
    let wall = |from, to| half_space(cross(&normal, &minus(to, from)), from);
    let [front, back] = [1, -1].map(|way| half_space(normal.clone().map(|part| part * way), a));
    (!dot(&normal, &normal).is_zero()).then(|| [front, back, wall(a, b), wall(b, c), wall(c, a)])
}

/// The corners of what some half-spaces leave of a triangle.
fn clipped(corners: &[Whole<3>; 3], walls: &[HalfSpace]) -> Vec<Whole<4>> {
    let start = corners.iter().map(|corner| homogeneous(corner.clone(), 1)).collect();
    walls.iter().fold(start, |ring: Vec<Whole<4>>, wall| {
        let mut kept = Vec::new();
        for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (a, b) = (dot(from, wall), dot(to, wall));
            kept.extend((!a.is_negative()).then(|| from.clone()));
            if sign(&a) * sign(&b) < 0 {
                kept.push(std::array::from_fn(|i| &from[i] * b.abs() + &to[i] * a.abs()));
            }
        }
        kept
    })
}

fn unit_of(soup: &[Corners], more: &[[f64; 3]]) -> Unit {
    Unit::of(soup.as_flattened().iter().chain(more).flatten())
}

fn counted(soup: &[Corners], unit: Unit) -> Vec<[Whole<3>; 3]> {
    soup.iter().map(|corners| corners.map(|corner| unit.count(corner))).collect()
}

/// Checks all three casts of a part of a segment. Returns how many triangles it meets.
pub fn check_segment(
    bvh: &Bvh,
    soup: &[Corners],
    segment: Segment3,
    range: [Bound<f64>; 2],
) -> usize {
    let ends = [segment.start().to_array(), segment.end().to_array()];
    let unit = unit_of(soup, &ends);
    let [from, to] = ends.map(|end| unit.count(end));
    let (step, origin) = (homogeneous(minus(&to, &from), 0), homogeneous(from, 1));
    let [start, end] = range.map(|bound| bound.map(|t| BigRational::from_float(t).unwrap()));
    let first_in_range = |corners| {
        let (mut enter, mut exit) = (BigRational::zero(), ratio(1.into(), 1.into()));
        for wall in walls(corners)? {
            let (room, rate) = (dot(&wall, &origin), dot(&wall, &step));
            match sign(&rate) {
                1 => enter = enter.max(ratio(-room, rate)),
                -1 => exit = exit.min(ratio(-room, rate)),
                _ if room.is_negative() => return None,
                _ => {}
            }
        }
        if let Bound::Included(t) | Bound::Excluded(t) = &start {
            enter = enter.max(t.clone());
        }
        if let Bound::Included(t) | Bound::Excluded(t) = &end {
            exit = exit.min(t.clone());
        }
        let is_point = enter == exit && (start.as_ref(), end.as_ref()).contains(&enter);
        (enter < exit || is_point).then_some(enter)
    };
    let triangles = counted(soup, unit);
    let numbered = triangles.iter().zip(0..);
    let mut expected: Vec<_> =
        numbered.filter_map(|(corners, index)| Some((first_in_range(corners)?, index))).collect();
    expected.sort();

    let query = RayQuery::within(segment, (range[0], range[1])).unwrap();
    let found = bvh.all_hits(query);
    let indices = expected.iter().map(|&(_, index)| index);
    assert!(
        indices.eq(found.iter().map(|hit| hit.triangle)),
        "{query:?} gave {found:?} on {soup:?}"
    );
    assert!(found.is_sorted_by(|a, b| a.t <= b.t));
    for ((t, _), hit) in expected.iter().zip(&found) {
        assert!((t.to_f64().unwrap() - hit.t).abs() <= 4.66e-10 * hit.t + 1e-322, "{hit:?}");
    }
    assert_eq!(
        bvh.closest_hit(query).map(|hit| hit.triangle),
        found.first().map(|hit| hit.triangle)
    );
    assert_eq!(bvh.any_hit(query, f64::INFINITY), !found.is_empty());
    found.len()
}

/// Checks the triangles in a box, and returns how many they are.
pub fn check_box(bvh: &Bvh, soup: &[Corners], bounds: Aabb3) -> usize {
    let ends = [bounds.min().to_array(), bounds.max().to_array()];
    let unit = unit_of(soup, &ends);
    let wall = |face: usize| {
        let way = |axis| BigInt::from(i32::from(axis == face / 2) * [1, -1][face % 2]);
        half_space(std::array::from_fn(way), &unit.count(ends[face % 2]))
    };
    let (walls, triangles) = ([0, 1, 2, 3, 4, 5].map(wall), counted(soup, unit));
    let expected: Vec<_> =
        (0..soup.len()).filter(|&at| !clipped(&triangles[at], &walls).is_empty()).collect();
    assert_eq!(bvh.triangles_in_box(bounds), expected, "{bounds:?} on {soup:?}");
    expected.len()
}

/// Checks the triangles in a sphere, and returns how many they are.
pub fn check_sphere(bvh: &Bvh, soup: &[Corners], sphere: Sphere3) -> usize {
    let given = [sphere.center().to_array(), [sphere.radius(), 0.0, 0.0]];
    let unit = unit_of(soup, &given);
    let ([center, radius], triangles) = (given.map(|point| unit.count(point)), counted(soup, unit));
    let is_within =
        |&at: &usize| squared_distance(&triangles[at], &center) <= dot(&radius, &radius).into();
    let expected: Vec<_> = (0..soup.len()).filter(is_within).collect();
    assert_eq!(bvh.triangles_in_sphere(sphere), expected, "{sphere:?} on {soup:?}");
    expected.len()
}

/// Cuts a closed, oriented mesh in two, and checks that their winding numbers add up to its own.
pub fn check_winding(soup: &[Corners], cut: usize, point: Point3) {
    let of = |part: &[Corners]| {
        let found = Bvh::new(&mesh_of(part)).winding_number(point).unwrap();
        let is_on = !part.is_empty() && least_squared_distance(part, point).0.is_zero();
        assert_eq!(found.is_none(), is_on);
        found
    };
    let whole = winding_number(soup, point).map(f64::from);
    assert_eq!(of(soup), whole);
    if let (Some(whole), Some(a), Some(b)) = (whole, of(&soup[..cut]), of(&soup[cut..])) {
        assert!((a + b - whole).abs() < 1e-9, "{a} and {b} at {point:?} for {soup:?}");
    }
}

/// The corners of what two triangles have in common, if both have area.
fn common(a: &[Whole<3>; 3], b: &[Whole<3>; 3]) -> Vec<Whole<4>> {
    walls(a).and(walls(b)).map_or(Vec::new(), |walls| clipped(a, &walls))
}

fn all_pairs(first: usize, second: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..first).flat_map(move |a| (0..second).map(move |b| [a, b]))
}

/// Checks the list of self-intersections, and returns its length.
pub fn check_self_intersections(bvh: &Bvh, soup: &[Corners]) -> usize {
    let triangles = counted(soup, unit_of(soup, &[]));
    let collide = |&[i, j]: &[usize; 2]| {
        let shared: Vec<_> = triangles[i].iter().filter(|&at| triangles[j].contains(at)).collect();
        let is_off_shared = |[x, y, z, w]: Whole<4>| {
            let offset = |from: &Whole<3>| {
                minus(&[x.clone(), y.clone(), z.clone()], &from.clone().map(|v| v * &w))
            };
            let off = match shared[..] {
                [corner] => offset(corner),
                [from, to] => cross(&offset(from), &minus(to, from)),
                _ => return true,
            };
            !dot(&off, &off).is_zero()
        };
        i < j && common(&triangles[i], &triangles[j]).into_iter().any(is_off_shared)
    };
    let expected: Vec<_> = all_pairs(soup.len(), soup.len()).filter(collide).collect();
    assert_eq!(bvh.self_intersections(), expected, "{soup:?}");
    expected.len()
}

/// Checks whether and where two meshes meet, and their gap. Returns whether they do.
pub fn check_pair<T: uvn_kernel::algebra::Float>(
    [first, second]: [&Mesh<World, T>; 2],
    pose: Affine3<World, World, T>,
    instructions: InstructionSet,
) -> bool {
    let [ours, theirs] = [first, second].map(|mesh| Bvh::new(mesh).with_instructions(instructions));
    let soups = [soup_of(first), soup_of(&second.transformed(pose).unwrap())];
    let unit = unit_of(&soups[0], soups[1].as_flattened());
    let [a, b] = [&soups[0], &soups[1]].map(|soup| counted(soup, unit));
    let expected: Vec<_> =
        all_pairs(a.len(), b.len()).filter(|&[i, j]| !common(&a[i], &b[j]).is_empty()).collect();
    assert_eq!(ours.intersections(&theirs, pose).unwrap(), expected, "{soups:?}");
    assert_eq!(ours.meets(&theirs, pose), Ok(!expected.is_empty()));
    let gap = ours.gap(&theirs, pose);
    if !expected.is_empty() {
        assert_eq!(gap, Ok(None));
        return true;
    }
    let [a, b] =
        [a, b].map(|all| all.into_iter().filter(|it| walls(it).is_some()).collect::<Vec<_>>());
    let Some(least) = all_pairs(a.len(), b.len()).map(|[i, j]| squared_gap(&a[i], &b[j])).min()
    else {
        assert_eq!(gap, Err(Error::NoPoints));
        return false;
    };
    let gap = gap.unwrap().unwrap();
    let sizes = soups.iter().flatten().flatten().flatten().map(|value| value.abs());
    let slack =
        (1e-12 + 4.0 * T::epsilon().into()) * sizes.max_by(f64::total_cmp).unwrap() + 1e-322;
    let points = gap.points.map(Point3::cast::<f64>);
    assert!((gap.distance.into() - root(least, unit)).abs() <= slack, "{gap:?} for {soups:?}");
    assert!((gap.distance.into() - points[0].distance_to(points[1])).abs() <= slack);
    assert!((0..2).all(|i| distance(&[soups[i][gap.triangles[i]]], points[i]) <= slack));
    false
}

/// For triangles that do not meet. The differences between two edges' points form a parallelogram.
fn squared_gap(a: &[Whole<3>; 3], b: &[Whole<3>; 3]) -> BigRational {
    let corners = (0..3).flat_map(|i| [squared_distance(a, &b[i]), squared_distance(b, &a[i])]);
    let edges = all_pairs(3, 3).flat_map(|[i, j]| {
        let at = |u: usize, v: usize| minus(&a[(i + u) % 3], &b[(j + v) % 3]);
        [at(0, 1), at(1, 0)]
            .map(|tip| squared_distance(&[at(0, 0), at(1, 1), tip], &Whole::<3>::default()))
    });
    corners.chain(edges).min().unwrap()
}
