//! Adding vertices to a constrained Delaunay triangulation, within triangles and on constraints.
//!
//! A point that is meant to halve a constraint is seldom exactly on it. It is put into the triangle
//! on one side, and the constraint bends to pass through it. At the outline, the sliver that this
//! cuts off stays as a triangle outside, so the triangles still cover the hull.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::hole::Hole;
use super::triangulation::Triangulation;
use super::vertices::GHOST;
use super::walk::{Stop, position, positions, sides_of, walk};
use crate::algebra::{Float, Point2, Sign, Space};
use crate::exact::{exact_sign, incircle};
use crate::point_set::{Edge, Surface};
use crate::primitives::{Dot, Span};

/// Why a point was not added.
pub(super) enum Refusal {
    /// This fixed edge hides it, or has it in its diametral circle.
    Encroaches(Edge),
    /// Rounding has put it where it is of no use.
    Astray,
}

pub(super) struct Editor<S: Space, T: Float> {
    pub(super) points: Vec<Point2<S, T>>,
    /// Closed by the [`GHOST`]. The hull and the outline are fixed.
    pub(super) surface: Surface,
    is_fixed: Vec<[bool; 3]>,
    is_inside: Vec<bool>,
    hole: Hole,
}

impl<S: Space, T: Float> Editor<S, T> {
    pub(super) fn new(triangulation: &Triangulation<S, T>) -> Self {
        let mut surface = triangulation.surface.clone();
        let hull = surface.rim();
        let ghosts: Vec<_> = hull.iter().map(|_| surface.add()).collect();
        if !hull.is_empty() {
            surface.fill(&hull, GHOST, &ghosts);
        }
        let mut is_fixed = triangulation.is_fixed.clone();
        is_fixed.resize(surface.triangles().len(), [false; 3]);
        let is_inside =
            surface.triangles().map(|triangle| triangle < triangulation.inside).collect();
        let points = triangulation.points.clone();
        let mut editor = Self { points, surface, is_fixed, is_inside, hole: Hole::default() };
        hull.into_iter().for_each(|edge| editor.fix(edge));
        editor
    }

    pub(super) fn finish(self) -> Triangulation<S, T> {
        Triangulation::sorted(self.points, &self.surface, &self.is_fixed, &self.is_inside)
    }

    #[inline]
    pub(super) fn is_fixed(&self, edge: Edge) -> bool {
        self.is_fixed[edge.triangle() as usize][edge.side()]
    }

    #[inline]
    pub(super) fn is_inside(&self, triangle: u32) -> bool {
        self.is_inside[triangle as usize]
    }

    /// The triangles around the latest vertex.
    pub(super) fn fan(&self) -> &[u32] {
        &self.hole.triangles
    }

    /// The positions of an edge's start, its end, and the third corner of its triangle.
    #[inline]
    pub(super) fn around(&self, edge: Edge) -> [[f64; 2]; 3] {
        let surface = &self.surface;
        positions(&self.points, [surface.start(edge), surface.end(edge), surface.apex(edge)])
    }

    /// Adds a point in the circle of `triangle`, unless it encroaches on a fixed edge.
    pub(super) fn add_near(&mut self, triangle: u32, point: Point2<S, T>) -> Result<(), Refusal> {
        let at = point.cast::<f64>().to_array();
        if !point.is_finite() || !encircles(&self.surface, &self.points, triangle, at) {
            return Err(Refusal::Astray);
        }
        match walk(&self.surface, &self.points, triangle, at, |edge| self.is_fixed(edge)) {
            Stop::Before(edge) => return Err(Refusal::Encroaches(edge)),
            Stop::Within(holder, _) => self.dig(holder, at, None),
        }
        for &outer in self.hole.rim.iter().filter(|&&outer| self.is_fixed(outer)) {
            let edge = self.surface.twin(outer);
            let [a, b, _] = self.around(edge);
            if encroaches(at, [a, b]) {
                return Err(Refusal::Encroaches(edge));
            }
        }
        self.close(point, None);
        Ok(())
    }

