//! Ways to draw that put vertices exactly where a test wants them.

use uvn_raster::prelude::*;

/// The side of a test frame: a power of two, so that pixel positions project without rounding.
pub(crate) const SIDE: u32 = 32;

/// World x is the column and y the row, from the top left corner. Greater z is nearer, within ±1.
pub(crate) fn pixel_camera(side: u32) -> Camera {
    let pose = Pose::look_at(Point3::origin(), point3(0.0, 0.0, -1.0), Unit3::y()).unwrap();
    Camera::new(pose, Lens::orthographic_2d([0.0, side.into()], [-f64::from(side), 0.0]).unwrap())
}

/// The world point that [`pixel_camera`] shows at this place.
pub(crate) fn at(x: f64, y: f64, z: f64) -> Point3 {
    point3(x, -y, z)
}

pub(crate) fn unlit(color: Color) -> Material {
    Material { shading: Shading::Unlit, ..color.into() }
}

pub(crate) fn built(topology: Topology, points: impl IntoIterator<Item = Point3>) -> Mesh {
    Builder::default().begin(topology).vertices(points).build().unwrap()
}

/// A square over the whole test frame at this z, facing the camera.
pub(crate) fn sheet(z: f64) -> Mesh {
    let side = f64::from(SIDE);
    let mesh = built(
        Topology::Quads,
        [at(0.0, side, z), at(side, side, z), at(side, 0.0, z), at(0.0, 0.0, z)],
    );
    mesh.with_uvs(vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]).unwrap()
}

pub(crate) fn on_black(objects: impl IntoIterator<Item = Object>) -> Scene {
    Scene { objects: objects.into_iter().collect(), background: Color::BLACK, ..Scene::default() }
}

pub(crate) fn with_arrays(frame: Frame) -> Frame {
    frame.with_depth().with_ids().with_objects().with_normals()
}

pub(crate) fn render(scene: &Scene, camera: &Camera, mut frame: Frame) -> Frame {
    Renderer::new().with_threads(1).unwrap().render(scene, camera, &mut frame).unwrap();
    frame
}

/// The test frame through [`pixel_camera`], with every array.
pub(crate) fn draw(scene: &Scene) -> Frame {
    render(scene, &pixel_camera(SIDE), with_arrays(Frame::new(SIDE, SIDE).unwrap()))
}

pub(crate) fn color_at(frame: &Frame, x: u32, y: u32) -> [u8; 4] {
    frame.color().get(x, y).unwrap()
}

pub(crate) fn assert_close(pixel: [u8; 4], expected: Color) {
    let close = pixel.iter().zip(expected.to_srgba()).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(close, "{pixel:?} is not {:?}", expected.to_srgba());
}
