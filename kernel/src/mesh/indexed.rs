//! The mesh and what it guarantees.

use alloc::vec::Vec;

use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Normal3, Point3, Scalar, Space, World};
use crate::error::{Error, Result, ensure, ensure_length};
use crate::primitives::Aabb3;

/// Triangles that share vertices. A triangle's front is where its corners run counter-clockwise.
///
/// Every position is finite, every index names a vertex, and each attribute has one value a vertex.
/// Triangles may be degenerate, and vertices unused.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh<S: Space = World, T: Scalar = f64> {
    pub(super) positions: Vec<Point3<S, T>>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) normals: Option<Vec<Normal3<S, T>>>,
    pub(super) colors: Option<VertexColors>,
}

/// A colour for each vertex, as its source gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct VertexColors {
    /// Red, green, blue and alpha, from 0 to 1.
    pub values: Vec<[f32; 4]>,
    /// What the first three numbers mean. Alpha is always linear.
    pub encoding: ColorEncoding,
}

/// How numbers stand for amounts of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorEncoding {
    /// In proportion, as in glTF.
    Linear,
    /// By the sRGB curve, as in OBJ, PLY and colour pickers.
    Srgb,
}

/// Checks that triangles can index `vertices` vertices, and that each index names one.
pub fn check_indices(triangles: &[[u32; 3]], vertices: usize) -> Result<()> {
    let limit = <Mesh>::MAX_ELEMENTS;
    ensure(vertices <= limit, Error::TooMany { what: "vertices", limit })?;
    ensure(triangles.len() <= limit, Error::TooMany { what: "triangles", limit })?;
    let indices = triangles.as_flattened();
    match indices.iter().position(|&index| index as usize >= vertices) {
        Some(at) => Err(Error::IndexOutOfRange { triangle: at / 3, vertex: indices[at], vertices }),
        None => Ok(()),
    }
}

impl<T: Scalar, S: Space> Mesh<S, T> {
    /// The most vertices, and the most triangles, that a mesh can have.
    pub const MAX_ELEMENTS: usize = 1 << 30;

    /// A mesh with no attributes. Fails if a position is not finite or an index is out of range.
    pub fn new(positions: Vec<Point3<S, T>>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        Point3::ensure_all_finite(&positions)?;
        check_indices(&triangles, positions.len())?;
        Ok(Self { positions, triangles, normals: None, colors: None })
    }

    /// The mesh with these normals. Fails unless there is one a vertex.
    pub fn with_normals(self, normals: Vec<Normal3<S, T>>) -> Result<Self> {
        ensure_length("normals", self.positions.len(), normals.len())?;
        Ok(Self { normals: Some(normals), ..self })
    }

    /// The mesh with these colours. Fails unless there is one a vertex, and all are finite.
    pub fn with_colors(self, values: Vec<[f32; 4]>, encoding: ColorEncoding) -> Result<Self> {
        ensure_length("colours", self.positions.len(), values.len())?;
        ensure_finite(values.as_flattened(), "vertex colour")?;
        Ok(Self { colors: Some(VertexColors { values, encoding }), ..self })
    }

    /// Where each vertex is.
    pub fn positions(&self) -> &[Point3<S, T>] {
        &self.positions
    }

    /// The three vertex indices of each triangle.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The normal at each vertex, if the mesh has normals.
    pub fn normals(&self) -> Option<&[Normal3<S, T>]> {
        self.normals.as_deref()
    }

    /// The colour of each vertex, if the mesh has colours.
    pub fn colors(&self) -> Option<&VertexColors> {
        self.colors.as_ref()
    }

    /// The positions of each triangle's corners.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [Point3<S, T>; 3]> + Clone {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.positions[index as usize]))
    }

    /// The box around the triangles, without unused vertices. `None` if there are no triangles.
    pub fn bounds(&self) -> Option<Aabb3<S, T>> {
        Aabb3::around(self.corners().flatten()).ok()
    }
}
