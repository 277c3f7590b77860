//! The mesh and what it guarantees.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::algebra::scalar::{all_finite, ensure_finite};
use crate::algebra::{Normal3, Point3, Scalar, Space, World};
use crate::error::{Error, Result, ensure, ensure_length};
use crate::primitives::Aabb3;

/// Triangles, and perhaps lines and points, that share vertices.
/// A triangle's front is where its corners run counter-clockwise.
///
/// Every position is finite, every index names a vertex, and each attribute has one value a vertex.
/// Triangles may be degenerate, and vertices unused.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh<S: Space = World, T: Scalar = f64> {
    pub(super) positions: Vec<Point3<S, T>>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) normals: Option<Vec<Normal3<S, T>>>,
    pub(super) colors: Option<VertexColors>,
    pub(super) uvs: Option<Vec<[f32; 2]>>,
    pub(super) materials: Option<Vec<u32>>,
    pub(super) lines: Vec<[u32; 2]>,
    pub(super) points: Vec<u32>,
}

/// A colour for each vertex, as its source gave it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VertexColors {
    /// Red, green, blue and alpha, with 1 as full. They are finite, but a file may go beyond 0 to 1.
    pub values: Vec<[f32; 4]>,
    /// What the first three numbers mean. Alpha is always linear.
    pub encoding: ColorEncoding,
}

impl VertexColors {
    /// The values by the sRGB curve, whichever way they are held.
    pub fn to_srgb(&self) -> Cow<'_, [[f32; 4]]> {
        let encode = |linear: f32| match f64::from(linear) {
            dark if dark <= 0.003_130_8 => (dark * 12.92) as f32,
            light => (1.055 * libm::pow(light, 1.0 / 2.4) - 0.055) as f32,
        };
        match self.encoding {
            ColorEncoding::Srgb => Cow::Borrowed(&self.values),
            ColorEncoding::Linear => self
                .values
                .iter()
                .map(|&[r, g, b, a]| [encode(r), encode(g), encode(b), a])
                .collect(),
        }
    }
}

/// How numbers stand for amounts of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ColorEncoding {
    /// In proportion, as in glTF.
    Linear,
    /// By the sRGB curve, as in OBJ, PLY and colour pickers.
    Srgb,
}

/// Checks that each index of some points, lines or triangles names one of so many vertices, and that
/// neither count is above [`Mesh::MAX_ELEMENTS`].
pub fn check_indices<const CORNERS: usize>(
    primitives: &[[u32; CORNERS]],
    vertices: usize,
) -> Result<()> {
    let limit = <Mesh>::MAX_ELEMENTS;
    ensure(vertices <= limit, Error::TooMany { what: "vertices", limit })?;
    ensure(primitives.len() <= limit, Error::TooMany { what: "primitives", limit })?;
    let (what, indices) = (["point", "line", "triangle"][CORNERS - 1], primitives.as_flattened());
    let is_stray = |index: &u32| *index >= vertices as u32;
    // A pass that cannot stop early is vectorized.
    if indices.iter().fold(0, |strays, index| strays | u32::from(is_stray(index))) == 0 {
        return Ok(());
    }
    let at = indices.iter().take_while(|index| !is_stray(index)).count();
    Err(Error::IndexOutOfRange { what, index: at / CORNERS, vertex: indices[at], vertices })
}

/// Checks that all positions are finite, and looks for the culprit only if there is one.
fn check_positions<S: Space, T: Scalar>(positions: &[Point3<S, T>]) -> Result<()> {
    // Zero times a number is zero, unless it is infinite or NaN. Separate sums are vectorized.
    let (blocks, rest) = positions.as_chunks::<4>();
    let mut sums = [[T::zero(); 3]; 4];
    for block in blocks {
        for (sum, position) in sums.iter_mut().zip(block) {
            (0..3).for_each(|axis| sum[axis] += position[axis] * T::zero());
        }
    }
    if all_finite(sums.as_flattened()) && rest.iter().all(|position| position.is_finite()) {
        return Ok(());
    }
    Point3::ensure_all_finite(positions)
}

/// The mesh with nothing in it.
impl<S: Space, T: Scalar> Default for Mesh<S, T> {
    fn default() -> Self {
        Self {
            positions: Vec::new(),
            triangles: Vec::new(),
            normals: None,
            colors: None,
            uvs: None,
            materials: None,
            lines: Vec::new(),
            points: Vec::new(),
        }
    }
}

impl<S: Space, T: Scalar> Mesh<S, T> {
    /// The most vertices, and the most triangles, that a mesh can have.
    pub const MAX_ELEMENTS: usize = 1 << 30;

