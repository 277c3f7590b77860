//! Where everything stands, worked out from the nodes' own transforms.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::Arc;

use uvn_kernel::prelude::*;

use super::asset::Asset;
use super::deformation::{Deformation, Skin};
use super::node::{Node, Trs};
use crate::error::AssetError;

/// An asset with its hierarchy worked out.
#[derive(Debug)]
pub struct Posture<'a> {
    asset: &'a Asset,
    parents_first: Vec<usize>,
    standings: Vec<Standing>,
    /// For each skin, the root that carries all its joints, if one does.
    skin_roots: Vec<Option<usize>>,
    joints: Vec<OnceCell<Arc<[Affine3]>>>,
}

#[derive(Clone, Copy, Debug)]
struct Standing {
    in_world: Affine3,
    /// Its topmost ancestor, or itself.
    root: usize,
    in_root: Affine3,
    in_scene: bool,
    hidden: bool,
}

/// One showing of one part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedPart {
    /// The index of the part.
    pub part: usize,
    /// The index of the node that shows it, if the asset has nodes.
    pub node: Option<usize>,
    /// Counts the instances from 0. The parts that a node shows in one place are one instance.
    pub instance: usize,
    /// The index of the node that it moves with. For a skin, that is the root of all its joints.
    pub carrier: Option<usize>,
    /// Where it stands in that node, or with none in the world.
    pub offset: Affine3,
}

impl Asset {
    /// Works out the hierarchy. Fails if a transform is not finite, an index is out of range, or
    /// nodes form a cycle, none of which a loaded asset has.
    pub fn posture(&self) -> Result<Posture<'_>, Error> {
        self.posture_with(|node| self.nodes[node].transform.affine())
    }

    /// As [`posture`](Self::posture), with other transforms for the nodes, by their indices.
    pub fn posture_with(&self, local: impl Fn(usize) -> Affine3) -> Result<Posture<'_>, Error> {
        self.check_indices()?;
        let parents_first = parents_first(&self.nodes)?;
        let roots: Option<HashSet<_>> =
            self.scenes.get(self.scene).map(|scene| scene.roots.iter().collect());
        let unplaced = Standing {
            in_world: Affine3::identity(),
            root: 0,
            in_root: Affine3::identity(),
            in_scene: false,
            hidden: false,
        };
        let mut standings = vec![unplaced; self.nodes.len()];
        for &index in &parents_first {
            let (node, local) = (&self.nodes[index], local(index));
            let is_root = roots.as_ref().is_none_or(|roots| roots.contains(&index));
            let above =
                node.parent.map_or(Standing { root: index, ..unplaced }, |it| standings[it]);
            standings[index] = Standing {
                in_world: above.in_world * local,
                root: above.root,
                in_root: if node.parent.is_some() { above.in_root * local } else { above.in_root },
                in_scene: above.in_scene || is_root,
                hidden: above.hidden || node.hidden,
            };
            if !standings[index].in_world.is_finite() {
                return Err(fault(index, "has a transform that is not finite"));
            }
        }
        let common_root = |skin: &Skin| {
            let mut roots = skin.joints.iter().map(|&(node, _)| standings[node].root);
            roots.next().filter(|&first| roots.all(|root| root == first))
        };
        let skin_roots = self.skins.iter().map(common_root).collect();
        let joints = vec![OnceCell::new(); self.skins.len()];
        Ok(Posture { asset: self, parents_first, standings, skin_roots, joints })
    }

    fn check_indices(&self) -> Result<(), Error> {
        let count = self.nodes.len();
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent.is_some_and(|parent| parent >= count) {
                return Err(fault(index, "has a parent that does not exist"));
            } else if self.parts.get(node.parts.clone()).is_none() {
                return Err(fault(index, "shows parts that do not exist"));
            } else if node.skin.is_some_and(|skin| skin >= self.skins.len()) {
                return Err(fault(index, "has a skin that does not exist"));
            }
        }
        let mut joints = self.skins.iter().flat_map(|skin| &skin.joints);
        match joints.find(|(node, _)| *node >= count) {
            Some(&(node, _)) => Err(fault(node, "is a joint of a skin, but does not exist")),
            None => Ok(()),
        }
    }
}

impl<'a> Posture<'a> {
    /// The index of every node, in the file's order but for that each comes after its parent.
    pub fn parents_first(&self) -> &[usize] {
        &self.parents_first
    }

    /// Where a node stands in the world, if there is one of that index.
    pub fn placement(&self, node: usize) -> Option<Affine3> {
        Some(self.standings.get(node)?.in_world)
    }

