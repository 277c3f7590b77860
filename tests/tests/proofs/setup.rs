//! The rasterizer's private setup code, compiled again from its own files.
#![expect(dead_code, reason = "the proofs call only part of it")]

#[path = "../../../raster/src/setup/interpolation.rs"]
pub(crate) mod interpolation;
#[path = "../../../raster/src/setup/screen.rs"]
pub(crate) mod screen;
#[path = "../../../raster/src/setup/shape.rs"]
pub(crate) mod shape;
#[path = "../../../raster/src/setup/triangle.rs"]
pub(crate) mod triangle;

use uvn_tests::symbolic::Real;

/// What those files import from the rest of their crate.
pub(crate) mod outside {
    pub(crate) use uvn_raster::{DepthOffset, Result};

    pub(crate) trait Gather: uvn_kernel::simd::Lanes {
        fn any(mask: Self::Mask) -> bool;
    }

    impl Gather for super::Real {
        fn any(mask: bool) -> bool {
            mask
        }
    }
}

// These call what only the parent of those modules may.

pub(crate) fn interpolator(
    corners: &triangle::Triangle<Real>,
) -> interpolation::Interpolator<Real> {
    interpolation::Interpolator::new(corners, corners.barycentric_slopes())
}

pub(crate) fn depth_plane(corners: &triangle::Triangle<Real>) -> shape::DepthPlane<Real> {
    let depths = corners.0.map(|corner| corner.z);
    shape::DepthPlane::new(corners.anchor(), depths, corners.barycentric_slopes())
}

pub(crate) fn edge(start: [Real; 2], inwards: [Real; 2]) -> shape::Edge<Real> {
    shape::Edge::new(start, inwards)
}
