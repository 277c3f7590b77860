//! Convex hulls, by gift wrapping and by testing every point against every face.

use std::collections::{BTreeMap, BTreeSet};

use num_traits::{Signed, Zero};
use uvn_kernel::algebra::Sign;
use uvn_kernel::hull::{Hull3, convex_hull_2d, convex_hull_3d};

use super::generators::typed;
use super::integers::{Exact, difference, dot, normal, sign, to_integers};
use super::{Verdict, first_equal, require, sides};

/// The kernel's hull of finite points. Panics if it is wrong.
pub fn checked_hull_2d(points: &[[f64; 2]]) -> Vec<u32> {
    let corners = convex_hull_2d(&typed(points)).unwrap();
    assert_eq!(check_hull_2d(points, &corners), Ok(()), "{points:?}");
    corners
}

/// The kernel's hull of finite points. Panics if it is wrong.
pub fn checked_hull_3d(points: &[[f64; 3]]) -> Hull3 {
    let hull = convex_hull_3d(&typed(points)).unwrap();
    assert_eq!(check_hull_3d(points, &hull), Ok(()), "{points:?}");
    hull
}

/// The corners, counter-clockwise from the least, each as the first of its equals.
pub fn gift_wrap(points: &[Exact<2>]) -> Vec<u32> {
    let at = |index: u32| &points[index as usize];
    let indices = 0..points.len() as u32;
    let mut corners: Vec<_> = indices.clone().min_by_key(|&index| at(index)).into_iter().collect();
    while let Some(&last) = corners.last() {
        let reach = |index| dot(&difference(at(index), at(last)), &difference(at(index), at(last)));
        let next = indices.clone().fold(last, |best, other| {
            match sign(&[at(last), at(best), at(other)]) {
                Sign::Negative => other,
                Sign::Zero if reach(other) > reach(best) => other,
                _ => best,
            }
        });
        if next == corners[0] {
            break;
        }
        corners.push(next);
    }
    corners
}

/// Whether `corners` is the hull as `convex_hull_2d` documents it.
pub fn check_hull_2d(points: &[[f64; 2]], corners: &[u32]) -> Verdict {
    let expected = gift_wrap(&to_integers(points).0);
    require!(corners == expected, "the corners are {expected:?}, not {corners:?}");
    Ok(())
}

/// Whether `hull` is the hull as `convex_hull_3d` documents it.
pub fn check_hull_3d(points: &[[f64; 3]], hull: &Hull3) -> Verdict {
    let (points, _) = to_integers(points);
    let (corners, has_enough) = match hull {
        Hull3::Point(corner) => (std::slice::from_ref(corner), true),
        Hull3::Segment(ends) => (&ends[..], true),
        Hull3::Polygon(corners) => (&corners[..], corners.len() >= 3),
        Hull3::Solid(faces) => (faces.as_flattened(), faces.len() >= 4),
    };
    require!(has_enough, "too few corners for its kind");
    let firsts = first_equal(&points);
    for &corner in corners {
        require!(
            firsts.get(corner as usize) == Some(&corner),
            "{corner} is not the first of its equals"
        );
    }
    match hull {
        Hull3::Solid(faces) => check_solid(&points, faces),
        _ => check_flat(&points, corners),
    }
}

/// A flat hull is the hull of its fullest shadow on a coordinate plane.
fn check_flat(points: &[Exact<3>], corners: &[u32]) -> Verdict {
    let at = |corner: usize| &points[corners[corner % corners.len()] as usize];
    let is_flat = |point| match corners.len() {
        1 => point == at(0),
        2 => normal([at(0), at(1), point]).iter().all(Zero::is_zero),
        _ => sign(&[at(0), at(1), at(2), point]) == Sign::Zero,
    };
    require!(points.iter().all(is_flat), "the points span more dimensions");
    let shadows = [[0, 1], [1, 2], [2, 0]].map(|axes| {
        gift_wrap(&points.iter().map(|point| axes.map(|i| point[i].clone())).collect::<Vec<_>>())
    });
    let expected = shadows.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let edges = |ring| sides(ring).map(BTreeSet::from).collect::<BTreeSet<_>>();
    let is_same = corners.len() == expected.len() && edges(corners) == edges(&expected);
    require!(is_same, "the corners are {expected:?}, not {corners:?}");
    Ok(())
}

fn check_solid(points: &[Exact<3>], faces: &[[u32; 3]]) -> Verdict {
    let at = |index: u32| &points[index as usize];
    let mut apexes = BTreeMap::new();
    for &[a, b, c] in faces {
        for (edge, apex) in [([a, b], c), ([b, c], a), ([c, a], b)] {
            require!(apexes.insert(edge, apex).is_none(), "edge {edge:?} is used twice");
        }
        let outward = normal([a, b, c].map(at));
        require!(!outward.iter().all(Zero::is_zero), "face {:?} has no area", [a, b, c]);
        let level = dot(&outward, at(a));
        let outside = points.iter().position(|point| (dot(&outward, point) - &level).is_positive());
        require!(outside.is_none(), "point {outside:?} is in front of face {:?}", [a, b, c]);
    }
    let mut creases = BTreeMap::new();
    for (&[a, b], &apex) in &apexes {
        let beyond = *apexes.get(&[b, a]).ok_or(format!("edge {:?} is open", [a, b]))?;
        *creases.entry(a).or_insert(0) +=
            usize::from(sign(&[a, b, apex, beyond].map(at)) != Sign::Zero);
    }
    require!(faces.len() + 4 == 2 * creases.len(), "the surface is not a sphere");
    for (vertex, count) in creases {
        require!(count >= 3, "vertex {vertex} is no corner");
    }
    Ok(())
}
