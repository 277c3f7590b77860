//! Primitives under `KHR_draco_mesh_compression`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::{Accessor, Accessors, Layout};
use super::document::malformed;
use super::schema::{Attributes, Draco};
use crate::error::LoadCause;
use crate::memory::ensure_room;
use crate::model::Number;

/// The mesh in a primitive's stream.
pub(super) struct Decoded(Mesh);

impl Decoded {
    /// The stream may hold no more triangles than the JSON states, since the limits admitted those.
    pub(super) fn new(
        json: &Draco,
        triangles: usize,
        vertices: usize,
        accessors: &Accessors<'_>,
    ) -> Result<Self, LoadCause> {
        const BYTES_A_TRIANGLE: usize = 128;
        const BYTES_A_VALUE: usize = 16;
        accessors.spend(triangles)?;
        // Seams split vertices, and a stream may have attributes that the JSON does not name.
        let vertices = vertices.saturating_mul(2).max(triangles).max(1 << 12);
        let bytes = vertices.saturating_mul(BYTES_A_VALUE * (json.attributes.len() + 2));
        let room = triangles.saturating_mul(BYTES_A_TRIANGLE).saturating_add(bytes);
        ensure_room(room, 1, "a Draco mesh")?;
        let limits = DecodeLimits::default()
            .with_max_faces(triangles as u64)
            .with_max_points(vertices as u64)
            .with_max_decoded_bytes(bytes as u64);

        let (stream, _) = accessors.buffers.view(json.buffer_view)?;
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(stream).with_limits(limits), &mut mesh)
            .map_err(|cause| malformed(format_args!("its Draco data is malformed: {cause}")))?;
        Ok(Self(mesh))
    }

    pub(super) fn indices(&self) -> Vec<u32> {
        self.0.faces().as_flattened().iter().map(|corner| corner.0).collect()
    }

    /// Each attribute that the stream holds, by its name.
    pub(super) fn attributes<'a>(
        &self,
        json: &'a Draco,
        stated: &Attributes,
        accessors: &Accessors<'_>,
    ) -> BTreeMap<&'a str, Result<Accessor<'_>, String>> {
        let attribute = |(name, &id): (&'a String, &u32)| {
            let layout = accessors.layout(*stated.get(name)?);
            let accessor = layout.and_then(|layout| self.attribute(id, layout, accessors));
            Some((name.as_str(), accessor.map_err(|cause| cause.to_string())))
        };
        json.attributes.iter().filter_map(attribute).collect()
    }

    /// The stream tells the type of the numbers, and the JSON whether they are normalized.
    fn attribute(
        &self,
        id: u32,
        stated: Layout,
        accessors: &Accessors<'_>,
    ) -> Result<Accessor<'_>, LoadCause> {
        let missing = || malformed(format_args!("its Draco data lacks the attribute {id}"));
        let attribute = self.0.attribute_by_unique_id(id).ok_or_else(missing)?;
        let number = match attribute.data_type() {
            DataType::Int8 => Number::I8,
            DataType::Uint8 => Number::U8,
            DataType::Int16 => Number::I16,
            DataType::Uint16 => Number::U16,
            DataType::Int32 => Number::I32,
            DataType::Uint32 => Number::U32,
            DataType::Float32 => Number::F32,
            other => return Err(malformed(format_args!("glTF has no numbers of type {other:?}"))),
        };
        let full = stated.full.filter(|_| number != Number::F32);
        let layout = Layout { number, width: attribute.num_components().into(), full };
        let (values, count) = (attribute.buffer().data(), self.0.num_points());
        let bytes = match attribute.explicit_mapping() {
            None => Cow::Borrowed(values),
            Some(mapping) => {
                accessors.spend(mapping.len())?;
                let mut bytes = Vec::with_capacity(mapping.len() * layout.size());
                for place in mapping {
                    let start = (place.0 as usize).saturating_mul(layout.size());
                    let value = values.get(start..).and_then(|rest| rest.get(..layout.size()));
                    bytes.extend_from_slice(value.ok_or_else(missing)?);
                }
                Cow::Owned(bytes)
            }
        };
        Accessor::packed(bytes, count, layout).ok_or_else(missing)
    }
}
