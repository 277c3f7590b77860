//! The view volume in clip space, with a guard band and extra planes.

use core::ops::{Add, Mul, Sub};

use smallvec::SmallVec;

use super::outcode::{Outcode, Verdict};
use super::plane::{ClipPlane, ClipVertex, ClippedPolygon, crossing, ensure_clippable};
use crate::algebra::scalar::{ensure_positive, max, min};
use crate::algebra::{Clip, DepthRange, Homogeneous3, Lerp, Scalar};
use crate::error::{Error, Result, ensure};
use crate::simd::{IntLanes, Lanes};

const VIEW_PLANES: usize = 6;
const MAX_EXTRA_PLANES: usize = 8;

/// What clipping keeps: |x| ≤ w, |y| ≤ w, z/w in the depth range `R`, and any extra half-spaces.
///
/// The volume is closed. Which side of the six planes a corner lies on is decided exactly, and
/// results lie exactly inside them; an extra plane holds up to rounding.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipVolume<R, T = f64> {
    guard: [T; 2],
    extra: SmallVec<ClipPlane<R, T>, MAX_EXTRA_PLANES>,
}

/// What clipping leaves of a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClippedSegment<R: DepthRange, T: Scalar = f64> {
    /// Its two ends, in the original direction.
    pub ends: [Homogeneous3<Clip<R>, T>; 2],
    /// Where they lie on the original, from 0 to 1. [`Lerp`] attributes by these.
    pub parameters: [T; 2],
}

impl<R: DepthRange, T: Scalar> ClipVolume<R, T> {
    /// The plain view volume.
    pub fn new() -> Self {
        Self { guard: [T::one(); 2], extra: SmallVec::new() }
    }

    /// The volume widened to |x| ≤ `x`·w and |y| ≤ `y`·w. Powers of two keep the decisions exact.
    /// Fails unless both are positive.
    pub fn with_guard_band(self, x: T, y: T) -> Result<Self> {
        ensure_positive(x, "guard band")?;
        ensure_positive(y, "guard band")?;
        Ok(Self { guard: [x, y], ..self })
    }

    /// The volume cut by one more plane. Fails on the ninth.
    pub fn with_plane(mut self, plane: ClipPlane<R, T>) -> Result<Self> {
        let too_many = Error::TooMany { what: "extra clip planes", limit: MAX_EXTRA_PLANES };
        ensure(self.extra.len() < MAX_EXTRA_PLANES, too_many)?;
        self.extra.push(plane);
        Ok(self)
    }

    /// The planes that `point` is outside of. A NaN is outside each plane that it bears on.
    pub fn outcode(&self, point: Homogeneous3<Clip<R>, T>) -> Outcode {
        let inside = |plane| self.boundary_value(plane, point) >= T::zero();
        Outcode(self.planes().filter(|&plane| !inside(plane)).map(|plane| 1 << plane).sum())
    }

    /// What lies of a polygon inside the volume, with attributes interpolated at each cut.
    ///
    /// A corner is a position, or a pair of a position and attributes. Triangles that share an edge
    /// get bit-equal cut points on it. Fewer than three corners may remain of a polygon that only
    /// touches the volume, and the parts of a concave one stay joined along the boundary.
    /// Fails if a corner is not finite, or is within a factor of 32 of overflowing.
    pub fn clip_polygon<A: Lerp<T>>(
        &self,
        corners: impl IntoIterator<Item: Into<ClipVertex<R, A, T>>>,
    ) -> Result<ClippedPolygon<R, A, T>> {
        let mut polygon = ClippedPolygon::new(corners, self.widest_guard())?;
        match Outcode::verdict(polygon.iter().map(|corner| self.outcode(corner.position))) {
            Verdict::Accept => {}
            Verdict::Reject => polygon.0.clear(),
            Verdict::Clip => {
                self.planes()
                    .for_each(|plane| polygon.cut(|point| self.boundary_value(plane, point)));
                polygon
                    .0
                    .iter_mut()
                    .for_each(|corner| corner.position = self.clamp(corner.position));
            }
        }
        Ok(polygon)
    }

