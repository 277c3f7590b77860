//! Loading one model, and rendering each view of it.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use uvn_raster::prelude::*;

use super::names::Names;
use super::options::Render;
use super::textures;
use super::views::Shot;
use crate::camera_spec::CameraSpec;

pub(super) struct Job<'a> {
    pub(super) options: &'a Render,
    pub(super) views: &'a [CameraSpec],
    pub(super) model: &'a Path,
    pub(super) names: &'a Names,
    /// The textures of the other models, where pictures could replace them.
    pub(super) other_textures: &'a HashSet<PathBuf>,
}

impl Job<'_> {
    pub(super) fn run(&self, renderer: Renderer) -> Result<()> {
        let start = Instant::now();
        let asset = self.options.loading.load(self.model)?;
        let in_model = || self.model.display().to_string();
        let is_texture =
            |file: &PathBuf| asset.other_files.contains(file) || self.other_textures.contains(file);
        textures::spare(self.names, is_texture).with_context(in_model)?;
        let (up, scene) = (asset.up, Scene::from(asset));
        self.render(scene, up, renderer, start).with_context(in_model)
    }

    fn render(
        &self,
        mut scene: Scene,
        up: Unit3,
        renderer: Renderer,
        start: Instant,
    ) -> Result<()> {
        let Render { size, repeat, look, views, .. } = self.options;
        look.apply(&mut scene)?;
        let shots = views.fit(self.views, &scene.outline()?, up, *size)?;
        let load_ms = milliseconds_since(start);
        let mut renderer = renderer.with_instructions(self.options.simd);
        let mut frame = self.frame()?;

        for (view, shot) in shots.iter().enumerate() {
            let start = Instant::now();
            (0..*repeat).try_for_each(|_| renderer.render(&scene, &shot.camera, &mut frame))?;
            let render_ms = milliseconds_since(start) / f64::from(*repeat);

            let (start, output) = (Instant::now(), self.names.picture(view));
            if self.names.is_svg() {
                renderer.render_svg(&scene, &shot.camera, *size)?.save(&output)?;
            } else {
                frame.color().save_png(&output)?;
            }
            self.save_arrays(&frame, view, shot)?;
            if self.options.json {
                let line = serde_json::json!({
                    "model": self.model.to_string_lossy(), "output": output.to_string_lossy(), "size": size,
                    "camera": shot.spec,
                    "load_ms": load_ms, "render_ms": render_ms, "save_ms": milliseconds_since(start),
                });
                writeln!(io::stdout(), "{line}").or_else(|error| match error.kind() {
                    // The pictures are still wanted when nobody reads on.
                    io::ErrorKind::BrokenPipe => Ok(()),
                    _ => Err(error),
                })?;
            }
        }
        Ok(())
    }

    fn frame(&self) -> Result<Frame> {
        let Render { size: [width, height], samples, arrays, .. } = self.options;
        let keepers =
            [Frame::with_depth, Frame::with_ids, Frame::with_objects, Frame::with_normals];
        let wanted = arrays.paths().into_iter().zip(keepers).filter(|(path, _)| path.is_some());
        Ok(wanted.fold(Frame::new(*width, *height)?.with_samples(*samples), |frame, (_, keep)| {
            keep(frame)
        }))
    }

    fn save_arrays(&self, frame: &Frame, view: usize, shot: &Shot) -> Result<()> {
        let [depth, ids, objects, normals] = self.names.arrays(view);
        frame.depth().zip(depth).map(|(image, path)| image.save_npy(path)).transpose()?;
        frame.ids().zip(ids).map(|(image, path)| image.save_npy(path)).transpose()?;
        frame.objects().zip(objects).map(|(image, path)| image.save_npy(path)).transpose()?;
        if let Some((image, path)) = frame.normals().zip(normals) {
            let turn = |[x, y, z]: [f32; 3]| {
                if shot.spec.is_opencv() { [x, 0.0 - y, 0.0 - z] } else { [x, y, z] }
            };
            image.map(turn).save_npy(path)?;
        }
        Ok(())
    }
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
