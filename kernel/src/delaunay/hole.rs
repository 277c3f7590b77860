//! The triangles that a new vertex replaces.

use alloc::vec::Vec;

use crate::point_set::{Edge, Surface};

/// Kept between uses for its memory.
#[derive(Default)]
pub(super) struct Hole {
    /// Those that were dug, or after closing, the fan in the order of the rim.
    pub(super) triangles: Vec<u32>,
    /// The edges outside that face it.
    pub(super) rim: Vec<Edge>,
}

impl Hole {
    /// Spreads from `first` through the entrances that it `takes`. Their triangles must surround
    /// no vertex, so that none is entered twice.
    #[inline(never)]
    pub(super) fn dig(&mut self, surface: &Surface, first: u32, takes: impl Fn(Edge) -> bool) {
        let Self { triangles, rim: entrances } = self;
        triangles.clear();
        triangles.push(first);
        entrances.clear();
        entrances.extend_from_slice(&surface.twins(first));
        // The entrances that are found shut move to the front of the list, and are the rim.
        let (mut next, mut shut) = (0, 0);
        while let Some(&entrance) = entrances.get(next) {
            let is_taken = takes(entrance);
            extend_if(entrances, surface.exits(entrance), is_taken);
            extend_if(triangles, [entrance.triangle()], is_taken);
            entrances[shut] = entrance;
            shut += usize::from(!is_taken);
            next += 1;
        }
        entrances.truncate(shut);
    }

    /// The fan has two triangles more than the hole had.
    #[inline]
    pub(super) fn close(&mut self, surface: &mut Surface, apex: u32) {
        self.triangles.extend([surface.add(), surface.add()]);
        surface.fill(&self.rim, apex, &self.triangles);
    }
}

/// Without a branch, which the processor would guess wrong half the time.
#[inline(always)]
fn extend_if<T: Copy, const N: usize>(list: &mut Vec<T>, items: [T; N], condition: bool) {
    let length = list.len() + N * usize::from(condition);
    list.extend_from_slice(&items);
    list.truncate(length);
}
