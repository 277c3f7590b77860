//! What the stages are given.

use uvn_asset::Color;
use uvn_kernel::prelude::*;

/// What the vertex stage is given of one vertex.
///
/// Its normal does not move as a vector does, so this does not compile. Use
/// [`Transforms::normal_to_view`].
///
/// ```compile_fail,E0277
/// # use uvn_raster::prelude::*;
/// Shader::new(|vertex, to| (to.to_clip * vertex.position, to.to_view * vertex.normal), |_, _| Color::WHITE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where the mesh has it.
    pub position: Point3<Model, f32>,
    /// Its normal, or +z if the mesh has none.
    pub normal: Normal3<Model, f32>,
    /// Its colour, or white.
    pub color: Color,
    /// Its texture coordinates, or zero.
    pub uv: [f32; 2],
}

/// The transforms of the object being drawn, composed in `f64` and then rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transforms {
    /// To the world.
    pub to_world: Affine3<Model, World, f32>,
    /// To the camera's axes.
    pub to_view: Affine3<Model, View, f32>,
    /// To clip space.
    pub to_clip: Projective<Model, Clip<OneToZero>, f32>,
    pub(crate) normal_to_view: Affine3<Model, View, f32>,
}

impl Transforms {
    /// A normal in the camera's axes. It has the right direction, but not length one.
    /// Under a singular transform it is moved as a vector would be.
    #[inline(always)]
    pub fn normal_to_view(&self, normal: Normal3<Model, f32>) -> Vector3<View, f32> {
        self.normal_to_view * *normal
    }
}

/// What the fragment stage is given besides its varyings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pixel {
    /// Its centre, from the viewport's top left corner.
    pub center: Point2<Screen, f32>,
    /// Whether the triangle shows its front. Lines and points do.
    pub front: bool,
}
