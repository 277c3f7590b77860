//! Tangents for a mesh that has none, by MikkTSpace, against which normal maps are baked.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_mikktspace::{Ops, TangentSpace, generate_tangents};
use uvn_kernel::prelude::*;

use super::{Buffers, Geometry, padded};
use crate::packet::Record;

/// The method's time is quadratic in the triangles at one vertex. A mesh with more than this at
/// any goes through it in runs of so many, whose seams may show.
const MOST_AT_A_VERTEX: usize = 2048;

impl Geometry {
    /// Itself if it has tangents. Otherwise the same triangles with those of the first or the second
    /// pair of its texture coordinates, which are worked out once. `None` if it has no such.
    pub(crate) fn with_tangents(&self, pair: usize) -> Option<&Self> {
        if self.0.tangents.is_some() {
            return Some(self);
        }
        let uvs = self.0.uvs.as_ref().filter(|_| !self.0.triangles.is_empty())?;
        Some(
            self.0.with_tangents[pair]
                .get_or_init(|| Self(Arc::new(self.0.split_by_tangents(uvs, pair)))),
        )
    }
}

impl Buffers {
    fn split_by_tangents(&self, uvs: &[Record], pair: usize) -> Self {
        let mut valences = vec![0; uvs.len()];
        self.triangles.as_flattened().iter().for_each(|&vertex| valences[vertex as usize] += 1);
        let is_crowded = valences.iter().any(|&valence| valence > MOST_AT_A_VERTEX);
        let run = if is_crowded { MOST_AT_A_VERTEX } else { self.triangles.len() };
        let mut at_corners =
            vec![[TangentSpace::default().tangent_encoded(); 3]; self.triangles.len()];
        for (triangles, tangents) in self.triangles.chunks(run).zip(at_corners.chunks_mut(run)) {
            // Its error has no values yet.
            let _ = generate_tangents(&mut Faces { buffers: self, uvs, pair, triangles, tangents });
        }

        // A vertex keeps its number for its first tangent, and gets a copy for each other one.
        let mut vertices: Vec<_> = (0..self.positions.exact.len() as u32).collect();
        let (mut tangents, mut copies) = (vec![None; vertices.len()], HashMap::new());
        let mut triangles = self.triangles.clone();
        for (vertex, &tangent) in
            triangles.as_flattened_mut().iter_mut().zip(at_corners.as_flattened())
        {
            if *tangents[*vertex as usize].get_or_insert(tangent) != tangent {
                *vertex =
                    *copies.entry((*vertex, tangent.map(f32::to_bits))).or_insert_with(|| {
                        vertices.push(*vertex);
                        tangents.push(Some(tangent));
                        vertices.len() as u32 - 1
                    });
            }
        }
        let lists = [triangles, self.lines.clone(), self.points.clone()];
        let tangents = Some(padded(tangents.into_iter().map(Option::unwrap_or_default)));
        Self { tangents, ..self.pick(&vertices, lists, self.positions.bounds, self.subset.clone()) }
    }
}

struct Faces<'a> {
    buffers: &'a Buffers,
    uvs: &'a [Record],
    pair: usize,
    triangles: &'a [[u32; 3]],
    tangents: &'a mut [[Record; 3]],
}

/// The same bits on every platform.
struct Libm;

impl Ops for Libm {
    fn sqrt(x: f32) -> f32 {
        x.sqrt()
    }

    fn acos(x: f32) -> f32 {
        libm::acosf(x)
    }
}

impl bevy_mikktspace::Geometry<Libm> for Faces<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        let [x, y, z, _] =
            self.buffers.positions.whole.positions[self.triangles[face][corner] as usize];
        [x, y, z]
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        if let Some(normals) = &self.buffers.normals {
            let [x, y, z, _] = normals[self.triangles[face][corner] as usize];
            return [x, y, z];
        }
        let [a, b, c] = self.triangles[face].map(|it| self.buffers.positions.exact[it as usize]);
        (b - a).cross(c - a).normalize().unwrap_or(Unit3::z()).to_vector().cast().to_array()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.uvs[self.triangles[face][corner] as usize].as_chunks().0[self.pair]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        if let Some(space) = space.filter(|it| it.tangent().iter().all(|number| number.is_finite()))
        {
            self.tangents[face][corner] = space.tangent_encoded();
        }
    }
}
