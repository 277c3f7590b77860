//! The bytes that a glTF file refers to.

use std::collections::HashMap;
use std::path::PathBuf;

use data_url::DataUrl;
use gltf::json::Index;
use gltf::json::buffer::View;
use percent_encoding::percent_decode_str;

use super::document::{Document, entry, json_text, malformed};
use crate::error::LoadCause;
use crate::files::{Resolver, Resources};

/// Every buffer, or why it could not be had, which matters only once it is needed.
pub(super) struct Buffers<'a> {
    pub(super) document: &'a Document<'a>,
    /// For each buffer, its place in `contents`, or `None` for a GLB's own chunk.
    places: Vec<Result<Option<usize>, String>>,
    contents: Vec<Vec<u8>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn load(document: &'a Document<'a>, resources: &mut Resources<'_>) -> Self {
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
        Self { document, places: places.collect(), contents }
    }

    /// The size of the file and all its buffers.
    pub(super) fn total_bytes(&self) -> usize {
        self.document.file_length + self.contents.iter().map(Vec::len).sum::<usize>()
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>), LoadCause> {
        let view = entry(&self.document.root.buffer_views, index, "bufferViews")?;
        let buffer =
            match entry(&self.places, view.buffer, "buffers")?.as_ref().map_err(malformed)? {
                Some(place) => &self.contents[*place],
                None => self.document.blob,
            };
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let end = start.saturating_add(view.byte_length.0);
        if end > buffer.len() as u64 {
            let length = buffer.len();
            return Err(malformed(format_args!(
                "bufferViews[{index}] ends at offset {end}, but its buffer is cut off at {length}"
            )));
        }
        Ok((&buffer[start as usize..end as usize], view.byte_stride.map(|stride| stride.0)))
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