    /// What lies of a segment inside the volume, with the cut points that a polygon's edge gets.
    /// Cuts are rounded, so one that only grazes an edge of the volume may be kept or dropped.
    /// Fails as [`clip_polygon`](Self::clip_polygon) does.
    pub fn clip_segment(
        &self,
        start: Homogeneous3<Clip<R>, T>,
        end: Homogeneous3<Clip<R>, T>,
    ) -> Result<Option<ClippedSegment<R, T>>> {
        let mut ends = [(start, T::zero()), (end, T::one())].map(ClipVertex::from);
        ensure_clippable(&ends, self.widest_guard())?;
        for plane in self.planes() {
            let [start, end] = ends.map(|end| (end, self.boundary_value(plane, end.position)));
            match (start.1 >= T::zero(), end.1 >= T::zero()) {
                (true, true) => {}
                (true, false) => ends[1] = crossing(start, end),
                (false, true) => ends[0] = crossing(end, start),
                (false, false) => return Ok(None),
            }
        }
        let parameters = ends.map(|end| end.attributes);
        Ok(Some(ClippedSegment { ends: ends.map(|end| self.clamp(end.position)), parameters }))
    }

    fn planes(&self) -> core::ops::Range<usize> {
        0..VIEW_PLANES + self.extra.len()
    }

    fn widest_guard(&self) -> T {
        self.guard.into_iter().fold(T::one(), max)
    }

    fn boundary_value(&self, plane: usize, point: Homogeneous3<Clip<R>, T>) -> T {
        match plane.checked_sub(VIEW_PLANES) {
            None => self.view_boundary_values(point.to_array())[plane],
            Some(extra) => self.extra[extra].boundary_value(point),
        }
    }

    /// In the order of the outcode's bits. Near comes first, so later cuts see only positive w.
    #[inline(always)]
    fn view_boundary_values<L>(&self, [x, y, z, w]: [L; 4]) -> [L; VIEW_PLANES]
    where
        L: Copy + Add<Output = L> + Sub<Output = L> + Mul<T, Output = L>,
    {
        let (above_least, below_most) = (if R::NEAR < 0.0 { w + z } else { z }, w - z);
        let (near, far) =
            if R::NEAR < R::FAR { (above_least, below_most) } else { (below_most, above_least) };
        let (reach_x, reach_y) = (w * self.guard[0], w * self.guard[1]);
        [near, far, reach_x + x, reach_x - x, reach_y + y, reach_y - y]
    }

    /// Undoes the rounding that can leave a cut point just outside.
    fn clamp(&self, point: Homogeneous3<Clip<R>, T>) -> Homogeneous3<Clip<R>, T> {
        let [x, y, z, w] = point.to_array();
        let w = max(w, T::zero());
        let within = |value, low: T, high: T| min(max(value, w * low), w * high);
        let [guard_x, guard_y] = self.guard;
        let z = within(z, T::from_f64(min(R::NEAR, R::FAR)), T::one());
        Homogeneous3::new(within(x, -guard_x, guard_x), within(y, -guard_y, guard_y), z, w)
    }
}

impl<R: DepthRange> ClipVolume<R, f32> {
    /// The [bits](Outcode::bits) of the outcodes of many `[x, y, z, w]` at once.
    #[doc(hidden)]
    #[inline(always)]
    pub fn outcodes_of_lanes<L: Lanes>(&self, points: [L; 4]) -> L::Int {
        let zero = points[0].splat(0.0);
        let mut code = zero.to_bits();
        for (plane, value) in self.view_boundary_values(points).into_iter().enumerate() {
            code = code | code.splat(1 << plane).only_where(!zero.less_or_equal(value));
        }
        for (extra, plane) in self.extra.iter().enumerate() {
            let outside = !zero.less_or_equal(plane.boundary_values(points));
            code = code | code.splat(1 << (VIEW_PLANES + extra)).only_where(outside);
        }
        code
    }
}

impl<R: DepthRange, T: Scalar> Default for ClipVolume<R, T> {
    fn default() -> Self {
        Self::new()
    }
}