    /// Adds a point, if it is strictly inside `triangle`.
    pub(super) fn add_within(&mut self, triangle: u32, point: Point2<S, T>) -> bool {
        let at = point.cast::<f64>().to_array();
        let corners = positions(&self.points, self.surface.vertices(triangle));
        if !point.is_finite() || sides_of(corners, at) != [Sign::Positive; 3] {
            return false;
        }
        self.dig(triangle, at, None);
        self.close(point, None);
        true
    }

    /// Leads a fixed edge through a point, if that is within the edge or strictly inside its triangle.
    pub(super) fn split(&mut self, edge: Edge, point: Point2<S, T>) -> bool {
        let at = point.cast::<f64>().to_array();
        let [side @ (Sign::Zero | Sign::Positive), Sign::Positive, Sign::Positive] =
            sides_of(self.around(edge), at)
        else {
            return false;
        };
        let twin = self.surface.twin(edge);
        let is_inside_beyond = self.is_inside(twin.triangle());
        let opens = side == Sign::Zero
            || (is_inside_beyond && encircles(&self.surface, &self.points, twin.triangle(), at));
        let ends = [self.surface.start(edge), self.surface.end(edge)];
        self.dig(edge.triangle(), at, opens.then_some(twin));
        self.close(point, Some(ends));
        if !opens {
            let sliver = self.surface.twin(twin).triangle();
            self.is_inside[sliver as usize] = is_inside_beyond;
        }
        true
    }

    /// Leads a fixed edge through the third corner of its triangle, unless another side is fixed.
    pub(super) fn bend(&mut self, edge: Edge) -> bool {
        if self.is_fixed(edge.next()) || self.is_fixed(edge.previous()) {
            return false;
        }
        self.fix(edge.next());
        self.fix(edge.previous());
        self.is_inside[edge.triangle() as usize] =
            self.is_inside(self.surface.twin(edge).triangle());
        true
    }

    fn fix(&mut self, edge: Edge) {
        for half in [edge, self.surface.twin(edge)] {
            self.is_fixed[half.triangle() as usize][half.side()] = true;
        }
    }

    /// Finds the triangles whose circles hold the point, up to any fixed edge but the `open` one.
    #[inline]
    fn dig(&mut self, first: u32, point: [f64; 2], open: Option<Edge>) {
        let Self { points, surface, is_fixed, hole, .. } = self;
        hole.dig(surface, first, |entrance| {
            if is_fixed[entrance.triangle() as usize][entrance.side()] {
                return Some(entrance) == open;
            }
            encircles(surface, points, entrance.triangle(), point)
        });
    }

    /// Fills the hole with a fan around a new vertex, whose edges to `ends` are fixed.
    fn close(&mut self, point: Point2<S, T>, ends: Option<[u32; 2]>) {
        let was_inside = |&outer: &Edge| self.is_inside(self.surface.twin(outer).triangle());
        let were_inside: SmallVec<bool, 16> = self.hole.rim.iter().map(was_inside).collect();
        self.surface.add_vertex();
        self.hole.close(&mut self.surface, self.points.len() as u32);
        self.points.push(point);
        self.is_fixed.extend([[false; 3]; 2]);
        self.is_inside.extend([false; 2]);

        let is_end = |vertex| ends.is_some_and(|ends| ends.contains(&vertex));
        for (index, &triangle) in self.hole.triangles.iter().enumerate() {
            let [start, end, _] = self.surface.vertices(triangle);
            let base = self.is_fixed(self.hole.rim[index]);
            self.is_fixed[triangle as usize] = [base, is_end(end), is_end(start)];
            self.is_inside[triangle as usize] = were_inside[index];
        }
    }
}

/// Whether `point` is strictly inside the circle that has this edge as its diameter.
pub(super) fn encroaches(point: [f64; 2], [a, b]: [[f64; 2]; 2]) -> bool {
    exact_sign(&Dot(Span::between(point, a), Span::between(point, b))) == Sign::Negative
}

/// Whether `point` is strictly inside the circle of a triangle. One of the [`GHOST`] has none.
#[inline(always)]
fn encircles<S: Space, T: Float>(
    surface: &Surface,
    points: &[Point2<S, T>],
    triangle: u32,
    point: [f64; 2],
) -> bool {
    let [a, b, c] = surface.vertices(triangle);
    let at = |vertex| position(points, vertex);
    ![a, b, c].contains(&GHOST) && incircle([at(a), at(b), at(c), point]) == Sign::Positive
}
