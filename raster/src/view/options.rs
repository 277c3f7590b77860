//! All that describes one picture of a model.

use uvn_asset::Key;
use uvn_asset::internal::{check_size, ensure_room};

use super::camera::CameraSpec;
use super::look::Look;
use crate::error::{RenderError, Result};
use crate::frame::{Frame, Samples};
use crate::scene::Scene;

/// A view as plain data. The defaults are those of `uvn render`.
#[derive(Clone, Debug, PartialEq)]
pub struct RenderOptions {
    /// The picture's width and height. By default 1024 × 768, but intrinsics need it stated.
    pub size: Option<[u32; 2]>,
    /// By default four, which smooths the edges.
    pub samples: Samples,
    /// What is known of the camera. The rest is fitted to the model.
    pub camera: CameraSpec,
    /// One of the model's own cameras, which then fills in what `camera` leaves out.
    pub model_camera: Option<Key>,
    /// The animation that poses the model. With only a `time`, it is the first.
    pub animation: Option<Key>,
    /// The seconds into that animation. By default none.
    pub time: Option<f64>,
    /// Changes to the scene's look.
    pub look: Look,
    /// What to keep besides the colour.
    pub arrays: Arrays,
}

/// Which of a [`Frame`]'s arrays are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrays {
    /// The distance along the view axis.
    pub depth: bool,
    /// The triangles' ids.
    pub ids: bool,
    /// The instances' ids.
    pub objects: bool,
    /// The normals.
    pub normals: bool,
}

impl RenderOptions {
    /// The picture's width and height. Fails if there are intrinsics and no size, since those are in
    /// the pixels of one size only.
    pub fn size(&self) -> Result<[u32; 2]> {
        match (self.size, self.camera.intrinsics) {
            (Some(size), _) => Ok(size),
            (None, None) => Ok([1024, 768]),
            (None, Some(_)) => {
                Err(RenderError::Camera("intrinsics need the size of their picture (--size)")
                    .into())
            }
        }
    }

    /// A frame of this size, with these samples and arrays.
    pub fn frame(&self) -> Result<Frame> {
        let ([width, height], Arrays { depth, ids, objects, normals }) =
            (self.size()?, self.arrays);
        check_size(width, height, Frame::MAX_SIDE)?;
        let arrays = [
            (depth, 4, Frame::with_depth as fn(Frame) -> Frame),
            (ids, 4, Frame::with_ids),
            (objects, 4, Frame::with_objects),
            (normals, 12, Frame::with_normals),
        ];
        let wanted = arrays.into_iter().filter(|&(is_wanted, ..)| is_wanted);
        let bytes_a_pixel = 4 + wanted.clone().map(|(_, bytes, _)| bytes).sum::<usize>();
        ensure_room(width as usize * height as usize, bytes_a_pixel, "the frame")?;
        let frame = Frame::new(width, height)?.with_samples(self.samples);
        Ok(wanted.fold(frame, |frame, (.., keep)| keep(frame)))
    }

    /// The animation and the time, if either is given.
    pub fn moment(&self) -> Option<(Key, f64)> {
        let is_posed = self.animation.is_some() || self.time.is_some();
        is_posed
            .then(|| (self.animation.clone().unwrap_or(Key::Index(0)), self.time.unwrap_or(0.0)))
    }

    /// Poses the scene, if that is asked for.
    pub fn pose(&self, scene: &mut Scene) -> Result<()> {
        self.moment().map_or(Ok(()), |(animation, time)| scene.pose(animation, time))
    }

    /// What is known of the camera, with the model's own as that stands in this scene.
    pub fn camera_in(&self, scene: &Scene) -> Result<CameraSpec> {
        let Some(key) = &self.model_camera else { return Ok(self.camera) };
        let [width, height] = self.size()?.map(f64::from);
        Ok(self.camera.or(scene.camera(key.clone(), width / height)?.into()))
    }
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            size: None,
            samples: Samples::Four,
            camera: CameraSpec::default(),
            model_camera: None,
            animation: None,
            time: None,
            look: Look::default(),
            arrays: Arrays::default(),
        }
    }
}
