//! From a glTF primitive to a mesh.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use uvn_kernel::mesh::{compact_indices, fan_triangles, strip_triangles};
use uvn_kernel::prelude::*;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{malformed, valid};
use crate::import::error::LoadCause;

type Source = Index<json::Accessor>;

/// All that decides a primitive's mesh, so that equal ones are built once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Recipe {
    mode: u32,
    positions: Source,
    indices: Option<Source>,
    normals: Option<Source>,
    colors: Option<Source>,
    uvs: Option<Source>,
}

/// In the order of their numbers in the file.
const MODES: [Mode; 7] = [
    Mode::Points,
    Mode::Lines,
    Mode::LineLoop,
    Mode::LineStrip,
    Mode::Triangles,
    Mode::TriangleStrip,
    Mode::TriangleFan,
];

impl Recipe {
    /// `None` without positions, when glTF says to draw nothing.
    pub(super) fn new(json: &Primitive, uv_set: u32) -> Result<Option<Self>, LoadCause> {
        let mode = valid(json.mode).ok_or_else(|| malformed("its mode is unknown"))?.as_gl_enum();
        let attribute = |semantic| json.attributes.get(&Checked::Valid(semantic)).copied();
        Ok(attribute(Semantic::Positions).map(|positions| Self {
            mode,
            positions,
            indices: json.indices,
            normals: attribute(Semantic::Normals),
            colors: attribute(Semantic::Colors(0)),
            uvs: attribute(Semantic::TexCoords(uv_set)),
        }))
    }

    /// How many triangles, lines or points there will be.
    pub(super) fn count(&self, buffers: &Buffers<'_>) -> Result<usize, LoadCause> {
        let indices = Accessor::new(buffers, self.indices.unwrap_or(self.positions), 1)?.count;
        Ok(match MODES[self.mode as usize] {
            Mode::Points | Mode::LineLoop => indices,
            Mode::Lines => indices / 2,
            Mode::LineStrip => indices.saturating_sub(1),
            Mode::Triangles => indices / 3,
            Mode::TriangleStrip | Mode::TriangleFan => indices.saturating_sub(2),
        })
    }

    pub(super) fn build(&self, buffers: &Buffers<'_>) -> Result<Mesh<Model>, LoadCause> {
        let positions = Accessor::new(buffers, self.positions, 3)?;
        let count = u32::try_from(positions.count).unwrap_or(u32::MAX);
        let mut indices: Vec<u32> = match self.indices {
            Some(source) => {
                let accessor = Accessor::new(buffers, source, 1)?;
                (0..accessor.count).map(|at| accessor.get::<1>(at)[0] as u32).collect()
            }
            None => (0..count).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index >= count) {
            return Err(malformed(format_args!("there is no vertex {index}, only {count} in all")));
        }
        // Many primitives may share one long list of vertices.
        let is_small_share = indices.len() < positions.count;
        let vertices =
            if is_small_share { compact_indices(&mut indices) } else { (0..count).collect() };
        let vertices = vertices.iter().map(|&vertex| vertex as usize);
        let attribute = |source: Option<Source>, width| match source {
            Some(source) => match Accessor::new(buffers, source, width)? {
                accessor if accessor.count >= positions.count => Ok(Some(accessor)),
                _ => Err(malformed(format_args!(
                    "accessors[{source}] has fewer elements than there are positions"
                ))),
            },
            None => Ok(None),
        };

        let points = vertices.clone().map(|vertex| positions.get(vertex).into()).collect();
        let mut mesh = connect(points, indices, MODES[self.mode as usize])?;
        if let Some(colors) = attribute(self.colors, 3)? {
            let colors = vertices.clone().map(|vertex| colors.get(vertex).map(finite));
            mesh = mesh.with_colors(colors.collect(), ColorEncoding::Linear)?;
        }
        if let Some(uvs) = attribute(self.uvs, 2)? {
            let uvs = vertices.clone().map(|vertex| uvs.get(vertex));
            mesh = mesh.with_uvs(uvs.map(|[u, v]| [u, 1.0 - v].map(finite)).collect())?;
        }
        if let Some(normals) = attribute(self.normals, 3)? {
            mesh = mesh
                .with_normals_along(vertices.map(|vertex| normals.get(vertex).into()).collect())?;
        }
        Ok(mesh)
    }
}

/// Exporters leave NaN in the attributes of vertices that they had no value for.
fn finite(value: f64) -> f32 {
    if value.is_finite() { value as f32 } else { 0.0 }
}

fn connect(
    positions: Vec<Point3<Model>>,
    mut indices: Vec<u32>,
    mode: Mode,
) -> uvn_kernel::Result<Mesh<Model>> {
    if mode == Mode::LineLoop && indices.len() > 1 {
        indices.push(indices[0]);
    }
    let triangles = match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => strip_triangles(&indices).collect(),
        Mode::TriangleFan => fan_triangles(&indices).collect(),
        _ => Vec::new(),
    };
    let mesh = Mesh::new(positions, triangles)?;
    match mode {
        Mode::Points => mesh.with_points(indices),
        Mode::Lines => mesh.with_lines(indices.as_chunks().0.to_vec()),
        Mode::LineLoop | Mode::LineStrip => {
            mesh.with_lines(indices.windows(2).map(|pair| [pair[0], pair[1]]).collect())
        }
        _ => Ok(mesh),
    }
}
