//! The polynomials that decide how primitives meet.

use crate::algebra::{Point, Polynomial, Ring, Scalar, Sign, Space, Vector};

/// A vector kept as the difference of two points, so that it is not rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span<T, const D: usize> {
    from: [T; D],
    to: [T; D],
}

impl<T: Scalar, const D: usize> Span<T, D> {
    pub(crate) fn between(from: impl Into<[T; D]>, to: impl Into<[T; D]>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    pub(crate) fn of(vector: impl Into<[T; D]>) -> Self {
        Self::between([T::zero(); D], vector)
    }

    pub(super) fn axis(axis: usize) -> Self {
        Self::of(core::array::from_fn(|i| if i == axis { T::one() } else { T::zero() }))
    }

    /// Where it starts, and where it ends.
    pub(super) fn ends(self) -> [[T; D]; 2] {
        [self.from, self.to]
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    pub(super) fn rounded<S: Space>(self) -> Vector<D, S, T> {
        Point::from(self.to) - Point::from(self.from)
    }

    #[inline]
    pub(crate) fn lifted<R: Ring>(&self, lift: &impl Fn(T) -> R) -> [R; D] {
        core::array::from_fn(|i| lift(self.to[i]) - lift(self.from[i]))
    }
}

/// The exact sign of a polynomial.
#[inline]
pub(super) fn sign<T: Scalar>(polynomial: impl Polynomial<T>) -> Sign {
    T::exact_sign(&polynomial)
}

/// Whether one sign is positive and the other negative.
pub(crate) fn opposite(a: Sign, b: Sign) -> bool {
    (a as i8) * (b as i8) < 0
}

#[inline]
pub(crate) fn dot<R: Ring, const D: usize>(a: &[R; D], b: &[R; D]) -> R {
    let term = |i: usize| a[i].clone() * b[i].clone();
    (1..D).fold(term(0), |sum, i| sum + term(i))
}

/// The 2×2 determinant of the coordinates `i` and `j`.
#[inline]
pub(crate) fn minor<R: Ring>(a: &[R], b: &[R], i: usize, j: usize) -> R {
    a[i].clone() * b[j].clone() - a[j].clone() * b[i].clone()
}

/// Declares a polynomial with named inputs, which its body reads by reference.
macro_rules! polynomial {
    (
        $(#[$doc:meta])*
        $visibility:vis $name:ident $(<$dimension:ident>)? ($($input:ident: $type:ty),+)
            = |$lift:ident| $body:expr
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        $visibility struct $name<T $(, const $dimension: usize)?>($($visibility $type),+);

        impl<T: $crate::algebra::Scalar $(, const $dimension: usize)?>
            $crate::algebra::Polynomial<T> for $name<T $(, $dimension)?>
        {
            #[inline]
            fn evaluate<R: $crate::algebra::Ring>(&self, lift: impl Fn(T) -> R) -> R {
                let (Self($($input),+), $lift) = (self, &lift);
                $body
            }
        }
    };
}
pub(crate) use polynomial;

polynomial! {
    /// A number as it is.
    pub(crate) Constant(value: T) = |lift| lift(*value)
}

polynomial! {
    /// `a − b`.
    pub(super) Difference(a: T, b: T) = |lift| lift(*a) - lift(*b)
}

polynomial! {
    /// The dot product.
    pub(crate) Dot<D>(a: Span<T, D>, b: Span<T, D>) = |lift| dot(&a.lifted(lift), &b.lifted(lift))
}

polynomial! {
    /// The cross product in the plane: positive if `b` points to the left of `a`.
    pub(crate) Cross(a: Span<T, 2>, b: Span<T, 2>) =
        |lift| minor(&a.lifted(lift), &b.lifted(lift), 0, 1)
}

polynomial! {
    /// The triple product `(a × b) · c`.
    pub(crate) Volume(sides: [Span<T, 3>; 2], c: Span<T, 3>) = |lift| {
        let (a, b) = (sides[0].lifted(lift), sides[1].lifted(lift));
        dot(&[minor(&a, &b, 1, 2), minor(&a, &b, 2, 0), minor(&a, &b, 0, 1)], &c.lifted(lift))
    }
}

polynomial! {
    /// The dot product of two cross products, in any dimension.
    pub(crate) Areas<D>(first: [Span<T, D>; 2], second: [Span<T, D>; 2]) = |lift| {
        let [[a, b], [c, d]] = [first, second].map(|pair| pair.map(|span| span.lifted(lift)));
        let term = |(i, j)| minor(&a, &b, i, j) * minor(&c, &d, i, j);
        let planes = (0..D).flat_map(|i| (0..i).map(move |j| (i, j)));
        planes.map(term).reduce(|sum, term| sum + term).unwrap_or_else(|| lift(T::zero()))
    }
}

/// Whether two vectors are parallel, or one is zero.
pub(crate) fn parallel<T: Scalar, const D: usize>(pair: [Span<T, D>; 2]) -> bool {
    sign(Areas(pair, pair)) == Sign::Zero
}

/// The sum of the terms in a range, by halves, so that its rounding grows only with their logarithm.
pub(crate) fn sum<R: Ring>(first: usize, last: usize, term: &impl Fn(usize) -> R) -> R {
    if last - first < 16 {
        return (first + 1..last + 1).fold(term(first), |sum, place| sum + term(place));
    }
    let middle = first.midpoint(last);
    sum(first, middle, term) + sum(middle + 1, last, term)
}
