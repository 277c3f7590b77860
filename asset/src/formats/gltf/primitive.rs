//! From a glTF primitive to a part.

use std::collections::BTreeMap;

use gltf::json::mesh::Mode;
use gltf::json::{self, Index};
use serde_json::Value;
use uvn_kernel::mesh::{compact_indices, fan_triangles, strip_triangles};
use uvn_kernel::prelude::*;

use super::accessor::{Accessor, Accessors};
use super::document::malformed;
use super::schema::{Attributes, Recipe, attribute, short_name};
use crate::error::LoadCause;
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

/// A part without a name or a material, and what it lacks.
pub(super) struct Geometry {
    pub(super) part: Part,
    pub(super) losses: Vec<Loss>,
}

/// The kind and the name of something that is left out, and why it is.
pub(super) type Loss = (&'static str, String, LoadCause);

/// The attributes that come from a compressed stream, in place of their accessors.
type Streamed<'a> = BTreeMap<&'a str, Result<Accessor<'a>, String>>;

impl Recipe {
    fn mode(&self) -> Result<Mode, LoadCause> {
        let mode = self.mode.map_or(Some(&Mode::Triangles), |number| MODES.get(number as usize));
        mode.copied().ok_or_else(|| malformed("its mode is unknown"))
    }

    /// How many triangles, lines or points there will be. Without positions glTF draws none.
    pub(super) fn count(&self, accessors: &Accessors<'_>) -> Result<usize, LoadCause> {
        let mode = self.mode()?;
        let Some(&positions) = self.attributes.get("POSITION") else { return Ok(0) };
        if self.draco().is_some() {
            return Ok(match self.indices {
                Some(indices) if mode == Mode::Triangles => accessors.stated_count(indices)? / 3,
                Some(indices) => accessors.stated_count(indices)?,
                // Only the stream knows, but a surface has about two triangles a vertex.
                None => accessors.stated_count(positions)?.saturating_mul(2),
            });
        }
        let indices = accessors.get(self.indices.unwrap_or(positions), 1..=4)?.count;
        Ok(match mode {
            Mode::Points | Mode::LineLoop => indices,
            Mode::Lines => indices / 2,
            Mode::LineStrip => indices.saturating_sub(1),
            Mode::Triangles => indices / 3,
            Mode::TriangleStrip | Mode::TriangleFan => indices.saturating_sub(2),
        })
    }

    /// It must have a [`count`](Self::count) above zero.
    pub(super) fn build(
        &self,
        target_names: &Value,
        accessors: &Accessors<'_>,
    ) -> Result<Geometry, LoadCause> {
        #[cfg(feature = "draco")]
        if let Some(json) = self.draco() {
            let vertices = accessors.stated_count(self.attributes["POSITION"])?;
            let mesh =
                super::draco::Decoded::new(json, self.count(accessors)?, vertices, accessors)?;
            let streamed = mesh.attributes(json, &self.attributes, accessors);
            let indices = Some(mesh.indices());
            return self.assemble(Mode::Triangles, indices, &streamed, target_names, accessors);
        }
        let indices = |source| -> Result<_, LoadCause> {
            let source = accessors.get(source, 1..=4)?;
            accessors.spend(source.count / 4)?;
            Ok(source.indices())
        };
        let indices = self.indices.map(indices).transpose()?;
        self.assemble(self.mode()?, indices, &Streamed::new(), target_names, accessors)
    }

    fn assemble(
        &self,
        mode: Mode,
        indices: Option<Vec<u32>>,
        streamed: &Streamed<'_>,
        target_names: &Value,
        accessors: &Accessors<'_>,
    ) -> Result<Geometry, LoadCause> {
        let attributes = &self.attributes;
        let mut vertices = Vertices { accessors, attributes, streamed, count: 0, used: None };
        let positions = vertices.unread_attribute("POSITION", 3)?;
        let indices = vertices.select(positions.count, indices)?;
        let mut mesh = connect(vertices.values(positions, Point3::from), indices, mode)?;

        let (mut properties, mut losses) = (Vec::new(), Vec::new());
        for name in attributes.keys() {
            let Some(attribute) = attribute(name).filter(|it| *it != Attribute::Position) else {
                continue;
            };
            let accessor = match vertices.attribute(name, least_width(&attribute)) {
                Ok(accessor) => accessor,
                Err(cause) => {
                    losses.push(("attribute", name.clone(), cause));
                    continue;
                }
            };
            match attribute {
                Attribute::Normal => {
                    mesh = with_normals(mesh, vertices.values(accessor, Vector3::from))?;
                }
                Attribute::Color(0) => {
                    let colors = vertices
                        .values(accessor, |color| color.map(|it| finite(it).clamp(0.0, 1.0)));
                    mesh = mesh.with_colors(colors, ColorEncoding::Linear)?;
                }
                Attribute::Uv(0) => {
                    let uvs = vertices.values(accessor, |[u, v]| [u, 1.0 - v].map(finite));
                    mesh = mesh.with_uvs(uvs)?;
                }
                other => properties.push(vertices.property(other, accessor)),
            }
        }
        let mut targets = Vec::new();
        for (index, attributes) in self.targets.iter().flatten().enumerate() {
            let target = vertices.target(attributes).unwrap_or_else(|cause| {
                losses.push(("morph target", index.to_string(), cause));
                MorphTarget::default()
            });
            targets.push(MorphTarget { name: short_name(target_names[index].as_str()), ..target });
        }
        let influences = vertices.influences().unwrap_or_else(|cause| {
            losses.push(("attribute", "JOINTS".into(), cause));
            Vec::new()
        });
        let part = Part {
            smoothing: Smoothing::Flat,
            properties: properties.into(),
            targets: targets.into(),
            influences: influences.into(),
            ..mesh.into()
        };
        Ok(Geometry { part, losses })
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
    attributes: &'a Attributes,
    streamed: &'a Streamed<'a>,
    /// How many positions there are.
    count: usize,
    /// In order, unless all are used.
    used: Option<Vec<u32>>,
}

impl<'a> Vertices<'a, '_> {
    /// Settles which of so many elements are vertices, and gives the indices among those.
    fn select(&mut self, count: usize, indices: Option<Vec<u32>>) -> Result<Vec<u32>, LoadCause> {
        self.count = count;
        let Some(mut indices) = indices else {
            self.accessors.spend(count)?;
            return Ok((0..u32::try_from(count).unwrap_or(u32::MAX)).collect());
        };
        let last = indices.iter().copied().fold(0, u32::max);
        if last as usize >= count {
            return Err(malformed(format_args!("there is no vertex {last}, only {count} in all")));
        }
        // Many primitives may share one long list of vertices.
        if indices.len() < count {
            self.used = Some(compact_indices(&mut indices));
        }
        self.accessors.spend(self.len())?;
        Ok(indices)
    }

    fn len(&self) -> usize {
        self.used.as_ref().map_or(self.count, Vec::len)
    }

    fn element(&self, vertex: usize) -> usize {
        self.used.as_ref().map_or(vertex, |used| used[vertex] as usize)
    }

    fn vertex(&self, element: usize) -> Option<usize> {
        match &self.used {
            Some(used) => used.binary_search(&(element as u32)).ok(),
            None => (element < self.count).then_some(element),
        }
    }

    /// One of the primitive's attributes, whose elements are about to be read.
    fn attribute(&self, name: &str, width: usize) -> Result<&'a Accessor<'a>, LoadCause> {
        self.accessors.spend(self.len())?;
        self.unread_attribute(name, width)
    }

    fn unread_attribute(&self, name: &str, width: usize) -> Result<&'a Accessor<'a>, LoadCause> {
        let source = self.attributes.get(name);
        let source = *source.ok_or_else(|| malformed(format_args!("it has no {name}")))?;
        match self.streamed.get(name) {
            None => self.accessor(source, width),
            Some(Err(cause)) => Err(malformed(cause)),
            Some(Ok(accessor)) if (width..=4).contains(&accessor.width) => {
                self.long_enough(accessor, source)
            }
            Some(Ok(_)) => Err(malformed(format_args!("its {name} has the wrong type"))),
        }
    }

    fn accessor(
        &self,
        source: Index<json::Accessor>,
        width: usize,
    ) -> Result<&'a Accessor<'a>, LoadCause> {
        self.long_enough(self.accessors.get(source, width..=4)?, source)
    }

    fn long_enough(
        &self,
        accessor: &'a Accessor<'a>,
        source: Index<json::Accessor>,
    ) -> Result<&'a Accessor<'a>, LoadCause> {
        if accessor.count < self.count {
            return Err(malformed(format_args!(
                "accessors[{source}] has fewer elements than there are positions"
            )));
        }
        Ok(accessor)
    }

    fn values<const N: usize, T>(
        &self,
        accessor: &Accessor<'_>,
        convert: impl Fn([f64; N]) -> T,
    ) -> Vec<T> {
        match &self.used {
            Some(used) => used.iter().map(|&it| convert(accessor.get(it as usize))).collect(),
            None => accessor.first(self.count, convert),
        }
    }

    fn property(&self, attribute: Attribute, accessor: &Accessor<'_>) -> Property {
        let is_uv = matches!(attribute, Attribute::Uv(_));
        let mut property =
            Property::new(attribute, Number::F32, if is_uv { 2 } else { accessor.width });
        for vertex in 0..self.len() {
            let mut value = accessor.get::<4>(self.element(vertex));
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
    fn influences(&self) -> Result<Vec<Influence>, LoadCause> {
        let mut sets = Vec::new();
        while self.attributes.contains_key(&format!("JOINTS_{}", sets.len())) {
            let attribute = |kind| self.attribute(&format!("{kind}_{}", sets.len()), 4);
            sets.push([attribute("JOINTS")?, attribute("WEIGHTS")?]);
        }
        let mut influences = Vec::with_capacity(4 * sets.len() * self.len());
        for vertex in 0..self.len() {
            for set in &sets {
                let [joints, weights] = set.map(|accessor| accessor.get::<4>(self.element(vertex)));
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
            let accessor = self.accessor(source, least_width(&attribute))?;
            let vertices: Vec<usize> = match accessor.only_replaced() {
                Some(few) if few.len() < self.len() => {
                    few.filter_map(|it| self.vertex(it)).collect()
                }
                _ => (0..self.len()).collect(),
            };
            self.accessors.spend(vertices.len())?;
            let offset = |vertex: usize| {
                let mut offset = accessor.get::<4>(self.element(vertex)).map(finite);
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
        Mode::Triangles => {
            indices.truncate(indices.len() / 3 * 3);
            bytemuck::cast_slice_box(std::mem::take(&mut indices).into_boxed_slice()).into_vec()
        }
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

/// Normals that have length one as nearly as 32 bits allow keep their bits, so that a trip through
/// glTF changes no pixel.
fn with_normals(mesh: Mesh, directions: Vec<Vector3>) -> Result<Mesh, Error> {
    let is_unit = |it: &Vector3| (it.length_squared() - 1.0).abs() <= 2.0 * f64::from(f32::EPSILON);
    if directions.iter().all(is_unit) {
        return mesh.with_normals(directions.into_iter().map(Normal3::from_unit_length).collect());
    }
    mesh.with_normals_along(directions)
}
