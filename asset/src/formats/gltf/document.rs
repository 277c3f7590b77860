//! The JSON of a glTF file.

use std::io::Read;

use gltf::json::validation::Checked;
use gltf::json::{Index, Root};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::extensions::review;
use super::schema::{Contents, Meshopt, list};
use crate::error::{Cause, LoadCause, Place, ReadError};
use crate::formats::text::decode_text;
use crate::memory::ensure_room;

pub(super) struct Document<'a> {
    /// Without what `contents` has.
    pub(super) root: Root,
    pub(super) contents: Contents,
    /// For each buffer view, how it is compressed, if it is and this build can decode that.
    pub(super) meshopt: Vec<Option<Meshopt>>,
    /// One for each extension that is not honoured.
    pub(super) warnings: Vec<String>,
    /// The binary chunk of a GLB file.
    pub(super) blob: &'a [u8],
    pub(super) file_length: usize,
}

impl<'a> Document<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, LoadCause> {
        let (json, blob) = split(bytes)?;
        // A tree of values takes far more room than its text, and most of that for each object.
        let objects = memchr::memchr2_iter(b'{', b'[', json).count();
        ensure_room(objects + json.len() / 256, 1024, "the JSON")?;
        let mut text = Vec::new();
        decode_text(json).read_to_end(&mut text)?;
        let json = serde_json::from_str(String::from_utf8_lossy(&text).trim_end_matches('\0'));
        let mut json: Value =
            json.map_err(|cause| malformed(format_args!("malformed JSON: {cause}")))?;
        drop(text);

        match json["asset"]["version"].as_str() {
            Some(version) if version.starts_with('2') => {}
            Some(version) => {
                return Err(malformed(format_args!(
                    "this is glTF {version:?}, and only 2.0 is supported"
                )));
            }
            None => return Err(malformed("this is JSON, but not glTF: it has no asset.version")),
        }
        let warnings = review(&json)?;
        restore_integers(&mut json);
        let meshopt = list(&json["bufferViews"]).iter().enumerate().map(meshopt_of);
        let meshopt = meshopt.collect::<Result<_, _>>()?;
        let own = ["nodes", "scenes", "meshes", "skins", "animations", "extensions"];
        let own = own.into_iter().filter_map(|key| json.as_object_mut()?.remove_entry(key));
        let contents = typed(Value::Object(own.collect()))?;
        Ok(Self { root: typed(json)?, contents, meshopt, warnings, blob, file_length: bytes.len() })
    }
}

/// JSON has one kind of number, so a count or an index may be written as `6.0` or `6e0`.
fn restore_integers(json: &mut Value) {
    match json {
        Value::Array(all) => all.iter_mut().for_each(restore_integers),
        Value::Object(all) => all.values_mut().for_each(restore_integers),
        Value::Number(number) if number.is_f64() => {
            let float = number.as_f64().unwrap_or(f64::NAN);
            if f64::from(float as u32).to_bits() == float.to_bits() {
                *number = (float as u32).into();
            }
        }
        _ => {}
    }
}

fn meshopt_of((index, view): (usize, &Value)) -> Result<Option<Meshopt>, LoadCause> {
    let names = ["KHR_meshopt_compression", "EXT_meshopt_compression"];
    let json = names.into_iter().find_map(|name| view["extensions"].get(name));
    let meshopt = json.filter(|_| cfg!(feature = "meshopt")).map(typed).transpose();
    meshopt.map_err(|cause| malformed(format_args!("bufferViews[{index}]: {cause}")))
}

/// The JSON and the binary chunk of a file. Chunks of other kinds are passed over, as glTF asks.
fn split(bytes: &[u8]) -> Result<(&[u8], &[u8]), LoadCause> {
    const HEADER_BYTES: usize = 12;
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, &[]));
    }
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let length = word(8).unwrap_or(HEADER_BYTES);
    if length > bytes.len() {
        let cause = Cause::CutOff(format!("the {length} bytes that its header needs"));
        return Err(ReadError { place: Some(Place::Offset(bytes.len())), cause }.into());
    } else if let Some(version) = word(4).filter(|&version| version != 2) {
        return Err(malformed(format_args!("this is GLB {version}, and only 2 is supported")));
    }
    let (mut at, mut json, mut blob) = (HEADER_BYTES, None, None);
    while let Some(([a, b, c, d, kind @ ..], rest)) =
        bytes.get(at..length).and_then(<[u8]>::split_first_chunk::<8>)
    {
        let data = rest.get(..u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        let data = data.ok_or_else(|| {
            malformed(format_args!("offset {at}: a chunk ends past the file's end"))
        })?;
        match kind {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => blob = blob.or(Some(data)),
            _ => {}
        }
        at += 8 + data.len();
    }
    Ok((json.ok_or_else(|| malformed("the GLB file has no JSON chunk"))?, blob.unwrap_or_default()))
}

/// As much of a file's JSON as there is, however faulty the file.
pub(super) fn json_text(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    // Reading from memory does not fail.
    let _ = decode_text(split(bytes).map_or(bytes, |(json, _)| json)).read_to_end(&mut text);
    text
}

pub(super) fn typed<'a, T: Deserialize<'a>>(json: impl Deserializer<'a>) -> Result<T, LoadCause> {
    serde_path_to_error::deserialize(json).map_err(malformed)
}

pub(super) fn malformed(message: impl ToString) -> LoadCause {
    LoadCause::Gltf(message.to_string())
}

/// The entry of one of the file's lists, which is called `what`.
pub(super) fn entry<'a, T, Of>(
    list: &'a [T],
    index: Index<Of>,
    what: &str,
) -> Result<&'a T, LoadCause> {
    let missing =
        || malformed(format_args!("there is no {what}[{index}], only {} in all", list.len()));
    list.get(index.value()).ok_or_else(missing)
}

pub(super) fn valid<T: Copy>(value: Checked<T>) -> Option<T> {
    match value {
        Checked::Valid(value) => Some(value),
        Checked::Invalid => None,
    }
}
