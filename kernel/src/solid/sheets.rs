//! The triangles that meet others, grouped into *sheets*: those of one plane that touch or adjoin.

use alloc::vec;
use alloc::vec::Vec;

use super::contact::{Contact, FLAT};
use super::surface::{Surface, next, sides_of};
use crate::algebra::Sign;
use crate::overlay::NONE;

pub(super) struct Sheets {
    /// For each triangle, the first of its sheet, which names it. [`NONE`] if it meets no other.
    pub(super) names: Vec<u32>,
    /// The triangles that have a sheet, sheet by sheet.
    members: Vec<u32>,
    pub(super) contacts: Vec<Contact>,
    /// For each triangle, the first of its contacts, as 2 × the contact + its place in that.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
}

impl Sheets {
    pub(super) fn new(surface: &Surface, contacts: Vec<Contact>) -> Self {
        let mut names = vec![NONE; surface.len() as usize];
        let (mut firsts, mut nexts) = (names.clone(), Vec::with_capacity(2 * contacts.len()));
        for triangle in contacts.iter().flat_map(|contact| contact.triangles) {
            names[triangle as usize] = triangle;
            let entry = nexts.len() as u32;
            nexts.push(core::mem::replace(&mut firsts[triangle as usize], entry));
        }
        let mut members: Vec<_> = names.iter().copied().filter(|&name| name != NONE).collect();

        for contact in contacts.iter().filter(|contact| contact.sides[0] == FLAT) {
            join(&mut names, contact.triangles);
        }
        for &triangle in &members {
            let facet = surface.facet(triangle);
            for other in sides_of(triangle).into_iter().flat_map(|side| surface.alongside(side)) {
                let apex = || surface.soup.positions[surface.start(next(next(other))) as usize];
                let is_due = other / 3 > triangle && names[other as usize / 3] != NONE;
                if is_due && facet.side(apex()) == Sign::Zero {
                    join(&mut names, [triangle, other / 3]);
                }
            }
        }
        for &triangle in &members {
            names[triangle as usize] = names[names[triangle as usize] as usize];
        }
        members.sort_by_key(|&triangle| names[triangle as usize]);
        Self { names, members, contacts, firsts, nexts }
    }

    /// The triangles of each sheet.
    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.members.chunk_by(|&a, &b| self.name(a) == self.name(b))
    }

    pub(super) fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub(super) fn name(&self, triangle: u32) -> u32 {
        self.names[triangle as usize]
    }

    /// Each contact of a triangle, with the place of the other triangle in it.
    #[inline]
    pub(super) fn contacts_of(&self, triangle: u32) -> impl Iterator<Item = (&Contact, usize)> {
        let some = |entry: u32| (entry != NONE).then_some(entry as usize);
        let entries = core::iter::successors(some(self.firsts[triangle as usize]), move |&at| {
            some(self.nexts[at])
        });
        entries.map(|entry| (&self.contacts[entry / 2], 1 - entry % 2))
    }

    /// Another sheet along the edge of a side, or [`NONE`]. Its plane is not the side's own.
    #[inline]
    pub(super) fn across(&self, surface: &Surface, side: u32) -> u32 {
        let own = self.name(side / 3);
        let mut names = surface.alongside(side).map(|other| self.name(other / 3));
        names.find(|&name| name != own && name != NONE).filter(|_| own != NONE).unwrap_or(NONE)
    }
}

/// Unites two sets in a forest where each member names an earlier one, or itself.
pub(super) fn join(names: &mut [u32], members: [u32; 2]) {
    let [a, b] = members.map(|member| root(names, member));
    names[a.max(b) as usize] = a.min(b);
}

/// The first member of a set.
pub(super) fn root(names: &mut [u32], mut member: u32) -> u32 {
    while names[member as usize] != member {
        names[member as usize] = names[names[member as usize] as usize];
        member = names[member as usize];
    }
    member
}
