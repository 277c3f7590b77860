//! Vertex normals that keep creases crisp.

use alloc::vec;
use alloc::vec::Vec;

use super::fan::{Fan, Incidence, far_ends};
use super::indexed::{Mesh, check_indices};
use crate::algebra::scalar::{abs, ensure_finite, half, max};
use crate::algebra::{Angle, Float, Normal, Normal3, Space, Unit3, Vector3};
use crate::error::{Result, ensure_length};
use crate::threads::both;

/// A triangle that has some area, by one of its corners.
struct Face<S: Space, T: Float> {
    corner: u32,
    normal: Unit3<S, T>,
    /// The normal times the area.
    weighted: Vector3<S, T>,
}

impl<T: Float, S: Space> Mesh<S, T> {
    /// The mesh with a normal at each vertex: the area-weighted mean of the faces around it.
    ///
    /// Where neighbouring faces differ by more than `crease`, the vertex is split, so that the edge
    /// stays sharp. Vertices and triangles keep their indices, and the copies come last. Vertices at
    /// one position are smoothed as one, so a seam in the texture coordinates does not show. A vertex
    /// that touches no area gets +z. Fails if the angle is not finite.
    pub fn with_smooth_normals(self, crease: Angle<T>) -> Result<Self> {
        ensure_finite(&[crease.radians()], "crease angle")?;
        let least_cosine = if crease.radians() < T::pi() { crease.sin_cos().1 } else { -T::pi() };
        let size = self.triangles.len();
        let (sites, (scale, mut sums)) = both(size, || self.sites(), || self.face_sums());
        for (vertex, &site) in
            sites.iter().enumerate().filter(|&(vertex, &site)| vertex != site as usize)
        {
            let own = sums[vertex];
            sums[site as usize] += own;
        }
        let (front, back) = sums.split_at_mut(sites.len() / 2);
        let normalize = |sums: &mut [_]| sums.iter_mut().for_each(|sum| *sum = *normal_along(*sum));
        both(size, || normalize(front), || normalize(back));
        let mut normals: Vec<_> = sums.into_iter().map(Normal).collect();
        (0..sites.len()).for_each(|vertex| normals[vertex] = normals[sites[vertex] as usize]);

        // Faces within half the crease of their mean are within it of each other, so most
        // positions need no closer look.
        let least_square = max((least_cosine + T::one()) * half(), T::zero());
        let straying = |triangles: &[[u32; 3]]| {
            let mut strays = vec![false; sites.len()];
            for triangle in triangles {
                let face = self.face(triangle, scale);
                let least = face.length_squared() * least_square;
                for &vertex in triangle {
                    let along = face.dot(normals[vertex as usize]);
                    if along * abs(along) <= least {
                        strays[sites[vertex as usize] as usize] = true;
                    }
                }
            }
            strays
        };
        let (front, back) = self.triangles.split_at(size / 2);
        let (front, back) = both(size, || straying(front), || straying(back));
        let is_smooth = |a: &Face<S, T>, b: &Face<S, T>| a.normal.dot(b.normal) >= least_cosine;
        self.split_normals(normals, sites, scale, |site| front[site] || back[site], is_smooth)
    }

    /// As [`with_smooth_normals`](Self::with_smooth_normals), but an edge is smooth where both
    /// triangles are in the same group, at any angle. The triangles of group 0 stay flat.
    /// Fails unless there is one group a triangle.
    pub fn with_smoothing_groups(self, groups: &[u32]) -> Result<Self> {
        ensure_length("smoothing groups", self.triangles.len(), groups.len())?;
        let (normals, sites) = (vec![Normal3::z(); self.positions.len()], self.sites());
        let scale = self.safe_scale();
        let group = |face: &Face<S, T>| groups[face.corner as usize / 3];
        self.split_normals(
            normals,
            sites,
            scale,
            |_| true,
            |a, b| group(a) == group(b) && group(a) != 0,
        )
    }

