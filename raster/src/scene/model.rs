//! From an asset to a scene that keeps its hierarchy.

use std::collections::HashMap;
use std::sync::Arc;

use uvn_asset::internal::ensure_room;
use uvn_asset::{Asset, Deformation, Material, Node, Part, PlacedPart, Posture};
use uvn_kernel::prelude::*;

use super::parts::{Pieces, pieces, uv_sets};
use super::{Object, Scene};
use crate::error::Result;
use crate::geometry::Geometry;

/// What a [`Scene`] keeps of an [`Asset`] in order to pose it again, and to place its cameras and
/// lights.
#[derive(Clone, Debug, Default)]
pub struct SceneModel {
    /// As it is posed, and without the meshes that never bend.
    pub(super) asset: Asset,
    /// The nodes before any animation, if there is one.
    pub(super) rest: Vec<Node>,
    /// The index of the animation that has posed it.
    pub(super) animation: Option<usize>,
    /// The index of each node's object.
    pub(super) joints: Vec<usize>,
    pub(super) bendable: Vec<Bendable>,
    /// Why the asset could not be prepared.
    pub(super) fault: Option<Error>,
}

/// A part with a skin or morph targets, as one node shows it.
#[derive(Clone, Debug)]
pub(super) struct Bendable {
    pub(super) placed: PlacedPart,
    pub(super) deformation: Deformation,
    /// For each instance, the index of the first of its objects.
    pub(super) objects: Vec<usize>,
}

impl SceneModel {
    /// The index in its scene of the object for one of the asset's nodes.
    pub fn object_of(&self, node: usize) -> Option<usize> {
        self.joints.get(node).copied()
    }

    /// The asset's nodes, animations, materials and warnings. Its meshes have gone into the objects.
    pub fn asset(&self) -> &Asset {
        &self.asset
    }
}

/// First an object without geometry for each node, and then one for each part that shows, in file
/// order, or one for each of that part's materials. The lights are the default ones.
///
/// Instances share a [`Geometry`]. If the asset is not sound, or memory runs out, the scene is
/// empty and every use of it fails with that cause.
impl From<Asset> for Scene {
    fn from(asset: Asset) -> Self {
        let mut scene = Self { up: asset.up, ..Self::default() };
        let model = add_asset(&mut scene.objects, asset).unwrap_or_else(|cause| {
            scene.objects = Vec::new();
            SceneModel { fault: Some(cause), ..SceneModel::default() }
        });
        Self { models: vec![model], ..scene }
    }
}

/// As from an owned asset, at the cost of copying each mesh that needs normals.
impl From<&Asset> for Scene {
    fn from(asset: &Asset) -> Self {
        asset.clone().into()
    }
}

fn add_asset(objects: &mut Vec<Object>, mut asset: Asset) -> Result<SceneModel> {
    asset.whiten_repeated_colors()?;
    let kept = asset.parts.iter().map(|part| match can_bend(part) {
        true => part.clone(),
        false => {
            Part { name: part.name.clone(), materials: part.materials.clone(), ..Part::default() }
        }
    });
    let kept = kept.collect();
    let parts = std::mem::replace(&mut asset.parts, kept);
    let posture = asset.posture()?;

    // With room for a group above each part that has several materials.
    let size = |placed: PlacedPart| 2 * asset.parts[placed.part].materials.len().max(1) - 1;
    let count = asset.nodes.len() + posture.parts().map(size).sum::<usize>();
    ensure_room(count, size_of::<Object>() + size_of::<Affine3>(), "the scene's objects")?;
    objects.reserve_exact(count);

    let joints = add_joints(objects, &asset, &posture);
    let mut stock = Stock::new(&asset, parts);
    let groups = add_groups(objects, &asset);
    let mut bendable = Vec::<Bendable>::new();
    let mut places = HashMap::new();
    for placed in posture.parts() {
        let first = objects.len();
        let deformation = posture.deformation(&placed);
        for (geometry, material) in stock.looks(&placed, &deformation)? {
            objects.push(Object {
                name: posture.name(&placed).into(),
                parent: placed
                    .carrier
                    .map(|node| joints[node])
                    .or(groups.get(&placed.part).copied()),
                transform: placed.offset.with_source(),
                instance: Some(placed.instance),
                material: material.clone(),
                ..Object::new(geometry.clone())
            });
        }
        if can_bend(&asset.parts[placed.part]) {
            let place = *places.entry((placed.node, placed.part)).or_insert_with(|| {
                bendable.push(Bendable { placed, deformation, objects: Vec::new() });
                bendable.len() - 1
            });
            bendable[place].objects.push(first);
        }
    }
    let rest = if asset.animations.is_empty() { Vec::new() } else { asset.nodes.clone() };
    Ok(SceneModel { asset, rest, animation: None, joints, bendable, fault: None })
}

