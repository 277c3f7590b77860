//! The one container between files and scenes.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::PathBuf;

use uvn_kernel::prelude::*;

use super::animation::Animation;
use super::deformation::Skin;
use super::key::Key;
use super::node::Node;
use super::part::Part;
use crate::material::Material;

/// A model as its author made it. Readers fill it and writers take it.
///
/// Its lists are in the file's order, and refer to each other by index. Names are as the file has
/// them, control characters included.
#[derive(Clone, Debug, PartialEq)]
pub struct Asset {
    /// The geometry, each piece once however often it shows.
    pub parts: Vec<Part>,
    /// The hierarchy that places the parts. Without any, each part shows once, where it is.
    pub nodes: Vec<Node>,
    /// Selections of the nodes, of which [`scene`](Self::scene) shows. Without any, all nodes show.
    pub scenes: Vec<AssetScene>,
    /// The index of the scene that shows.
    pub scene: usize,
    /// How the parts look.
    pub materials: Vec<Material>,
    /// How a part without a material looks, where that is stated, as glTF does. Else it is
    /// [plain](Material::plain).
    pub default_material: Option<Material>,
    /// The names of other sets of materials, which [`choose_variant`](Self::choose_variant) puts on.
    pub variants: Vec<String>,
    /// What bends parts.
    pub skins: Vec<Skin>,
    /// What moves nodes.
    pub animations: Vec<Animation>,
    /// The way up by the format's custom: z for STL, and else y. The geometry is never turned.
    pub up: Unit3,
    /// The credit that the file gives.
    pub copyright: Option<String>,
    /// Every file that the model names, whether or not it was used or could be, as sorted canonical
    /// paths. One that is missing is listed where its name leads.
    pub other_files: Vec<PathBuf>,
    /// What was missing or left out, each as a line of plain text.
    pub warnings: Vec<String>,
}

/// One of the arrangements that a file offers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AssetScene {
    /// Its name, which may be empty.
    pub name: String,
    /// The indices of the nodes that show, with all that they carry.
    pub roots: Vec<usize>,
}

impl Asset {
    /// Moves the nodes to where an animation has them after so many seconds. What that animation
    /// does not change stays as it is. Fails if there is no such animation, or the time is NaN.
    pub fn pose(&mut self, animation: impl Into<Key>, time: f64) -> Result<(), Error> {
        let index = self.find_animation(&animation.into())?;
        self.animations[index].apply(time, &mut self.nodes)
    }

    /// Gives the parts the materials of one of the [`variants`](Self::variants), and drops the
    /// others. To try several, choose each in a clone, which shares the meshes and the images.
    /// Fails if there is no such variant, and lists those that there are.
    pub fn choose_variant(&mut self, variant: impl Into<Key>) -> Result<(), Error> {
        let index = self.find_variant(&variant.into())?;
        for part in &mut self.parts {
            if let Some(material) = std::mem::take(&mut part.variants).remove(&index) {
                part.materials = vec![Some(material)];
            }
        }
        self.variants.clear();
        Ok(())
    }

    /// Moves the whole model, with its skins and animations. Where it has nodes, each of the topmost
    /// gets a new parent. Fails if a position would not be finite.
    pub fn transform(&mut self, transform: Affine3) -> Result<(), Error> {
        let count = self.nodes.len();
        for part in self.parts.iter_mut().filter(|_| count == 0) {
            part.mesh = part.mesh.transformed(transform)?.into();
        }
        for root in 0..count {
            if self.nodes[root].parent.is_none() {
                self.nodes[root].parent = Some(self.nodes.len());
                self.nodes.push(Node { transform: transform.into(), ..Node::default() });
            }
        }
        for root in self.scenes.iter_mut().flat_map(|scene| &mut scene.roots) {
            let parent = self.nodes.get(*root).and_then(|node| node.parent);
            *root = parent.filter(|&parent| parent >= count).unwrap_or(*root);
        }
        Ok(())
    }

    /// The index of an animation. The error lists those that there are.
    pub fn find_animation(&self, key: &Key) -> Result<usize, Error> {
        key.find("animation", self.animations.iter().map(|animation| animation.name.as_str()))
    }

    /// The index of a variant. The error lists those that there are.
    pub fn find_variant(&self, key: &Key) -> Result<usize, Error> {
        key.find("variant", self.variants.iter().map(String::as_str))
    }

    /// How one of a part's material groups looks.
    pub fn material_of(&self, part: &Part, group: u32) -> Cow<'_, Material> {
        self.material_or_default(part, part.material(group))
    }

    /// The material at an index, or else what a part has without one.
    pub(crate) fn material_or_default(
        &self,
        part: &Part,
        index: Option<usize>,
    ) -> Cow<'_, Material> {
        let own = index.and_then(|index| self.materials.get(index));
        match own.or(self.default_material.as_ref()) {
            Some(material) => Cow::Borrowed(material),
            None => Cow::Owned(Material::plain(part.mesh.colors().is_some())),
        }
    }

    /// A name for each material that no other has: its own, or else one with its index.
    pub fn material_names(&self) -> Vec<String> {
        let mut taken = HashSet::new();
        let unique = |(index, material): (usize, &Material)| {
            let own = material.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
            let mut name = own.map_or(format!("material_{index}"), String::from);
            while !taken.insert(name.clone()) {
                name = format!("{name}_{index}");
            }
            name
        };
        self.materials.iter().enumerate().map(unique).collect()
    }
}

/// Nothing, with y up.
impl Default for Asset {
    fn default() -> Self {
        Vec::new().into()
    }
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
            scenes: Vec::new(),
            scene: 0,
            materials: Vec::new(),
            default_material: None,
            variants: Vec::new(),
            skins: Vec::new(),
            animations: Vec::new(),
            up: Unit3::y(),
            copyright: None,
            other_files: Vec::new(),
            warnings: Vec::new(),
        }
    }
}
