//! From a glTF primitive to a part.

use gltf::json::mesh::Mode;
use gltf::json::{self, Index};
use serde_json::Value;
use uvn_kernel::mesh::{compact_indices, fan_triangles, strip_triangles};
use uvn_kernel::prelude::*;

use super::accessor::{Accessor, Accessors};
use super::document::malformed;
use super::schema::{Attributes, Recipe, attribute, short_name};
use crate::error::LoadCause;
use crate::files::Resources;
use crate::model::{Attribute, Influence, MorphTarget, Number, Part, Property, Smoothing};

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
    fn mode(&self) -> Result<Mode, LoadCause> {
        let mode = self.mode.map_or(Some(&Mode::Triangles), |number| MODES.get(number as usize));
        mode.copied().ok_or_else(|| malformed("its mode is unknown"))
    }

    /// How many triangles, lines or points there will be. Without positions glTF draws none.
    pub(super) fn count(&self, accessors: &Accessors<'_>) -> Result<usize, LoadCause> {
        let mode = self.mode()?;
        let Some(&positions) = self.attributes.get("POSITION") else { return Ok(0) };
        let indices = accessors.get(self.indices.unwrap_or(positions), 1..=4)?.count;
        Ok(match mode {
            Mode::Points | Mode::LineLoop => indices,
            Mode::Lines => indices / 2,
            Mode::LineStrip => indices.saturating_sub(1),
            Mode::Triangles => indices / 3,
            Mode::TriangleStrip | Mode::TriangleFan => indices.saturating_sub(2),
        })
    }

    /// The part, without a name or a material. It must have a [`count`](Self::count) above zero.
    pub(super) fn build(
        &self,
        target_names: &Value,
        accessors: &Accessors<'_>,
        resources: &mut Resources<'_>,
    ) -> Result<Part, LoadCause> {
        let positions = accessors.get(self.attributes["POSITION"], 3..=4)?;
        let (vertices, indices) = self.vertices_and_indices(positions.count, accessors)?;
        accessors.spend(vertices.used.len())?;
        let points = vertices.values(positions).map(Point3::from).collect();
        let mut mesh = connect(points, indices, self.mode()?)?;

        let mut properties = Vec::new();
        for (name, &source) in &self.attributes {
            let Some(attribute) = attribute(name).filter(|it| *it != Attribute::Position) else {
                continue;
            };
            let accessor = vertices.accessor(source, least_width(&attribute));
            let Some(accessor) = resources.or_warn("attribute", name.as_bytes(), accessor) else {
                continue;
            };
            match attribute {
                Attribute::Normal => {
                    mesh = mesh.with_normals_along(
                        vertices.values(accessor).map(Vector3::from).collect(),
                    )?;
                }
                Attribute::Color(0) => {
                    let colors = vertices.values(accessor).map(|color| color.map(finite));
                    mesh = mesh.with_colors(colors.collect(), ColorEncoding::Linear)?;
                }
                Attribute::Uv(0) => {
                    let uvs = vertices.values(accessor).map(|[u, v]| [u, 1.0 - v].map(finite));
                    mesh = mesh.with_uvs(uvs.collect())?;
                }
                other => properties.push(vertices.property(other, accessor)),
            }
        }
        let influences = vertices.influences(&self.attributes);
        let targets = self.targets.iter().flatten().enumerate().map(|(index, attributes)| {
            let target = vertices.target(attributes);
            let target = resources.or_warn("morph target", index.to_string().as_bytes(), target);
            MorphTarget {
                name: short_name(target_names[index].as_str()),
                ..target.unwrap_or_default()
            }
        });
        Ok(Part {
            smoothing: Smoothing::Flat,
            properties: properties.into(),
            targets: targets.collect(),
            influences: resources
                .or_warn("attribute", b"JOINTS", influences)
                .unwrap_or_default()
                .into(),
            ..mesh.into()
        })
    }

    fn vertices_and_indices<'a, 'b>(
        &self,
        count: usize,
        accessors: &'a Accessors<'b>,
    ) -> Result<(Vertices<'a, 'b>, Vec<u32>), LoadCause> {
        let all = 0..u32::try_from(count).unwrap_or(u32::MAX);
        let source = self.indices.map(|source| accessors.get(source, 1..=4)).transpose()?;
        accessors.spend(source.map_or(count, |source| source.count) / 4)?;
        let mut indices: Vec<u32> = match source {
            Some(source) => (0..source.count).map(|at| source.get::<1>(at)[0] as u32).collect(),
            None => all.clone().collect(),
        };
        if let Some(index) = indices.iter().find(|index| !all.contains(index)) {
            return Err(malformed(format_args!("there is no vertex {index}, only {count} in all")));
        }
        // Many primitives may share one long list of vertices.
        let used =
            if indices.len() < count { compact_indices(&mut indices) } else { all.collect() };
        Ok((Vertices { accessors, count, used }, indices))
    }
}

