//! Faces with any number of corners.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::indexed::Mesh;
use crate::algebra::{Float, Normal3, Point3, Polynomial, Ring, Scalar, Sign, Space, Vector3};
use crate::error::{Error, Result, ensure};
use crate::primitives::{Cross, Span, seen_along, sum};
use crate::triangulate::{FaceCrossing, TriangulationError, fill_face, triangulate_face};

impl<S: Space, T: Float> Mesh<S, T> {
    /// A mesh of polygons, which may be concave and need not be quite planar.
    ///
    /// A face of n corners gives n − 2 triangles, in order and wound as it is. But a flat one whose
    /// edges cross covers what it winds around, and its crossings become vertices after the given
    /// ones. Fails if a position is not finite or an index is out of range.
    pub fn from_faces(
        mut positions: Vec<Point3<S, T>>,
        faces: impl IntoIterator<Item: AsRef<[u32]>>,
    ) -> Result<Self> {
        let (mut triangles, mut added, vertices) = (Vec::new(), Vec::new(), positions.len());
        for (index, face) in faces.into_iter().enumerate() {
            let face = face.as_ref();
            if let Some(&vertex) = face.iter().find(|&&vertex| vertex as usize >= vertices) {
                return Err(Error::IndexOutOfRange { what: "face", index, vertex, vertices });
            }
            let position = |corner: usize| positions[face[corner] as usize];
            let add = |crossing: FaceCrossing<S, T>| {
                added.push(crossing.position);
                (vertices + added.len() - 1) as u32
            };
            push_filled_face(&mut triangles, face, position, add);
        }
        positions.extend(added);
        Self::new(positions, triangles)
    }
}

/// Adds the n − 2 triangles of a face of n vertices, for callers that can add no vertex.
///
/// `position(i)` is where `face[i]` is. It is not called for a triangle. Nothing is checked: a face
/// that crosses itself, or has a corner that is not finite, is cut as a fan.
#[inline]
pub fn push_face<S: Space, T: Float>(
    triangles: &mut Vec<[u32; 3]>,
    face: &[u32],
    position: impl Fn(usize) -> Point3<S, T>,
) {
    match *face {
        [a, b, c] => triangles.push([a, b, c]),
        _ => push_polygon(triangles, face, position, None),
    }
}

/// Adds the triangles of a face as [`Mesh::from_faces`] cuts it, and is otherwise like [`push_face`].
///
/// Where the edges of a flat face cross, `add_vertex` is called, and returns the new vertex's index.
/// A face with more than eight crossings a corner is cut as a fan.
#[inline]
pub fn push_filled_face<S: Space, T: Float>(
    triangles: &mut Vec<[u32; 3]>,
    face: &[u32],
    position: impl Fn(usize) -> Point3<S, T>,
    mut add_vertex: impl FnMut(FaceCrossing<S, T>) -> u32,
) {
    match *face {
        [a, b, c] => triangles.push([a, b, c]),
        _ => push_polygon(triangles, face, position, Some(&mut add_vertex)),
    }
}

fn push_polygon<S: Space, T: Float>(
    triangles: &mut Vec<[u32; 3]>,
    face: &[u32],
    position: impl Fn(usize) -> Point3<S, T>,
    add_vertex: Option<&mut dyn FnMut(FaceCrossing<S, T>) -> u32>,
) {
    let corners: SmallVec<_, 8> = (0..face.len()).map(position).collect();
    let mut push = |cut: &[[u32; 3]], vertices: &[u32]| {
        triangles.extend(cut.iter().map(|places| places.map(|at| vertices[at as usize])));
    };
    let cut = triangulate_face(&corners);
    if let Ok(cut) = &cut {
        push(cut, face);
    } else if let (Err(TriangulationError::EdgesCross(..)), Some(add_vertex)) = (cut, add_vertex)
        && let Some((cut, crossings)) = fill_face(&corners)
    {
        let added = crossings.into_iter().map(add_vertex);
        push(&cut, &face.iter().copied().chain(added).collect::<Vec<_>>());
    } else {
        triangles.extend(fan_triangles(face));
    }
}

/// The triangles that join the first vertex to each later pair of neighbours. Fewer than three
/// vertices give none.
pub fn fan_triangles(fan: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    fan.windows(2).skip(1).map(|pair| [fan[0], pair[0], pair[1]])
}

/// The triangles of each three vertices in a row, all wound as the first is. Fewer than three give
/// none.
pub fn strip_triangles(strip: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    strip.windows(3).enumerate().map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]])
}

/// The normal of a polygon by Newell's method, which serves concave and bent ones too. It points to
/// where the corners look counter-clockwise, and has eight digits however thin the polygon is.
/// Fails if there is exactly no area, or a corner is not finite.
pub fn face_normal<S: Space, T: Float>(corners: &[Point3<S, T>]) -> Result<Normal3<S, T>> {
    Point3::ensure_all_finite(corners)?;
    ensure(corners.len() >= 3, Error::Collinear)?;
    let offset = |corner: Point3<S, T>| corner.cast::<f64>() - corners[0].cast();
    let size = |offset: Vector3<S>| offset.x.abs() + offset.y.abs() + offset.z.abs();
    let (mut normal, mut magnitude) = (Vector3::zero(), f64::MIN_POSITIVE / f64::EPSILON);
    for [a, b] in corners[1..].windows(2).map(|pair| [offset(pair[0]), offset(pair[1])]) {
        normal += a.cross(b);
        magnitude += size(a) * size(b);
    }
    let is_accurate = size(normal) > magnitude * corners.len() as f64 * 1e-7;
    if !is_accurate {
        normal = exact_direction(corners).ok_or(Error::Collinear)?;
    }
    Normal3::new(normal).map(Normal3::cast)
}

/// Newell's normal over its longest coordinate, or `None` if it is zero.
#[cold]
fn exact_direction<S: Space, T: Float>(corners: &[Point3<S, T>]) -> Option<Vector3<S>> {
    let shadows = [0, 1, 2].map(|axis| Shadow { corners, axis });
    shadows.iter().find_map(|longest| {
        let way = Some(f64::exact_sign(longest)).filter(|&sign| sign != Sign::Zero)?;
        let ratios = shadows.each_ref().map(|shadow| f64::quotient(shadow, longest));
        ratios
            .iter()
            .all(|ratio| ratio.abs() <= 2.0)
            .then(|| Vector3::from(ratios) * f64::from(way as i8))
    })
}

/// Twice the signed area of a polygon, as it is seen along an axis.
struct Shadow<'a, S: Space, T: Float> {
    corners: &'a [Point3<S, T>],
    axis: usize,
}

impl<S: Space, T: Float> Polynomial<f64> for Shadow<'_, S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        let seen = |at: usize| seen_along(self.axis, self.corners[at].cast().to_array());
        let spoke = |at: usize| Span::between(seen(0), seen(at));
        sum(1, self.corners.len() - 2, &|at| Cross(spoke(at), spoke(at + 1)).evaluate(&lift))
    }
}
