//! The node hierarchy, flattened.

use gltf::json::Index;
use uvn_kernel::prelude::*;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Node, entry, malformed};
use crate::import::error::LoadCause;
use crate::import::options::{Limits, admit};

/// A node, where it stands in the world.
pub(super) struct Placed<'a> {
    pub(super) node: &'a Node,
    /// Its parent's index among the placed nodes.
    pub(super) parent: Option<usize>,
    pub(super) placement: Affine3,
}

/// The nodes of the default scene, depth first.
/// A file without scenes shows all its nodes.
pub(super) fn place_nodes<'a>(
    document: &'a Document<'_>,
    limits: &Limits,
) -> Result<Vec<Placed<'a>>, LoadCause> {
    let (nodes, scenes) = (&document.hierarchy.nodes, &document.hierarchy.scenes);
    let roots = match document.root.scene {
        _ if scenes.is_empty() => roots_first(nodes),
        Some(index) => entry(scenes, index, "scenes")?.nodes.clone(),
        None => scenes[0].nodes.clone(),
    };
    let (mut placed, mut is_placed) = (Vec::<Placed<'_>>::new(), vec![false; nodes.len()]);
    for root in roots {
        if is_placed.get(root.value()) == Some(&true) {
            continue;
        }
        let mut pending = vec![(root, None, 1)];
        while let Some((index, parent, depth)) = pending.pop() {
            let node = entry(nodes, index, "nodes")?;
            if std::mem::replace(&mut is_placed[index.value()], true) {
                return Err(malformed(format_args!(
                    "nodes[{index}] is in a cycle or has two parents"
                )));
            }
            admit(depth, limits.depth, "levels of nodes")?;
            let above =
                parent.map_or(Affine3::identity(), |parent: usize| placed[parent].placement);
            let placement = above * local_transform(node);
            if !placement.is_finite() {
                return Err(malformed(format_args!(
                    "the transform of nodes[{index}] is not finite"
                )));
            }
            let this = Some(placed.len());
            placed.push(Placed { node, parent, placement });
            pending.extend(node.children.iter().rev().map(|&child| (child, this, depth + 1)));
        }
    }
    Ok(placed)
}

/// Nodes that are no one's child, and then the rest, which are still unplaced only if in a cycle.
fn roots_first(nodes: &[Node]) -> Vec<Index<Node>> {
    let children: std::collections::HashSet<_> =
        nodes.iter().flat_map(|node| &node.children).collect();
    let mut all: Vec<_> = (0..nodes.len() as u32).map(Index::new).collect();
    all.sort_by_key(|index| children.contains(index));
    all
}

fn local_transform(node: &Node) -> Affine3 {
    let Some(matrix) = node.matrix else {
        return compose(node.translation, node.rotation, node.scale);
    };
    let column = |i: usize| [matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]];
    Affine3::from_axes(column(3).into(), [0, 1, 2].map(|i| column(i).into()))
}

/// A quaternion of zeros, which some exporters write, turns nothing.
fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> Affine3 {
    let rotation = rotation.and_then(|quaternion| Rotation::from_quaternion(quaternion).ok());
    Affine3::scale_axes(scale.unwrap_or([1.0; 3]))
        .then(rotation.map_or(Affine3::identity(), Affine3::from))
        .then(Affine3::translation(translation.unwrap_or_default().into()))
}

/// Where a node shows its mesh, within the node: once, unless `EXT_mesh_gpu_instancing` says otherwise.
pub(super) struct Instances<'a>([Option<Accessor<'a>>; 3]);

impl<'a> Instances<'a> {
    pub(super) fn new(node: &Node, buffers: &'a Buffers<'_>) -> Result<Self, LoadCause> {
        let accessor = |name, width| {
            let index =
                node.extensions.instancing.as_ref().and_then(|list| list.attributes.get(name));
            index.map(|&index| Accessor::new(buffers, index, width)).transpose()
        };
        Ok(Self([accessor("TRANSLATION", 3)?, accessor("ROTATION", 4)?, accessor("SCALE", 3)?]))
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().flatten().map(|accessor| accessor.count).min().unwrap_or(1)
    }

    pub(super) fn transform(&self, instance: usize) -> Affine3 {
        let [translation, rotation, scale] = self.0.each_ref().map(Option::as_ref);
        compose(
            translation.map(|a| a.get(instance)),
            rotation.map(|a| a.get(instance)),
            scale.map(|a| a.get(instance)),
        )
    }
}
