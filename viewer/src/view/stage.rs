//! The loaded models, and how their parts have been moved.

use std::collections::BTreeSet;
use std::mem::take;
use std::path::{Path, PathBuf};

use anyhow::Result;
use uvn_raster::import::{Asset, Node};
use uvn_raster::prelude::*;

use super::hinge::Hinge;
use crate::model::{demo_name, stem};

pub(crate) struct Stage {
    pub(super) models: Vec<PathBuf>,
    /// Their materials, buffers and textures.
    pub(super) other_files: Vec<PathBuf>,
    pub(super) up: Unit3,
    /// Each parent before its children.
    pub(super) joints: Vec<Joint>,
    pub(super) pieces: Vec<Piece>,
    /// Around the pieces as they were loaded, and as they stand.
    pub(super) bounds_at_rest: Aabb3,
    pub(super) bounds: Aabb3,
}

pub(super) struct Joint {
    /// As it was loaded.
    pub(super) node: Node,
    pub(super) hinge: Option<Hinge>,
    /// What has been done to it since, directly or through its parents.
    pub(super) motion: Affine3,
}

pub(super) struct Piece {
    /// Its own, or else its model's.
    pub(super) name: String,
    /// The index of the joint that carries it.
    pub(super) joint: usize,
    /// As it was loaded, in the world.
    object: Object,
}

impl Stage {
    pub(super) fn empty() -> Result<Self> {
        let bounds = Aabb::around([Point3::origin()])?;
        Ok(Self {
            models: Vec::new(),
            other_files: Vec::new(),
            up: Unit3::y(),
            joints: Vec::new(),
            pieces: Vec::new(),
            bounds_at_rest: bounds,
            bounds,
        })
    }

    /// Adds a model. A part that no node carries gets a joint of its own, in its middle.
    pub(super) fn add(&mut self, model: &Path, mut asset: Asset) {
        if self.models.is_empty() {
            self.up = asset.up;
        }
        self.models.push(model.into());
        self.other_files.append(&mut asset.other_files);
        let first = self.joints.len();
        let joint = |node: Node| Joint {
            hinge: demo_name(model).and_then(|demo| Hinge::of(demo, &node.name)),
            node: Node { parent: node.parent.map(|parent| first + parent), ..node },
            motion: Affine3::identity(),
        };
        self.joints.extend(asset.nodes.drain(..).map(joint));
        let nodes: Vec<_> = asset.parts.iter().map(|part| part.node).collect();
        for (mut object, node) in Scene::from(asset).objects.into_iter().zip(nodes) {
            let carrier = node.map(|node| first + node).unwrap_or_else(|| {
                let middle = object.geometry.bounds().map_or(Point3::origin(), Aabb::center);
                let transform = object.transform * Affine3::translation(middle.to_vector());
                self.joints.push(joint(Node {
                    name: object.name.clone(),
                    parent: None,
                    transform,
                }));
                self.joints.len() - 1
            });
            let name = match take(&mut object.name) {
                name if name.is_empty() => stem(model).to_string_lossy().into(),
                name => name,
            };
            self.pieces.push(Piece { name, joint: carrier, object });
        }
        self.measure();
        self.bounds_at_rest = self.bounds;
    }

    /// An object for each piece, where it stands now.
    pub(super) fn scene(&self) -> Scene {
        let posed = |piece: &Piece| piece.object.clone().moved(self.joints[piece.joint].motion);
        Scene { objects: self.pieces.iter().map(posed).collect(), ..Scene::default() }
    }

    pub(super) fn geometries(&self) -> impl Iterator<Item = &Geometry> {
        self.pieces.iter().map(|piece| &piece.object.geometry)
    }

    /// The corners of a piece's own box, where it stands now.
    pub(super) fn corners(&self, Piece { joint, object, .. }: &Piece) -> Option<[Point3; 8]> {
        let to_world = self.joints[*joint].motion * object.transform;
        Some(object.geometry.bounds()?.corners().map(|corner| to_world * corner))
    }

    /// For each joint, whether it is among `roots` or hangs on one of them.
    pub(super) fn carried_by(&self, roots: &BTreeSet<usize>) -> Vec<bool> {
        let mut carried: Vec<bool> = Vec::with_capacity(self.joints.len());
        for (index, joint) in self.joints.iter().enumerate() {
            carried.push(roots.contains(&index) || joint.node.parent.is_some_and(|p| carried[p]));
        }
        carried
    }

    /// Moves these joints in the world, and all that they carry.
    pub(super) fn move_joints(&mut self, roots: &BTreeSet<usize>, motion: Affine3) {
        let carried = self.carried_by(roots);
        for (joint, _) in self.joints.iter_mut().zip(carried).filter(|(_, carried)| *carried) {
            joint.motion = joint.motion.then(motion);
        }
        self.measure();
    }

    /// Turns each hinge as it does between two times. Tells whether there is any.
    pub(super) fn animate(&mut self, from: f64, to: f64) -> bool {
        let mut has_hinges = false;
        for index in 0..self.joints.len() {
            let joint = &self.joints[index];
            if let Some((hinge, axis)) = joint.hinge.zip(joint.axis()) {
                let turn = Affine3::rotation(axis, hinge.angle_at(to) - hinge.angle_at(from));
                self.move_joints(&[index].into(), turn.about(joint.pivot()));
                has_hinges = true;
            }
        }
        has_hinges
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.joints.iter().all(|joint| joint.motion == Affine3::identity())
    }

    pub(super) fn restore(&mut self) {
        self.joints.iter_mut().for_each(|joint| joint.motion = Affine3::identity());
        self.bounds = self.bounds_at_rest;
    }

    fn measure(&mut self) {
        let corners = self.pieces.iter().filter_map(|piece| self.corners(piece)).flatten();
        self.bounds = Aabb::around(corners).unwrap_or(self.bounds);
    }
}

impl Joint {
    /// The point that it turns about.
    pub(super) fn pivot(&self) -> Point3 {
        self.motion * self.node.transform.origin()
    }

    /// Its hinge's axis in the world.
    pub(super) fn axis(&self) -> Option<Unit3> {
        (self.motion * (self.node.transform * *self.hinge?.axis)).normalize().ok()
    }
}
