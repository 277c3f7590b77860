//! Vertex normals that keep creases crisp.

use alloc::vec;
use alloc::vec::Vec;

use super::creases::{Face, normal_along};
use super::indexed::Mesh;
use crate::algebra::scalar::{abs, ensure_finite, half, max};
use crate::algebra::{Angle, Float, Normal, Normal3, Space, Vector3};
use crate::error::{Result, ensure_length};
use crate::threads::both;

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh with a normal at each vertex: the mean of the faces around it, each weighed by its
    /// angle there, so that it does not matter how polygons were cut.
    ///
    /// Where neighbouring faces differ by more than `crease`, the vertex is split, so that the edge
    /// stays sharp. Vertices and triangles keep their indices, and the copies come last. Vertices at
    /// one position are smoothed as one, so a seam in the texture coordinates does not show. A vertex
    /// that touches no area gets +z. Where faces are stored once for each side, each side is smoothed
    /// by itself. Fails if the angle is not finite.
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
        let is_smooth = |a: &Face<S, T>, b: &Face<S, T>| {
            a.normal.dot(b.normal) >= least_cosine && !a.is_back_of(b)
        };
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
            |a, b| group(a) == group(b) && group(a) != 0 && !a.is_back_of(b),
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

    /// Whether the normals of some triangle point to its back, against its winding.
    pub fn has_normals_behind(&self) -> bool {
        self.faces_with_normals_behind().any(|is_behind| is_behind)
    }

    /// The mesh with the normals reversed for each triangle that [has them behind](Self::has_normals_behind).
    /// A vertex that other triangles use too is copied, and the copies come last.
    /// Fails if there are then too many vertices.
    pub fn with_normals_in_front(mut self) -> Result<Self> {
        let is_reversed: Vec<_> = self.faces_with_normals_behind().collect();
        let Some(mut normals) = self.normals.take() else { return Ok(self) };
        let mut stays = vec![false; normals.len()];
        for (corners, _) in self.triangles.iter().zip(&is_reversed).filter(|(_, it)| !**it) {
            corners.iter().for_each(|&vertex| stays[vertex as usize] = true);
        }
        let mut reversed = vec![None; normals.len()];
        for corner in (0..3 * is_reversed.len()).filter(|corner| is_reversed[corner / 3]) {
            let vertex = self.triangles.as_flattened()[corner] as usize;
            let own = *reversed[vertex].get_or_insert_with(|| {
                let normal = Normal(-*normals[vertex]);
                if stays[vertex] {
                    normals.push(normal);
                    return self.copy_vertex(vertex);
                }
                normals[vertex] = normal;
                vertex as u32
            });
            self.triangles.as_flattened_mut()[corner] = own;
        }
        self.ensure_countable()?;
        Ok(Self { normals: Some(normals), ..self })
    }

    fn faces_with_normals_behind(&self) -> impl Iterator<Item = bool> {
        // Normals that lie nearly in a face, as on a blade of grass, point to neither side.
        let (margin, scale) = (T::from_f64(0.1), self.safe_scale());
        self.triangles.iter().map(move |triangle| {
            let Some(normals) = self.normals() else { return false };
            let face = self.face(triangle, scale);
            let [a, b, c] = triangle.map(|vertex| face.dot(normals[vertex as usize]));
            let along = a + b + c;
            along < T::zero() && along * along > face.length_squared() * margin
        })
    }

    /// A [safe scale](Self::safe_scale), and at each vertex its faces' normals times their angles.
    fn face_sums(&self) -> (T, Vec<Vector3<S, T>>) {
        let (scale, mut sums) = (self.safe_scale(), vec![Vector3::zero(); self.positions.len()]);
        for triangle in &self.triangles {
            let Some((normal, weights)) = self.weighted_face(triangle, scale) else { continue };
            for (&vertex, weight) in triangle.iter().zip(weights) {
                sums[vertex as usize] += *normal * weight;
            }
        }
        (scale, sums)
    }

    /// A scale at which the triangles' areas neither overflow nor vanish.
    fn safe_scale(&self) -> T {
        let ends = self.bounds().map(|bounds| [bounds.min(), bounds.max()].map(Into::into));
        ends.map_or(T::one(), |ends: [[T; 3]; 2]| T::safe_scale(ends.as_flattened()))
    }
}
