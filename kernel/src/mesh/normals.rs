//! Vertex normals that keep creases crisp.

use alloc::vec;
use alloc::vec::Vec;

use super::fan::{Fan, Incidence};
use super::indexed::{Mesh, check_indices};
use crate::algebra::scalar::{abs, ensure_finite};
use crate::algebra::{Angle, Float, Normal, Normal3, Point3, Space, Vector3};
use crate::error::{Result, ensure_length};

/// A triangle's unit normal and relative area, both zero if it has no area.
type Face<S, T> = (Vector3<S, T>, T);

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
        let faces = self.faces();
        self.smoothed(&faces, |a, b| faces[a].0.dot(faces[b].0) >= least_cosine)
    }

    /// As [`with_smooth_normals`](Self::with_smooth_normals), but an edge is smooth where both
    /// triangles are in the same group, at any angle. The triangles of group 0 stay flat.
    /// Fails unless there is one group a triangle.
    pub fn with_smoothing_groups(self, groups: &[u32]) -> Result<Self> {
        ensure_length("smoothing groups", self.triangles.len(), groups.len())?;
        let faces = self.faces();
        self.smoothed(&faces, |a, b| groups[a] == groups[b] && groups[a] != 0)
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
            let mut sums = vec![Vector3::zero(); directions.len()];
            for (triangle, (normal, area)) in self.triangles.iter().zip(self.faces()) {
                triangle.iter().for_each(|&vertex| sums[vertex as usize] += normal * area);
            }
            let missing = directions.iter_mut().zip(sums).filter(|(given, _)| is_missing(given));
            missing.for_each(|(direction, sum)| *direction = sum);
        }
        Ok(Self { normals: Some(directions.into_iter().map(normal_along).collect()), ..self })
    }

    fn smoothed(
        mut self,
        faces: &[Face<S, T>],
        is_smooth: impl Fn(usize, usize) -> bool,
    ) -> Result<Self> {
        let sites = self.triangles_by_position();
        let mut normals = vec![Normal3::z(); self.positions.len()];
        // For each vertex, the latest group that used it, and the vertex or copy that it got.
        let mut claims = vec![None; self.positions.len()];
        let (mut fan, mut group_number) = (Fan::default(), 0_u32);

        for around in Incidence::new(&sites, self.positions.len()).corners_by_vertex() {
            let with_area =
                around.iter().filter(|&&corner| faces[corner as usize / 3].1 > T::zero());
            fan.group(with_area.copied(), &sites, &is_smooth);
            for group in fan.groups() {
                group_number += 1;
                let faces = group.clone().map(|corner| faces[corner / 3]);
                let normal = normal_along(faces.map(|(normal, area)| normal * area).sum());
                for corner in group {
                    let vertex = self.triangles.as_flattened()[corner] as usize;
                    let own = match claims[vertex] {
                        Some((claimant, own)) if claimant == group_number => own,
                        Some(_) => {
                            normals.push(normal);
                            self.copy_vertex(vertex)
                        }
                        None => {
                            normals[vertex] = normal;
                            vertex as u32
                        }
                    };
                    claims[vertex] = Some((group_number, own));
                    self.triangles.as_flattened_mut()[corner] = own;
                }
            }
        }
        check_indices::<3>(&[], self.positions.len())?;
        Ok(Self { normals: Some(normals), ..self })
    }

    fn faces(&self) -> Vec<Face<S, T>> {
        let extremes = self.bounds().map(|bounds| [bounds.min(), bounds.max()].map(Into::into));
        let scale =
            extremes.map_or(T::one(), |ends: [[T; 3]; 2]| T::safe_scale(ends.as_flattened()));
        let face = |corners: [Point3<S, T>; 3]| {
            let [a, b, c] = corners.map(|corner| corner.to_vector() * scale);
            let cross = (b - a).cross(c - a);
            let area = cross.length();
            (if area > T::zero() { cross / area } else { cross }, area)
        };
        self.corners().map(face).collect()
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
