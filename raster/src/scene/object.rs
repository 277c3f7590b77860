//! One thing in a scene.

use uvn_kernel::prelude::*;

use crate::color::Color;
use crate::geometry::Geometry;
use crate::material::Material;
use crate::shader::Shader;
use crate::style::Style;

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
            material: if geometry.0.colors.is_some() {
                Color::WHITE.into()
            } else {
                Material::default()
            },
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

    /// The object with a [`Material`], or with the default one in a [`Color`] or a `Texture`.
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
}