    /// A mesh with no attributes. Fails if a position is not finite or an index is out of range.
    pub fn new(positions: Vec<Point3<S, T>>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        check_positions(&positions)?;
        check_indices(&triangles, positions.len())?;
        Ok(Self::from_checked(positions, triangles))
    }

    /// For callers that have made the checks of [`new`](Self::new) as they went.
    pub(crate) fn from_checked(positions: Vec<Point3<S, T>>, triangles: Vec<[u32; 3]>) -> Self {
        Self { positions, triangles, ..Self::default() }
    }

    /// The mesh with its vertices moved to these positions, and all else as it was, normals too.
    /// Fails unless there is one a vertex, and all are finite.
    pub fn with_positions(self, positions: Vec<Point3<S, T>>) -> Result<Self> {
        ensure_length("positions", self.positions.len(), positions.len())?;
        check_positions(&positions)?;
        Ok(Self { positions, ..self })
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

    /// The mesh with these texture coordinates, which run from (0, 0) at an image's bottom left to
    /// (1, 1). Fails unless there is a pair a vertex, and all are finite.
    pub fn with_uvs(self, uvs: Vec<[f32; 2]>) -> Result<Self> {
        ensure_length("texture coordinates", self.positions.len(), uvs.len())?;
        ensure_finite(uvs.as_flattened(), "texture coordinate")?;
        Ok(Self { uvs: Some(uvs), ..self })
    }

    /// The mesh with these segments between its vertices. Fails if an index is out of range.
    pub fn with_lines(self, lines: Vec<[u32; 2]>) -> Result<Self> {
        check_indices(&lines, self.positions.len())?;
        Ok(Self { lines, ..self })
    }

    /// The mesh with these of its vertices as points. Fails if an index is out of range.
    pub fn with_points(self, points: Vec<u32>) -> Result<Self> {
        check_indices(points.as_chunks::<1>().0, self.positions.len())?;
        Ok(Self { points, ..self })
    }

    /// The mesh with each triangle in a material group, numbered as you like.
    /// Fails unless there is one number a triangle.
    pub fn with_materials(self, materials: Vec<u32>) -> Result<Self> {
        ensure_length("material numbers", self.triangles.len(), materials.len())?;
        Ok(Self { materials: Some(materials), ..self })
    }

    /// The mesh without its normals, colours and texture coordinates. Material groups stay.
    pub fn without_attributes(self) -> Self {
        Self { normals: None, colors: None, uvs: None, ..self }
    }

    /// The material group of each triangle, if the mesh has groups.
    pub fn materials(&self) -> Option<&[u32]> {
        self.materials.as_deref()
    }

    /// The two vertex indices of each line.
    pub fn lines(&self) -> &[[u32; 2]] {
        &self.lines
    }

    /// The vertex index of each point.
    pub fn points(&self) -> &[u32] {
        &self.points
    }

    /// The texture coordinates of each vertex, if the mesh has them.
    pub fn uvs(&self) -> Option<&[[f32; 2]]> {
        self.uvs.as_deref()
    }

    /// Where each vertex is.
    pub fn positions(&self) -> &[Point3<S, T>] {
        &self.positions
    }

    /// The three vertex indices of each triangle.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The triangles, without a copy.
    pub fn into_triangles(self) -> Vec<[u32; 3]> {
        self.triangles
    }

    /// The positions and the triangles, without a copy.
    pub fn into_positions_and_triangles(self) -> (Vec<Point3<S, T>>, Vec<[u32; 3]>) {
        (self.positions, self.triangles)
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
        let at = |vertex: u32| self.positions[vertex as usize];
        self.triangles.iter().map(move |&[a, b, c]| [at(a), at(b), at(c)])
    }

    /// The position of each vertex that a triangle, a line or a point uses, in order.
    pub fn used_positions(&self) -> impl Iterator<Item = Point3<S, T>> {
        self.positions_of([self.triangles.as_flattened(), self.lines.as_flattened(), &self.points])
    }

    /// The box around the triangles, without unused vertices. `None` if there are no triangles.
    pub fn bounds(&self) -> Option<Aabb3<S, T>> {
        Aabb3::around(self.positions_of([self.triangles.as_flattened()])).ok()
    }

    /// The position of each vertex that is in one of these lists, in order.
    pub(super) fn positions_of<const N: usize>(
        &self,
        lists: [&[u32]; N],
    ) -> impl Iterator<Item = Point3<S, T>> {
        let mut used = alloc::vec![false; self.positions.len()];
        lists.into_iter().flatten().for_each(|&vertex| used[vertex as usize] = true);
        self.positions.iter().zip(used).filter_map(|(&position, used)| used.then_some(position))
    }
}
