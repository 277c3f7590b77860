//! Voronoi diagrams, by way of the Delaunay triangulation.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::grid::Grid;
use super::indexed::Delaunay;
use super::triangulation::Triangulation;
use super::walk::position;
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Float, Point2, Polynomial, Ring, Sign, Space, World};
use crate::error::{Error, Result};
use crate::exact::exact_sign;
use crate::point_set::{Site, Surface};
use crate::primitives::{Dot, Span};

/// The plane, divided by which of some sites is nearest. Of equal sites, the first stands for all.
///
/// ```
/// use uvn_kernel::delaunay::Voronoi;
/// use uvn_kernel::prelude::*;
///
/// let wells = [point2(0.0, 0.0), point2(4.0, 0.0), point2(4.0, 4.0), point2(0.0, 4.0)];
/// let voronoi = Voronoi::new(&wells)?;
/// assert_eq!(voronoi.nearest(point2(3.0, 9.0))?, 2);
///
/// let cell = voronoi.cell(2, Aabb::around(wells)?).expect("the well is in the box");
/// assert_eq!((cell.area()?, cell.centroid()?), (4.0, point2(3.0, 3.0)));
/// assert_eq!(voronoi.interpolate(&[0.0, 0.0, 8.0, 0.0], point2(2.0, 2.0))?, Some(2.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Voronoi<S: Space = World, T: Float = f64> {
    pub(super) triangulation: Triangulation<S, T>,
    /// The Delaunay neighbours of each site in turn, counter-clockwise.
    neighbors: Vec<u32>,
    /// Where those of each site start, and where the last end.
    fences: Vec<u32>,
    starts: Grid,
}

impl<S: Space, T: Float> Voronoi<S, T> {
    /// The diagram of these sites, which may be collinear. Fails as [`Delaunay::new`] does.
    pub fn new(sites: &[Point2<S, T>]) -> Result<Self> {
        let delaunay = Delaunay::new(sites)?;
        let distinct =
            (0..sites.len() as u32).filter(|&site| delaunay.representative(site) == site);
        let distinct = distinct.map(|index| Site { at: position(sites, index), index });
        let starts = Grid::new(&distinct.collect::<Vec<_>>());

        let mut in_line = Vec::new();
        if delaunay.triangles().is_empty() {
            let steps = delaunay.boundary().windows(2);
            in_line.extend(steps.flat_map(|step| [[step[0], step[1]], [step[1], step[0]]]));
            in_line.sort_unstable();
        }
        let mut in_line = in_line.into_iter().peekable();

        let triangulation = Triangulation::over_hull(sites, delaunay);
        let (mut neighbors, mut fences) = (Vec::with_capacity(6 * sites.len()), vec![0]);
        for site in 0..sites.len() as u32 {
            list_neighbors(&triangulation.surface, site, &mut neighbors);
            while let Some([_, neighbor]) = in_line.next_if(|step| step[0] == site) {
                neighbors.push(neighbor);
            }
            fences.push(neighbors.len() as u32);
        }
        Ok(Self { triangulation, neighbors, fences, starts })
    }

    /// The Delaunay triangulation of the sites.
    pub fn triangulation(&self) -> &Triangulation<S, T> {
        &self.triangulation
    }

    /// The sites that a Delaunay edge joins to this one, counter-clockwise. A repeated site has
    /// none, and neither has an index beyond the sites.
    #[inline]
    pub fn neighbors(&self, site: u32) -> &[u32] {
        match self.fences.get(site as usize..) {
            Some(&[first, last, ..]) => &self.neighbors[first as usize..last as usize],
            _ => &[],
        }
    }

    /// The index of exactly the nearest site, and the least in a tie.
    /// Fails if there are no sites, or the point is not finite.
    pub fn nearest(&self, point: Point2<S, T>) -> Result<u32> {
        ensure_finite(&point.to_array(), "point")?;
        let point = point.cast::<f64>().to_array();
        let mut nearest = self.starts.item_near(point).ok_or(Error::NoPoints)?;
        // A site that is not the nearest has a Delaunay neighbour that is nearer.
        loop {
            let (before, mut is_tied) = (nearest, false);
            for &neighbor in self.neighbors(before) {
                match self.compare_distances(point, neighbor, nearest) {
                    Sign::Negative => nearest = neighbor,
                    Sign::Zero => is_tied = true,
                    Sign::Positive => {}
                }
            }
            if nearest == before {
                return Ok(if is_tied { self.least_as_near(point, nearest) } else { nearest });
            }
        }
    }

    /// The nearest sites lie on an empty circle, so edges join them.
    fn least_as_near(&self, point: [f64; 2], nearest: u32) -> u32 {
        let (mut tied, mut pending) = (BTreeSet::from([nearest]), vec![nearest]);
        while let Some(site) = pending.pop() {
            for &neighbor in self.neighbors(site) {
                if self.compare_distances(point, neighbor, site) == Sign::Zero
                    && tied.insert(neighbor)
                {
                    pending.push(neighbor);
                }
            }
        }
        tied.first().copied().unwrap_or(nearest)
    }

    /// The sign of the distance to the first site less that to the second.
    #[inline]
    fn compare_distances(&self, point: [f64; 2], first: u32, second: u32) -> Sign {
        let points = self.triangulation.points();
        let (first, second) = (position(points, first), position(points, second));
        let difference = Further([Span::between(point, first), Span::between(point, second)]);
        let [a, b] = difference.squared_lengths(|input| input);
        // Each is off by four roundings at most. The constant is underflow.
        let is_certain = (a - b).abs() > (a + b) * (4.0 * f64::EPSILON) + 1e-290;
        if is_certain { Sign::of(a - b) } else { exact_sign(&difference) }
    }
}

fn list_neighbors(surface: &Surface, site: u32, list: &mut Vec<u32>) {
    for spoke in surface.spokes_around(site) {
        list.push(surface.end(spoke));
        if surface.twin(spoke.previous()) == spoke.previous() {
            list.push(surface.apex(spoke));
        }
    }
}

/// Positive if the first vector is the longer.
struct Further([Span<f64, 2>; 2]);

impl Further {
    #[inline(always)]
    fn squared_lengths<R: Ring>(&self, lift: impl Fn(f64) -> R) -> [R; 2] {
        let [a, b] = self.0;
        [Dot(a, a).evaluate(&lift), Dot(b, b).evaluate(&lift)]
    }
}

impl Polynomial<f64> for Further {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        let [a, b] = self.squared_lengths(lift);
        a - b
    }
}
