//! Splitting vertices, so that each smooth group of faces around one has its own normal.

use alloc::vec;
use alloc::vec::Vec;

use super::fan::{Fan, Incidence, far_ends};
use super::indexed::{Mesh, check_indices};
use crate::algebra::scalar::abs;
use crate::algebra::{Float, Normal, Normal3, Space, Unit3, Vector3};
use crate::error::Result;
use crate::threads::both;

/// So many sites are grouped before their vertices are split, which bounds the memory.
const SITES_AT_ONCE: usize = 1 << 14;

/// A triangle that has some area, by one of its corners.
pub(super) struct Face<S: Space, T: Float> {
    pub(super) corner: u32,
    pub(super) normal: Unit3<S, T>,
    /// The normal times the area.
    weighted: Vector3<S, T>,
}

/// The groups of faces that smooth edges join, around each of some sites.
struct Groups<S: Space, T: Float> {
    /// Those of one group after another.
    corners: Vec<u32>,
    /// For each group, how many corners it has, and its normal.
    normals: Vec<(usize, Normal3<S, T>)>,
}

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh with these normals, but for the sites that may split: there each fan of triangles
    /// that smooth edges join gets its own.
    pub(super) fn split_normals(
        mut self,
        mut normals: Vec<Normal3<S, T>>,
        mut sites: Vec<u32>,
        scale: T,
        may_split: impl Fn(usize) -> bool,
        is_smooth: impl Fn(&Face<S, T>, &Face<S, T>) -> bool + Sync,
    ) -> Result<Self> {
        let splits: Vec<_> = sites.iter().map(|&site| may_split(site as usize)).collect();
        if !splits.contains(&true) {
            return Ok(Self { normals: Some(normals), ..self });
        }
        let site_to_split = |vertex: u32| splits[vertex as usize].then(|| sites[vertex as usize]);
        let incidence = Incidence::of_some(&self.triangles, sites.len(), site_to_split);
        let mut fans = incidence.corners_by_vertex().filter(|around| !around.is_empty()).peekable();
        // For each vertex, the latest group that used it, and the vertex or copy that it got.
        let (mut claims, mut group_number) = (vec![[0; 2]; sites.len()], 0_u32);
        while fans.peek().is_some() {
            let fans: Vec<_> = fans.by_ref().take(SITES_AT_ONCE).collect();
            let (front, back) = fans.split_at(fans.len() / 2);
            let group = |fans| self.smooth_groups(fans, &sites, scale, &is_smooth);
            let size = fans.iter().map(|around| around.len()).sum();
            let halves: [_; 2] = both(size, || group(front), || group(back)).into();
            for (corners, normal) in halves.iter().flat_map(Groups::iter) {
                group_number += 1;
                for &corner in corners {
                    let vertex = self.triangles.as_flattened()[corner as usize] as usize;
                    let own = match claims[vertex] {
                        [0, _] => {
                            normals[vertex] = normal;
                            vertex as u32
                        }
                        [claimant, own] if claimant == group_number => own,
                        _ => {
                            normals.push(normal);
                            sites.push(sites[vertex]);
                            self.copy_vertex(vertex)
                        }
                    };
                    claims[vertex] = [group_number, own];
                    self.triangles.as_flattened_mut()[corner as usize] = own;
                }
            }
        }
        check_indices::<3>(&[], self.positions.len())?;
        Ok(Self { normals: Some(normals), ..self })
    }

    /// Groups each of these fans, which are the corners at one site.
    fn smooth_groups(
        &self,
        fans: &[&[u32]],
        sites: &[u32],
        scale: T,
        is_smooth: impl Fn(&Face<S, T>, &Face<S, T>) -> bool,
    ) -> Groups<S, T> {
        let mut groups = Groups { corners: Vec::new(), normals: Vec::new() };
        let (mut fan, mut faces) = (Fan::default(), Vec::new());
        for around in fans {
            faces.clear();
            for &corner in *around {
                let weighted = self.face(&self.triangles[corner as usize / 3], scale);
                if let Ok(normal) = weighted.normalize() {
                    faces.push(Face { corner, normal, weighted });
                }
            }
            let ends = faces.iter().map(|face| far_ends(&self.triangles, face.corner));
            fan.group(ends.map(|ends| ends.map(|end| sites[end as usize])), |a, b| {
                is_smooth(&faces[a], &faces[b])
            });
            for members in fan.groups() {
                let normal =
                    normal_along(members.clone().map(|member| faces[member].weighted).sum());
                groups.normals.push((members.len(), normal));
                groups.corners.extend(members.map(|member| faces[member].corner));
            }
        }
        groups
    }

    /// A triangle's normal times twice its area, at this scale.
    #[inline(always)]
    pub(super) fn face(&self, &[a, b, c]: &[u32; 3], scale: T) -> Vector3<S, T> {
        let corner = |vertex: u32| self.positions[vertex as usize].to_vector() * scale;
        (corner(b) - corner(a)).cross(corner(c) - corner(a))
    }

    /// Adds a copy of all but the normal.
    pub(super) fn copy_vertex(&mut self, vertex: usize) -> u32 {
        self.positions.push(self.positions[vertex]);
        if let Some(colors) = &mut self.colors {
            colors.values.push(colors.values[vertex]);
        }
        if let Some(uvs) = &mut self.uvs {
            uvs.push(uvs[vertex]);
        }
        self.positions.len() as u32 - 1
    }
}

impl<S: Space, T: Float> Groups<S, T> {
    fn iter(&self) -> impl Iterator<Item = (&[u32], Normal3<S, T>)> {
        let mut rest = self.corners.as_slice();
        self.normals
            .iter()
            .map(move |&(count, normal)| (rest.split_off(..count).unwrap_or_default(), normal))
    }
}

/// The normal along `direction`, or +z if it has none.
pub(super) fn normal_along<S: Space, T: Float>(direction: Vector3<S, T>) -> Normal3<S, T> {
    // Dividing a unit vector by its length can change its last bit, as on a trip through a file.
    if abs(direction.length_squared() - T::one()) <= T::epsilon() * T::from_f64(4.0) {
        Normal(direction)
    } else {
        Normal3::new(direction).unwrap_or(Normal3::z())
    }
}
