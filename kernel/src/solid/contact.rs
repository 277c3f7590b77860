//! The pairs of triangles that meet in more than the vertices and the edge that they share.
//!
//! Triangles in different planes are tested as in Guigue and Devillers, "Fast and robust
//! triangle-triangle overlap test using orientation predicates" (2003): each meets the other's plane
//! in an interval of one line, and orientations of their corners order the four ends.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use super::facet::{Facet, Place, Product, minus, seen_along};
use super::jobs::in_order;
use super::surface::Surface;
use super::tree::Tree;
use crate::algebra::Sign;
use crate::error::{Result, ensure};
use crate::exact::{orient2d, orient3d};
use crate::overlay::{MAX_CROSSINGS, too_many_crossings};

/// Which side of a plane each corner of a triangle is on.
pub(super) type Sides = [Sign; 3];

pub(super) const FLAT: Sides = [Sign::Zero; 3];

#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) triangles: [u32; 2],
    /// Of each triangle, for the plane of the other.
    pub(super) sides: [Sides; 2],
    /// Whether the first triangle's edge is where the contact starts, and where it ends. It runs
    /// the way of the first triangle's trace, and against the second's.
    pub(super) ends_on_first: [bool; 2],
}

/// The corners that start the two sides by which a triangle passes down through a plane, and up.
/// From the one to the other, the triangle's back is on the left, as seen from above the plane.
#[inline]
pub(super) fn passages(sides: Sides) -> [usize; 2] {
    let [a, b, c] = sides.map(|side| side as i8);
    let rises = |from: i8, to: i8| usize::from((from < to) & (from <= 0) & (to >= 0));
    let first = |a: i8, b: i8, c: i8| (1 - rises(a, b)) * (2 - rises(b, c));
    [first(-a, -b, -c), first(a, b, c)]
}

/// All contacts among the pairs that `is_wanted`. Fails beyond [`MAX_CROSSINGS`].
pub(super) fn contacts(
    surface: &Surface,
    tree: &Tree,
    is_wanted: impl Fn(u32, u32) -> bool + Sync,
) -> Result<Vec<Contact>> {
    let (searches, total) = (tree.searches(), AtomicUsize::new(0));
    let search = |number: usize| {
        let mut contacts = Vec::new();
        tree.for_each_pair(searches[number], &mut |first, others| {
            let facet = surface.facet(first);
            for &second in others.iter().filter(|&&second| is_wanted(first, second)) {
                contacts.extend(contact(surface, [first, second], &facet));
            }
            (contacts.len() + total.load(Relaxed) <= MAX_CROSSINGS).then_some(())
        });
        let before = total.fetch_add(contacts.len(), Relaxed);
        ensure(before + contacts.len() <= MAX_CROSSINGS, too_many_crossings()).map(|()| contacts)
    };
    let size = |run: Range<usize>| 16 * run.len() * (surface.len() as usize / searches.len());
    Ok(in_order(0..searches.len(), &size, &search)?.concat())
}

#[inline(always)]
fn contact(surface: &Surface, triangles: [u32; 2], a: &Facet) -> Option<Contact> {
    let vertices = triangles.map(|triangle| &surface.soup.triangles[triangle as usize]);
    let is_shared = |own: usize| {
        let [p, q, r] = *vertices[1 - own];
        let is_in = |vertex: u32| (vertex == p) | (vertex == q) | (vertex == r);
        [is_in(vertices[own][0]), is_in(vertices[own][1]), is_in(vertices[own][2])]
    };
    let (shared_by_b, corners) = (is_shared(1), surface.soup.corners(triangles[1]));
    let shared = shared_by_b.iter().filter(|&&is_shared| is_shared).count();
    let coplanar = Contact { triangles, sides: [FLAT; 2], ends_on_first: [false; 2] };
    if shared >= 2 {
        let Some(apex) = shared_by_b.iter().position(|&is_shared| !is_shared) else {
            return Some(coplanar);
        };
        let own = is_shared(0).iter().position(|&is_shared| !is_shared)?;
        let seen = |corner: Place| seen_along(a.facing.axis(), corner);
        let turn = orient2d([
            seen(a.corners[(own + 1) % 3]),
            seen(a.corners[(own + 2) % 3]),
            seen(corners[apex]),
        ]);
        return (turn == a.facing.sign && a.side(corners[apex]) == Sign::Zero).then_some(coplanar);
    }

    let of_b = sides(a, &corners, shared_by_b, shared)?;
    let b = Facet::new(corners, surface.facings[triangles[1] as usize]);
    if of_b == FLAT {
        return overlap_in_plane(a, &b, [is_shared(0), shared_by_b]).then_some(coplanar);
    }
    let of_a = sides(&b, &a.corners, is_shared(0), shared)?;
    let ends_on_first = overlap_on_line([&a.corners, &corners], [of_a, of_b], shared == 1)?;
    Some(Contact { triangles, sides: [of_a, of_b], ends_on_first })
}

