//! The plane that cuts the model open.

use anyhow::Result;
use uvn_raster::DepthOffset;
use uvn_raster::prelude::*;

const CAP: Color = Color::linear(0.62, 0.16, 0.11);
const OUTLINE: Color = Color::gray(0.01);

/// A plane across one of the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Section {
    pub(super) axis: usize,
    /// Its coordinate on that axis.
    pub(super) at: f64,
    /// Whether what has greater coordinates stays.
    pub(super) keeps_above: bool,
}

impl Section {
    /// Through the middle of the model, and without the half that is nearer the camera.
    pub(super) fn through(model: Aabb3, axis: usize, camera: Pose) -> Self {
        Self { axis, at: model.center()[axis], keeps_above: camera.n()[axis] < 0.0 }
    }

    /// Deeper into what it keeps by this share of the model, and no farther than the model's ends.
    pub(super) fn moved(self, share: f64, model: Aabb3) -> Self {
        let (low, high) = (model.min()[self.axis], model.max()[self.axis]);
        let step = (high - low) * if self.keeps_above { share } else { -share };
        Self { at: (self.at + step).clamp(low, high), ..self }
    }

    pub(super) fn flipped(self) -> Self {
        Self { keeps_above: !self.keeps_above, ..self }
    }

    /// The caps of a scene, each with the index of the object that it closes.
    pub(super) fn caps(self, scene: &Scene) -> Result<Vec<(usize, Object)>> {
        let mut objects = Vec::new();
        for (owner, cap) in scene.caps(self.plane(0.0)?)? {
            let corners = cap.positions().to_vec();
            let face = Mesh::new(corners.clone(), cap.triangles().to_vec())?;
            let outline = Mesh::new(corners, Vec::new())?.with_lines(cap.lines().to_vec())?;
            objects.push((owner, decal(&face, CAP, 1.0)));
            objects.push((owner, decal(&outline, OUTLINE, 64.0)));
        }
        Ok(objects)
    }

    /// It lies a little beyond the caps, so that rounding cannot cut them away.
    pub(super) fn clip_plane(self, model: Aabb3) -> Result<Plane> {
        self.plane(model.size().length() * 1e-4)
    }

    fn plane(self, beyond: f64) -> Result<Plane> {
        let along = Affine3::<World>::identity().axes()[self.axis];
        let inward = if self.keeps_above { along } else { -along };
        Ok(Plane::new(Point3::origin() + along * self.at - inward * beyond, inward)?)
    }
}

/// It shows over the model's own faces in its plane, and over decals of a lower rank.
fn decal(mesh: &Mesh, color: Color, rank: f32) -> Object {
    let depth_offset = DepthOffset { slope: 0.25, constant: 16.0 * rank };
    let style = Style { depth_offset, ..Style::default() };
    Object::new(mesh).with_material(Material::unlit(color)).with_style(style)
}
