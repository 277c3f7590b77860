//! What is drawn, as plain data.

mod model;
mod normals;
mod object;
mod parts;
mod picking;
mod posing;

use std::collections::HashSet;
use std::ops::Range;

use uvn_asset::Color;
use uvn_asset::internal::ensure_room;
use uvn_kernel::algebra::Float;
use uvn_kernel::prelude::*;

pub use self::model::SceneModel;
pub use self::object::Object;
pub use self::picking::Pick;
use crate::environment::Environment;
use crate::error::{RenderError, Result};
use crate::light::Light;
use crate::shading::ToneMap;
use crate::texture::{damage, prepared};

/// Objects and the light on them.
///
/// ```
/// use uvn_raster::prelude::*;
///
/// let corners = vec![point3(0.0, 0.0, 0.0), point3(1.0, 0.0, 0.0), point3(0.0, 1.0, 0.0)];
/// let flag = Object::new(&Mesh::new(corners, vec![[0, 1, 2]])?).with_material(Color::srgb(200, 40, 30));
///
/// let mut scene = Scene::default();
/// let pole = scene.add(Object::group().moved(Affine3::rotation_y(degrees(90.0))));
/// let upper = scene.add_child(pole, flag.clone().moved(Affine3::translation(vector3(0.0, 2.0, 0.0))));
/// scene.add_child(pole, flag);
///
/// assert_eq!(scene.placements()?[upper] * Point3::new(1.0, 0.0, 0.0), point3(0.0, 2.0, -1.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    /// What is drawn, in order. A parent comes before its children.
    pub objects: Vec<Object>,
    /// The lights. By default, [`Light::studio`]. While they start with those and there is no
    /// environment, physically based materials get [`Environment::studio`] in their place.
    pub lights: Vec<Light>,
    /// The light that reaches every surface alike.
    pub ambient: Color,
    /// The light that comes from all around, besides that. Blinn-Phong takes only diffuse light from it.
    pub environment: Option<Environment>,
    /// Whether the lights in its models shine, as they do by default. Without an environment, they are
    /// dimmed so that they cannot wash out any other `lights`.
    pub model_lights_shine: bool,
    /// Whether hollows get less of the light from all around.
    pub ambient_occlusion: bool,
    /// Whether the objects cast a soft shadow on a clear ground under their lowest point.
    pub ground_shadow: bool,
    /// A factor on all light that leaves a surface. By default 1.
    pub exposure: f32,
    /// By default `None`, which maps physically based materials by [`ToneMap::Neutral`], and no others.
    pub tone_map: Option<ToneMap>,
    /// Whether the environment takes the background's place.
    pub shows_environment: bool,
    /// What shows where nothing is drawn.
    pub background: Color,
    /// How deep that lies, from 0 at the near plane to 1, the default, at the far one.
    pub background_depth: f32,
    /// Up to eight planes. Only what is in front of them all is drawn, or casts a shadow.
    pub clip_planes: Vec<Plane>,
    /// Whether blended surfaces are laid over the others from far to near, at each sample. That is the
    /// default; otherwise they keep their place in the order.
    pub sort_blended: bool,
    /// The side of each shadow map in texels, 2048 by default. A point light has six of half that.
    pub shadow_size: u32,
    /// The way up for a [view](crate::RenderOptions) that states none. By default y, or the asset's.
    pub up: Unit3,
    /// What poses the objects that came from assets. It knows them by their indices.
    pub models: Vec<SceneModel>,
}

impl Scene {
    /// Adds an object, and returns its index.
    pub fn add(&mut self, object: Object) -> usize {
        self.objects.push(object);
        self.objects.len() - 1
    }

    /// Adds an object that moves with the one at index `parent`, and returns its index. A parent
    /// that does not exist yet fails in [`placements`](Self::placements) and at the render.
    pub fn add_child(&mut self, parent: usize, object: Object) -> usize {
        self.add(Object { parent: Some(parent), ..object })
    }

    /// Adds `root` and under it an instance of another scene's objects, and returns the root's index.
    /// The copies share their geometry, and follow the root in order.
    pub fn add_instance(&mut self, root: Object, objects: &[Object]) -> usize {
        let root = self.add(root);
        for object in objects {
            self.add_child(
                object.parent.map_or(root, |parent| parent.saturating_add(root + 1)),
                object.clone(),
            );
        }
        root
    }

    /// Moves another scene's objects and models to the end of this one, under `parent` if that is
    /// given. They can still be posed.
    pub fn append(&mut self, parent: Option<usize>, other: Self) {
        let first = self.objects.len();
        let shift = |index: usize| index.saturating_add(first);
        self.objects.extend(other.objects.into_iter().map(|object| Object {
            parent: object.parent.map(shift).or(parent),
            instance: object.instance.map(shift),
            ..object
        }));
        for mut model in other.models {
            let bendable = model.bendable.iter_mut().flat_map(|bendable| &mut bendable.objects);
            bendable.chain(&mut model.joints).for_each(|index| *index += first);
            self.models.push(model);
        }
    }

