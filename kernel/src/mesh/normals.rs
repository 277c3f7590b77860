//! Vertex normals that keep creases crisp.

use alloc::vec;
use alloc::vec::Vec;

use super::indexed::{Mesh, check_indices};
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Angle, Normal3, Point3, Space, Trig, Vector3};
use crate::error::Result;

impl<T: Trig, S: Space> Mesh<S, T> {
    /// The mesh with a normal at each vertex: the area-weighted mean of the faces around it.
    ///
    /// Where neighbouring faces differ by more than `crease`, the vertex is split, so that the edge
    /// stays sharp. Vertices and triangles keep their indices, and the copies come last. A vertex
    /// that touches no area gets +z. Fails if the angle is not finite.
    pub fn with_smooth_normals(mut self, crease: Angle<T>) -> Result<Self> {
        ensure_finite(&[crease.radians()], "crease angle")?;
        let faces = self.faces();
        let least_cosine = if crease.radians() < T::pi() { crease.sin_cos().1 } else { -T::pi() };
        let (starts, corners) = self.corners_by_vertex();
        let mut triangles = self.triangles.clone();
        let mut normals = vec![Normal3::z(); self.positions.len()];
        let mut fan = Fan::default();

        for (vertex, range) in starts.windows(2).enumerate() {
            let around = &corners[range[0] as usize..range[1] as usize];
            let with_area =
                around.iter().filter(|&&corner| faces[corner as usize / 3].1 > T::zero());
            fan.group(with_area.copied(), &self.triangles, |a, b| {
                faces[a].0.dot(faces[b].0) >= least_cosine
            });
            for (count, group) in fan.groups().enumerate() {
                let faces = group.clone().map(|corner| faces[corner / 3]);
                let sum = faces.map(|(normal, area)| normal * area).sum();
                let normal = Normal3::new(sum).unwrap_or(Normal3::z());
                if count == 0 {
                    normals[vertex] = normal;
                } else {
                    let copy = self.copy_vertex(vertex);
                    group.for_each(|corner| triangles.as_flattened_mut()[corner] = copy);
                    normals.push(normal);
                }
            }
        }
        check_indices::<3>(&[], self.positions.len())?;
        Ok(Self { triangles, normals: Some(normals), ..self })
    }

    /// Each triangle's unit normal and relative area, both zero if it has no area.
    fn faces(&self) -> Vec<(Vector3<S, T>, T)> {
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

    /// The corners (3 × triangle + 0, 1 or 2) sorted by vertex, and where each vertex's corners start.
    fn corners_by_vertex(&self) -> (Vec<u32>, Vec<u32>) {
        let indices = self.triangles.as_flattened();
        let mut starts = vec![0; self.positions.len() + 1];
        for &vertex in indices {
            starts[vertex as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut corners = vec![0; indices.len()];
        for (corner, &vertex) in indices.iter().enumerate().rev() {
            starts[vertex as usize] -= 1;
            corners[starts[vertex as usize] as usize] = corner as u32;
        }
        (starts, corners)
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

/// The corners at one vertex, in groups that smooth edges join.
#[derive(Default)]
struct Fan {
    /// Each corner, after the index of another in its group. A group's first names itself.
    members: Vec<(usize, usize)>,
    /// The far end of each edge at the vertex, and the member that it belongs to.
    edges: Vec<(u32, usize)>,
}

impl Fan {
    fn group(
        &mut self,
        corners: impl Iterator<Item = u32>,
        triangles: &[[u32; 3]],
        smooth: impl Fn(usize, usize) -> bool,
    ) {
        self.members.clear();
        self.members.extend(corners.map(|corner| corner as usize).enumerate());
        self.edges.clear();
        for &(member, corner) in &self.members {
            self.edges
                .extend([1, 2].map(|step| (triangles[corner / 3][(corner + step) % 3], member)));
        }
        self.edges.sort_unstable();
        for i in 1..self.edges.len() {
            let ((end, a), (other_end, b)) = (self.edges[i - 1], self.edges[i]);
            if end == other_end && smooth(self.members[a].1 / 3, self.members[b].1 / 3) {
                let (a, b) = (self.first_of(a), self.first_of(b));
                self.members[a.max(b)].0 = a.min(b);
            }
        }
        for member in 0..self.members.len() {
            self.members[member].0 = self.first_of(member);
        }
        self.members.sort_unstable();
    }

    fn first_of(&mut self, mut member: usize) -> usize {
        while self.members[member].0 != member {
            self.members[member].0 = self.members[self.members[member].0].0;
            member = self.members[member].0;
        }
        member
    }

    fn groups(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.members.chunk_by(|a, b| a.0 == b.0).map(|group| group.iter().map(|member| member.1))
    }
}
