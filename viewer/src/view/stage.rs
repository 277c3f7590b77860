//! The loaded models as one scene, and how its objects have been posed and moved.
//!
//! A *joint* is an object that the user can select: a node, or a part of a model that has none.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use uvn_raster::import::Key;
use uvn_raster::prelude::*;

use super::section::Section;
use crate::model::{demo_name, stem};
use crate::rigs::hinge_axis;

pub(crate) struct Stage {
    pub(super) models: Vec<PathBuf>,
    /// Their materials, buffers and textures.
    pub(super) other_files: Vec<PathBuf>,
    pub(super) scene: Scene,
    /// The animation and the time that the scene is posed at, unless it is at rest.
    pub(super) moment: Option<(Key, f64)>,
    /// Around the objects as they were loaded, and as they stand.
    pub(super) bounds_at_rest: Aabb3,
    pub(super) bounds: Aabb3,
    /// The names of the variants of the first model that has any, and the index of the one it shows.
    pub(super) variants: Vec<String>,
    pub(super) variant: Option<usize>,
    /// Each joint that has something to draw, with the first such object.
    pub(super) parts: Vec<(usize, usize)>,
    /// The joints whose own objects are left out.
    pub(super) hidden: BTreeSet<usize>,
    pub(super) section: Option<Section>,
    /// What closes the section, each with the object that it belongs to.
    caps: Vec<(usize, Object)>,
    placements: Vec<Affine3<Model, World>>,
    /// The axis of each joint that turns about only one.
    hinges: BTreeMap<usize, Unit3<Model>>,
    /// The point that each joint turns about, where that is not its origin.
    pivots: BTreeMap<usize, Point3<Model>>,
    moves: BTreeMap<usize, Move>,
}

/// What the user has done to a joint.
#[derive(Clone, Copy)]
struct Move {
    /// Where it would stand otherwise.
    posed: Affine3<Model, World>,
    /// In its parent's coordinates.
    motion: Affine3,
}

impl Stage {
    pub(super) fn empty() -> Result<Self> {
        let bounds = Aabb::around([Point3::origin()])?;
        Ok(Self {
            models: Vec::new(),
            other_files: Vec::new(),
            scene: Scene::default(),
            moment: None,
            bounds_at_rest: bounds,
            bounds,
            variants: Vec::new(),
            variant: None,
            parts: Vec::new(),
            hidden: BTreeSet::new(),
            section: None,
            caps: Vec::new(),
            placements: Vec::new(),
            hinges: BTreeMap::new(),
            pivots: BTreeMap::new(),
            moves: BTreeMap::new(),
        })
    }

    /// Adds a model, and gives its warnings. If that fails, the stage is as it was.
    pub(super) fn add(&mut self, model: &Path, asset: Asset) -> Result<Vec<String>> {
        let (has_nodes, other_files) = (!asset.nodes.is_empty(), asset.other_files.clone());
        let mut scene = Scene::from(asset);
        scene.placements()?;
        scene.decode_textures()?;
        let warnings = scene.warnings();

        let (first, mut boxes) = (self.scene.objects.len(), BTreeMap::<_, Aabb3<Model>>::new());
        let mut parts = BTreeMap::new();
        for (index, object) in scene.objects.iter_mut().enumerate() {
            let axis = demo_name(model).and_then(|demo| hinge_axis(demo, &object.name));
            self.hinges.extend(axis.map(|axis| (first + index, axis)));
            let Some(bounds) = object.geometry.bounds() else { continue };
            if object.name.is_empty() {
                object.name = stem(model).to_string_lossy().into();
            }
            let joint = first + object.parent.unwrap_or(index);
            parts.entry(joint).or_insert(first + index);
            if !has_nodes {
                let around = boxes.entry(joint).or_insert(bounds);
                *around = around.union(bounds);
            }
        }
        self.pivots.extend(boxes.into_iter().map(|(joint, bounds)| (joint, bounds.center())));
        self.parts.extend(parts);
        if self.models.is_empty() {
            self.scene.up = scene.up;
        }
        self.models.push(model.into());
        self.other_files.extend(other_files);
        self.scene.append(None, scene);
        self.measure()?;
        self.bounds_at_rest = self.bounds;
        Ok(warnings)
    }

    /// The scene as it stands now, to be dressed and drawn.
    pub(super) fn copy(&self) -> Scene {
        let mut scene = self.scene.clone();
        for (index, object) in scene.objects.iter_mut().enumerate() {
            // Scaled to nothing, it keeps its share of the triangles' numbers.
            if object.geometry.bounds().is_some() && self.hidden.contains(&self.joint_of(index)) {
                object.transform = Affine3::scale(0.0).with_source();
            }
        }
        scene
    }

    /// Cuts a copy open, if there is a section, and adds the caps after its objects.
    pub(super) fn cut(&self, copy: &mut Scene) -> Result<()> {
        if let Some(section) = self.section {
            copy.clip_planes.push(section.clip_plane(self.bounds)?);
            copy.objects.extend(self.caps.iter().map(|(_, cap)| cap.clone()));
        }
        Ok(())
    }

