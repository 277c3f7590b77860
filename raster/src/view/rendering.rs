//! From a file, a mesh or a scene to a picture, in one call.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use uvn_asset::Asset;
use uvn_kernel::algebra::Float;
use uvn_kernel::prelude::*;

use super::camera::CameraSpec;
use super::emptiness::why_empty;
use super::options::RenderOptions;
use crate::error::Result;
use crate::frame::Frame;
use crate::renderer::Renderer;
use crate::scene::Scene;

/// Draws a file, an asset, a mesh or a scene, with the bytes that `uvn render` gives.
///
/// ```
/// use uvn_raster::kernel::shapes::teapot;
/// use uvn_raster::prelude::*;
///
/// let camera = CameraSpec { eye: Some([0.0, 4.0, 9.0]), ..CameraSpec::default() };
/// let options = RenderOptions { size: Some([320, 240]), camera, ..RenderOptions::default() };
/// let picture = uvn_raster::render(teapot(8)?, &options)?;
/// assert_eq!((picture.color().width(), picture.warnings.len()), (320, 0));
/// # Ok::<(), Error>(())
/// ```
///
/// To choose threads, or to draw many pictures, use [`Renderer::render_view`].
pub fn render(subject: impl Subject, options: &RenderOptions) -> Result<Rendering> {
    Renderer::new().render_view(subject, options)
}

/// What can be drawn: the path of a model, an [`Asset`], a [`Mesh`] or a [`Scene`].
pub trait Subject {
    /// Its scene. Fails if it is a file that cannot be loaded.
    fn into_scene(self) -> Result<Scene>;
}

/// A [`Frame`], with what is needed to read it.
///
/// Its [`objects`](Frame::objects) count the [instances](Scene::instances) from 1. With intrinsics,
/// its [`normals`](Frame::normals) are in OpenCV's axes.
#[derive(Clone, Debug)]
pub struct Rendering {
    /// The picture and its arrays, which this dereferences to.
    pub frame: Frame,
    /// The camera that took it.
    pub camera: Camera,
    /// The name of each instance, if the frame keeps their ids. Id 1 is the first.
    pub names: Vec<String>,
    /// What the model lacked, and why the picture is empty if it is.
    pub warnings: Vec<String>,
}

impl Renderer {
    /// As [`render`], on this renderer's threads and with its memory. A `&Scene` is left as it is,
    /// and shares its prepared meshes and textures with every picture.
    pub fn render_view(
        &mut self,
        subject: impl Subject,
        options: &RenderOptions,
    ) -> Result<Rendering> {
        let (size, mut scene) = (options.size()?, subject.into_scene()?);
        options.look.apply(&mut scene)?;
        options.pose(&mut scene)?;
        let spec = options.camera_in(&scene)?;
        let camera = spec.fit(&scene.outline()?, scene.up, size)?;
        let mut frame = options.frame()?;
        self.render(&scene, &camera, &mut frame)?;
        self.finish(&scene, camera, &spec, frame)
    }

    /// The last step of [`render_view`](Self::render_view), for a frame that has just been drawn.
    pub fn finish(
        &mut self,
        scene: &Scene,
        camera: Camera,
        spec: &CameraSpec,
        mut frame: Frame,
    ) -> Result<Rendering> {
        let mut warnings = scene.warnings();
        let cause = why_empty(self, scene, &camera, frame.color())?;
        warnings.extend(cause.map(|cause| format!("the picture is empty: {cause}")));

        let mut names = Vec::new();
        if let Some(objects) = &mut frame.objects {
            let mut ids = vec![0; scene.objects.len() + 1];
            for (id, instance) in (1..).zip(scene.instances()) {
                names.push(scene.objects[instance.start].name.clone());
                ids[instance.start + 1..=instance.end].fill(id);
            }
            objects
                .pixels_mut()
                .iter_mut()
                .for_each(|id| *id = ids.get(*id as usize).map_or(0, |id| *id));
        }
        if let Some(normals) = frame.normals.as_mut().filter(|_| spec.intrinsics.is_some()) {
            for [_, y, z] in normals.pixels_mut() {
                (*y, *z) = (0.0 - *y, 0.0 - *z);
            }
        }
        Ok(Rendering { frame, camera, names, warnings })
    }
}

impl Deref for Rendering {
    type Target = Frame;

    fn deref(&self) -> &Frame {
        &self.frame
    }
}

macro_rules! impl_subject {
    ($($type:ty),+ => |$subject:ident| $scene:expr) => {
        $(impl Subject for $type {
            fn into_scene(self) -> Result<Scene> {
                let $subject = self;
                Ok($scene)
            }
        })+
    };
}

impl_subject!(&str, String, &String, &Path, PathBuf, &PathBuf => |path| Asset::load(path)?.into());
impl_subject!(Asset, &Asset => |asset| asset.into());
impl_subject!(Scene => |scene| scene);
impl_subject!(&Scene => |scene| scene.clone());

/// Without normals it gets them, with creases above 35°, as it would from a file.
impl<S: Space, T: Float> Subject for Mesh<S, T> {
    fn into_scene(self) -> Result<Scene> {
        Ok(Asset::from(self.cast::<f64>()?).into())
    }
}

impl<S: Space, T: Float> Subject for &Mesh<S, T> {
    fn into_scene(self) -> Result<Scene> {
        self.clone().into_scene()
    }
}