fn can_bend(part: &Part) -> bool {
    !(part.influences.is_empty() && part.targets.is_empty())
}

/// Adds an object for each node, and gives their indices.
fn add_joints(objects: &mut Vec<Object>, asset: &Asset, posture: &Posture<'_>) -> Vec<usize> {
    let (mut joints, group) = (vec![0; asset.nodes.len()], Object::group());
    for &index in posture.parents_first() {
        let Node { name, parent, transform, .. } = &asset.nodes[index];
        joints[index] = objects.len();
        objects.push(Object {
            name: name.clone(),
            parent: parent.map(|parent| joints[parent]),
            transform: transform.affine().with_source(),
            ..group.clone()
        });
    }
    joints
}

/// Where there are no nodes, adds an object to hold together each part that has several materials.
fn add_groups(objects: &mut Vec<Object>, asset: &Asset) -> HashMap<usize, usize> {
    let mut groups = HashMap::new();
    for (index, part) in asset.parts.iter().enumerate() {
        if asset.nodes.is_empty() && part.materials.len() > 1 {
            groups.insert(index, objects.len());
            objects.push(Object::group().named(&*part.name));
        }
    }
    groups
}

/// A geometry for each of a part's materials.
type Looks = Vec<(Geometry, Material)>;

/// Prepares each part once, when it first shows.
struct Stock<'a> {
    asset: &'a Asset,
    /// Each is given up when it is prepared, so that its mesh need not be copied.
    parts: Vec<Option<Part>>,
    /// By the part, and by the node too if that bends it.
    looks: HashMap<(usize, Option<usize>), Looks>,
    /// For parts that differ only in their materials.
    by_mesh: HashMap<(*const Mesh, [u32; 2], usize), Pieces>,
}

impl<'a> Stock<'a> {
    fn new(asset: &'a Asset, parts: Vec<Part>) -> Self {
        let parts = parts.into_iter().map(Some).collect();
        Self { asset, parts, looks: HashMap::new(), by_mesh: HashMap::new() }
    }

    fn looks(&mut self, placed: &PlacedPart, deformation: &Deformation) -> Result<&Looks> {
        let key = (placed.part, placed.node.filter(|_| !deformation.is_none()));
        if !self.looks.contains_key(&key) {
            let looks = self.prepare(placed.part, deformation)?;
            self.looks.insert(key, looks);
        }
        Ok(&self.looks[&key])
    }

    fn prepare(&mut self, index: usize, deformation: &Deformation) -> Result<Looks> {
        // Only a part that can bend is prepared twice, and the asset has kept those.
        let part = self.parts[index].take().unwrap_or_else(|| self.asset.parts[index].clone());
        let groups = 0..part.materials.len().max(1) as u32;
        let materials: Vec<_> = groups.map(|group| self.asset.material_of(&part, group)).collect();
        let sets = uv_sets(self.asset, &part);
        let key = (Arc::as_ptr(&part.mesh), sets, materials.len());
        let pieces = match self.by_mesh.get(&key) {
            _ if !deformation.is_none() => pieces(part, deformation, sets)?,
            Some(known) => known.clone(),
            None => {
                let pieces = pieces(part, deformation, sets)?;
                self.by_mesh.entry(key).or_insert(pieces).clone()
            }
        };
        let look = |(group, geometry)| (geometry, Material::clone(&materials[group as usize]));
        Ok(pieces.into_iter().map(|piece: (u32, _)| look(piece)).collect())
    }
}
