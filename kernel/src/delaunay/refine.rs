//! Delaunay refinement, by Ruppert's method.
//!
//! A bad triangle gets a vertex at its circumcentre, or at Üngör's off-centre if that is nearer to
//! its shortest side. If the vertex would encroach on a constraint, that is split instead. At sharp
//! corners of the input, splits lie on Ruppert's concentric shells, and the rule of Miller, Pav and
//! Walkington leaves alone the thin triangles that no vertex could mend.

use alloc::collections::{BTreeMap, VecDeque};

use super::editor::{Editor, Refusal, encroaches};
use super::triangulation::Triangulation;
use super::walk::positions;
use crate::algebra::scalar::{abs, max};
use crate::algebra::{Angle, Float, Point2, Polynomial, Ring, Scalar, Sign, Space, degrees};
use crate::error::{Error, Result, ensure};
use crate::exact::{exact_sign, orient2d};
use crate::point_set::{Edge, MAX_POINTS};
use crate::primitives::{Cross, Parameter, Segment, Span};

/// What [`Triangulation::refined`] asks of each triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// From 0° to 30°, and 20° by default.
    pub least_angle: Angle,
    /// Infinite by default.
    pub greatest_area: f64,
    /// The most points that the result may have: 2²⁴ by default, and never over [`MAX_POINTS`].
    pub most_points: usize,
}

impl Default for Quality {
    fn default() -> Self {
        Self { least_angle: degrees(20.0), greatest_area: f64::INFINITY, most_points: 1 << 24 }
    }
}

impl<S: Space, T: Float> Triangulation<S, T> {
    /// The same area, with points added until no triangle is too thin or too large.
    ///
    /// The old points keep their indices. The result is constrained Delaunay, and its whole boundary
    /// counts as constrained. A point on a constraint is rounded, and on the boundary inwards, so
    /// this triangulation can [`interpolate`](Self::interpolate) at every new point.
    ///
    /// Thin triangles remain only where constraints meet at less than 60°, and at detail of less
    /// than about a hundred units in the last place. Fails if the quality is out of range, or takes
    /// more than its `most_points`.
    pub fn refined(&self, quality: Quality) -> Result<Self> {
        let Quality { least_angle, greatest_area, most_points } = quality;
        ensure(degrees(0.0) <= least_angle && least_angle <= degrees(30.0), Error::LeastAngle)?;
        ensure(greatest_area > 0.0, Error::NotPositive("greatest area"))?;
        let limit = most_points.min(MAX_POINTS);
        let too_many = || Error::TooMany { what: "points", limit };
        // There are fewer than two triangles for each point.
        if self.rough_area() / greatest_area > 2.0 * limit as f64 {
            return Err(too_many());
        }

        let (sin, cos) = least_angle.sin_cos();
        let mut refiner = Refiner {
            editor: Editor::new(self),
            sin,
            cos,
            greatest_area,
            given_points: self.points.len() as u32,
            segments: BTreeMap::new(),
            pending: VecDeque::new(),
        };
        for triangle in 0..self.inside {
            refiner.check(triangle);
        }
        while let Some((triangle, vertices)) = refiner.pending.pop_front() {
            if refiner.editor.surface.vertices(triangle) == vertices {
                refiner.mend(triangle);
            }
            if refiner.editor.points.len() > limit {
                return Err(too_many());
            }
        }
        Ok(refiner.editor.finish())
    }

    fn rough_area(&self) -> f64 {
        let area = |&vertices| {
            let [a, b, c] = positions(&self.points, vertices).map(Point2::<S>::from);
            (b - a).cross(c - a) / 2.0
        };
        self.triangles().iter().map(area).sum()
    }
}

struct Refiner<S: Space, T: Float> {
    editor: Editor<S, T>,
    /// Of the least angle.
    sin: f64,
    cos: f64,
    greatest_area: f64,
    given_points: u32,
    /// For each vertex that split a constraint, the given points at its ends.
    segments: BTreeMap<u32, [u32; 2]>,
    /// Triangles to mend, with their vertices, since their numbers are used again.
    pending: VecDeque<(u32, [u32; 3])>,
}

