//! Area, volume and inertia.
//!
//! A solid is summed as the cones from one point to its triangles. The second moments of a cone are
//! those of Tonon, "Explicit exact formulas for the 3-D tetrahedron inertia tensor" (2004).

use core::array::from_fn;

use super::indexed::Mesh;
use crate::algebra::scalar::ensure_fits;
use crate::algebra::{Float, Point3, Polynomial, Ring, Scalar, Sign, Space, Vector3, World};
use crate::error::{Error, Result, ensure};
use crate::primitives::{Constant, Span, Volume, sum};

/// How the mass of a solid of density 1 is spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties<S: Space = World> {
    /// The volume, which is also the mass.
    pub volume: f64,
    /// The centre of mass.
    pub center_of_mass: Point3<S>,
    /// The inertia tensor about that centre, which is symmetric. Off the diagonal it is −∫xy dV,
    /// and so on. Multiply it by the density.
    pub inertia: [[f64; 3]; 3],
}

impl<S: Space, T: Float> Mesh<S, T> {
    /// The sum of the triangles' areas, taken in `f64`. It is not finite if it overflows that.
    pub fn area(&self) -> f64 {
        let twice = |[a, b, c]: [Point3<S>; 3]| (b - a).cross(c - a).length();
        self.corners().fold(0.0, |sum, corners| sum + twice(corners.map(Point3::cast))) / 2.0
    }

    /// The centroid of the surface, weighted by area. Fails if there is no area.
    pub fn centroid(&self) -> Result<Point3<S>> {
        let frame = self.frame().ok_or(Error::NotPositive("area"))?;
        let (mut area, mut moment) = (0.0, Vector3::zero());
        for [a, b, c] in self.corners().map(|corners| frame.offsets(corners)) {
            let weight = (b - a).cross(c - a).length();
            area += weight;
            moment += (a + b + c) * weight;
        }
        ensure(area > 0.0, Error::NotPositive("area"))?;
        Ok(frame.point(moment / (3.0 * area)))
    }

    /// The volume that the mesh encloses, with its digits however thin or distant the solid is.
    ///
    /// It is negative if the mesh faces inward, and zero if there are no triangles. Where solids
    /// overlap, their shared volume counts twice. Fails with [`NotSolid`](super::NotSolid) unless
    /// the mesh is closed and oriented, or if the volume is too large for `f64`.
    pub fn volume(&self) -> Result<f64> {
        self.edges().rim().ensure_solid()?;
        let volume = f64::quotient(&self.cones(&self.triangles), &Constant(6.0)) + 0.0;
        ensure_fits(&[volume], "volume").map(|()| volume)
    }

    /// The volume, the centre of mass and the inertia. The last two are summed in `f64`, and lose a
    /// digit for each factor of ten by which the solid is smaller than the cube around it.
    ///
    /// Fails as [`volume`](Self::volume) does, if that is not positive, or if the inertia overflows.
    pub fn mass_properties(&self) -> Result<MassProperties<S>> {
        let volume = self.volume()?;
        let frame = self.frame().filter(|_| volume > 0.0).ok_or(Error::NotPositive("volume"))?;
        let offsets = self.corners().map(|corners| frame.offsets(corners));
        let sixfold = |[a, b, c]: [Vector3<S>; 3]| a.dot((b - a).cross(c - a));
        let moment: Vector3<S> =
            offsets.clone().map(|[a, b, c]| (a + b + c) * sixfold([a, b, c])).sum();
        let center = moment / (24.0 * (volume * frame.scale * frame.scale * frame.scale));

        let mut products = [[0.0; 3]; 3];
        for [a, b, c] in offsets.map(|corners| corners.map(|corner| corner - center)) {
            let (weight, all) = (sixfold([a, b, c]), a + b + c);
            for (i, row) in products.iter_mut().enumerate() {
                for (j, product) in row.iter_mut().enumerate() {
                    *product +=
                        weight * (a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + all[i] * all[j]);
                }
            }
        }
        let square = |axis: usize| products[axis % 3][axis % 3];
        let entry = |i: usize, j: usize| {
            if i == j { square(i + 1) + square(i + 2) } else { 0.0 - products[i][j] }
        };
        let unscaled = |value: f64| (0..5).fold(value / 120.0, |value, _| value / frame.scale);
        let inertia: [[f64; 3]; 3] = from_fn(|i| from_fn(|j| unscaled(entry(i, j))));
        ensure_fits(inertia.as_flattened(), "inertia")?;
        Ok(MassProperties { volume, center_of_mass: frame.point(center), inertia })
    }

    /// The exact sign of the volume that these triangles enclose.
    pub(crate) fn volume_sign(&self, triangles: &[[u32; 3]]) -> Sign {
        f64::exact_sign(&self.cones(triangles))
    }

    fn cones<'a>(&'a self, triangles: &'a [[u32; 3]]) -> Cones<'a, S, T> {
        Cones { positions: &self.positions, triangles }
    }

    /// `None` if there are no triangles.
    pub(crate) fn frame(&self) -> Option<Frame<S>> {
        let bounds = self.bounds()?;
        let [low, high] =
            [bounds.min(), bounds.max()].map(|end| end.cast::<f64>().to_vector() * 0.5);
        let origin = Point3::origin() + (low + high);
        Some(Frame { origin, scale: f64::safe_scale(&(high - low).to_array()) })
    }
}

/// Coordinates about the middle of a mesh, in which products neither cancel nor overflow.
pub(crate) struct Frame<S: Space> {
    origin: Point3<S>,
    /// A power of two.
    pub(crate) scale: f64,
}

impl<S: Space> Frame<S> {
    pub(crate) fn offset<T: Float>(&self, point: Point3<S, T>) -> Vector3<S> {
        (point.cast() - self.origin) * self.scale
    }

    fn offsets<T: Float>(&self, corners: [Point3<S, T>; 3]) -> [Vector3<S>; 3] {
        corners.map(|corner| self.offset(corner))
    }

    pub(crate) fn point(&self, offset: Vector3<S>) -> Point3<S> {
        self.origin + offset / self.scale
    }
}

/// Six times the volume of the cones from the first corner to some triangles.
struct Cones<'a, S: Space, T: Float> {
    positions: &'a [Point3<S, T>],
    triangles: &'a [[u32; 3]],
}

impl<S: Space, T: Float> Polynomial<f64> for Cones<'_, S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        let Some(&[apex, ..]) = self.triangles.first() else { return lift(0.0) };
        let at = |vertex: u32| self.positions[vertex as usize].cast::<f64>();
        sum(0, self.triangles.len() - 1, &|triangle| {
            let [a, b, c] = self.triangles[triangle].map(at);
            let sides = [Span::between(a, b), Span::between(a, c)];
            Volume(sides, Span::between(at(apex), a)).evaluate(&lift)
        })
    }
}
