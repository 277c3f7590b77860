//! The scene that the algorithms are tried on.

use uvn_raster::prelude::*;

use super::facet::{Facet, SIDE};
use crate::Result;

/// Three blades around the z axis that overlap at their ends, and a camera that faces them.
#[derive(Clone, Debug)]
pub struct Pinwheel {
    /// A triangle for each blade.
    pub mesh: Mesh,
    /// What sees them.
    pub camera: Camera,
}

impl Pinwheel {
    /// Each blade lies wholly in front of the one before.
    pub fn stacked() -> Result<Self> {
        Self::new(0.0, -0.2)
    }

    /// Each blade's tip lies over the next one's base, so none is in front of both others.
    pub fn woven() -> Result<Self> {
        Self::new(0.3, 0.0)
    }

    fn new(tilt: f64, sink: f64) -> Result<Self> {
        let blade = [[-1.3, -0.9, -tilt], [1.9, -0.55, tilt], [-1.3, -0.2, -tilt]];
        let corners = [0.0, 1.0, 2.0].map(|place| {
            let turn = Affine3::rotation_z(degrees(120.0 * place + 8.0));
            blade.map(|[x, y, z]| turn * point3(x, y, z - sink * (place - 1.0)))
        });
        let mesh = Mesh::new(corners.concat(), vec![[0, 1, 2], [3, 4, 5], [6, 7, 8]])?;
        let pose = Pose::look_at(point3(0.25, 0.08, 7.0), point3(0.25, 0.08, 0.0), Unit3::y())?;
        Ok(Self {
            mesh,
            camera: Camera::new(pose, Lens::perspective(degrees(30.0), 1.0, 1.0, 20.0)?),
        })
    }

    /// The whole picture.
    pub fn viewport() -> Result<Viewport> {
        Ok(Viewport::new(SIDE.into(), SIDE.into())?)
    }

    /// A triangle as the camera sees it, snapped as the rasterizer snaps it.
    pub fn facet(&self, corners: [Point3; 3], id: u32) -> Result<Facet> {
        let mut facet = Facet { id, corners: [Point2::origin(); 3], depths: [0.0; 3] };
        for (i, corner) in corners.into_iter().enumerate() {
            let seen = self.camera.project(corner, Self::viewport()?)?;
            facet.corners[i] = seen.pixel.to_array().map(|x| (x * 256.0).round() / 256.0).into();
            facet.depths[i] = self.camera.lens.depth_at(seen.distance, ZeroToOne)?;
        }
        Ok(facet)
    }

    /// The blades as the camera sees them, with the ids that the rasterizer gives them.
    pub fn facets(&self) -> Result<Vec<Facet>> {
        self.mesh.corners().zip(1..).map(|(corners, id)| self.facet(corners, id)).collect()
    }

    /// The rasterizer's answer.
    pub fn z_buffer(&self) -> Result<Image<u32>> {
        let mut frame = Frame::new(SIDE, SIDE)?.with_ids();
        Renderer::new().render(&Scene::from(&self.mesh), &self.camera, &mut frame)?;
        Ok(frame.ids().ok_or("the frame keeps ids")?.clone())
    }

    /// How many pixels of another answer differ from the rasterizer's.
    pub fn wrong_pixels(&self, ids: &Image<u32>) -> Result<usize> {
        Ok(self.z_buffer()?.pixels().iter().zip(ids.pixels()).filter(|(a, b)| a != b).count())
    }
}
