//! Posing the models of a scene, and what moves with them.

use std::sync::Arc;

use uvn_asset::{Animation, Asset, AssetCamera, AssetLight, Key, Node, Posture, Target};
use uvn_kernel::prelude::*;

use super::model::SceneModel;
use super::parts::{pieces, uv_sets};
use super::{Object, Scene};
use crate::error::{RenderError, Result};

impl Scene {
    /// Poses each model that has this animation as it stands after so many seconds.
    ///
    /// What an earlier animation moved goes back first. Only the meshes that bend otherwise than
    /// before are prepared anew. Fails if no model has the animation, or the time is NaN.
    pub fn pose(&mut self, animation: impl Into<Key>, time: f64) -> Result<()> {
        let key = animation.into();
        self.animation(&key)?;
        for model in &mut self.models {
            if let Ok(index) = model.asset.find_animation(&key) {
                model.pose(Some((index, time)), &mut self.objects)?;
            }
        }
        self.deform()
    }

    /// Puts back all that an animation has moved.
    pub fn rest(&mut self) -> Result<()> {
        self.models.iter_mut().try_for_each(|model| model.pose(None, &mut self.objects))?;
        self.deform()
    }

    /// Bends the skins to where their joints' objects stand. Call it after moving those by hand.
    pub fn deform(&mut self) -> Result<()> {
        self.models.iter_mut().try_for_each(|model| model.deform(&mut self.objects))
    }

    /// An [outline](Self::outline) that holds the scene at each of these times of an animation, to
    /// fit one camera to all of them. The scene is left at the last.
    pub fn outline_through(
        &mut self,
        animation: impl Into<Key>,
        times: &[f64],
    ) -> Result<Vec<Point3>> {
        let (key, mut points, mut room) = (animation.into(), Vec::new(), 1 << 16);
        for &time in times {
            self.pose(key.clone(), time)?;
            points.extend(self.outline()?);
            if points.len() > room {
                points = Mesh::convex_hull(&points)?.positions().to_vec();
                room = room.max(2 * points.len());
            }
        }
        Ok(points)
    }

    /// An animation of the first model that has it. The error lists those of the first model.
    pub fn animation(&self, key: &Key) -> Result<&Animation> {
        self.check_models()?;
        let assets = || self.models.iter().map(|model| &model.asset);
        let owner = assets().find(|asset| asset.find_animation(key).is_ok());
        match owner.or(assets().next()) {
            Some(asset) => Ok(&asset.animations[asset.find_animation(key)?]),
            None => Err(Asset::default().find_animation(key).expect_err("it has none")),
        }
    }

    /// The cameras of its models in file order, each with where its node stands in the world.
    pub fn cameras(&self) -> Result<Vec<(&AssetCamera, Affine3)>> {
        self.carried(|node| &node.camera, true)
    }

    /// Likewise their lights that are not hidden.
    pub fn model_lights(&self) -> Result<Vec<(&AssetLight, Affine3)>> {
        self.carried(|node| &node.light, false)
    }

    /// One of the [`cameras`](Self::cameras), for a picture of this width over height.
    pub fn camera(&self, key: impl Into<Key>, aspect: f64) -> Result<Camera> {
        let cameras = self.cameras()?;
        let names = cameras.iter().map(|(camera, _)| camera.name.as_str());
        let (camera, placement) = cameras[key.into().find("camera", names)?];
        let Camera { pose, lens } = camera.placed(placement)?;
        Ok(Camera::new(pose, lens.with_aspect(aspect)?))
    }

    fn carried<T>(
        &self,
        load: fn(&Node) -> &Option<Arc<T>>,
        even_if_hidden: bool,
    ) -> Result<Vec<(&T, Affine3)>> {
        let (placements, mut found) = (self.placements()?, Vec::new());
        for model in &self.models {
            let posture = posture(&model.asset, &model.joints, &self.objects)?;
            let nodes: Vec<_> = if even_if_hidden {
                posture.nodes().collect()
            } else {
                posture.shown_nodes().collect()
            };
            for (index, node) in nodes {
                let placement = placements[model.joints[index]].with_source();
                found.extend(load(node).as_deref().map(|load| (load, placement)));
            }
        }
        Ok(found)
    }
}

impl SceneModel {
    /// Sets the objects of the nodes that this animation or the last one moves.
    fn pose(&mut self, next: Option<(usize, f64)>, objects: &mut [Object]) -> Result<()> {
        let Asset { nodes, animations, .. } = &mut self.asset;
        if next.is_some_and(|(_, time)| time.is_nan()) {
            return Err(Error::NotFinite("time"));
        }
        let last = std::mem::replace(&mut self.animation, next.map(|(index, _)| index));
        let channels = last.iter().chain(&self.animation).flat_map(|&it| &animations[it].channels);
        let channels = channels.filter(|channel| channel.node < self.rest.len());
        for channel in channels.clone() {
            let (node, rest) = (&mut nodes[channel.node], &self.rest[channel.node]);
            (node.transform, node.weights) = (rest.transform, Arc::clone(&rest.weights));
        }
        if let Some((index, time)) = next {
            animations[index].apply(time, nodes)?;
        }
        for channel in channels.filter(|channel| channel.target != Target::Weights) {
            let object = objects.get_mut(self.joints[channel.node]);
            let transform = nodes[channel.node].transform.affine().with_source();
            object.ok_or(RenderError::ModelTakenApart)?.transform = transform;
        }
        Ok(())
    }

    fn deform(&mut self, objects: &mut [Object]) -> Result<()> {
        if self.bendable.is_empty() {
            return Ok(());
        }
        let posture = posture(&self.asset, &self.joints, objects)?;
        for bendable in &mut self.bendable {
            let deformation = posture.deformation(&bendable.placed);
            if deformation == bendable.deformation {
                continue;
            }
            let part = &self.asset.parts[bendable.placed.part];
            let pieces = pieces(part.clone(), &deformation, uv_sets(&self.asset, part))?;
            for &first in &bendable.objects {
                let own = objects.get_mut(first..first + pieces.len());
                for (object, (_, geometry)) in
                    own.ok_or(RenderError::ModelTakenApart)?.iter_mut().zip(&pieces)
                {
                    object.geometry = geometry.clone();
                }
            }
            bendable.deformation = deformation;
        }
        Ok(())
    }
}

/// The asset with its nodes where their objects stand.
fn posture<'a>(asset: &'a Asset, joints: &[usize], objects: &[Object]) -> Result<Posture<'a>> {
    if joints.iter().any(|&joint| joint >= objects.len()) {
        return Err(RenderError::ModelTakenApart.into());
    }
    asset.posture_with(|node| objects[joints[node]].transform.with_source())
}
