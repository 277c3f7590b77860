//! The joints of a hierarchy, and what they carry.

use std::ops::Range;
use std::sync::Arc;

use uvn_kernel::prelude::*;

use crate::color::Color;

/// A joint, which carries parts and further nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Its name, which may be empty and need not be unique.
    pub name: String,
    /// The index of the node that carries it, which may come later.
    pub parent: Option<usize>,
    /// Where it stands: in its parent's coordinates, or with none in the world.
    pub transform: NodeTransform,
    /// Whether it and all that it carries are left out of the picture.
    pub hidden: bool,
    /// The indices of the parts that it shows. Other nodes may show them too.
    pub parts: Range<usize>,
    /// The places within the node where those parts show, if not once at its origin.
    pub instances: Option<Arc<[Trs]>>,
    /// How much of each of their morph targets is applied.
    pub weights: Arc<[f64]>,
    /// The index of the skin that bends them. Its joints then place them, and this node does not.
    pub skin: Option<usize>,
    /// A camera, which looks along the node's −z with y up.
    pub camera: Option<Arc<AssetCamera>>,
    /// A light, which shines along the node's −z.
    pub light: Option<Arc<AssetLight>>,
}

/// A node's transform, in the form that its author gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NodeTransform {
    /// In parts, which an animation can change one by one.
    Trs(Trs),
    /// As a whole.
    Matrix(Affine3),
}

/// A scale, then a rotation, and then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    /// The last step.
    pub translation: Vector3,
    /// The second.
    pub rotation: Rotation,
    /// The first: a factor along each axis.
    pub scale: [f64; 3],
}

/// A camera that a file defines.
#[derive(Clone, Debug, PartialEq)]
pub struct AssetCamera {
    /// The name of the camera, or else of its node.
    pub name: String,
    /// Its lens. The aspect ratio is 1 unless the file states one.
    pub lens: Lens,
}

/// A light that a file defines, in glTF's units.
#[derive(Clone, Debug, PartialEq)]
pub struct AssetLight {
    /// Its name, which may be empty.
    pub name: String,
    /// How it spreads.
    pub kind: LightKind,
    /// Its tint.
    pub color: Color,
    /// In lux for a directional light, and else in candela.
    pub intensity: f32,
    /// The distance beyond which it gives no light, if there is one.
    pub range: Option<f64>,
}

/// How a light spreads from its node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// In parallel, from far away.
    Directional,
    /// To all sides.
    Point,
    /// Within a cone.
    Spot {
        /// Within this angle of the axis the light is full.
        inner: Angle,
        /// Beyond this angle there is none.
        outer: Angle,
    },
}

impl AssetCamera {
    /// The camera on a node that stands so in the world, whatever its scale. Fails if that is zero.
    pub fn placed(&self, placement: Affine3) -> Result<Camera, Error> {
        let (eye, [_, up, backward]) = (placement.origin(), placement.axes());
        Ok(Camera::new(Pose::look_at(eye, eye - *backward.normalize()?, up)?, self.lens))
    }
}

impl NodeTransform {
    /// The transform as a whole.
    pub fn affine(self) -> Affine3 {
        match self {
            Self::Trs(trs) => trs.into(),
            Self::Matrix(matrix) => matrix,
        }
    }

    /// The transform in parts. A matrix that shears loses its rotation.
    pub fn trs(self) -> Trs {
        let matrix = match self {
            Self::Trs(trs) => return trs,
            Self::Matrix(matrix) => matrix,
        };
        let axes = matrix.axes();
        let mut scale = axes.map(Vector3::length);
        scale[0] = scale[0].copysign(matrix.determinant());
        let rotation = Rotation::from_axes([0, 1, 2].map(|i| axes[i] / scale[i]));
        Trs {
            translation: matrix.origin().to_vector(),
            rotation: rotation.unwrap_or(Rotation::identity()),
            scale,
        }
    }
}

impl From<Trs> for Affine3 {
    fn from(Trs { translation, rotation, scale }: Trs) -> Self {
        Self::scale_axes(scale).then(Self::from(rotation)).then(Self::translation(translation))
    }
}

impl From<Affine3> for NodeTransform {
    fn from(matrix: Affine3) -> Self {
        Self::Matrix(matrix)
    }
}

/// No move at all.
impl Default for Trs {
    fn default() -> Self {
        Self { translation: Vector3::zero(), rotation: Rotation::identity(), scale: [1.0; 3] }
    }
}

impl Default for NodeTransform {
    fn default() -> Self {
        Self::Trs(Trs::default())
    }
}
