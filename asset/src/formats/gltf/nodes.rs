//! The node hierarchy and the scenes.

use std::sync::Arc;

use uvn_kernel::prelude::*;

use super::accessor::{Accessor, Accessors};
use super::document::{Document, entry, malformed};
use super::motion::affine;
use super::schema::{self, short_name};
use crate::error::LoadCause;
use crate::model::{Asset, AssetScene, Node, NodeTransform, Trs};
use crate::options::{Limits, admit};

/// An asset of the file's nodes and scenes, which carry nothing yet.
pub(super) fn hierarchy(document: &Document<'_>, limits: &Limits) -> Result<Asset, LoadCause> {
    let schema::Contents { nodes: all, scenes, .. } = &document.contents;
    let mut asset = Asset { nodes: all.iter().map(node).collect(), ..Asset::default() };
    for (parent, json) in all.iter().enumerate() {
        for &child in &json.children {
            entry(all, child, "nodes")?;
            if asset.nodes[child.value()].parent.replace(parent).is_some() {
                return Err(malformed(format_args!("nodes[{child}] has two parents")));
            }
        }
    }
    if let Some(index) = document.root.scene.filter(|_| !scenes.is_empty()) {
        entry(scenes, index, "scenes")?;
        asset.scene = index.value();
    }
    if let Some(shown) = scenes.get(asset.scene) {
        shown.nodes.iter().try_for_each(|&root| entry(all, root, "nodes").map(drop))?;
    }
    let scene = |json: &schema::Scene| AssetScene {
        name: short_name(json.name.as_deref()),
        roots: json
            .nodes
            .iter()
            .map(|root| root.value())
            .filter(|&root| root < all.len())
            .collect(),
    };
    asset.scenes = scenes.iter().map(scene).collect();

    let mut depths = vec![0; all.len()];
    for &index in asset.posture()?.parents_first() {
        depths[index] = 1 + asset.nodes[index].parent.map_or(0, |parent| depths[parent]);
        admit(depths[index], limits.depth, "levels of nodes")?;
    }
    Ok(asset)
}

fn node(json: &schema::Node) -> Node {
    let transform = match json.matrix {
        Some(matrix) => NodeTransform::Matrix(affine(matrix)),
        None => NodeTransform::Trs(trs(json.translation, json.rotation, json.scale)),
    };
    Node {
        name: short_name(json.name.as_deref()),
        transform,
        hidden: json.extensions.visibility["visible"] == false,
        ..Node::default()
    }
}

/// A quaternion of zeros, which some exporters write, turns nothing.
fn trs(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> Trs {
    let rotation = rotation.and_then(|quaternion| Rotation::from_quaternion(quaternion).ok());
    Trs {
        translation: translation.unwrap_or_default().into(),
        rotation: rotation.unwrap_or(Rotation::identity()),
        scale: scale.unwrap_or([1.0; 3]),
    }
}

/// Where `EXT_mesh_gpu_instancing` shows a node's mesh, within the node.
pub(super) struct Instances<'a>([Option<&'a Accessor<'a>>; 3]);

impl<'a> Instances<'a> {
    pub(super) fn new(
        node: &schema::Node,
        accessors: &'a Accessors<'a>,
    ) -> Result<Self, LoadCause> {
        let accessor = |name, width| {
            let index =
                node.extensions.instancing.as_ref().and_then(|list| list.attributes.get(name));
            index.map(|&index| accessors.get(index, width..=4)).transpose()
        };
        Ok(Self([accessor("TRANSLATION", 3)?, accessor("ROTATION", 4)?, accessor("SCALE", 3)?]))
    }

    /// `None` without the extension, when the mesh shows once.
    pub(super) fn count(&self) -> Option<usize> {
        self.0.iter().flatten().map(|accessor| accessor.count).min()
    }

    pub(super) fn read(&self) -> Result<Option<Arc<[Trs]>>, LoadCause> {
        let [translation, rotation, scale] = self.0;
        let place = |instance| {
            let place = trs(
                translation.map(|all| all.get(instance)),
                rotation.map(|all| all.get(instance)),
                scale.map(|all| all.get(instance)),
            );
            match Affine3::from(place).is_finite() {
                true => Ok(place),
                false => Err(Error::NotFinite("transform of an instance").into()),
            }
        };
        self.count().map(|count| (0..count).map(place).collect()).transpose()
    }
}
