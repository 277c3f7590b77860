//! Where to start a search: a uniform grid that names an item in or near each cell.
//!
//! A crowded cell gets a grid of its own. Searches are right from any start, so rounding and
//! overflow here cost only time.

use alloc::vec;
use alloc::vec::Vec;

use crate::point_set::{Bounds, Site};

/// The most items in a cell without a grid of its own.
const CROWD: u32 = 16;

const MOST_LEVELS: u32 = 8;

/// Cells from this value up name a finer grid.
const FINER: u32 = 1 << 31;

const EMPTY: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    low: [f64; 2],
    cells_per_unit: [f64; 2],
    size: [usize; 2],
    /// Row by row.
    cells: Vec<u32>,
    finer: Vec<Self>,
}

impl Grid {
    pub(super) fn new(items: &[Site<2>]) -> Self {
        Self::with_levels(items, MOST_LEVELS)
    }

    /// The index of an item near `point`, unless there are no items.
    #[inline]
    pub(super) fn item_near(&self, point: [f64; 2]) -> Option<u32> {
        let mut grid = self;
        loop {
            match grid.cells[grid.cell_of(point)] {
                EMPTY => return None,
                finer @ FINER.. => grid = &grid.finer[(finer - FINER) as usize],
                item => return Some(item),
            }
        }
    }

    fn with_levels(items: &[Site<2>], levels: u32) -> Self {
        let bounds = Bounds::of(items.iter().map(|item| item.at));
        let ([width, height], count) = (bounds.extent(), items.len().max(1));
        let columns = (libm::sqrt(count as f64 * (width / height)) as usize).clamp(1, count);
        let size = [columns, count / columns];
        let mut grid = Self {
            low: bounds.low,
            cells_per_unit: [size[0] as f64 / width, size[1] as f64 / height],
            size,
            cells: vec![EMPTY; size[0] * size[1]],
            finer: Vec::new(),
        };

        let mut counts = vec![0; grid.cells.len()];
        for item in items {
            let cell = grid.cell_of(item.at);
            grid.cells[cell] = item.index;
            counts[cell] += 1;
        }
        if levels > 1 {
            let is_crowded = |item: &&Site<2>| counts[grid.cell_of(item.at)] > CROWD;
            let crowded = items.iter().filter(is_crowded).copied().collect();
            grid.subdivide(crowded, levels - 1);
        }
        grid.fill_empty_cells();
        grid
    }

    fn subdivide(&mut self, mut crowded: Vec<Site<2>>, levels: u32) {
        crowded.sort_by_cached_key(|item| self.cell_of(item.at));
        let crowds: Vec<_> =
            crowded.chunk_by(|a, b| self.cell_of(a.at) == self.cell_of(b.at)).collect();
        for crowd in crowds {
            let cell = self.cell_of(crowd[0].at);
            self.cells[cell] = FINER + self.finer.len() as u32;
            self.finer.push(Self::with_levels(crowd, levels));
        }
    }

    /// Breadth first, so that each takes after a near one.
    fn fill_empty_cells(&mut self) {
        let (columns, count) = (self.size[0], self.cells.len());
        let mut filled: Vec<_> = (0..count).filter(|&cell| self.cells[cell] != EMPTY).collect();
        let mut next = 0;
        while let Some(&cell) = filled.get(next) {
            let column = cell % columns;
            let left = if column > 0 { cell - 1 } else { cell };
            let right = if column + 1 < columns { cell + 1 } else { cell };
            for neighbor in [left, right, cell.wrapping_sub(columns), cell + columns] {
                if self.cells.get(neighbor) == Some(&EMPTY) {
                    self.cells[neighbor] = self.cells[cell];
                    filled.push(neighbor);
                }
            }
            next += 1;
        }
    }

    #[inline]
    fn cell_of(&self, point: [f64; 2]) -> usize {
        let along = |axis: usize| {
            let steps = (point[axis] - self.low[axis]) * self.cells_per_unit[axis];
            (steps as u32 as usize).min(self.size[axis] - 1)
        };
        along(1) * self.size[0] + along(0)
    }
}
