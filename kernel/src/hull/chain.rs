//! The hull in the plane, by Andrew's monotone chain.

use alloc::vec::Vec;

use super::interior::for_each_exposed;
use crate::algebra::{Float, Point2, Sign, Space};
use crate::error::Result;
use crate::exact::orient2d;
use crate::point_set::{Site, bucket_sort};

/// The indices of the hull's corners, counter-clockwise from the one with the least x, then y.
///
/// Collinear points give their two ends, and equal points give one index. Takes O(n log n) time.
///
/// Fails with [`NoPoints`](crate::Error::NoPoints), [`NotFiniteAt`](crate::Error::NotFiniteAt),
/// or [`TooMany`](crate::Error::TooMany) beyond [`MAX_POINTS`](super::MAX_POINTS).
pub fn convex_hull_2d<S: Space, T: Float>(points: &[Point2<S, T>]) -> Result<Vec<u32>> {
    // Room for what usually survives the filter.
    let room = 8 * points.len().isqrt();
    let (mut lower, mut upper) = (Vec::with_capacity(room), Vec::with_capacity(room));
    for_each_exposed(points, |site, exposure| {
        if exposure.below {
            lower.push(site);
        }
        if exposure.above {
            // Half a turn makes the upper chain a lower one.
            upper.push(Site { at: site.at.map(|value| -value), ..site });
        }
    })?;
    Ok(join_chains(lower, upper))
}

fn join_chains(lower: Vec<Site<2>>, upper: Vec<Site<2>>) -> Vec<u32> {
    let (lower, upper) = (lower_chain(lower), lower_chain(upper));
    // Each chain ends where the other starts, and a single point is all of both.
    let open = lower[..(lower.len() - 1).max(1)].iter().chain(&upper[..upper.len() - 1]);
    open.map(|site| site.index).collect()
}

/// The corners from the least site to the greatest, turning left. There must be a site.
fn lower_chain(mut sites: Vec<Site<2>>) -> Vec<Site<2>> {
    bucket_sort(&mut sites, |site| site.at[0], Site::order);
    // The chain grows over the sites that have been read.
    let mut last = 0;
    for next in 1..sites.len() {
        let site = sites[next];
        if site.at == sites[last].at {
            continue;
        }
        while last > 0 && orient2d([sites[last - 1].at, sites[last].at, site.at]) != Sign::Positive
        {
            last -= 1;
        }
        last += 1;
        sites[last] = site;
    }
    sites.truncate(last + 1);
    sites
}