    /// The indices of the objects of each instance, in order. An object with anything to draw is
    /// one, unless it shares its [`instance`](Object::instance) with its neighbours.
    pub fn instances(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        let runs = self.objects.chunk_by(|a, b| a.instance.is_some() && a.instance == b.instance);
        runs.filter_map(move |run| {
            end += run.len();
            run.iter()
                .any(|object| object.geometry.bounds().is_some())
                .then(|| end - run.len()..end)
        })
    }

    /// What its models lacked when they were loaded, and each image that has since been drawn and
    /// found damaged.
    pub fn warnings(&self) -> Vec<String> {
        let loaded = self.models.iter().flat_map(|model| &model.asset.warnings);
        let images = self.objects.iter().flat_map(Object::drawn_images);
        let mut seen = HashSet::new();
        let all = loaded.chain(images.filter_map(|(image, _)| damage(image)));
        all.filter(|&warning| seen.insert(warning)).cloned().collect()
    }

    /// Decodes every texture now, rather than when it is first drawn. Fails if memory runs out.
    pub fn decode_textures(&self) -> Result<()> {
        let mut images = self.objects.iter().flat_map(Object::drawn_images);
        images.try_for_each(|(image, content)| prepared(image, content).clone().map(drop))
    }

    /// Fails if an asset could not be prepared.
    fn check_models(&self) -> Result<()> {
        self.models.iter().find_map(|model| model.fault.clone()).map_or(Ok(()), Err)
    }

    /// The index of the first object with this name. `None` if there is none.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.objects.iter().position(|object| object.name == name)
    }

    /// Where each object stands in the world, its parents' transforms applied.
    /// Fails if a transform is not finite, or a parent does not come before its child.
    pub fn placements(&self) -> Result<Vec<Affine3<Model, World>>> {
        let mut placements = Vec::new();
        self.place_into(&mut placements).map(|()| placements)
    }

    pub(crate) fn place_into(&self, placements: &mut Vec<Affine3<Model, World>>) -> Result<()> {
        self.check_models()?;
        placements.clear();
        placements.reserve_exact(self.objects.len());
        for (index, object) in self.objects.iter().enumerate() {
            let placement = match object.parent {
                Some(parent) => {
                    *placements.get(parent).ok_or(RenderError::Parent { index, parent })?
                        * object.transform.with_target()
                }
                None => object.transform,
            };
            if !placement.is_finite() {
                return Err(
                    RenderError::Object { index, cause: Error::NotFinite("transform") }.into()
                );
            }
            placements.push(placement);
        }
        Ok(())
    }

    /// Points whose hull holds everything that is drawn, to fit cameras to: the vertices, or for the
    /// objects of a crowded scene the corners of their boxes. An empty scene gives the origin.
    /// Fails as [`placements`](Self::placements) does.
    pub fn outline(&self) -> Result<Vec<Point3>> {
        const MOST_VERTICES: usize = 1 << 22;
        let placements = self.placements()?;
        let drawn = || self.objects.iter().zip(&placements).filter(|(it, at)| it.is_drawn(**at));
        let vertices: usize =
            drawn().map(|(object, _)| object.geometry.0.positions.exact.len()).sum();
        let by_boxes = vertices > MOST_VERTICES && drawn().count() > 64;
        let count = if by_boxes { 8 * drawn().count() } else { vertices };
        ensure_room(count, size_of::<Point3>(), "the scene's outline")?;
        let mut points = Vec::with_capacity(count);
        for (object, &placement) in drawn() {
            let geometry = &object.geometry.0;
            let to_world = |point| placement * point;
            match geometry.positions.bounds {
                Some(bounds) if by_boxes => points.extend(bounds.corners().map(to_world)),
                // Through filters this is faster than `extend`.
                _ => geometry.used_positions().for_each(|point| points.push(to_world(point))),
            }
        }
        Ok(if points.is_empty() { vec![Point3::origin()] } else { points })
    }

    /// A camera that shows everything in a picture of this width over height.
    ///
    /// Fails as [`placements`](Self::placements) does, or if what `framing` gives makes a degenerate
    /// camera. For many cameras, fit each to one [`outline`](Self::outline).
    pub fn fit_camera(&self, framing: Framing, aspect: f64) -> Result<Camera> {
        framing.fit(self.outline()?.iter().copied(), aspect)
    }
}

/// No objects, studio lights and a dark grey background.
impl Default for Scene {
    fn default() -> Self {
        Self {
            objects: Vec::new(),
            lights: Light::studio(),
            ambient: Color::gray(0.1),
            environment: None,
            model_lights_shine: true,
            ambient_occlusion: false,
            ground_shadow: false,
            exposure: 1.0,
            tone_map: None,
            shows_environment: false,
            background: Color::srgb(38, 42, 50),
            background_depth: 1.0,
            clip_planes: Vec::new(),
            sort_blended: true,
            shadow_size: 2048,
            up: Unit3::y(),
            models: Vec::new(),
        }
    }
}

impl From<Object> for Scene {
    fn from(object: Object) -> Self {
        Self { objects: vec![object], ..Self::default() }
    }
}

impl<S: Space, T: Float> From<Mesh<S, T>> for Scene {
    fn from(mesh: Mesh<S, T>) -> Self {
        Object::new(mesh).into()
    }
}

impl<S: Space, T: Float> From<&Mesh<S, T>> for Scene {
    fn from(mesh: &Mesh<S, T>) -> Self {
        Object::new(mesh).into()
    }
}
