//! The hull in space, of whatever dimension it turns out to have.

use alloc::vec::Vec;

use super::chain::convex_hull_2d;
use super::interior::for_each_exposed;
use super::quickhull::Quickhull;
use crate::algebra::{Float, Point3, Sign, Space, point2};
use crate::error::Result;
use crate::exact::{HalfSpace, orient2d, orient3d};
use crate::point_set::{Bounds, Site};

/// The convex hull of points in space, as indices into them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hull3 {
    /// All the points are equal.
    Point(u32),
    /// The points are collinear, and these are the ends.
    Segment([u32; 2]),
    /// The points are coplanar, and these are the corners, in order around the polygon.
    Polygon(Vec<u32>),
    /// A closed surface of triangles, counter-clockwise from outside. None has zero area.
    /// A face with more than three corners is split along some of its diagonals.
    Solid(Vec<[u32; 3]>),
}

/// The convex hull, by Quickhull. Input that spans no volume gets the flat answer, not an error.
///
/// Fails with [`NoPoints`](crate::Error::NoPoints), [`NotFiniteAt`](crate::Error::NotFiniteAt),
/// or [`TooMany`](crate::Error::TooMany) beyond [`MAX_POINTS`](super::MAX_POINTS).
pub fn convex_hull_3d<S: Space, T: Float>(points: &[Point3<S, T>]) -> Result<Hull3> {
    let mut sites = Vec::new();
    for_each_exposed(points, |site, _| sites.push(site))?;
    hull_of(&sites)
}

/// There must be a site.
fn hull_of(sites: &[Site<3>]) -> Result<Hull3> {
    let (mut a, mut b) = (0, 0);
    for (position, site) in sites.iter().enumerate() {
        if site.at < sites[a].at {
            a = position;
        } else if site.at > sites[b].at {
            b = position;
        }
    }
    if a == b {
        return Ok(Hull3::Point(sites[a].index));
    }

    let (start, end) = (sites[a].at, sites[b].at);
    let area = |at| {
        let [start, end, at] = [start, end, at].map(nalgebra::Vector3::from);
        let normal = (end - start).cross(&(at - start));
        normal.dot(&normal)
    };
    let Some((c, axes)) = best(sites, area, |at| unflattening_axes([start, end, at])) else {
        return Ok(Hull3::Segment([sites[a].index, sites[b].index]));
    };

    let extent = Bounds::of(sites.iter().map(|site| site.at)).extent();
    let base = HalfSpace::new([start, end, sites[c].at], extent);
    let distance = |at| base.height(at).map_or(0.0, f64::abs);
    let side =
        |at| Some(orient3d([start, end, sites[c].at, at])).filter(|&side| side != Sign::Zero);
    let Some((apex, side)) = best(sites, distance, side) else {
        return polygon(sites, axes);
    };

    let base = if side == Sign::Positive { [a, b, c] } else { [a, c, b] };
    let hull = Quickhull::build(sites, extent, base.map(|corner| corner as u32), apex as u32);
    // Later points can leave a vertex within an edge or a face. Among corners alone, none can.
    hull.corners_if_not_all().map_or_else(|| Ok(Hull3::Solid(hull.faces())), |only| hull_of(&only))
}

/// The position of a site that passes the exact test, and what the test found. The highest score
/// is tried first, since a large first tetrahedron saves work.
fn best<R>(
    sites: &[Site<3>],
    score: impl Fn([f64; 3]) -> f64,
    test: impl Fn([f64; 3]) -> Option<R>,
) -> Option<(usize, R)> {
    let scores = sites.iter().map(|site| score(site.at)).enumerate();
    let (favourite, _) =
        scores.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best });
    let mut candidates = core::iter::once(favourite).chain(0..sites.len());
    candidates.find_map(|position| Some((position, test(sites[position].at)?)))
}

/// Two axes on which the triangle's shadow has an area, unless it has none itself.
fn unflattening_axes(triangle: [[f64; 3]; 3]) -> Option<[usize; 2]> {
    let shadow = |axes: [usize; 2]| triangle.map(|at| axes.map(|axis| at[axis]));
    [[0, 1], [1, 2], [2, 0]].into_iter().find(|&axes| orient2d(shadow(axes)) != Sign::Zero)
}

fn polygon(sites: &[Site<3>], [x, y]: [usize; 2]) -> Result<Hull3> {
    let shadow: Vec<_> = sites.iter().map(|site| point2(site.at[x], site.at[y])).collect();
    let corners = convex_hull_2d(&shadow)?.into_iter();
    Ok(Hull3::Polygon(corners.map(|position| sites[position as usize].index).collect()))
}