/// A triangle's shortest side, and the angle across from it, which is its least.
struct Shape {
    shortest: Edge,
    /// In proportion to that angle's cosine and sine.
    dot: f64,
    cross: f64,
}

impl<S: Space, T: Float> Refiner<S, T> {
    #[inline]
    fn check(&mut self, triangle: u32) {
        if self.editor.is_inside(triangle) && (self.is_large(triangle) || self.is_thin(triangle)) {
            self.pending.push_back((triangle, self.editor.surface.vertices(triangle)));
        }
    }

    fn check_fan(&mut self) {
        for index in 0..self.editor.fan().len() {
            self.check(self.editor.fan()[index]);
        }
    }

    #[inline]
    fn is_large(&self, triangle: u32) -> bool {
        let [a, b, c] = self.editor.around(Edge::new(triangle, 0));
        let twice_area = Cross(Span::between(a, b), Span::between(a, c));
        self.greatest_area.is_finite()
            && exact_sign(&Excess(twice_area, self.greatest_area)) == Sign::Positive
    }

    /// Whether it has too small an angle that a new vertex could mend.
    #[inline]
    fn is_thin(&self, triangle: u32) -> bool {
        let Shape { shortest, dot, cross } = self.shape_of(triangle);
        dot * self.sin > cross * self.cos && !self.must_stay_thin(shortest)
    }

    #[inline]
    fn shape_of(&self, triangle: u32) -> Shape {
        let [a, b, c] = self.editor.around(Edge::new(triangle, 0)).map(Point2::<S>::from);
        let (ab, bc, ca) = (b - a, c - b, a - c);
        let scale = f64::safe_scale(&[ab.x, ab.y, bc.x, bc.y]);
        let sides = [ab * scale, bc * scale, ca * scale];
        let is_shorter = |i: usize, j: usize| sides[i].length_squared() < sides[j].length_squared();
        let side = usize::from(is_shorter(1, 0));
        let side = if is_shorter(2, side) { 2 } else { side };
        let (to_apex, from_apex) = (sides[(side + 1) % 3], sides[(side + 2) % 3]);
        Shape {
            shortest: Edge::new(triangle, side),
            dot: -to_apex.dot(from_apex),
            cross: to_apex.cross(from_apex).abs(),
        }
    }

    fn must_stay_thin(&self, shortest: Edge) -> bool {
        let editor = &self.editor;
        let [a, b, _] = editor.around(shortest).map(Point2::<S>::from);
        let is_given_corner =
            editor.is_fixed(shortest.next()) && editor.is_fixed(shortest.previous());
        is_given_corner
            || a.distance_to(b) < 4.0 * resolution::<T>([a.into(), b.into()])
            || self.spans_sharp_corner(shortest)
    }

    /// Whether an edge joins two constraints on one shell around a corner of less than 60°.
    fn spans_sharp_corner(&self, edge: Edge) -> bool {
        let ends = [self.editor.surface.start(edge), self.editor.surface.end(edge)];
        let Some(first) = self.segments.get(&ends[0]) else { return false };
        let Some(second) = self.segments.get(&ends[1]) else { return false };
        let Some(&corner) = first.iter().find(|end| second.contains(end)) else { return false };
        let [a, b, corner] =
            positions(&self.editor.points, [ends[0], ends[1], corner]).map(Point2::<S>::from);
        let (to_a, to_b) = (corner.distance_to(a), corner.distance_to(b));
        first != second && (to_a - to_b).abs() < 1e-3 * to_a && a.distance_to(b) < 0.999 * to_a
    }

