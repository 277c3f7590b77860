//! The diamond-exit rule.
//!
//! A pixel is drawn when the segment leaves its diamond, |dx| + |dy| < ½, with ties broken as if both
//! ends lay a hair to the left and a far smaller hair up. A whole line meets just one diamond in each
//! column along its longer axis, the one whose centre it passes within ½ of. So the rule comes to two
//! slanted edges with top-left ties, and a range of columns.

use uvn_kernel::simd::{IntLanes, Lanes};

use super::screen::ScreenVertex;
use super::shape::{Edge, PixelBounds, SUBPIXEL_BITS, SUBPIXELS};

pub(super) struct Line<L: Lanes> {
    ends: [[L::Int; 2]; 2],
    step: [L::Int; 2],
    /// Whether it runs more down than across.
    steep: L::Mask,
    /// Its signed length along the longer axis.
    run: L,
}

impl<L: Lanes> Line<L> {
    #[inline(always)]
    pub(super) fn new(start: ScreenVertex<L>, end: ScreenVertex<L>) -> Self {
        let step = [end.x - start.x, end.y - start.y];
        let steep = step[0].to_f32().abs().less(step[1].to_f32().abs());
        let run = L::select(steep, step[1].to_f32(), step[0].to_f32());
        Self { ends: [[start.x, start.y], [end.x, end.y]], step, steep, run }
    }

    /// How the weight of the end changes, a pixel across and down.
    #[inline(always)]
    pub(super) fn slope(&self) -> [L; 2] {
        // A pixel's centre can lie beyond the ends, where a shorter run would extrapolate wildly.
        let (zero, length) =
            (self.run.splat(0.0), self.run.abs().at_least(self.run.splat(SUBPIXELS as f32)));
        let slope =
            self.run.splat(SUBPIXELS as f32) / L::select(self.run.less(zero), -length, length);
        [L::select(self.steep, zero, slope), L::select(self.steep, slope, zero)]
    }

    /// The line, moved each way along the shorter axis.
    #[inline(always)]
    pub(super) fn sides(&self, half_width: i32) -> [Edge<L::Int>; 2] {
        let ([x, y], [across, down]) = (self.ends[0], self.step);
        let (zero, half_width) = (x.splat(0), x.splat(half_width));
        let (shift_x, shift_y) =
            (half_width.only_where(self.steep), half_width.only_where(!self.steep));
        let sign = self.run.to_bits().shift_right(31) | x.splat(1);
        let sign = IntLanes::select(self.steep, zero - sign, sign);
        let (a, b) = (zero - down * sign, across * sign);
        [
            Edge::new([x - shift_x, y - shift_y], [a, b]),
            Edge::new([x + shift_x, y + shift_y], [zero - a, zero - b]),
        ]
    }

    /// `bounds`, cut to the columns or rows whose diamonds the segment leaves.
    #[inline(always)]
    pub(super) fn between_ends(&self, bounds: PixelBounds<L::Int>) -> PixelBounds<L::Int> {
        let backwards = self.run.less(self.run.splat(0.0));
        let (start, end) =
            (self.next_exit(self.ends[0], backwards), self.next_exit(self.ends[1], backwards));
        let first = IntLanes::select(backwards, end + end.splat(1), start);
        let last = IntLanes::select(backwards, start, end - end.splat(1));
        let PixelBounds { left, top, right, bottom } = bounds;
        PixelBounds {
            left: IntLanes::select(self.steep, left, left.greatest(first)),
            right: IntLanes::select(self.steep, right, right.least(last)),
            top: IntLanes::select(self.steep, top.greatest(first), top),
            bottom: IntLanes::select(self.steep, bottom.least(last), bottom),
        }
    }

    /// The first column or row, from a point of the line on, whose diamond it has yet to leave.
    #[inline(always)]
    fn next_exit(&self, [x, y]: [L::Int; 2], backwards: L::Mask) -> L::Int {
        let (zero, half) = (self.run.splat(0.0), self.run.splat(SUBPIXELS as f32 / 2.0));
        let column = (x + x.splat(SUBPIXELS / 2 - 1)).shift_right(SUBPIXEL_BITS);
        let row = (y + y.splat(SUBPIXELS / 2 - 1)).shift_right(SUBPIXEL_BITS);
        let dx = (x - column.shift_left(SUBPIXEL_BITS)).to_f32();
        let dy = (y - row.shift_left(SUBPIXEL_BITS)).to_f32();
        let distance = dx.abs() + dy.abs();
        let outside = !(distance.less(half) | (distance.less_or_equal(half) & zero.less(dx)));
        let after_center = zero.less(L::select(self.steep, dy, dx));
        IntLanes::select(self.steep, row, column)
            + x.splat(1).only_where(outside & after_center & !backwards)
            - x.splat(1).only_where(outside & !after_center & backwards)
    }
}
