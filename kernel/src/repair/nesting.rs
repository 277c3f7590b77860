//! Which closed shells lie within which.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::OnceCell;

use crate::algebra::{Float, Point3, Space};
use crate::bvh::Bvh;
use crate::error::{Error, Result};
use crate::mesh::Mesh;
use crate::primitives::{Aabb3, Location};

/// A closed part of a mesh. Its hierarchy is built only if its box holds another's, or lies in one.
struct Shell<'a, S: Space, T: Float> {
    mesh: &'a Mesh<S, T>,
    triangles: &'a [u32],
    bounds: Aabb3<S, T>,
    bvh: OnceCell<Bvh<S, T>>,
}

/// The shells that lie an odd number of levels deep. Each is a list of triangles that face outward.
pub(super) fn cavities<S: Space, T: Float>(
    mesh: &Mesh<S, T>,
    shells: &[Vec<u32>],
) -> Result<Vec<usize>> {
    let shell = |triangles| {
        let bounds = Aabb3::around(corners(mesh, triangles))?;
        Ok::<_, Error>(Shell { mesh, triangles, bounds, bvh: OnceCell::new() })
    };
    let shells = shells.iter().map(|list| shell(list)).collect::<Result<Vec<_>>>()?;

    // A triangle along a box's diagonal has that box, so a hierarchy of triangles can search boxes.
    let ends = shells.iter().flat_map(|shell| [shell.bounds.min(), shell.bounds.max()]);
    let diagonals = (0..shells.len() as u32).map(|at| [2 * at, 2 * at + 1, 2 * at + 1]);
    let boxes = Bvh::new(&Mesh::new(ends.collect(), diagonals.collect())?);
    let mut containers = vec![Vec::new(); shells.len()];
    for (inner, shell) in shells.iter().enumerate() {
        let corner = shell.bounds.min().cast();
        for outer in boxes.triangles_near([corner, corner], 0.0, |_| true) {
            if outer != inner && shells[outer].holds(shell) {
                containers[inner].push(outer);
            }
        }
    }

    // A container has fewer containers than what it holds, so its depth is known first.
    let mut order: Vec<_> = (0..shells.len()).collect();
    order.sort_by_key(|&shell| containers[shell].len());
    let mut depths = vec![0_usize; shells.len()];
    for shell in order {
        depths[shell] = containers[shell].iter().map(|&outer| depths[outer] + 1).max().unwrap_or(0);
    }
    Ok((0..shells.len()).filter(|&shell| depths[shell] % 2 == 1).collect())
}

fn corners<'a, S: Space, T: Float>(
    mesh: &'a Mesh<S, T>,
    triangles: &'a [u32],
) -> impl Iterator<Item = Point3<S, T>> {
    let vertices = triangles.iter().flat_map(|&triangle| mesh.triangles()[triangle as usize]);
    vertices.map(|vertex| mesh.positions()[vertex as usize])
}

impl<S: Space, T: Float> Shell<'_, S, T> {
    fn bvh(&self) -> &Bvh<S, T> {
        self.bvh.get_or_init(|| Bvh::new(&self.mesh.pick_triangles(self.triangles)))
    }

    /// Whether `inner` has a corner inside this shell and none outside, and does not cross it.
    fn holds(&self, inner: &Self) -> bool {
        if self.bounds.union(inner.bounds) != self.bounds {
            return false;
        }
        let mut places = corners(self.mesh, inner.triangles)
            .map(|corner| self.bvh().locate_in_solid(corner.cast()))
            .filter(|&place| place != Location::Boundary);
        places.next() == Some(Location::Inside)
            && !self.bvh().crosses(inner.bvh())
            && places.all(|place| place == Location::Inside)
    }
}
