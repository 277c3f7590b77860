//! The regions in which planes meet a solid, and the lines in which they meet any mesh.

use alloc::vec;
use alloc::vec::Vec;

use super::error::SolidError;
use super::facet::largest_axis;
use super::slices::{MAX_CUTS, Slice, slices};
use crate::algebra::scalar::{ensure_finite, ensure_fits};
use crate::algebra::{Point2, Point3, Space, Unit3, Vector3, World};
use crate::error::{Error, Result, ensure};
use crate::mesh::Mesh;
use crate::overlay::{Drawing, FillRule, Operation, Sweep, Windings};
use crate::primitives::{MultiPolygon, Plane};

/// What a solid has in a plane, in coordinates of that plane.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section<S: Space = World> {
    /// Outlines run counter-clockwise, as seen from the front of the plane.
    pub polygons: MultiPolygon<S>,
    /// The point of the plane that is nearest the origin, which is (0, 0).
    pub origin: Point3<S>,
    /// The directions of x and y: perpendicular, and of length one. For a plane that faces along
    /// z they are x and y, along x they are y and z, and along y they are z and x.
    pub axes: [Vector3<S>; 2],
}

impl<S: Space> Section<S> {
    /// Where a point of the section is in space.
    pub fn place(&self, point: Point2<S>) -> Point3<S> {
        self.origin + self.axes[0] * point.x + self.axes[1] * point.y
    }

    fn new(plane: Plane<S>, mut slice: Slice<S>, sweep: &mut Sweep<Windings>) -> Result<Self> {
        // A mesh that is welded already needs no search for equal points.
        if slice.loose_end().is_some() {
            slice.weld();
            slice.loose_end().map_or(Ok(()), |end| Err(SolidError::OpenSection(end.to_array())))?;
        }
        let (origin, axes) = frame(plane);
        let mut drawing = Drawing::with_capacity(slice.points.len());
        for point in &slice.points {
            let position =
                [axes[0].dot(point.to_vector()) + 0.0, axes[1].dot(point.to_vector()) + 0.0];
            ensure_fits(&position, "section")?;
            drawing.add_point(position);
        }
        // What lies just in front of the plane is one operand, and what lies just behind the other.
        for (ends, [front, back]) in slice.segments {
            drawing.add_segment(ends, [front.into(), back.into()]);
        }
        let polygons = drawing.polygons(sweep, Operation::Union, FillRule::Positive)?;
        Ok(Self { polygons: polygons.unwrap_or(MultiPolygon::new([])), origin, axes })
    }
}

/// The origin and the axes of a plane's sections.
pub(super) fn frame<S: Space>(plane: Plane<S>) -> (Point3<S>, [Vector3<S>; 2]) {
    let normal = plane.normal().to_vector();
    let after = (largest_axis(normal.to_array()) + 1) % 3;
    let guide = Vector3::from(core::array::from_fn(|axis| f64::from(u8::from(axis == after))));
    let across = guide - normal * normal.dot(guide);
    let x = across / across.length();
    (Point3::origin() + normal * normal.dot(plane.point().to_vector()), [x, normal.cross(x)])
}

impl<S: Space> Mesh<S> {
    /// The region in which a plane meets the solid, which holds the faces that lie in the plane.
    ///
    /// Which side of the plane each vertex is on is decided exactly. The mesh may cross itself, and
    /// need be closed only along the plane. Fails with [`SolidError::OpenSection`] if it is not.
    pub fn section(&self, plane: Plane<S>) -> Result<Section<S>> {
        Ok(slices(self, &[plane], Section::new)?.remove(0))
    }

    /// The [`section`](Self::section) at each of some distances from the origin along a direction,
    /// all in one pass. Fails as that does, if a height is not finite, and beyond [`MAX_CUTS`].
    pub fn layers(&self, direction: Unit3<S>, heights: &[f64]) -> Result<Vec<Section<S>>> {
        at_heights(self, direction, heights, Section::new)
    }

    /// The lines in which a plane meets the triangles that do not lie in it, for any mesh.
    ///
    /// A line that closes ends with its first point. Where the mesh is oriented, the back of the
    /// surface is on a line's left, as seen from the front of the plane.
    pub fn contours(&self, plane: Plane<S>) -> Result<Vec<Vec<Point3<S>>>> {
        Ok(slices(self, &[plane], |_, slice, &mut ()| Ok(chain(slice)))?.remove(0))
    }

    /// The [`contours`](Self::contours) at each of some distances from the origin along a direction.
    /// Fails if a height is not finite, and beyond [`MAX_CUTS`].
    pub fn contour_layers(
        &self,
        direction: Unit3<S>,
        heights: &[f64],
    ) -> Result<Vec<Vec<Vec<Point3<S>>>>> {
        at_heights(self, direction, heights, |_, slice, &mut ()| Ok(chain(slice)))
    }
}

/// The heights may repeat, and come in any order.
fn at_heights<S: Space, Memory: Default, R: Clone + Send>(
    mesh: &Mesh<S>,
    direction: Unit3<S>,
    heights: &[f64],
    finish: impl Fn(Plane<S>, Slice<S>, &mut Memory) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    ensure_finite(heights, "height")?;
    ensure(heights.len() <= MAX_CUTS, Error::TooMany { what: "layers", limit: MAX_CUTS })?;
    let normal = direction.to_vector();
    let point = |height: f64| Point3::origin() + normal * height;
    let mut rising = heights.to_vec();
    rising.sort_by(f64::total_cmp);
    rising.dedup_by(|a, b| point(*a) == point(*b));
    let planes: Result<Vec<_>> =
        rising.iter().map(|&height| Plane::new(point(height), normal)).collect();
    let results = slices(mesh, &planes?, finish)?;
    if rising == heights {
        return Ok(results);
    }
    Ok(heights
        .iter()
        .map(|&height| results[rising.partition_point(|&at| at <= height) - 1].clone())
        .collect())
}

/// Joins segments into as few lines as there can be.
fn chain<S: Space>(mut slice: Slice<S>) -> Vec<Vec<Point3<S>>> {
    slice.weld();
    let Slice { points, mut segments } = slice;
    // An edge in the plane comes once from each triangle at it.
    let undirected = |&([a, b], _): &([u32; 2], _)| [a.min(b), a.max(b)];
    segments.sort_by_key(undirected);
    segments.dedup_by_key(|segment| undirected(segment));
    // The segments at each point, with those that leave it last.
    let mut spokes = vec![smallvec::SmallVec::<usize, 2>::new(); points.len()];
    for end in [1, 0] {
        (0..segments.len()).for_each(|at| spokes[segments[at].0[end] as usize].push(at));
    }
    let mut is_loose: Vec<_> = spokes.iter().map(|own| own.len() % 2 == 1).collect();
    let (mut is_used, mut lines) = (vec![false; segments.len()], Vec::new());
    for may_close in [false, true] {
        for start in 0..points.len() {
            while if may_close { !spokes[start].is_empty() } else { is_loose[start] } {
                let (mut line, mut at, mut agreement) = (vec![points[start]], start, 0_isize);
                while let Some(segment) = spokes[at].pop() {
                    if !core::mem::replace(&mut is_used[segment], true) {
                        let [from, to] = segments[segment].0.map(|end| end as usize);
                        agreement += if from == at { 1 } else { -1 };
                        at = from + to - at;
                        line.push(points[at]);
                    }
                }
                (is_loose[start], is_loose[at]) = (false, false);
                if agreement < 0 {
                    line.reverse();
                }
                lines.extend((line.len() > 1).then_some(line));
            }
        }
    }
    lines
}
