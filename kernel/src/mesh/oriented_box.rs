//! A tight box at any angle.
//!
//! With one axis given, the least box comes from rotating calipers (Toussaint, 1983). The axes that
//! are tried are the normals of the hull's largest faces, and then those of the best box so far, as
//! in Barequet and Har-Peled, "Efficiently approximating the minimum-volume bounding box" (2001).

use alloc::vec::Vec;
use core::array::from_fn;

use super::faces::face_normal;
use super::indexed::Mesh;
use crate::algebra::scalar::{ensure_finite, ensure_fits, max, min};
use crate::algebra::{Float, Point2, Point3, Scalar, Sign, Space, Unit3, Vector2, Vector3, World};
use crate::error::{Error, Result};
use crate::hull::convex_hull_2d;
use crate::primitives::{Location, Span, dot, polynomial};

/// How many of the hull's faces are tried as a side of the box.
const FACES: usize = 48;

/// How often the best box is turned about each of its own axes.
const REFINEMENTS: usize = 3;

/// The points that lie within a half size of a centre, along each of three axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrientedBox<S: Space = World> {
    center: Point3<S>,
    axes: [Unit3<S>; 3],
    half_sizes: [f64; 3],
}

impl<S: Space> OrientedBox<S> {
    /// The middle.
    pub fn center(self) -> Point3<S> {
        self.center
    }

    /// A right-handed frame, perpendicular up to rounding, from the longest side to the shortest.
    pub fn axes(self) -> [Unit3<S>; 3] {
        self.axes
    }

    /// The length of the box along each axis.
    pub fn size(self) -> [f64; 3] {
        self.half_sizes.map(|half| 2.0 * half)
    }

    /// The product of the three lengths.
    pub fn volume(self) -> f64 {
        self.size().iter().product()
    }

    /// The eight corners, rounded. Bit `i` of the index says which way one lies along axis `i`.
    pub fn corners(self) -> [Point3<S>; 8] {
        let step = |corner: usize, i: usize| {
            self.axes[i] * (self.half_sizes[i] * [-1.0, 1.0][corner >> i & 1])
        };
        from_fn(|corner| self.center + (0..3).map(|i| step(corner, i)).sum())
    }

    /// Exactly where `point` is. Fails if it is not finite.
    pub fn locate(self, point: Point3<S>) -> Result<Location> {
        ensure_finite(&point.to_array(), "point")?;
        let offset = Span::between(self.center, point);
        let room = |i: usize, axis: Unit3<S>| -> Sign {
            f64::exact_sign(&Room(self.half_sizes[i], Span::of(*axis), offset))
        };
        Ok(Location::among((0..3).flat_map(|i| [room(i, self.axes[i]), room(i, -self.axes[i])])))
    }
}

polynomial! {
    /// How far an offset stays short of a face.
    Room(half_size: T, axis: Span<T, 3>, offset: Span<T, 3>) =
        |lift| lift(*half_size) - dot(&axis.lifted(lift), &offset.lifted(lift))
}

impl<S: Space, T: Float> Mesh<S, T> {
    /// A small box that holds every triangle, exactly.
    ///
    /// Up to rounding it is no larger than [`bounds`](Self::bounds), and it fits a cuboid at any
    /// angle. It need not be the least: that of a regular tetrahedron can be half its volume.
    /// Fails if there are no triangles, or the box is too large for `f64`.
    pub fn oriented_bounds(&self) -> Result<OrientedBox<S>> {
        let frame = self.frame().ok_or(Error::NoPoints)?;
        let corners = self.positions_of([self.triangles.as_flattened()]).map(Point3::cast);
        let hull = Mesh::<S>::convex_hull(&corners.collect::<Vec<_>>())?;
        let local = |&point: &Point3<S>| Point3::origin() + frame.offset(point);
        let scaled = Mesh::new(hull.positions.iter().map(local).collect(), hull.triangles)?;
        let mut axes = scaled.tight_axes()?;

        let extents = axes.map(|axis| extent(scaled.positions(), axis));
        let middle = (0..3).map(|i| axes[i] * (extents[i][0] + extents[i][1]) * 0.5).sum();
        let center = frame.point(middle);
        axes.sort_by(|&a, &b| {
            width(scaled.positions(), b).total_cmp(&width(scaled.positions(), a))
        });
        if axes[0].cross(axes[1]).dot(axes[2]) < 0.0 {
            axes[2] = -axes[2];
        }
        let half_sizes = axes.map(|axis| {
            let bounds = hull.positions.iter().map(|&point| reach(point - center, axis));
            bounds.fold(0.0, |most, bound| if bound <= most { most } else { bound })
        });
        let found = OrientedBox { center, axes, half_sizes };
        ensure_fits(&found.size(), "box").map(|()| found)
    }
}

