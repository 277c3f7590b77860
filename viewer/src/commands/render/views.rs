//! The cameras to render from, on the command line and in JSON.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde_json::Value;
use uvn_raster::prelude::*;

use crate::camera_spec::CameraSpec;

const MOST_VIEWS: u32 = 100_000;

#[derive(clap::Args)]
pub(super) struct Views {
    #[command(flatten)]
    camera: CameraSpec,
    /// Renders a view for each camera in a JSON list, as --json prints them. The options above fill
    /// in what a camera leaves out.
    #[arg(long, value_name = "FILE.json")]
    cameras: Option<PathBuf>,
    /// Renders this many views in a circle about the up axis.
    #[arg(long, value_name = "N", conflicts_with_all = ["cameras", "camera_from_world"], value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_VIEWS)))]
    turntable: Option<u32>,
}

/// A camera, and the description that gives it again.
pub(super) struct Shot {
    pub(super) camera: Camera,
    pub(super) spec: CameraSpec,
}

impl Views {
    /// The cameras of the file, or else the one of the command line.
    pub(super) fn list(&self) -> Result<Vec<CameraSpec>> {
        let Some(path) = &self.cameras else { return Ok(vec![self.camera]) };
        let specs = read_cameras(path).with_context(|| path.display().to_string())?;
        Ok(specs.into_iter().map(|spec| spec.or(self.camera)).collect())
    }

    /// How many views there are, if they are to be numbered.
    pub(super) fn count(&self, specs: &[CameraSpec]) -> Option<usize> {
        self.turntable.map(|count| count as usize).or(self.cameras.as_ref().map(|_| specs.len()))
    }

    /// Every view of a scene with this outline and this way up.
    pub(super) fn fit(
        &self,
        specs: &[CameraSpec],
        outline: &[Point3],
        up: Unit3,
        size: [u32; 2],
    ) -> Result<Vec<Shot>> {
        let mut shots = Vec::new();
        for (index, spec) in specs.iter().enumerate() {
            let cameras = spec.fit(outline, up, size, self.turntable);
            let cameras = cameras.with_context(|| {
                if specs.len() > 1 { format!("camera {index}") } else { "the camera".into() }
            })?;
            shots.extend(
                cameras.into_iter().map(|camera| Shot { camera, spec: spec.completed(camera) }),
            );
        }
        Ok(shots)
    }
}

fn read_cameras(path: &Path) -> Result<Vec<CameraSpec>> {
    let text =
        BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?));
    let mut list = Vec::new();
    for value in serde_json::Deserializer::from_reader(text).into_iter() {
        match value? {
            Value::Array(items) => list.extend(items),
            line => list.push(line),
        }
    }
    ensure!(
        (1..=MOST_VIEWS as usize).contains(&list.len()),
        "expected from 1 to {MOST_VIEWS} cameras"
    );
    let read = |(index, item): (usize, &Value)| {
        CameraSpec::deserialize(item.get("camera").unwrap_or(item))
            .with_context(|| format!("camera {index}"))
    };
    list.iter().enumerate().map(read).collect()
}
