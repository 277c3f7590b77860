//! The ragged border between the triangles made so far and the area still to cover.

use alloc::vec::Vec;

use super::arrangement::{NONE, Position};
use crate::algebra::Sign;
use crate::exact::orient2d;

/// An end of a front, and the direction towards it.
pub(crate) type End = usize;
pub(crate) const BOTTOM: End = 0;
pub(crate) const TOP: End = 1;

/// A chain of vertices across one stretch of the inside. It bends away from the area ahead, except
/// perhaps at its newest link, which every later vertex of the stretch can see.
#[derive(Clone, Copy, Default)]
pub(crate) struct Front {
    ends: [u32; 2],
    newest: u32,
}

#[derive(Clone, Copy)]
struct Link {
    position: Position,
    vertex: u32,
    towards: [u32; 2],
}

/// The links of all fronts, and the triangles behind them.
pub(crate) struct Fronts {
    links: Vec<Link>,
    /// A list of the links that were cut off. Reusing them keeps the fronts in the cache.
    vacant: u32,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Fronts {
    pub(crate) fn with_capacity(vertices: usize) -> Self {
        Self {
            links: Vec::with_capacity(64),
            vacant: NONE,
            triangles: Vec::with_capacity(vertices),
        }
    }

    /// Forgets all fronts and triangles.
    pub(crate) fn clear(&mut self) {
        self.links.clear();
        self.vacant = NONE;
        self.triangles.clear();
    }

    /// A front of one vertex.
    #[inline]
    pub(crate) fn start(&mut self, vertex: u32, position: Position) -> Front {
        let link = self.add(Link { position, vertex, towards: [NONE; 2] });
        Front { ends: [link; 2], newest: link }
    }

    /// Adds a vertex at one end, and cuts off every triangle that it completes.
    #[inline(always)]
    pub(crate) fn extend(&mut self, front: &mut Front, end: End, vertex: u32, position: Position) {
        self.extend_by(front, end, vertex, position, |_, positions| orient2d(positions));
    }

    /// The same where positions are rounded, and `turn` tells the exact turn of three vertices.
    #[inline(always)]
    pub(super) fn extend_by(
        &mut self,
        front: &mut Front,
        end: End,
        vertex: u32,
        position: Position,
        turn: impl Fn([u32; 3], [Position; 3]) -> Sign,
    ) {
        let mut last = front.ends[end];
        let mut near = self.links[last as usize];
        let convex = if end == BOTTOM { Sign::Positive } else { Sign::Negative };
        while let Some(&far) = self.links.get(near.towards[1 - end] as usize)
            && turn([far.vertex, near.vertex, vertex], [far.position, near.position, position])
                == convex
        {
            let mut triangle = [vertex; 3];
            (triangle[end], triangle[1 - end]) = (far.vertex, near.vertex);
            self.triangles.push(triangle);
            self.links[last as usize].towards[TOP] = core::mem::replace(&mut self.vacant, last);
            (last, near) = (near.towards[1 - end], far);
        }
        let towards = if end == BOTTOM { [NONE, last] } else { [last, NONE] };
        let link = self.add(Link { position, vertex, towards });
        self.links[last as usize].towards[end] = link;
        (front.ends[end], front.newest) = (link, link);
    }

    /// Parts a front at its newest link. Returns the upper part, and leaves the lower.
    #[inline]
    pub(crate) fn split(&mut self, front: &mut Front) -> Front {
        let shared = self.links[front.newest as usize];
        let twin = self.add(Link { towards: [NONE, shared.towards[TOP]], ..shared });
        let mut upper = Front { ends: [twin; 2], newest: twin };
        if let Some(next) = self.links.get_mut(shared.towards[TOP] as usize) {
            next.towards[BOTTOM] = twin;
            upper.ends[TOP] = front.ends[TOP];
        }
        self.links[front.newest as usize].towards[TOP] = NONE;
        front.ends[TOP] = front.newest;
        upper
    }

    /// Joins two fronts that have just been extended to the same vertex.
    #[inline]
    pub(crate) fn join(&mut self, lower: &mut Front, upper: Front) {
        let next = self.links[upper.newest as usize].towards[TOP];
        self.links[lower.newest as usize].towards[TOP] = next;
        self.links[next as usize].towards[BOTTOM] = lower.newest;
        lower.ends[TOP] = upper.ends[TOP];
    }

    #[inline(always)]
    fn add(&mut self, link: Link) -> u32 {
        if let Some(place) = self.links.get_mut(self.vacant as usize) {
            return core::mem::replace(
                &mut self.vacant,
                core::mem::replace(place, link).towards[TOP],
            );
        }
        self.links.push(link);
        self.links.len() as u32 - 1
    }
}