    /// The nodes of the scene that shows, with their indices. Hidden ones are among them.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, &'a Node)> {
        self.asset.nodes.iter().enumerate().filter(|&(index, _)| self.standings[index].in_scene)
    }

    /// Those of the [`nodes`](Self::nodes) that are not hidden.
    pub fn shown_nodes(&self) -> impl Iterator<Item = (usize, &'a Node)> {
        self.nodes().filter(|&(index, _)| !self.standings[index].hidden)
    }

    /// Every part wherever it shows, in the file's order: by node, by instance, and then by part.
    pub fn parts(&self) -> impl Iterator<Item = PlacedPart> {
        let Asset { parts, nodes, .. } = self.asset;
        let loose = (0..if nodes.is_empty() { parts.len() } else { 0 }).map(|part| PlacedPart {
            part,
            node: None,
            instance: part,
            carrier: None,
            offset: Affine3::identity(),
        });
        let showing = self.shown_nodes().filter(|(_, node)| !node.parts.is_empty());
        let instances = showing.flat_map(|(index, node)| {
            let once = node.instances.is_none().then(Trs::default);
            let places = node.instances.iter().flat_map(|places| places.iter().copied());
            places.chain(once).map(move |place| (index, node, Affine3::from(place)))
        });
        let carried = instances.enumerate().flat_map(move |(instance, (index, node, offset))| {
            node.parts.clone().map(move |part| {
                let skin = self.skin_of(node, part);
                let carrier = skin.map_or(Some(index), |skin| self.skin_roots[skin]);
                PlacedPart { part, node: Some(index), instance, carrier, offset }
            })
        });
        loose.chain(carried)
    }

    /// The index of each material that shows, once, in the order of first use.
    pub fn materials(&self) -> Vec<usize> {
        let (mut parts, mut materials) = (HashSet::new(), HashSet::new());
        let shown = self.parts().filter(|placed| parts.insert(placed.part));
        let used =
            shown.flat_map(|placed| self.asset.parts[placed.part].materials.iter().flatten());
        used.copied()
            .filter(|&it| it < self.asset.materials.len() && materials.insert(it))
            .collect()
    }

    /// The name of a part's node, or else its own.
    pub fn name(&self, placed: &PlacedPart) -> &'a str {
        let node = placed.node.map(|node| &self.asset.nodes[node].name);
        node.filter(|name| !name.is_empty()).unwrap_or(&self.asset.parts[placed.part].name)
    }

    /// What bends a part before it is placed.
    pub fn deformation(&self, placed: &PlacedPart) -> Deformation {
        let mut deformation = Deformation::default();
        let Some(node) = placed.node.map(|node| &self.asset.nodes[node]) else {
            return deformation;
        };
        let mut weights = node.weights.iter().take(self.asset.parts[placed.part].targets.len());
        if weights.any(|&weight| weight != 0.0) {
            deformation.weights = Arc::clone(&node.weights);
        }
        if let Some(skin) = self.skin_of(node, placed.part) {
            deformation.joints = Arc::clone(self.joints[skin].get_or_init(|| self.joints_of(skin)));
        }
        deformation
    }

    /// Where a part stands in the world once it is bent.
    pub fn transform(&self, placed: &PlacedPart) -> Affine3 {
        placed.carrier.map_or(placed.offset, |node| self.standings[node].in_world * placed.offset)
    }

    /// A part as it shows: bent, in its place, and with the texture coordinates of its colour.
    /// Fails if a position would not be finite.
    pub fn mesh(&self, placed: &PlacedPart) -> Result<Arc<Mesh>, Error> {
        let part = &self.asset.parts[placed.part];
        let uv_set = self.asset.material_of(part, 0).uv_set();
        let (mesh, transform) =
            (part.deformed(&self.deformation(placed), uv_set)?, self.transform(placed));
        Ok(if transform == Affine3::identity() {
            mesh
        } else {
            mesh.transformed(transform)?.into()
        })
    }

    fn skin_of(&self, node: &Node, part: usize) -> Option<usize> {
        node.skin.filter(|_| !self.asset.parts[part].influences.is_empty())
    }

    /// Within their common root, so that moving the whole figure bends nothing anew.
    fn joints_of(&self, skin: usize) -> Arc<[Affine3]> {
        let joint = |&(node, into_node): &(usize, Affine3)| match self.skin_roots[skin] {
            Some(_) => self.standings[node].in_root * into_node,
            None => self.standings[node].in_world * into_node,
        };
        self.asset.skins[skin].joints.iter().map(joint).collect()
    }
}

fn parents_first(nodes: &[Node]) -> Result<Vec<usize>, Error> {
    let (mut order, mut is_listed) = (Vec::with_capacity(nodes.len()), vec![false; nodes.len()]);
    for index in 0..nodes.len() {
        let start = order.len();
        let ancestry = std::iter::successors(Some(index), |&node| nodes[node].parent);
        order.extend(ancestry.take_while(|&node| !is_listed[node]).take(nodes.len() + 1));
        if order.len() > nodes.len() {
            return Err(fault(order[order.len() - 1], "is in a cycle"));
        }
        order[start..].reverse();
        order[start..].iter().for_each(|&node| is_listed[node] = true);
    }
    Ok(order)
}

fn fault(node: usize, fault: &'static str) -> Error {
    AssetError::Node { node, fault }.into()
}
