//! Making neighbours agree on the front.
//!
//! Triangles that are alone together on an edge form *patches*. A patch without a rim is a *shell*.
//! The other patches are joined into shells by their order around the edges that they share. Each
//! shell then faces outward by the exact sign of its volume, or inward if it bounds a cavity.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::agreement::Agreement;
use super::nesting::cavities;
use super::radial::{Wing, sort_around};
use crate::algebra::{Float, Point3, Sign, Space};
use crate::error::{Error, Result, ensure};
use crate::mesh::{Mesh, Side, is_collapsed, surplus};

/// An edge without exactly two triangles: its ends, and the sides along it.
type Junction = ([u32; 2], Vec<Side>);

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh with some triangles reversed, so that all neighbours agree on the front.
    ///
    /// Closed shells face away from the material. One that lies within another, perhaps touching
    /// it, is the wall of a cavity and faces inward; one within that is solid again, and so on.
    /// Shells that cross each other are solids that overlap. All of this is decided exactly.
    ///
    /// An open piece keeps the front that most of its triangles had. Normals stay as they were.
    /// Fails on a one-sided surface, such as a Möbius strip.
    pub fn oriented(mut self) -> Result<Self> {
        let edges = self.edges();
        let (mut patches, mut junctions) = (Agreement::new(self.triangles().len()), Vec::new());
        let mut is_two_sided = true;
        edges.for_each(|ends, sides| match sides {
            [a, b] => is_two_sided &= patches.join([a.triangle, b.triangle], a.rises == b.rises),
            _ => junctions.push((ends, sides.to_vec())),
        });
        ensure(is_two_sided, Error::OneSided)?;
        let mut fronts = by_majority(patches, self.triangles().len());

        let is_open = have_rims(&junctions, &fronts);
        if is_open.contains(&true) {
            let joined = self.joined_at(&junctions, &fronts, &is_open);
            let is_open = have_rims(&junctions, &joined);
            for (front, joined) in fronts.iter_mut().zip(joined) {
                if !is_open[joined.piece as usize] {
                    *front = joined;
                }
            }
        }
        let is_open = have_rims(&junctions, &fronts);
        let mut shells = BTreeMap::<u32, Vec<u32>>::new();
        for (triangle, front) in (0..).zip(fronts) {
            if front.is_reversed {
                self.reverse(&[triangle]);
            }
            if !is_open[front.piece as usize] && !is_collapsed(edges.triangles[triangle as usize]) {
                shells.entry(front.piece).or_default().push(triangle);
            }
        }
        self.face_away_from_material(shells.into_values().collect())?;
        Ok(self)
    }

    /// The pieces after joining the open ones. Around an edge of a solid, material and air
    /// alternate, so each triangle runs against the next.
    fn joined_at(&self, junctions: &[Junction], fronts: &[Front], is_open: &[bool]) -> Vec<Front> {
        let at = |vertex: u32| -> Point3<S> { self.positions()[vertex as usize].cast() };
        let mut joined = Agreement::new(fronts.len());
        for (ends, sides) in junctions {
            let wing = |side: &Side| {
                let Front { piece, is_reversed } = fronts[side.triangle as usize];
                let tip = self.triangles()[side.triangle as usize][(side.start as usize + 2) % 3];
                Wing { tip: at(tip), rises: side.rises != is_reversed, piece }
            };
            let mut wings: Vec<_> =
                sides.iter().map(wing).filter(|wing| is_open[wing.piece as usize]).collect();
            if wings.len() % 2 == 0 && (wings.len() <= 2 || sort_around(ends.map(at), &mut wings)) {
                for pair in wings.windows(2) {
                    // A contradiction leaves a rim, so that the piece is not used.
                    joined.join([pair[0].piece, pair[1].piece], pair[0].rises == pair[1].rises);
                }
            }
        }
        let follow = |front: &Front| {
            let (piece, differs) = joined.find(front.piece);
            Front { piece, is_reversed: front.is_reversed != differs }
        };
        fronts.iter().map(follow).collect()
    }

    /// Takes shells whose own triangles agree. One of no volume is left as it is.
    fn face_away_from_material(&mut self, shells: Vec<Vec<u32>>) -> Result<()> {
        let mut solids = Vec::new();
        for shell in shells {
            let triangles: Vec<_> = shell.iter().map(|&at| self.triangles()[at as usize]).collect();
            match self.volume_sign(&triangles) {
                Sign::Zero => continue,
                Sign::Negative => self.reverse(&shell),
                Sign::Positive => {}
            }
            solids.push(shell);
        }
        for cavity in cavities(self, &solids)? {
            self.reverse(&solids[cavity]);
        }
        Ok(())
    }
}

/// How a triangle should face.
#[derive(Clone, Copy)]
struct Front {
    /// The first triangle of its piece.
    piece: u32,
    is_reversed: bool,
}

/// The fronts that reverse the fewest triangles of each patch.
fn by_majority(mut patches: Agreement, triangles: usize) -> Vec<Front> {
    let found: Vec<_> = (0..triangles as u32).map(|triangle| patches.find(triangle)).collect();
    let mut votes = vec![0_i32; triangles];
    for &(piece, differs) in &found {
        votes[piece as usize] += if differs { 1 } else { -1 };
    }
    let front = |(piece, differs): (u32, bool)| Front {
        piece,
        is_reversed: differs != (votes[piece as usize] > 0),
    };
    found.into_iter().map(front).collect()
}

/// For each piece, whether its own sides fail to cancel at some junction.
fn have_rims(junctions: &[Junction], fronts: &[Front]) -> Vec<bool> {
    let (mut is_open, mut runs) = (vec![false; fronts.len()], Vec::new());
    for (_, sides) in junctions {
        runs.clear();
        for side in sides {
            let front = fronts[side.triangle as usize];
            runs.push((front.piece, side.rises != front.is_reversed));
        }
        runs.sort_unstable();
        for own in runs.chunk_by(|a, b| a.0 == b.0) {
            is_open[own[0].0 as usize] |= surplus(own.iter().map(|run| run.1)) != 0;
        }
    }
    is_open
}
