//! What is selected, how it is marked, and how it turns.

use std::collections::BTreeSet;

use anyhow::Result;
use uvn_raster::prelude::*;

use super::ink::{AMBER, edges, ink, mix};
use super::probe::Hit;
use super::stage::Stage;

#[derive(Default)]
pub(super) struct Selection {
    pub(super) joints: BTreeSet<usize>,
    /// The click that made it, its point in the coordinates of the object.
    hit: Option<Hit>,
}

impl Selection {
    pub(super) fn of_hit(stage: &Stage, hit: Hit) -> Self {
        let point = stage.placement(hit.object).inverse().map(|back| (back * hit.point).in_space());
        let joints = [stage.joint_of(hit.object)].into();
        Self { joints, hit: point.ok().map(|point| Hit { point, ..hit }) }
    }

    pub(super) fn of_joints(joints: impl IntoIterator<Item = usize>) -> Self {
        Self { joints: joints.into_iter().collect(), hit: None }
    }

    /// The middle of the joints, if there are any.
    pub(super) fn pivot(&self, stage: &Stage) -> Option<Point3> {
        Aabb::around(self.joints.iter().map(|&joint| stage.pivot(joint))).map(Aabb::center).ok()
    }

    /// The turn about the pivot, and on the hinge if there is one, that takes `from` towards `to`.
    /// There is none for a point on the pivot or the axis.
    pub(super) fn turn(&self, stage: &Stage, from: Point3, to: Point3) -> Option<Affine3> {
        let pivot = self.pivot(stage)?;
        let (from, to) = (from - pivot, to - pivot);
        let turn = match self.only().and_then(|joint| stage.axis(joint)) {
            Some(axis) => {
                let angle =
                    from.reject_from(axis).ok()?.angle_to(to.reject_from(axis).ok()?).ok()?;
                Affine3::rotation(axis, angle * axis.dot(from.cross(to)).signum())
            }
            None => Rotation::between(from.normalize().ok()?, to.normalize().ok()?).into(),
        };
        Some(turn.about(pivot))
    }

    /// Tints all that moves with the selection, boxes the objects chosen, and dots the pivot.
    pub(super) fn mark(&self, stage: &Stage, scene: &mut Scene, line_width: f32) -> Result<()> {
        let Some(pivot) = self.pivot(stage) else { return Ok(()) };
        let (carried, mut boxes) = (stage.carried_by(&self.joints), Builder::default());
        boxes.begin(Topology::Lines).color(AMBER);
        for (index, Object { material, .. }) in
            scene.objects[..carried.len()].iter_mut().enumerate()
        {
            if carried[index] {
                material.color = mix(material.color, AMBER, 0.3);
            }
            if self.joints.contains(&stage.joint_of(index)) {
                boxes.vertices(stage.corners(index).into_iter().flat_map(edges));
            }
        }
        let mut dot =
            ink(Builder::default().begin(Topology::Points).color(AMBER).vertex(pivot), line_width)?;
        dot.style.depth_test = DepthTest::Always;
        scene.objects.extend([ink(&boxes, line_width)?, dot]);
        Ok(())
    }

    /// Its name and, after a click, the triangle and the point.
    pub(super) fn describe(&self, stage: &Stage) -> Option<String> {
        let Some(joint) = self.only() else {
            return (!self.joints.is_empty()).then(|| format!("{} objects", self.joints.len()));
        };
        let Some(Hit { object, triangle, point, .. }) = self.hit else {
            return Some(stage.name_of(joint));
        };
        let name = &stage.scene.objects[object].name;
        let triangle = triangle.map_or(String::new(), |index| format!(", triangle {index}"));
        let decimals = stage.decimals();
        let [x, y, z] = (stage.placement(object) * point.in_space::<Model>()).to_array();
        Some(format!("{name}{triangle}, at ({x:.decimals$}, {y:.decimals$}, {z:.decimals$})"))
    }

    fn only(&self) -> Option<usize> {
        self.joints.first().copied().filter(|_| self.joints.len() == 1)
    }
}
