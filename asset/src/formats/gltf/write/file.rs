//! A file in the making: its JSON, and the one buffer that holds all its data.

use std::io::{self, Write};

use base64::Engine;
use serde_json::{Map, Value, json};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

#[derive(Default)]
pub(super) struct File {
    pub(super) root: Map<String, Value>,
    pub(super) warnings: Vec<String>,
    buffer: Vec<u8>,
}

/// What a buffer view is for.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Vertices,
    Indices,
    Other,
}

impl File {
    /// Adds an entry to one of the file's lists, and gives its index.
    pub(super) fn push(&mut self, list: &str, entry: Value) -> usize {
        append(self.root.entry(list).or_insert(Value::Null), entry)
    }

    /// Lists an extension as used, and as required if no reader could do without it.
    pub(super) fn declare(&mut self, extension: &str, is_required: bool) {
        for list in &["extensionsUsed", "extensionsRequired"][..1 + usize::from(is_required)] {
            let listed = self.root.get(*list).and_then(Value::as_array);
            if !listed.is_some_and(|listed| listed.iter().any(|it| it == extension)) {
                self.push(list, json!(extension));
            }
        }
    }

    pub(super) fn view(&mut self, purpose: Use, fill: impl FnOnce(&mut Vec<u8>)) -> usize {
        let start = self.buffer.len();
        fill(&mut self.buffer);
        let mut view =
            json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        match purpose {
            Use::Vertices => view["target"] = json!(34962),
            Use::Indices => view["target"] = json!(34963),
            Use::Other => {}
        }
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, view: usize, component: u32, count: usize, width: usize) -> usize {
        self.push("accessors", json!({"bufferView": view, "componentType": component, "count": count, "type": kind(width)}))
    }

    fn float_view(&mut self, purpose: Use, numbers: &[f32]) -> usize {
        self.view(purpose, |buffer| buffer.extend(numbers.iter().flat_map(|it| it.to_le_bytes())))
    }

    /// An accessor of elements that are each `width` numbers.
    pub(super) fn floats(&mut self, purpose: Use, width: usize, numbers: &[f32]) -> usize {
        let view = self.float_view(purpose, numbers);
        self.accessor(view, FLOAT, numbers.len() / width, width)
    }

    /// Likewise, of as few bytes as will do. An index may not be its type's greatest value.
    pub(super) fn integers(&mut self, purpose: Use, width: usize, numbers: &[u32]) -> usize {
        let is_short = numbers.iter().all(|&number| number < u16::MAX.into());
        let view = self.view(purpose, |buffer| match is_short {
            true => buffer.extend(numbers.iter().flat_map(|&it| (it as u16).to_le_bytes())),
            false => buffer.extend(numbers.iter().flat_map(|it| it.to_le_bytes())),
        });
        self.accessor(
            view,
            if is_short { UNSIGNED_SHORT } else { UNSIGNED_INT },
            numbers.len() / width,
            width,
        )
    }

    /// An accessor of `count` elements that are zero, but for those at these rising places.
    pub(super) fn sparse(
        &mut self,
        count: usize,
        width: usize,
        places: &[u32],
        numbers: &[f32],
    ) -> usize {
        let mut accessor = json!({"componentType": FLOAT, "count": count, "type": kind(width)});
        if !places.is_empty() {
            let indices = self.view(Use::Other, |buffer| {
                buffer.extend(places.iter().flat_map(|it| it.to_le_bytes()))
            });
            accessor["sparse"] = json!({
                "count": places.len(),
                "indices": {"bufferView": indices, "componentType": UNSIGNED_INT},
                "values": {"bufferView": self.float_view(Use::Other, numbers)},
            });
        }
        self.push("accessors", accessor)
    }

    /// States the least and the greatest of each component, as positions and times must.
    pub(super) fn bound<const N: usize>(
        &mut self,
        accessor: usize,
        elements: impl Iterator<Item = [f32; N]>,
    ) {
        let (mut least, mut most) = ([f32::INFINITY; N], [f32::NEG_INFINITY; N]);
        for element in elements {
            for (i, number) in element.into_iter().enumerate() {
                least[i] = if number < least[i] { number } else { least[i] };
                most[i] = if number > most[i] { number } else { most[i] };
            }
        }
        let accessor = &mut self.root["accessors"][accessor];
        (accessor["min"], accessor["max"]) = (json!(least[..]), json!(most[..]));
    }

    pub(super) fn write_json(mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.buffer.is_empty() {
            let mut uri = String::from("data:application/octet-stream;base64,");
            base64::prelude::BASE64_STANDARD.encode_string(&self.buffer, &mut uri);
            self.push("buffers", json!({"byteLength": self.buffer.len()}));
            self.root["buffers"][0]["uri"] = uri.into();
        }
        serde_json::to_writer_pretty(&mut *out, &self.root)?;
        writeln!(out)
    }

    pub(super) fn write_glb(mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.buffer.is_empty() {
            self.push("buffers", json!({"byteLength": self.buffer.len()}));
        }
        let mut json = serde_json::to_vec(&self.root)?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let chunks = [(b"JSON", &json), (b"BIN\0", &self.buffer)];
        let chunks = chunks.iter().filter(|(_, data)| !data.is_empty());
        let length =
            u32::try_from(12 + chunks.clone().map(|(_, data)| 8 + data.len()).sum::<usize>());
        let length = length.map_err(|_| io::Error::other("a GLB file holds at most 4 GiB"))?;
        out.write_all([*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
        for (kind, data) in chunks {
            out.write_all([(data.len() as u32).to_le_bytes(), **kind].as_flattened())?;
            out.write_all(data)?;
        }
        Ok(())
    }
}

/// Adds an entry to a list, which glTF leaves out while it is empty, and gives its index.
pub(super) fn append(list: &mut Value, entry: Value) -> usize {
    let mut entries = if let Value::Array(entries) = list.take() { entries } else { Vec::new() };
    let index = entries.len();
    entries.push(entry);
    *list = entries.into();
    index
}

/// An object with this name, or without any if that is empty.
pub(super) fn named(name: &str) -> Value {
    if name.is_empty() { json!({}) } else { json!({"name": name}) }
}

fn kind(width: usize) -> &'static str {
    match width {
        1 => "SCALAR",
        2 => "VEC2",
        3 => "VEC3",
        4 => "VEC4",
        _ => "MAT4",
    }
}
