//! One thing in a scene.

use uvn_asset::{Material, Shading, Slot, TextureImage};
use uvn_kernel::prelude::*;

use crate::geometry::Geometry;
use crate::shader::Shader;
use crate::style::Style;
use crate::texture::Content;

/// A geometry, placed and given a look. With no geometry, it is a joint for its children to hang on.
#[derive(Clone, Debug)]
pub struct Object {
    /// What to call it.
    pub name: String,
    /// The index of the earlier object that it moves with.
    pub parent: Option<usize>,
    /// Where it stands: in its parent's coordinates, or with none in the world.
    pub transform: Affine3<Model, World>,
    /// What is drawn, which many objects can share.
    pub geometry: Geometry,
    /// Neighbouring objects that have the same number here are one [instance](super::Scene::instances).
    pub instance: Option<usize>,
    /// How it looks.
    pub material: Material,
    /// How it covers pixels and meets the depth buffer.
    pub style: Style,
    /// Stages that take the place of the built-in ones.
    pub shader: Option<Shader>,
}

impl Object {
    /// A `&Mesh` or a [`Geometry`] at its own coordinates, in the default material: white if it has
    /// vertex colours, so that they show as they are.
    pub fn new(geometry: impl Into<Geometry>) -> Self {
        let geometry = geometry.into();
        Self {
            name: String::new(),
            parent: None,
            transform: Affine3::identity().with_source(),
            instance: None,
            material: Material::plain(geometry.0.colors.is_some()),
            geometry,
            style: Style::default(),
            shader: None,
        }
    }

    /// An object with nothing to draw.
    pub fn group() -> Self {
        Self::new(Geometry::default())
    }

    /// The object with this name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The object with a [`Material`], or with the default one in a `Color` or a `Texture`.
    pub fn with_material(self, material: impl Into<Material>) -> Self {
        Self { material: material.into(), ..self }
    }

    /// The object in this style.
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The object, drawn by these stages.
    pub fn with_shader(self, shader: Shader) -> Self {
        Self { shader: Some(shader), ..self }
    }

    /// The object after a further move, in its parent's coordinates or the world's. So
    /// `moved(a).moved(b)` is `moved(a.then(b))`.
    pub fn moved(self, motion: Affine3) -> Self {
        Self { transform: self.transform.then(motion), ..self }
    }

    /// Whether there is anything to draw at this place. glTF hides a node by scaling it to nothing.
    pub(crate) fn is_drawn(&self, to_world: Affine3<Model, World>) -> bool {
        let is_hidden = self.shader.is_none() && to_world.axes() == [Vector3::zero(); 3];
        self.geometry.bounds().is_some() && !is_hidden
    }

    /// Whether it shows the picture of the other objects through itself.
    pub(crate) fn is_glass(&self) -> bool {
        self.is_physical() && self.material.pbr.as_ref().is_some_and(|pbr| pbr.transmission > 0.0)
    }

    fn is_physical(&self) -> bool {
        self.material.shading == Shading::Pbr && self.shader.is_none()
    }

    pub(crate) fn casts_shadows(&self) -> bool {
        self.geometry.bounds().is_some() && !self.material.alpha.blends() && !self.is_glass()
    }

    /// Its geometry, with tangents if its material needs them.
    pub(crate) fn shaded_geometry(&self) -> &Geometry {
        let Material { maps, pbr, .. } = &self.material;
        if !self.is_physical() {
            return &self.geometry;
        }
        let normals = maps.get(&Slot::Normal).or(maps.get(&Slot::ClearcoatNormal));
        let needs_tangents =
            normals.is_some() || pbr.as_ref().is_some_and(|it| it.anisotropy > 0.0);
        let pair = usize::from(normals.is_some_and(|map| map.uv_set != self.material.uv_set()));
        needs_tangents
            .then(|| self.geometry.with_tangents(pair))
            .flatten()
            .unwrap_or(&self.geometry)
    }

    /// The images that the built-in stages read.
    pub(crate) fn drawn_images(&self) -> impl Iterator<Item = (&TextureImage, Content)> {
        let Material { texture, emissive_texture, maps, .. } = &self.material;
        let further = maps.iter().filter(|(slot, _)| self.is_physical() && slot.is_drawn());
        (texture.iter().map(|texture| (texture, Content::of_color(&self.material))))
            .chain(emissive_texture.iter().map(|texture| (texture, Content::Color)))
            .chain(further.map(|(slot, texture)| (texture, Content::of(slot))))
            .filter(|_| self.shader.is_none() && self.geometry.0.uvs.is_some())
            .map(|(texture, content)| (&texture.image, content))
    }
}