/// The sides that some corners are on, unless all that are not shared are on the same one.
#[inline(always)]
fn sides(
    plane: &Facet,
    corners: &[Place; 3],
    is_shared: [bool; 3],
    shared: usize,
) -> Option<Sides> {
    let is_apart = |[a, b, c]: [i32; 3]| (a + b + c).unsigned_abs() as usize + shared == 3;
    // Floats never call a shared corner clear.
    let clear = |at: usize| plane.clear_side(corners[at]);
    let mut sides = [clear(0), clear(1), clear(2)];
    if is_apart(sides) {
        return None;
    }
    for at in 0..3 {
        if sides[at] == 0 && !is_shared[at] {
            sides[at] = plane.close_side(corners[at]) as i32;
        }
    }
    (!is_apart(sides)).then(|| [Sign::of(sides[0]), Sign::of(sides[1]), Sign::of(sides[2])])
}

/// A side by which a triangle passes through a plane, from its lower end to its higher.
#[derive(Clone, Copy)]
struct Passage<'a> {
    ends: [&'a Place; 2],
    /// The end that is in the plane.
    corner: Option<&'a Place>,
}

impl<'a> Passage<'a> {
    /// The way down and the way up.
    #[inline(always)]
    fn both(corners: &'a [Place; 3], sides: Sides) -> [Self; 2] {
        let between = |low: usize, high: usize| {
            let nearer = if sides[low] == Sign::Zero { low } else { high };
            let corner = (sides[nearer] == Sign::Zero).then_some(&corners[nearer]);
            Self { ends: [&corners[low], &corners[high]], corner }
        };
        let [down, up] = passages(sides);
        [between((down + 1) % 3, down), between(up, (up + 1) % 3)]
    }

    /// Positive if the other triangle's passage is further along this one's trace.
    #[inline(always)]
    fn lead_of(self, other: Self) -> Sign {
        let ([&p, &q], [&r, &s]) = (self.ends, other.ends);
        // From the edges' own directions, so that a short one is not lost beside a long one.
        match Product::new(minus(q, p), minus(s, r)).clear_sign(minus(r, p)) {
            0 if self.corner.is_some() && self.corner == other.corner => Sign::Zero,
            0 => orient3d([p, q, r, s]),
            sign => Sign::of(sign),
        }
    }
}

/// Where two triangles in different planes meet, as [`Contact::ends_on_first`].
fn overlap_on_line(
    corners: [&[Place; 3]; 2],
    sides: [Sides; 2],
    share_one: bool,
) -> Option<[bool; 2]> {
    let [a_start, a_end] = Passage::both(corners[0], sides[0]);
    let [b_end, b_start] = Passage::both(corners[1], sides[1]);
    let least = if share_one { Sign::Positive } else { Sign::Zero };
    if a_start.lead_of(b_end) < least || -a_end.lead_of(b_start) < least {
        return None;
    }
    // Where the two agree, a corner is the simpler name.
    let is_chosen = |own: Passage, lead: Sign| {
        lead == Sign::Positive || (lead == Sign::Zero && own.corner.is_some())
    };
    Some([is_chosen(a_start, -a_start.lead_of(b_start)), is_chosen(a_end, a_end.lead_of(b_end))])
}

/// Whether two triangles of one plane that share at most a vertex meet anywhere else.
fn overlap_in_plane(a: &Facet, b: &Facet, is_shared: [[bool; 3]; 2]) -> bool {
    let flat = |facet: &Facet, is_shared: [bool; 3]| {
        let first = is_shared.iter().position(|&is_shared| is_shared).unwrap_or(0);
        let seen = |step: usize| seen_along(a.facing.axis(), facet.corners[(first + step) % 3]);
        let [p, q, r] = [seen(0), seen(1), seen(2)];
        let is_parallel = facet.facing.axis() == a.facing.axis();
        let turn = if is_parallel { facet.facing.sign } else { orient2d([p, q, r]) };
        if turn == Sign::Positive { [p, q, r] } else { [p, r, q] }
    };
    let (a, b) = (flat(a, is_shared[0]), flat(b, is_shared[1]));
    let is_beyond = |from, to, point| orient2d([from, to, point]) == Sign::Negative;
    if is_shared[0].contains(&true) {
        // Two angles overlap if one holds the arm at which the other starts.
        let holds = |[p, q, r]: [_; 3], arm| !is_beyond(p, q, arm) && !is_beyond(r, p, arm);
        return holds(a, b[1]) || holds(b, a[1]);
    }
    let separates = |[p, q, r]: [_; 3], other: [_; 3]| {
        let mut edges = [[p, q], [q, r], [r, p]].into_iter();
        edges.any(|[from, to]| other.into_iter().all(|point| is_beyond(from, to, point)))
    };
    !separates(a, b) && !separates(b, a)
}
