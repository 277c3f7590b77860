//! The JSON of `--cameras`: bare cameras, or the lines that `--json` prints.

use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use uvn_raster::import::Key;
use uvn_raster::import::internal::decode_text;
use uvn_raster::prelude::*;

pub(super) const MOST_VIEWS: usize = 100_000;

/// What a line says besides its camera.
#[derive(Deserialize)]
struct Line {
    size: Option<[u32; 2]>,
    animation: Option<String>,
    time: Option<f64>,
}

/// A view for each camera. `shared` has the options of the command line.
pub(super) fn read(path: &Path, shared: &RenderOptions) -> Result<Vec<RenderOptions>> {
    let bytes = std::fs::read(path)?;
    let mut list = Vec::new();
    for value in
        serde_json::Deserializer::from_reader(BufReader::new(decode_text(&bytes))).into_iter()
    {
        match value? {
            Value::Array(items) => list.extend(items),
            line => list.push(line),
        }
    }
    ensure!((1..=MOST_VIEWS).contains(&list.len()), "expected from 1 to {MOST_VIEWS} cameras");
    let views = list.into_iter().enumerate();
    views
        .map(|(index, item)| view(item, shared).with_context(|| format!("camera {index}")))
        .collect()
}

fn view(item: Value, shared: &RenderOptions) -> Result<RenderOptions> {
    let Value::Object(mut keys) = item else { anyhow::bail!("expected an object") };
    let besides =
        ["size", "animation", "time"].into_iter().filter_map(|key| keys.remove_entry(key));
    let line: Line = typed(Value::Object(besides.collect()))?;
    let mut camera: CameraSpec = typed(keys.remove("camera").unwrap_or(keys.into()))?;
    if let Some(own) = line.size {
        let fits = own.iter().all(|side| (1..=Frame::MAX_SIDE).contains(side));
        ensure!(fits, "size: each side must be from 1 to {}", Frame::MAX_SIDE);
        camera = camera.resized(own, shared.size.unwrap_or(own));
    }
    let view = RenderOptions {
        camera: camera.or(shared.camera),
        size: shared.size.or(line.size),
        animation: shared.animation.clone().or(line.animation.map(Key::from)),
        time: shared.time.or(line.time),
        ..shared.clone()
    };
    view.size()?;
    Ok(view)
}

/// An error names the key.
fn typed<T: serde::de::DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|fault| anyhow::anyhow!("{fault}"))
}