/// At least the true length of a rounded offset along an axis.
fn reach<S: Space>(offset: Vector3<S>, axis: Unit3<S>) -> f64 {
    let magnitude: f64 = (0..3).map(|i| (offset[i] * axis[i]).abs()).sum();
    let bound = offset.dot(axis).abs() + 4.0 * f64::EPSILON * magnitude + 2e-323;
    if bound.is_nan() { f64::INFINITY } else { bound }
}

/// The least and the greatest coordinate along an axis.
fn extent<S: Space>(points: &[Point3<S>], axis: Unit3<S>) -> [f64; 2] {
    let along = points.iter().map(|point| point.to_vector().dot(axis));
    along.fold([f64::MAX, f64::MIN], |[low, high], value| [min(low, value), max(high, value)])
}

fn width<S: Space>(points: &[Point3<S>], axis: Unit3<S>) -> f64 {
    let [low, high] = extent(points, axis);
    high - low
}

impl<S: Space> Mesh<S> {
    /// For a hull of about unit size.
    fn tight_axes(&self) -> Result<[Unit3<S>; 3]> {
        let sized = |[a, b, c]: [Point3<S>; 3]| ((b - a).cross(c - a).length(), [a, b, c]);
        let mut faces: Vec<_> = self.corners().map(sized).collect();
        faces.sort_by(|a, b| b.0.total_cmp(&a.0));
        let normals = faces.iter().take(FACES).flat_map(|(_, face)| face_normal(face));
        let length = self.positions[self.positions.len() - 1] - self.positions[0];

        // Thickness is padded, so that the boxes around a flat mesh are ranked by their area.
        let cost = |axes: [Unit3<S>; 3]| -> f64 {
            axes.iter().map(|&axis| width(&self.positions, axis) + 1e-9).product()
        };
        let upright = [Unit3::x(), Unit3::y(), Unit3::z()];
        let mut best = (cost(upright), upright);
        let mut trials: Vec<_> = normals.map(Unit3::from).chain(length.normalize()).collect();
        for _ in 0..=REFINEMENTS {
            for axis in trials {
                let axes = self.axes_around(axis)?;
                best = core::cmp::min_by(best, (cost(axes), axes), |a, b| a.0.total_cmp(&b.0));
            }
            trials = best.1.to_vec();
        }
        Ok(best.1)
    }

    /// The axes of the least box that has this one.
    fn axes_around(&self, up: Unit3<S>) -> Result<[Unit3<S>; 3]> {
        let across =
            up.cross(if up.x.abs() < 0.5 { Unit3::x() } else { Unit3::y() }).normalize()?;
        let along = up.cross(across);
        let project = |point: &Point3<S>| {
            Point2::<S>::new(point.to_vector().dot(across), point.to_vector().dot(along))
        };
        let shadow: Vec<_> = self.positions.iter().map(project).collect();
        let ring: Vec<_> = convex_hull_2d(&shadow)?.iter().map(|&at| shadow[at as usize]).collect();
        let side = least_rectangle(&ring);
        let first = (across * side.x + along * side.y).normalize()?;
        Ok([first, up.cross(first).normalize()?, up])
    }
}

/// The direction of a side of the least rectangle around a convex, counter-clockwise ring.
fn least_rectangle<S: Space>(ring: &[Point2<S>]) -> Vector2<S> {
    let corner = |at: usize| ring[at % ring.len()];
    let edge = |at: usize| corner(at + 1) - corner(at);
    let (mut least, mut best) = (f64::INFINITY, Vector2::new(1.0, 0.0));
    // The furthest corners forward, inward and backward of the current edge.
    let mut calipers = [0; 3];
    for at in 0..ring.len() {
        let Ok(forward) = edge(at).normalize().map(|unit| *unit) else { continue };
        let mut behind = at;
        for (caliper, way) in calipers.iter_mut().zip([forward, forward.perp(), -forward]) {
            *caliper = behind.max(*caliper);
            while *caliper < at + ring.len() && edge(*caliper).dot(way) > 0.0 {
                *caliper += 1;
            }
            behind = *caliper;
        }
        let [front, top, back] = calipers.map(corner);
        let area = (front - back).dot(forward) * (top - corner(at)).dot(forward.perp());
        if area < least {
            (least, best) = (area, forward);
        }
    }
    best
}
