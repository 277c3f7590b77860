//! A loaded model, as plain data.

use std::path::PathBuf;
use std::sync::Arc;

use uvn_kernel::prelude::*;

use crate::color::Color;
use crate::material::Material;

/// What a model file holds. For glTF, that is its default scene at rest.
///
/// Names are as the file has them; pass them through [`plain_text`](super::plain_text) for a terminal.
#[derive(Clone, Debug)]
pub struct Asset {
    /// The geometry, in file order, with a part for each instance.
    pub parts: Vec<Part>,
    /// The hierarchy of a glTF scene, each parent before its children. Other formats have none.
    pub nodes: Vec<Node>,
    /// The cameras of a glTF scene, in file order.
    pub cameras: Vec<AssetCamera>,
    /// The way up by the format's custom: z for STL, and else y. The geometry is never turned.
    pub up: Unit3,
    /// The materials, buffers and textures that it names, as sorted canonical paths. One that is
    /// missing is listed where its relative name leads.
    pub other_files: Vec<PathBuf>,
    /// What was missing or left out, each as a line of plain text.
    pub warnings: Vec<String>,
}

/// A mesh, placed and given a material.
#[derive(Clone, Debug)]
pub struct Part {
    /// The name of the object, group, solid or node. It may be empty, and need not be unique.
    pub name: String,
    /// The geometry as the file has it, which instances share.
    pub mesh: Arc<Mesh<Model>>,
    /// Where it stands. This is finite, but may mirror or be singular.
    pub transform: Affine3<Model, World>,
    /// The index of the [`Node`] that carries it, if any does.
    pub node: Option<usize>,
    /// How it looks.
    pub material: Material,
    /// What the file calls the material, if the part has one. Parts with one name look alike.
    pub material_name: Option<String>,
    /// How a [`Scene`](crate::Scene) shades the mesh if it has no normals.
    pub smoothing: Smoothing,
}

impl Part {
    /// The mesh where it stands in the world. Fails if that takes a position out of range.
    pub fn placed(&self) -> uvn_kernel::Result<Mesh> {
        self.mesh.transformed(self.transform)
    }
}

/// A joint, which carries parts and further nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Its name, which may be empty and need not be unique.
    pub name: String,
    /// The index of the earlier node that carries it.
    pub parent: Option<usize>,
    /// Where it stands in the world, its parents' transforms applied. This is finite.
    pub transform: Affine3<Model, World>,
}

/// Which edges of a mesh without normals look smooth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Smoothing {
    /// Those that bend by 35° or less.
    #[default]
    ByAngle,
    /// Those within one of OBJ's [smoothing groups](Mesh::with_smoothing_groups).
    Groups(Arc<[u32]>),
    /// None, as glTF requires.
    Flat,
}

/// A camera that a file defines.
#[derive(Clone, Debug)]
pub struct AssetCamera {
    /// The name of the camera, or else of its node.
    pub name: String,
    /// The camera. Its aspect ratio is 1 unless the file states one.
    pub camera: Camera,
}

/// One part at the mesh's own coordinates, with y up.
impl<S: Space> From<Mesh<S>> for Asset {
    fn from(mesh: Mesh<S>) -> Self {
        vec![Part::from(mesh)].into()
    }
}

/// These parts, with y up.
impl From<Vec<Part>> for Asset {
    fn from(parts: Vec<Part>) -> Self {
        Self {
            parts,
            nodes: Vec::new(),
            cameras: Vec::new(),
            up: Unit3::y(),
            other_files: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

/// The mesh at its own coordinates in the default material, or in white if it has vertex colours.
impl<S: Space> From<Mesh<S>> for Part {
    fn from(mesh: Mesh<S>) -> Self {
        Self {
            name: String::new(),
            material: if mesh.colors().is_some() {
                Color::WHITE.into()
            } else {
                Material::default()
            },
            mesh: Arc::new(mesh.in_space()),
            transform: Affine3::identity().with_source(),
            node: None,
            material_name: None,
            smoothing: Smoothing::default(),
        }
    }
}