    /// The mesh with normals along these directions, which may have any length.
    ///
    /// Where one is zero or not finite, the mean of the vertex's faces stands in; if all are, the
    /// mesh gets no normals. Fails unless there is one a vertex.
    pub fn with_normals_along(self, mut directions: Vec<Vector3<S, T>>) -> Result<Self> {
        ensure_length("normals", self.positions.len(), directions.len())?;
        let is_missing = |d: &Vector3<S, T>| !d.is_finite() || *d == Vector3::zero();
        if directions.iter().all(is_missing) {
            return Ok(Self { normals: None, ..self });
        }
        if directions.iter().any(is_missing) {
            let pairs = directions.iter_mut().zip(self.face_sums().1);
            pairs.filter(|(given, _)| is_missing(given)).for_each(|(given, sum)| *given = sum);
        }
        Ok(Self { normals: Some(directions.into_iter().map(normal_along).collect()), ..self })
    }

    /// A [safe scale](Self::safe_scale), and at each vertex the sum of its faces at that scale.
    fn face_sums(&self) -> (T, Vec<Vector3<S, T>>) {
        let (scale, mut sums) = (self.safe_scale(), vec![Vector3::zero(); self.positions.len()]);
        for triangle in &self.triangles {
            let face = self.face(triangle, scale);
            triangle.iter().for_each(|&vertex| sums[vertex as usize] += face);
        }
        (scale, sums)
    }

    /// The mesh with these normals, but for the sites that may split: there each fan of triangles
    /// that smooth edges join gets its own.
    fn split_normals(
        mut self,
        mut normals: Vec<Normal3<S, T>>,
        mut sites: Vec<u32>,
        scale: T,
        may_split: impl Fn(usize) -> bool,
        is_smooth: impl Fn(&Face<S, T>, &Face<S, T>) -> bool,
    ) -> Result<Self> {
        let splits: Vec<_> = sites.iter().map(|&site| may_split(site as usize)).collect();
        if !splits.contains(&true) {
            return Ok(Self { normals: Some(normals), ..self });
        }
        let site_to_split = |vertex: u32| splits[vertex as usize].then(|| sites[vertex as usize]);
        let incidence = Incidence::of_some(&self.triangles, sites.len(), site_to_split);
        // For each vertex, the latest group that used it, and the vertex or copy that it got.
        let mut claims = vec![[0; 2]; sites.len()];
        let (mut fan, mut faces, mut group_number) = (Fan::default(), Vec::new(), 0_u32);
        for around in incidence.corners_by_vertex().filter(|around| !around.is_empty()) {
            faces.clear();
            faces.extend(around.iter().filter_map(|&corner| {
                let weighted = self.face(&self.triangles[corner as usize / 3], scale);
                Some(Face { corner, weighted, normal: weighted.normalize().ok()? })
            }));
            let ends = faces.iter().map(|face| far_ends(&self.triangles, face.corner));
            fan.group(ends.map(|ends| ends.map(|end| sites[end as usize])), |a, b| {
                is_smooth(&faces[a], &faces[b])
            });
            for group in fan.groups() {
                group_number += 1;
                let normal = normal_along(group.clone().map(|member| faces[member].weighted).sum());
                for corner in group.map(|member| faces[member].corner as usize) {
                    let vertex = self.triangles.as_flattened()[corner] as usize;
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
                    self.triangles.as_flattened_mut()[corner] = own;
                }
            }
        }
        check_indices::<3>(&[], self.positions.len())?;
        Ok(Self { normals: Some(normals), ..self })
    }

    /// A scale at which the triangles' areas neither overflow nor vanish.
    fn safe_scale(&self) -> T {
        let ends = self.bounds().map(|bounds| [bounds.min(), bounds.max()].map(Into::into));
        ends.map_or(T::one(), |ends: [[T; 3]; 2]| T::safe_scale(ends.as_flattened()))
    }

    /// A triangle's normal times twice its area, at this scale.
    #[inline(always)]
    fn face(&self, &[a, b, c]: &[u32; 3], scale: T) -> Vector3<S, T> {
        let corner = |vertex: u32| self.positions[vertex as usize].to_vector() * scale;
        (corner(b) - corner(a)).cross(corner(c) - corner(a))
    }

    fn copy_vertex(&mut self, vertex: usize) -> u32 {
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

/// The normal along `direction`, or +z if it has none.
fn normal_along<S: Space, T: Float>(direction: Vector3<S, T>) -> Normal3<S, T> {
    // Dividing a unit vector by its length can change its last bit, as on a trip through a file.
    if abs(direction.length_squared() - T::one()) <= T::epsilon() * T::from_f64(4.0) {
        Normal(direction)
    } else {
        Normal3::new(direction).unwrap_or(Normal3::z())
    }
}