    /// The object that one of a cut copy's objects closes, if that is a cap.
    pub(super) fn owner_of_cap(&self, object: usize) -> Option<usize> {
        Some(self.caps.get(object.checked_sub(self.scene.objects.len())?)?.0)
    }

    pub(super) fn set_section(&mut self, section: Option<Section>) -> Result<()> {
        self.section = section;
        self.find_caps()
    }

    /// Hides these joints' own objects, and shows all others.
    pub(super) fn hide(&mut self, joints: BTreeSet<usize>) -> Result<()> {
        self.hidden = joints;
        self.find_caps()
    }

    /// Takes over the section and the hidden parts from an earlier load of the same models.
    pub(super) fn follow(&mut self, earlier: &Self) -> Result<()> {
        let (old, new) = (&earlier.scene.objects, &self.scene.objects);
        if old.iter().map(|it| &it.name).eq(new.iter().map(|it| &it.name)) {
            self.hidden = earlier.hidden.clone();
        }
        self.set_section(earlier.section)
    }

    /// How many decimals resolve about a pixel of a model of this size.
    pub(super) fn decimals(&self) -> usize {
        (4.0 - libm::log10(self.bounds_at_rest.size().length())).clamp(0.0, 17.0) as usize
    }

    /// The joint that a drawn object moves with.
    pub(super) fn joint_of(&self, object: usize) -> usize {
        self.parent_of(object).unwrap_or(object)
    }

    pub(super) fn parent_of(&self, object: usize) -> Option<usize> {
        self.scene.objects[object].parent
    }

    pub(super) fn placement(&self, object: usize) -> Affine3<Model, World> {
        self.placements[object]
    }

    /// The point that a joint turns about.
    pub(super) fn pivot(&self, joint: usize) -> Point3 {
        self.placements[joint] * self.pivots.get(&joint).copied().unwrap_or(Point3::origin())
    }

    /// The axis of a joint's hinge in the world, if it has one.
    pub(super) fn axis(&self, joint: usize) -> Option<Unit3> {
        (self.placements[joint] * **self.hinges.get(&joint)?).normalize().ok()
    }

    /// The corners of an object's own box, where it stands now.
    pub(super) fn corners(&self, object: usize) -> Option<[Point3; 8]> {
        let bounds = self.scene.objects[object].geometry.bounds()?;
        Some(bounds.corners().map(|corner| self.placements[object] * corner))
    }

    /// For each object, whether it is among `roots` or hangs on one of them.
    pub(super) fn carried_by(&self, roots: &BTreeSet<usize>) -> Vec<bool> {
        let mut carried: Vec<bool> = Vec::with_capacity(self.scene.objects.len());
        for (index, object) in self.scene.objects.iter().enumerate() {
            carried.push(roots.contains(&index) || object.parent.is_some_and(|it| carried[it]));
        }
        carried
    }

    /// Moves these joints in the world, and all that they carry.
    pub(super) fn move_joints(&mut self, roots: &BTreeSet<usize>, motion: Affine3) -> Result<()> {
        let carried = self.carried_by(roots);
        for &joint in roots {
            let above = match self.parent_of(joint) {
                Some(parent) if carried[parent] => continue,
                Some(parent) => self.placements[parent].with_source(),
                None => Affine3::identity(),
            };
            let step = above.inverse()? * motion * above;
            let transform = &mut self.scene.objects[joint].transform;
            let unmoved = Move { posed: *transform, motion: Affine3::identity() };
            let made = self.moves.entry(joint).or_insert(unmoved);
            made.motion = made.motion.then(step);
            *transform = made.posed.then(made.motion);
        }
        self.measure()
    }

    /// Poses the models, or puts them at rest. The user's moves stay.
    pub(super) fn pose(&mut self, moment: Option<(Key, f64)>) -> Result<()> {
        for (&joint, made) in &self.moves {
            self.scene.objects[joint].transform = made.posed;
        }
        let posed = match &moment {
            Some((animation, time)) => self.scene.pose(animation.clone(), *time),
            None => self.scene.rest(),
        };
        for (&joint, made) in &mut self.moves {
            let transform = &mut self.scene.objects[joint].transform;
            (made.posed, *transform) = (*transform, transform.then(made.motion));
        }
        posed?;
        self.moment = moment;
        self.measure()
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Undoes the moves and the pose.
    pub(super) fn restore(&mut self) -> Result<()> {
        for (joint, made) in std::mem::take(&mut self.moves) {
            self.scene.objects[joint].transform = made.posed;
        }
        self.pose(None)
    }

    fn measure(&mut self) -> Result<()> {
        self.scene.deform()?;
        self.placements = self.scene.placements()?;
        let corners = (0..self.placements.len()).filter_map(|object| self.corners(object));
        self.bounds = Aabb::around(corners.flatten()).unwrap_or(self.bounds);
        self.find_caps()
    }

    fn find_caps(&mut self) -> Result<()> {
        self.caps = self.section.map_or(Ok(Vec::new()), |section| section.caps(&self.copy()))?;
        Ok(())
    }
}
