//! What is drawn, as plain data.

use uvn_kernel::algebra::Float;
use uvn_kernel::prelude::*;

use crate::color::Color;
use crate::error::Result;
use crate::geometry::Geometry;
use crate::light::Light;
use crate::material::Material;

/// Objects and the light on them.
///
/// ```
/// use uvn_raster::prelude::*;
///
/// let corners = vec![point3(0.0, 0.0, 0.0), point3(1.0, 0.0, 0.0), point3(0.0, 1.0, 0.0)];
/// let red = Object::new(&Mesh::new(corners, vec![[0, 1, 2]])?).with_material(Color::srgb(200, 40, 30));
/// let copy = red.clone().moved(Affine3::translation(vector3(2.0, 0.0, 0.0)));
///
/// let scene = Scene { objects: vec![red, copy], background: Color::WHITE, ..Scene::default() };
/// assert_eq!(scene.fit_camera(Framing::default(), 1.0)?.lens.aspect(), 1.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    /// What is drawn, in order.
    pub objects: Vec<Object>,
    /// The lights. By default, [`Light::studio`].
    pub lights: Vec<Light>,
    /// The light that reaches every surface alike.
    pub ambient: Color,
    /// What shows where nothing is drawn.
    pub background: Color,
}

/// A geometry, placed and given a material.
#[derive(Clone, Debug)]
pub struct Object {
    /// What to call it.
    pub name: String,
    /// Its triangles, which many objects can share.
    pub geometry: Geometry,
    /// Where it stands. Rendering fails if this is singular or not finite.
    pub transform: Affine3<Model, World>,
    /// How it looks.
    pub material: Material,
}

impl Object {
    /// A `&Mesh` or a [`Geometry`] at its own coordinates, in the default material: white if it has
    /// vertex colours, so that they show as they are.
    pub fn new(geometry: impl Into<Geometry>) -> Self {
        let geometry = geometry.into();
        let material =
            if geometry.0.colors.is_some() { Color::WHITE.into() } else { Material::default() };
        Self {
            name: String::new(),
            geometry,
            transform: Affine3::identity().with_source(),
            material,
        }
    }

    /// The object with a [`Material`], or with the default one in a [`Color`].
    pub fn with_material(self, material: impl Into<Material>) -> Self {
        Self { material: material.into(), ..self }
    }

    /// The object after a further move in the world.
    pub fn moved(self, motion: Affine3) -> Self {
        Self { transform: self.transform.then(motion), ..self }
    }
}

impl Scene {
    /// A camera that shows every triangle in a picture of this width over height.
    ///
    /// An empty scene is framed as a point at the origin. Fails if a transform is not finite, or
    /// what `framing` gives makes a degenerate camera.
    pub fn fit_camera(&self, framing: Framing, aspect: f64) -> Result<Camera> {
        Ok(framing.fit(self.points().iter().copied(), aspect)?)
    }

    /// `camera` with clip planes that enclose every triangle, apart from a plane that is given.
    /// Fails as [`fit_camera`](Self::fit_camera) does.
    pub fn fit_clip_planes(
        &self,
        camera: Camera,
        near: Option<f64>,
        far: Option<f64>,
    ) -> Result<Camera> {
        Ok(camera.fit_clip_planes(self.points(), near, far)?)
    }

    fn points(&self) -> Vec<Point3> {
        let in_world = |object: &Object| {
            let transform = object.transform;
            object.geometry.used_points().into_iter().map(move |point| transform * point)
        };
        let points: Vec<_> = self.objects.iter().flat_map(in_world).collect();
        if points.is_empty() { vec![Point3::origin()] } else { points }
    }
}

/// No objects, studio lights and a dark grey background.
impl Default for Scene {
    fn default() -> Self {
        Self {
            objects: Vec::new(),
            lights: Light::studio(),
            ambient: Color::gray(0.1),
            background: Color::srgb(38, 42, 50),
        }
    }
}

impl From<Object> for Scene {
    fn from(object: Object) -> Self {
        Self { objects: vec![object], ..Self::default() }
    }
}

impl<S: Space, T: Float> From<&Mesh<S, T>> for Scene {
    fn from(mesh: &Mesh<S, T>) -> Self {
        Object::new(mesh).into()
    }
}
