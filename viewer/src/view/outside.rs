//! The scene from outside: the camera, its frustum, and what the clipper keeps.

use anyhow::Result;
use uvn_raster::prelude::*;

use super::ink::{AMBER, AXIS_COLORS, edges, ink, mix};

/// Where the onlooker stands. Only the pose's axes count: the rest is fitted to each frame.
#[derive(Clone, Copy)]
pub(super) struct Outside {
    pub(super) pose: Pose,
    pub(super) zoom: f64,
}

/// Two scenes, to be drawn one over the other, since clip planes cut all of a scene or none.
pub(super) struct Diagram {
    pub(super) everything: Scene,
    pub(super) kept: Scene,
    pub(super) onlooker: Camera,
}

impl Outside {
    /// From behind the camera's shoulder.
    pub(super) fn beside(pose: Pose) -> Result<Self> {
        Ok(Self { pose: pose.orbit(pose.v(), degrees(55.0), degrees(12.0))?, zoom: 1.0 })
    }

    /// How `camera` looks at `scene`, for a picture of this width over height.
    pub(super) fn diagram(
        self,
        scene: &Scene,
        model: Aabb3,
        camera: Camera,
        aspect: f64,
        line_width: f32,
    ) -> Result<Diagram> {
        let corners = frustum_corners(camera)?;
        let apparatus = ink(&apparatus(camera, corners), 1.5 * line_width)?;

        let ghost = |object: &Object| Object {
            material: Material { specular: Color::BLACK, ..Color::gray(0.09).into() },
            ..object.clone()
        };
        let everything = Scene {
            objects: scene.objects.iter().map(ghost).chain([apparatus.clone()]).collect(),
            background: mix(scene.background, Color::BLACK, 0.5),
            ..Scene::default()
        };
        let opened = |object: &Object| {
            object.clone().with_material(Material { cull: Cull::None, ..object.material.clone() })
        };
        let kept = Scene {
            objects: scene.objects.iter().map(opened).chain([apparatus]).collect(),
            background: Color::TRANSPARENT,
            clip_planes: camera.frustum()?.planes().collect(),
            ..Scene::default()
        };

        let shown = [&corners[..], &model.corners(), &axis_tips(camera.pose, corners)].concat();
        let bounds = Aabb::around(shown.iter().copied())?;
        let eye = bounds.center() + self.pose.n() * (2.0 * bounds.size().length());
        let framing = Framing { eye: Some(eye), up: Some(*self.pose.v()), ..Framing::default() };
        let Camera { pose, lens } = framing.fit(shown.iter().copied(), aspect)?;
        let lens = lens.zoom(self.zoom)?.with_clip_planes(lens.near(), f64::INFINITY)?;
        Ok(Diagram { everything, kept, onlooker: Camera::new(pose, lens) })
    }
}

/// The near corners, then the far ones, drawn in a little so that their edges survive the clipper.
fn frustum_corners(camera: Camera) -> Result<[Point3; 8]> {
    let (near, far) = (camera.lens.near(), camera.lens.far().unwrap_or(f64::MAX));
    let (viewport, mut corners) = (Viewport::new(1.0, 1.0)?, [Point3::origin(); 8]);
    for (index, corner) in corners.iter_mut().enumerate() {
        let [x, y, z] = [1, 2, 4].map(|bit| if index & bit == 0 { 0.001 } else { 0.999 });
        *corner = camera.unproject(Point2::new(x, y), near.lerp(far, z), viewport)?;
    }
    Ok(corners)
}

/// The frustum, its lines of sight from the eye, and the axes u, v and n.
fn apparatus(Camera { pose, lens }: Camera, corners: [Point3; 8]) -> Builder {
    let (eye, mut lines) = (pose.eye(), Builder::default());
    lines.begin(Topology::Lines).color(AMBER).vertices(edges(corners));
    if lens.is_perspective() {
        lines
            .color(Color { a: 0.2, ..AMBER })
            .vertices(corners[..4].iter().flat_map(|&corner| [eye, corner]));
    }
    for (tip, color) in axis_tips(pose, corners).into_iter().zip(AXIS_COLORS) {
        lines.color(color).vertices([eye, tip]);
    }
    lines
}

fn axis_tips(pose: Pose, frustum: [Point3; 8]) -> [Point3; 3] {
    let length = pose.eye().distance_to(frustum[7]) / 14.0;
    [pose.u(), pose.v(), pose.n()].map(|axis| pose.eye() + axis * length)
}
