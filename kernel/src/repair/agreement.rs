//! Splitting things into two camps, from which pairs must differ and which must agree.

use alloc::vec::Vec;

/// Sets in which each member is reversed or not against the others: union and find, with parity.
pub(super) struct Agreement {
    /// For each member, an earlier one of its set, and whether the two differ. The first names itself.
    earlier: Vec<(u32, bool)>,
}

impl Agreement {
    pub(super) fn new(members: usize) -> Self {
        Self { earlier: (0..members as u32).map(|member| (member, false)).collect() }
    }

    /// The first of a member's set, and whether the two differ.
    pub(super) fn find(&mut self, mut member: u32) -> (u32, bool) {
        let mut differs = false;
        while self.earlier[member as usize].0 != member {
            let (parent, step) = self.earlier[member as usize];
            let (grandparent, next_step) = self.earlier[parent as usize];
            self.earlier[member as usize] = (grandparent, step != next_step);
            differs ^= step != next_step;
            member = grandparent;
        }
        (member, differs)
    }

    /// Joins the sets of two members. Returns false if they were joined the other way before.
    pub(super) fn join(&mut self, members: [u32; 2], differ: bool) -> bool {
        let [(a, a_differs), (b, b_differs)] = members.map(|member| self.find(member));
        let firsts_differ = differ ^ a_differs ^ b_differs;
        if a != b {
            self.earlier[a.max(b) as usize] = (a.min(b), firsts_differ);
        }
        a != b || !firsts_differ
    }
}
