//! Fewer triangles for the same shape.
//!
//! ```
//! use uvn_kernel::prelude::*;
//! use uvn_kernel::simplify::Simplification;
//!
//! let ball = uvn_kernel::shapes::sphere(1.0, [64, 32])?;
//! let coarse = ball.simplified(Simplification::to_count(300))?;
//! assert_eq!(coarse.triangles().len(), 300);
//! assert!(coarse.topology().is_closed && coarse.uvs().is_some());
//!
//! let flat = uvn_kernel::shapes::grid([1.0; 2], [20; 2])?;
//! assert_eq!(flat.simplified(Simplification::within(1e-9))?.triangles().len(), 2);
//! # Ok::<(), Error>(())
//! ```
//!
//! The method is that of Garland and Heckbert, "Surface simplification using quadric error
//! metrics" (1997), with each edge collapsed onto one of its ends. It works in passes: each takes
//! the cheapest collapses that share no vertex, so there is no heap to keep in order. Vertices find
//! their best positions once, at the end.

mod quadric;
mod surface;

mod collapse;
mod guard;

mod passes;
mod relax;

use crate::algebra::scalar::ensure_positive;
use crate::algebra::{Float, Space};
use crate::error::Result;
use crate::mesh::Mesh;

/// How far to simplify. It stops at the count or at the tolerance, whichever comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Simplification {
    /// Stops once there are at most this many triangles.
    pub triangles: usize,
    /// No vertex of the input ends further than this from the result. The other way, it is checked
    /// at the middle of each new triangle and at three points of each new edge.
    pub tolerance: Option<f64>,
    /// Keeps every edge of the boundary, so that the mesh still fits its neighbours.
    pub lock_boundary: bool,
}

impl Simplification {
    /// To at most this many triangles, if the mesh's topology and seams allow it.
    pub fn to_count(triangles: usize) -> Self {
        Self { triangles, ..Self::default() }
    }

    /// As far as this [tolerance](Self::tolerance) allows.
    pub fn within(tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..Self::default() }
    }
}

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh with fewer triangles, whose vertices are some of its own, with their attributes.
    /// Unless there is a tolerance, those off the seams then move a little, to fit the shape better.
    ///
    /// The topology stays, so a closed mesh stays closed, and no collapse turns a triangle over or
    /// takes its area. A vertex on a boundary, on a seam of the attributes or between material
    /// groups moves only along that. Those where such lines meet stay, as do those that are not
    /// manifold, or are used by lines or points. So flat normals, which make a seam of each edge,
    /// should be dropped first. The result may pass through itself where the mesh is thin.
    ///
    /// Unused vertices go, as do triangles with two corners at one position.
    /// Fails if there is a tolerance and it is not positive and finite.
    pub fn simplified(&self, goal: Simplification) -> Result<Self> {
        if let Some(tolerance) = goal.tolerance {
            ensure_positive(tolerance, "tolerance")?;
        }
        let mut surface = surface::Surface::new(self, goal.lock_boundary);
        let guard = goal.tolerance.map(|tolerance| guard::Guard::new(&surface, tolerance));
        passes::simplify(&mut surface, goal.triangles, guard.transpose()?);
        let simple = self.with_triangles(&surface.vertices, &surface.originals);
        Ok(if goal.tolerance.is_some() { simple } else { surface.relaxed(simple) })
    }
}
