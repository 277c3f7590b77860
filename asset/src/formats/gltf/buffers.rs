//! The bytes that a glTF file refers to.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;

use data_url::DataUrl;
use gltf::json::buffer::View;
use gltf::json::{Buffer, Index};
use percent_encoding::percent_decode_str;

use super::document::{Document, entry, json_text, malformed};
use super::parallel;
use super::schema::Meshopt;
use crate::error::LoadCause;
use crate::files::{Resolver, Resources};
use crate::memory::ensure_room;
use crate::options::admit;

/// Every buffer, or why it could not be had, which matters only once it is needed.
pub(super) struct Buffers<'a> {
    pub(super) document: &'a Document<'a>,
    /// For each buffer, its place in `contents`, or `None` for a GLB's own chunk.
    places: Vec<Result<Option<usize>, String>>,
    contents: Vec<Vec<u8>>,
    /// For each buffer view that is compressed, its bytes or why there are none.
    decoded: Vec<Option<Result<Vec<u8>, String>>>,
}

impl<'a> Buffers<'a> {
    /// Fails if the compressed views would together be too large.
    pub(super) fn load(
        document: &'a Document<'a>,
        resources: &mut Resources<'_>,
    ) -> Result<Self, LoadCause> {
        let (mut contents, mut by_path) = (Vec::new(), HashMap::new());
        let mut load = |uri: &str| -> Result<usize, LoadCause> {
            if let Some(bytes) = embedded(uri) {
                contents.push(bytes?);
            } else {
                let path = find(uri, resources.files)?;
                if let Some(&place) = by_path.get(&path) {
                    return Ok(place);
                }
                contents.push(resources.read(&path)?);
                by_path.insert(path, contents.len() - 1);
            }
            Ok(contents.len() - 1)
        };
        let places = document.root.buffers.iter().map(|buffer| {
            let place = |uri| {
                load(uri).map_err(|cause| format!("cannot use the buffer \"{uri:.100}\": {cause}"))
            };
            buffer.uri.as_deref().map(place).transpose()
        });
        let mut buffers =
            Self { document, places: places.collect(), contents, decoded: Vec::new() };

        let lengths = document.meshopt.iter().flatten().map(Meshopt::decoded_length);
        let length = lengths.fold(0, usize::saturating_add);
        // Views may share their compressed bytes, so the tightest packing bounds the sum too.
        let most = buffers.total_bytes().saturating_mul(1 << 10).min(resources.limits.file_bytes);
        admit(length, most, "bytes in the compressed buffers")?;
        ensure_room(length, 1, "the compressed buffers")?;
        buffers.decoded = parallel::map(&document.meshopt, |view| {
            Some(buffers.decode(view.as_ref()?).map_err(|cause| cause.to_string()))
        });
        Ok(buffers)
    }

    /// The size of the file and all its buffers, compressed and decoded.
    pub(super) fn total_bytes(&self) -> usize {
        let all = self.contents.iter().chain(self.decoded.iter().flatten().flatten());
        self.document.file_length + all.map(Vec::len).sum::<usize>()
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>), LoadCause> {
        let view = entry(&self.document.root.buffer_views, index, "bufferViews")?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let bytes = match &self.decoded[index.value()] {
            Some(Ok(bytes)) => bytes,
            Some(Err(cause)) => {
                return Err(malformed(format_args!("cannot decode bufferViews[{index}]: {cause}")));
            }
            None => {
                let name = format_args!("bufferViews[{index}]");
                self.range(view.buffer, start, view.byte_length.0, name)?
            }
        };
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    fn range(
        &self,
        buffer: Index<Buffer>,
        start: u64,
        length: u64,
        name: impl Display,
    ) -> Result<&[u8], LoadCause> {
        let buffer = match entry(&self.places, buffer, "buffers")?.as_ref().map_err(malformed)? {
            Some(place) => &self.contents[*place],
            None => self.document.blob,
        };
        let end = start.saturating_add(length);
        if end > buffer.len() as u64 {
            let length = buffer.len();
            return Err(malformed(format_args!(
                "{name} ends at offset {end}, but its buffer is cut off at {length}"
            )));
        }
        Ok(&buffer[start as usize..end as usize])
    }

    fn decode(&self, view: &Meshopt) -> Result<Vec<u8>, LoadCause> {
        let source = self.range(view.buffer, view.byte_offset, view.byte_length, "it")?;
        #[cfg(feature = "meshopt")]
        return super::meshopt::decode(view, source);
        #[cfg(not(feature = "meshopt"))]
        Err(crate::error::Cause::FeatureOff("meshopt").into())
    }
}

/// The bytes of a `data:` URI.
pub(super) fn embedded(uri: &str) -> Option<Result<Vec<u8>, LoadCause>> {
    let decoded = DataUrl::process(uri).ok()?.decode_to_vec();
    Some(decoded.map(|(bytes, _)| bytes).map_err(|_| malformed("malformed base64")))
}

/// The file that a URI means. Some exporters do not escape it, so it may also mean what it says.
pub(super) fn find(uri: &str, files: &mut dyn Resolver) -> Result<PathBuf, LoadCause> {
    let decoded: Vec<u8> = percent_decode_str(uri).collect();
    files.find(&decoded, None).or_else(|cause| files.find(uri.as_bytes(), None).or(Err(cause)))
}

/// Notes the file of every `uri` in the text, so that it does not matter whether that is sound.
pub(crate) fn note_uris(bytes: &[u8], files: &mut dyn Resolver) {
    const KEY: &[u8] = b"\"uri\"";
    let text = json_text(bytes);
    for at in memchr::memmem::find_iter(&text, KEY) {
        let value =
            text[at + KEY.len()..].trim_ascii_start().strip_prefix(b":").unwrap_or_default();
        let value = value.trim_ascii_start();
        if !value.starts_with(b"\"") || value.starts_with(b"\"data:") {
            continue;
        }
        if let Some(Ok(uri)) =
            serde_json::Deserializer::from_slice(value).into_iter::<String>().next()
        {
            let decoded: Vec<u8> = percent_decode_str(&uri).collect();
            files.note(&decoded, None).or_else(|| files.note(uri.as_bytes(), None));
        }
    }
}
