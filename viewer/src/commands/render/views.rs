//! The views to render: from the command line, from JSON, around a turntable or through an animation.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use uvn_raster::import::Key;
use uvn_raster::prelude::*;

use super::camera_file::{self, MOST_VIEWS};
use crate::camera::CameraArgs;
use crate::numbers::{direction, positive};
use crate::report::Usage;

#[derive(clap::Args)]
pub(super) struct Views {
    #[command(flatten)]
    given: CameraArgs,
    /// The model's way up, which also sets the environment and the ground [default: --up if there
    /// is no --eye, else z for STL and 3MF, else y].
    #[arg(long, value_name = "x,y,z", value_parser = direction, allow_hyphen_values = true)]
    model_up: Option<Unit3>,
    /// Draws through one of the model's own cameras, which `uvn info` lists.
    #[arg(long, value_name = "NAME|INDEX")]
    camera: Option<Key>,
    /// Renders a view for each camera in a JSON list, as --json prints them. The options above fill
    /// in what a camera leaves out.
    #[arg(long, value_name = "FILE.json", group = "many")]
    cameras: Option<PathBuf>,
    /// Renders this many views in a circle about the up axis.
    #[arg(long, value_name = "N", group = "many", conflicts_with = "camera_from_world", value_parser = count())]
    turntable: Option<u32>,
    /// Renders the animation from --time to its end, in so many pictures a second. One camera holds
    /// all of it.
    #[arg(long, value_name = "RATE", group = "many", value_parser = positive)]
    fps: Option<f64>,
    /// Likewise, in so many pictures in all.
    #[arg(long, value_name = "N", group = "many", value_parser = count())]
    frames: Option<u32>,
}

fn count() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=MOST_VIEWS as i64)
}

/// One picture to take. Its options have the description that gives its camera again.
pub(super) struct Shot {
    pub(super) camera: Camera,
    pub(super) options: RenderOptions,
}

impl Views {
    /// A view for each camera of the file, or else the one of the command line.
    pub(super) fn list(&self, shared: RenderOptions) -> Result<Vec<RenderOptions>> {
        let shared = RenderOptions {
            camera: self.given.into(),
            model_camera: self.camera.clone(),
            ..shared
        };
        let Some(path) = &self.cameras else {
            shared.size().map_err(|_| Usage("--intrinsics needs the --size of their picture"))?;
            return Ok(vec![shared]);
        };
        camera_file::read(path, &shared).with_context(|| path.display().to_string())
    }

    /// A camera that is placed by hand may lean, so its way up says nothing of the model's.
    pub(super) fn model_up(&self) -> Option<Unit3> {
        let CameraSpec { eye, up, .. } = self.given.into();
        let up = up.filter(|_| eye.is_none());
        self.model_up.or(up.and_then(|up| Vector3::from(up).normalize().ok()))
    }

    pub(super) fn are_numbered(&self) -> bool {
        self.cameras.is_some() || self.turntable.or(self.frames).is_some() || self.fps.is_some()
    }

    /// Every picture to take of a scene, which is left in any pose.
    pub(super) fn shots(&self, views: &[RenderOptions], scene: &mut Scene) -> Result<Vec<Shot>> {
        if self.fps.is_some() || self.frames.is_some() {
            return self.sequence(&views[0], scene);
        }
        let (mut shots, mut outline) = (Vec::new(), Vec::new());
        for (index, view) in views.iter().enumerate() {
            if index == 0 || view.moment() != views[index - 1].moment() {
                view.pose(scene)?;
                outline = scene.outline()?;
            }
            let (spec, size) = (view.camera_in(scene)?, view.size()?);
            let cameras = match self.turntable {
                Some(count) => spec.fit_turntable(&outline, scene.up, size, count as usize),
                None => spec.fit(&outline, scene.up, size).map(|camera| vec![camera]),
            };
            let which =
                || if views.len() > 1 { format!("camera {index}") } else { "the camera".into() };
            shots.extend(
                cameras.with_context(which)?.into_iter().map(|it| Shot::new(view, spec, it)),
            );
        }
        Ok(shots)
    }

    fn sequence(&self, view: &RenderOptions, scene: &mut Scene) -> Result<Vec<Shot>> {
        let (animation, start) = view.moment().unwrap_or((Key::Index(0), 0.0));
        let times = self.times(start, scene.animation(&animation)?.duration())?;
        let outline = scene.outline_through(animation, &times)?;
        let mut shots = Vec::<Shot>::new();
        for time in times {
            let view = RenderOptions { time: Some(time), ..view.clone() };
            let shot = match shots.first() {
                Some(first) if self.camera.is_none() => Shot::new(&view, view.camera, first.camera),
                // One of the model's own cameras moves with it.
                _ => {
                    view.pose(scene)?;
                    let spec = view.camera_in(scene)?;
                    let camera =
                        spec.fit(&outline, scene.up, view.size()?).context("the camera")?;
                    Shot::new(&view, spec, camera)
                }
            };
            shots.push(shot);
        }
        Ok(shots)
    }

    fn times(&self, start: f64, end: f64) -> Result<Vec<f64>> {
        let span = (end - start).clamp(0.0, f64::MAX);
        if let Some(fps) = self.fps {
            // The end was rounded to f32, and may lie just before the picture that is meant to show it.
            let steps = (span * fps + 1e-3).floor();
            ensure!(steps < MOST_VIEWS as f64, "that would make more than {MOST_VIEWS} pictures");
            return Ok((0..=steps as u32).map(|step| start + f64::from(step) / fps).collect());
        }
        let count = self.frames.unwrap_or(1);
        Ok((0..count)
            .map(|step| start + span * f64::from(step) / f64::from(count.max(2) - 1))
            .collect())
    }
}

impl Shot {
    fn new(view: &RenderOptions, spec: CameraSpec, camera: Camera) -> Self {
        Self { camera, options: RenderOptions { camera: spec.completed(camera), ..view.clone() } }
    }
}
