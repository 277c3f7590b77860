//! Making neighbours agree on the front.

use alloc::vec;
use alloc::vec::Vec;

use super::fan::Incidence;
use super::indexed::Mesh;
use super::measure::enclosed_volume;
use super::topology::for_each_edge;
use crate::algebra::{Float, Space};
use crate::error::{Error, Result, ensure};

/// For each side of a triangle: the one triangle across it, and whether the two disagree.
type Neighbours = [Option<(u32, bool)>; 3];

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh with some triangles reversed, so that all neighbours agree on the front.
    ///
    /// Each closed piece faces outward, even the wall of a cavity, and each other piece keeps the
    /// front that most of its triangles had. An edge with more than two triangles joins nothing.
    /// Normals stay as they were. Fails on a one-sided surface, such as a Möbius strip.
    pub fn oriented(mut self) -> Result<Self> {
        let neighbours = self.neighbours();
        let mut reversed = vec![None; self.triangles.len()];
        let mut piece = Vec::new();
        for seed in 0..self.triangles.len() {
            if reversed[seed].is_some() {
                continue;
            }
            reversed[seed] = Some(false);
            piece.clear();
            piece.push((seed, false));
            let mut visited = 0;
            while let Some(&(triangle, is_reversed)) = piece.get(visited) {
                visited += 1;
                for (other, disagrees) in neighbours[triangle].into_iter().flatten() {
                    let needed = is_reversed != disagrees;
                    match reversed[other as usize].replace(needed) {
                        Some(earlier) => ensure(earlier == needed, Error::OneSided)?,
                        None => piece.push((other as usize, needed)),
                    }
                }
            }
            let is_closed =
                piece.iter().all(|&(triangle, _)| !neighbours[triangle].contains(&None));
            self.turn_piece(&piece, is_closed);
        }
        Ok(self)
    }

    fn neighbours(&self) -> Vec<Neighbours> {
        let sites = self.triangles_by_position();
        let mut neighbours = vec![[None; 3]; sites.len()];
        for_each_edge(&sites, &Incidence::new(&sites, self.positions.len()), |_, sides| {
            if let [a, b] = sides {
                for (from, to) in [(a, b), (b, a)] {
                    let slots: &mut Neighbours = &mut neighbours[from.triangle as usize];
                    *slots = [Some((to.triangle, a.rises == b.rises)), slots[0], slots[1]];
                }
            }
        });
        neighbours
    }

    /// Reverses the marked triangles of a piece, or else all the others.
    fn turn_piece(&mut self, piece: &[(usize, bool)], is_closed: bool) {
        let corners = piece.iter().map(|&(triangle, is_marked)| {
            let [a, b, c] = self.triangles[triangle].map(|vertex| self.positions[vertex as usize]);
            if is_marked { [a, c, b] } else { [a, b, c] }
        });
        let is_backward = if is_closed {
            enclosed_volume(corners) < 0.0
        } else {
            2 * piece.iter().filter(|(_, is_marked)| *is_marked).count() > piece.len()
        };
        for &(triangle, _) in piece.iter().filter(|(_, is_marked)| *is_marked != is_backward) {
            self.triangles[triangle].swap(1, 2);
        }
    }
}
