//! Loading one model, and rendering each view of it.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use uvn_raster::Rendering;
use uvn_raster::prelude::*;

use super::names::Names;
use super::options::Render;
use super::saving::{save_arrays, save_picture};
use super::sparing::spare;
use super::views::Shot;
use crate::model::has_extension;
use crate::report::{plain_json, warn};

pub(super) struct Job<'a> {
    pub(super) options: &'a Render,
    pub(super) views: &'a [RenderOptions],
    pub(super) model: &'a Path,
    pub(super) names: Names,
    /// The files that the other models name.
    pub(super) named_by_others: &'a HashSet<PathBuf>,
}

impl Job<'_> {
    pub(super) fn run(mut self, renderer: Renderer) -> Result<()> {
        let start = Instant::now();
        let asset = self.options.loading.load_at_rest(self.model)?;
        let renderer = renderer.with_instructions(self.options.simd);
        self.render(asset, renderer, start).with_context(|| self.model.display().to_string())
    }

    fn render(&mut self, mut asset: Asset, mut renderer: Renderer, start: Instant) -> Result<()> {
        let Render { repeat, views, .. } = self.options;
        asset.warnings.drain(..).for_each(|warning| warn(self.model, &warning));
        let own_files = std::mem::take(&mut asset.other_files);
        let mut scene = Scene::from(asset);
        self.views[0].look.apply(&mut scene)?;
        let shots = views.shots(self.views, &mut scene)?;
        if views.are_numbered() {
            self.names.number(shots.len());
        }
        let is_named =
            |file: &PathBuf| own_files.contains(file) || self.named_by_others.contains(file);
        spare(self.names.all(), self.options.look.environment_file(), is_named)?;
        let load_ms = milliseconds_since(start);

        let (mut last_frame, mut warned) = (None::<Frame>, HashSet::new());
        for (index, Shot { camera, options }) in shots.iter().enumerate() {
            let size = options.size()?;
            let fitting = last_frame.take().filter(|frame| [frame.width(), frame.height()] == size);
            let mut frame = fitting.map_or_else(|| options.frame(), Ok)?;

            let start = Instant::now();
            options.pose(&mut scene)?;
            (0..*repeat).try_for_each(|_| renderer.render(&scene, camera, &mut frame))?;
            let render_ms = milliseconds_since(start) / f64::from(*repeat);

            let (start, output) = (Instant::now(), self.names.picture(index));
            let rendering = renderer.finish(&scene, *camera, &options.camera, frame)?;
            for warning in rendering.warnings.iter().filter(|&it| warned.insert(it.clone())) {
                warn(if shots.len() > 1 { &output } else { self.model }, warning);
            }
            // These come first, since a PNG may refuse their values.
            let depth_scale =
                save_arrays(&rendering, self.names.arrays(index), self.options.arrays.depth_scale)?;
            if has_extension(&output, &["svg"]) {
                let figure = renderer.render_svg(&scene, camera, size)?;
                figure
                    .warnings()
                    .iter()
                    .filter(|&it| warned.insert(it.clone()))
                    .for_each(|it| warn(&output, it));
                figure.save(&output)?;
            } else {
                save_picture(rendering.color(), &output)?;
            }
            if self.options.json {
                let mut line = json!({
                    "model": self.model.to_string_lossy(), "output": output.to_string_lossy(),
                    "size": size, "camera": options.camera,
                    "load_ms": load_ms, "render_ms": render_ms, "save_ms": milliseconds_since(start),
                });
                if let Some(scale) = depth_scale {
                    line["depth_scale"] = json!(scale);
                }
                print(line, options, &rendering)?;
            }
            last_frame = Some(rendering.frame);
        }
        Ok(())
    }
}

/// Prints a picture's line, with its pose and its objects' names where it has those.
fn print(mut line: Value, options: &RenderOptions, rendering: &Rendering) -> io::Result<()> {
    if let Some((animation, time)) = options.moment() {
        line["animation"] = json!(animation.to_string());
        line["time"] = json!(time);
    }
    if options.arrays.objects {
        line["objects"] = json!((1..).zip(&rendering.names).collect::<BTreeMap<u32, _>>());
    }
    writeln!(io::stdout(), "{}", plain_json(&line.to_string())).or_else(|error| {
        match error.kind() {
            // The pictures are still wanted when nobody reads on.
            io::ErrorKind::BrokenPipe => Ok(()),
            _ => Err(error),
        }
    })
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
