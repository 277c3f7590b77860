//! Ruling out most points by comparisons alone.
//!
//! A point with others strictly beyond it in every diagonal direction is inside their hull. So the
//! input is cut into columns along its last axis, and a sample gives each column a ceiling: a
//! height that is reached on every diagonal side of the column. Likewise a floor.

use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;

use crate::algebra::scalar::{max, min};
use crate::algebra::{Float, Point, Space};
use crate::error::{Error, Result, ensure};
use crate::point_set::{Bounds, Buckets, Site, ensure_count, sites};

/// Which parts of the hull a point may belong to, with the last axis as up.
#[derive(Clone, Copy)]
pub(super) struct Exposure {
    pub(super) below: bool,
    pub(super) above: bool,
}

/// Checks the input, and visits in order the points that may be corners, at least one of them.
#[inline]
pub(super) fn for_each_exposed<const D: usize, S: Space, T: Float>(
    points: &[Point<D, S, T>],
    mut visit: impl FnMut(Site<D>, Exposure),
) -> Result<()> {
    ensure(!points.is_empty(), Error::NoPoints)?;
    ensure_count(points.len())?;
    let interior = Interior::sample(points);
    for site in sites(points, 1) {
        let Span { floor, ceiling } = interior.spans[interior.grid.column(site.at)];
        let height = site.at[D - 1];
        // What is not finite fails a comparison, or falls in an outermost column, which hides nothing.
        if !((floor < height) & (height < ceiling)) {
            site.ensure_finite()?;
            visit(site, Exposure { below: height <= floor, above: height >= ceiling });
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Span {
    floor: f64,
    ceiling: f64,
}

impl Span {
    const EMPTY: Self = Self { floor: f64::INFINITY, ceiling: f64::NEG_INFINITY };
    const ALL: Self = Self { floor: f64::NEG_INFINITY, ceiling: f64::INFINITY };

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { floor: min(self.floor, other.floor), ceiling: max(self.ceiling, other.ceiling) }
    }

    #[inline]
    fn intersection(self, other: Self) -> Self {
        Self { floor: max(self.floor, other.floor), ceiling: min(self.ceiling, other.ceiling) }
    }
}

/// Columns, `side` of them along each axis but the last.
struct Grid<const D: usize> {
    side: usize,
    buckets: [Buckets; D],
}

impl<const D: usize> Grid<D> {
    #[inline]
    fn column(&self, at: [f64; D]) -> usize {
        (0..D - 1).fold(0, |column, axis| column * self.side + self.buckets[axis].of(at[axis]))
    }

    /// Gives each column the union of those strictly before it along `axis`, or strictly after.
    fn sweep(&self, spans: &mut [Span], axis: usize, backwards: bool) {
        let stride = self.side.pow(axis as u32);
        for block in spans.chunks_mut(stride * self.side) {
            for first in 0..stride {
                let line = block[first..].iter_mut().step_by(stride);
                let pass = |seen: Span, span: &mut Span| seen.union(core::mem::replace(span, seen));
                if backwards {
                    line.rfold(Span::EMPTY, pass)
                } else {
                    line.fold(Span::EMPTY, pass)
                };
            }
        }
    }
}

struct Interior<const D: usize> {
    grid: Grid<D>,
    spans: Vec<Span>,
}

impl<const D: usize> Interior<D> {
    fn sample<S: Space, T: Float>(points: &[Point<D, S, T>]) -> Self {
        // A larger sample hides more, and costs more. An odd step avoids the period of most grids.
        let step = (points.len().isqrt().isqrt() / (D - 1)) | 1;
        let sample = sites(points, step).map(|site| site.at);
        let sampled = points.len().div_ceil(step);
        let side = if D == 2 { 2 * sampled.isqrt() } else { (sampled / 4).isqrt().clamp(1, 128) };
        let Bounds { low, high } = Bounds::of(sample.clone());
        let grid =
            Grid { side, buckets: from_fn(|axis| Buckets::new(low[axis], high[axis], side)) };

        let mut reached = vec![Span::EMPTY; side.pow(D as u32 - 1)];
        for at in sample {
            let span = &mut reached[grid.column(at)];
            *span = span.union(Span { floor: at[D - 1], ceiling: at[D - 1] });
        }
        let mut spans = vec![Span::ALL; reached.len()];
        for diagonal in 0..1 << (D - 1) {
            let mut beyond = reached.clone();
            for axis in 0..D - 1 {
                grid.sweep(&mut beyond, axis, diagonal >> axis & 1 == 1);
            }
            for (span, beyond) in spans.iter_mut().zip(beyond) {
                *span = span.intersection(beyond);
            }
        }
        Self { grid, spans }
    }
}