fn least_width(attribute: &Attribute) -> usize {
    match attribute {
        Attribute::Custom(_) => 1,
        Attribute::Uv(_) => 2,
        _ => 3,
    }
}

/// The elements of a primitive's accessors that become its vertices.
struct Vertices<'a, 'b> {
    accessors: &'a Accessors<'b>,
    /// How many positions there are.
    count: usize,
    /// In order.
    used: Vec<u32>,
}

impl<'a, 'b> Vertices<'a, 'b> {
    /// An accessor with an element for each vertex, which are about to be read.
    fn accessor(
        &self,
        source: Index<json::Accessor>,
        width: usize,
    ) -> Result<&'a Accessor<'b>, LoadCause> {
        self.accessors.spend(self.used.len())?;
        self.unread_accessor(source, width)
    }

    fn unread_accessor(
        &self,
        source: Index<json::Accessor>,
        width: usize,
    ) -> Result<&'a Accessor<'b>, LoadCause> {
        match self.accessors.get(source, width..=4)? {
            accessor if accessor.count >= self.count => Ok(accessor),
            _ => Err(malformed(format_args!(
                "accessors[{source}] has fewer elements than there are positions"
            ))),
        }
    }

    fn values<const N: usize>(&self, accessor: &Accessor<'_>) -> impl Iterator<Item = [f64; N]> {
        self.used.iter().map(|&element| accessor.get(element as usize))
    }

    fn property(&self, attribute: Attribute, accessor: &Accessor<'_>) -> Property {
        let is_uv = matches!(attribute, Attribute::Uv(_));
        let mut property =
            Property::new(attribute, Number::F32, if is_uv { 2 } else { accessor.width });
        for mut value in self.values::<4>(accessor) {
            if is_uv {
                value[1] = 1.0 - value[1];
            }
            value[..property.width()]
                .iter()
                .for_each(|&number| property.push(finite(number).into()));
        }
        property
    }

    /// Four a vertex from each pair of `JOINTS_n` and `WEIGHTS_n`.
    fn influences(&self, attributes: &Attributes) -> Result<Vec<Influence>, LoadCause> {
        let mut sets = Vec::new();
        while let Some(&joints) = attributes.get(&format!("JOINTS_{}", sets.len())) {
            let weights = attributes.get(&format!("WEIGHTS_{}", sets.len()));
            let weights = weights.ok_or_else(|| malformed("it has no WEIGHTS"))?;
            sets.push([self.accessor(joints, 4)?, self.accessor(*weights, 4)?]);
        }
        let mut influences = Vec::with_capacity(4 * sets.len() * self.used.len());
        for &element in &self.used {
            for set in &sets {
                let [joints, weights] = set.map(|accessor| accessor.get::<4>(element as usize));
                let influence =
                    |i: usize| Influence { joint: joints[i] as u32, weight: finite(weights[i]) };
                influences.extend([0, 1, 2, 3].map(influence));
            }
        }
        Ok(influences)
    }

    fn target(&self, attributes: &Attributes) -> Result<MorphTarget, LoadCause> {
        let mut target = MorphTarget::default();
        for (name, &source) in attributes {
            let Some(attribute) = attribute(name) else { continue };
            let accessor = self.unread_accessor(source, least_width(&attribute))?;
            let vertices: Vec<usize> = match accessor.only_replaced() {
                Some(few) if few.len() < self.used.len() => {
                    few.flat_map(|element| self.used.binary_search(&(element as u32))).collect()
                }
                _ => (0..self.used.len()).collect(),
            };
            self.accessors.spend(vertices.len())?;
            let offset = |vertex: usize| {
                let mut offset = accessor.get::<4>(self.used[vertex] as usize).map(finite);
                offset[accessor.width..].fill(0.0);
                if let Attribute::Uv(_) = attribute {
                    offset[1] = -offset[1];
                }
                (offset != [0.0; 4]).then_some((vertex as u32, offset))
            };
            let offsets = vertices.into_iter().filter_map(offset).collect();
            target.offsets.insert(attribute, offsets);
        }
        Ok(target)
    }
}

/// Exporters leave NaN in the attributes of vertices that they had no value for.
fn finite(value: f64) -> f32 {
    if value.is_finite() { value as f32 } else { 0.0 }
}

fn connect(positions: Vec<Point3>, mut indices: Vec<u32>, mode: Mode) -> uvn_kernel::Result<Mesh> {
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
