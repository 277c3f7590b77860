//! Coordinate spaces, as types that take no room.

use core::fmt::Debug;

use bytemuck::{Pod, Zeroable};

/// A coordinate system. Values of different spaces do not mix.
///
/// Points and vectors are [`Pod`] if their space is, as all the spaces here are.
///
/// ```
/// use uvn_kernel::prelude::*;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Gripper;
/// impl Space for Gripper {}
///
/// let mount = Affine3::translation(vector3(0.0, 1.0, 0.0)).with_source::<Gripper>();
/// let tip = Point3::<Gripper>::new(0.0, 0.0, 0.25);
/// assert_eq!(mount * tip, point3(0.0, 1.0, 0.25));
/// ```
pub trait Space: Copy + Debug + PartialEq + Send + Sync + 'static {}

/// The coordinates that one object is described in.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Model;

/// The coordinates that a scene shares, and the default space.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct World;

/// The camera's coordinates: x right, y up, and the view along −z.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct View;

/// Projected coordinates before the division by w, with the depth range `R`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Clip<R>(R);

/// Normalized device coordinates: x right and y up within ±1, and z in the depth range `R`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Ndc<R>(R);

/// Pixels, counted from the corner `O`. A pixel's centre is at a whole number plus one half.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Screen<O = TopLeft>(O);

impl Space for Model {}
impl Space for World {}
impl Space for View {}
impl<R: DepthRange> Space for Clip<R> {}
impl<R: DepthRange> Space for Ndc<R> {}
impl<O: Origin> Space for Screen<O> {}

/// The depths that a projection gives to the near and the far plane.
pub trait DepthRange: Copy + Debug + PartialEq + Send + Sync + 'static + sealed::Sealed {
    /// The depth of the near plane.
    const NEAR: f64;
    /// The depth of the far plane.
    const FAR: f64;
}

/// Depth from −1 (near) to 1 (far), as in OpenGL.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct MinusOneToOne;

/// Depth from 0 (near) to 1 (far), as in Vulkan, Direct3D, Metal and wgpu.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct ZeroToOne;

/// Reversed depth, from 1 (near) to 0 (far), which keeps its precision at a distance.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct OneToZero;

impl DepthRange for MinusOneToOne {
    const NEAR: f64 = -1.0;
    const FAR: f64 = 1.0;
}

impl DepthRange for ZeroToOne {
    const NEAR: f64 = 0.0;
    const FAR: f64 = 1.0;
}

impl DepthRange for OneToZero {
    const NEAR: f64 = 1.0;
    const FAR: f64 = 0.0;
}

/// The corner that pixels are counted from.
pub trait Origin: Copy + Debug + PartialEq + Send + Sync + 'static + sealed::Sealed {
    /// The change in y for one pixel up.
    const UP: f64;
}

/// y grows downwards, as in image files and window systems.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct TopLeft;

/// y grows upwards, as in OpenGL.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BottomLeft;

impl Origin for TopLeft {
    const UP: f64 = -1.0;
}

impl Origin for BottomLeft {
    const UP: f64 = 1.0;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::MinusOneToOne {}
    impl Sealed for super::ZeroToOne {}
    impl Sealed for super::OneToZero {}
    impl Sealed for super::TopLeft {}
    impl Sealed for super::BottomLeft {}
}