    fn mend(&mut self, triangle: u32) {
        if !self.editor.is_inside(triangle) {
            return;
        }
        match self.editor.add_near(triangle, self.steiner_point(triangle)) {
            Ok(()) => self.check_fan(),
            Err(Refusal::Encroaches(edge)) if self.split(edge) => self.check(triangle),
            // A constraint that is too fine to split must not keep a triangle large.
            Err(_) => {
                let [a, b, c] = self.editor.around(Edge::new(triangle, 0)).map(Point2::<S>::from);
                let centroid = a + ((b - a) / 3.0 + (c - a) / 3.0);
                if self.is_large(triangle) && self.editor.add_within(triangle, centroid.cast()) {
                    self.check_fan();
                }
            }
        }
    }

    fn steiner_point(&self, triangle: u32) -> Point2<S, T> {
        let Shape { shortest, dot, cross } = self.shape_of(triangle);
        let [a, b, _] = self.editor.around(shortest).map(Point2::<S>::from);
        // In lengths of the side. From the off-centre, the side fills just over the least angle.
        let (to_center, to_off_center) = (0.5 * dot / cross, 0.475 * (1.0 + self.cos) / self.sin);
        let height = if to_off_center < to_center { to_off_center } else { to_center };
        (a + ((b - a) * 0.5 + (b - a).perp() * height)).cast()
    }

    /// Splits a fixed edge, from the side of its triangle. Returns whether it could.
    fn split(&mut self, edge: Edge) -> bool {
        let [a, b, apex] = self.editor.around(edge);
        let (start, step) = (Point2::<S>::from(a), Point2::<S>::from(b) - Point2::from(a));
        let (length, resolution) = (step.length(), resolution::<T>([a, b]));
        let height = (step / length).cross(Point2::from(apex) - start);
        if height < resolution && encroaches(apex, [a, b]) {
            // A given point that is on the constraint but for rounding becomes a part of it.
            return self.editor.bend(edge);
        }
        if length < 4.0 * resolution || !length.is_finite() {
            return false;
        }

        let ends = [self.editor.surface.start(edge), self.editor.surface.end(edge)];
        // The power of two that is from a third to two thirds of the length.
        let shell = libm::scalbn(1.0, libm::frexp(length / 3.0).1) / length;
        let fraction = match ends.map(|end| end < self.given_points) {
            [true, false] => shell,
            [false, true] => 1.0 - shell,
            _ => 0.5,
        };
        if !self.editor.split(edge, self.point_left_of(ends, fraction)) {
            return false;
        }
        let whole = ends.iter().find_map(|end| self.segments.get(end));
        let whole = whole.copied().unwrap_or([ends[0].min(ends[1]), ends[0].max(ends[1])]);
        self.segments.insert(self.editor.points.len() as u32 - 1, whole);
        self.check_fan();
        true
    }

    /// The point at a fraction of the way between two vertices, rounded onto their line or to its left.
    fn point_left_of(&self, ends: [u32; 2], fraction: f64) -> Point2<S, T> {
        let [a, b] = ends.map(|end| self.editor.points[end as usize]);
        let along = Parameter::<T, Cross<T>>::Given(T::from_f64(fraction));
        let mut point = Segment::spanning([a, b]).line().rounded_at(along);
        if orient2d([a, b, point].map(Point2::to_array)) == Sign::Negative {
            let leftward = (b - a).perp();
            for axis in [0, 1].into_iter().filter(|&axis| leftward[axis] != T::zero()) {
                let step = abs(point[axis]) * T::epsilon();
                point[axis] += if leftward[axis] > T::zero() { step } else { -step };
            }
        }
        point
    }
}

/// The least distance near these points that rounding to `T` does not distort much.
fn resolution<T: Float>(points: [[f64; 2]; 2]) -> f64 {
    let largest = points.as_flattened().iter().map(|value| value.abs()).fold(0.0, max);
    largest * (16.0 * T::epsilon().into())
}

/// Twice a triangle's area, less twice a given area.
struct Excess(Cross<f64>, f64);

impl Polynomial<f64> for Excess {
    #[inline]
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        self.0.evaluate(&lift) - (lift(self.1) + lift(self.1))
    }
}
