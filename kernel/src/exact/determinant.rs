//! The four determinants, each written once for floats, wide integers and big integers.

use robust::{Coord, Coord3D};

/// A coordinate difference, with the steps from which the determinants are built.
/// Each degree has its own type, so that integers need be no wider than their values.
pub(crate) trait Entry: Clone {
    /// A value of degree two.
    type Quadratic;
    /// A value of any degree.
    type Value;

    /// `a[0]·b[1] − a[1]·b[0]`.
    fn minor(a: [&Self; 2], b: [&Self; 2]) -> Self::Quadratic;

    fn squared_length<const D: usize>(row: &[Self; D]) -> Self::Quadratic;

    /// The sum of the products, from left to right.
    fn dot<const N: usize>(a: [Self::Quadratic; N], b: [Self::Value; N]) -> Self::Value;

    /// The same, where the second factors have degree one.
    fn dot_entries(a: [Self::Quadratic; 3], b: [&Self; 3]) -> Self::Value;

    fn widen(value: Self::Quadratic) -> Self::Value;
}

/// A determinant whose rows are `N` points of dimension `D`, each less the last point.
/// `LIMBS` is its degree, which is also how many 64-bit words hold it.
pub(crate) trait Determinant<const D: usize, const N: usize, const LIMBS: usize> {
    /// The most roundings that any one term goes through in floats, counting the subtractions
    /// that make the rows. A minor has 4: two differences, their product, and the subtraction.
    /// A squared length has `D + 2`. A dot product of `n` pairs adds `n` to those of its factors.
    const ROUNDINGS: u8;

    fn evaluate<E: Entry>(rows: &[[E; D]; N]) -> E::Value;

    /// A quick upper bound on the sum of the terms' absolute values, if there is one.
    #[inline(always)]
    fn rough_magnitude(_squared_lengths: [f64; N]) -> Option<f64> {
        None
    }

    /// A number of the same sign, by Shewchuk's expansions. Right only without over- or underflow.
    fn by_expansions(points: [[f64; D]; N]) -> f64;
}

/// Positive if the three points turn counter-clockwise.
pub(crate) struct Orient2d;

impl Determinant<2, 3, 2> for Orient2d {
    const ROUNDINGS: u8 = 4;

    #[inline(always)]
    fn evaluate<E: Entry>([a, b, _]: &[[E; 2]; 3]) -> E::Value {
        E::widen(xy_minor(a, b))
    }

    fn by_expansions(points: [[f64; 2]; 3]) -> f64 {
        let [a, b, c] = points.map(|[x, y]| Coord { x, y });
        robust::orient2d(a, b, c)
    }
}

/// Positive if the first three points turn clockwise, seen from the fourth.
pub(crate) struct Orient3d;

impl Determinant<3, 4, 3> for Orient3d {
    /// A minor, a difference, and a dot product of three.
    const ROUNDINGS: u8 = 4 + 1 + 3;

    #[inline(always)]
    fn evaluate<E: Entry>([a, b, c, _]: &[[E; 3]; 4]) -> E::Value {
        volume(a, b, c)
    }

    fn by_expansions(points: [[f64; 3]; 4]) -> f64 {
        let [a, b, c, d] = points.map(|[x, y, z]| Coord3D { x, y, z });
        robust::orient3d(a, b, c, d)
    }
}

/// Positive if the fourth point is inside the counter-clockwise circle through the others.
pub(crate) struct Incircle;

impl Determinant<2, 4, 4> for Incircle {
    /// A minor, a squared length, and a dot product of three.
    const ROUNDINGS: u8 = 4 + 4 + 3;

    #[inline(always)]
    fn evaluate<E: Entry>([a, b, c, _]: &[[E; 2]; 4]) -> E::Value {
        let lift = |row| E::widen(E::squared_length(row));
        E::dot([xy_minor(b, c), xy_minor(c, a), xy_minor(a, b)], [lift(a), lift(b), lift(c)])
    }

    /// The terms of a minor sum to at most the mean of its rows' squared lengths. So all the terms
    /// sum to at most `ab + bc + ca`, which is at most a third of this.
    #[inline(always)]
    fn rough_magnitude([a, b, c, _]: [f64; 4]) -> Option<f64> {
        Some((a + b + c) * (a + b + c))
    }

    fn by_expansions(points: [[f64; 2]; 4]) -> f64 {
        let [a, b, c, d] = points.map(|[x, y]| Coord { x, y });
        robust::incircle(a, b, c, d)
    }
}

/// Positive if the fifth point is inside the sphere through four of positive orientation.
pub(crate) struct Insphere;

impl Determinant<3, 5, 5> for Insphere {
    /// A squared length, a volume, and a dot product of four.
    const ROUNDINGS: u8 = 5 + Orient3d::ROUNDINGS + 4;

    #[inline(always)]
    fn evaluate<E: Entry>([a, b, c, d, _]: &[[E; 3]; 5]) -> E::Value {
        let lift = E::squared_length;
        E::dot(
            [lift(a), lift(b), lift(c), lift(d)],
            [volume(c, b, d), volume(a, c, d), volume(b, a, d), volume(a, b, c)],
        )
    }

    fn by_expansions(points: [[f64; 3]; 5]) -> f64 {
        let [a, b, c, d, e] = points.map(|[x, y, z]| Coord3D { x, y, z });
        robust::insphere(a, b, c, d, e)
    }
}

/// Like nested `array::from_fn`, which is too large to be inlined reliably.
#[inline(always)]
pub(super) fn table<T: Copy, const D: usize, const N: usize>(
    entry: impl Fn(usize, usize) -> T,
) -> [[T; D]; N] {
    let mut table = [[entry(0, 0); D]; N];
    for (row, cells) in table.iter_mut().enumerate() {
        for (axis, cell) in cells.iter_mut().enumerate() {
            *cell = entry(row, axis);
        }
    }
    table
}

#[inline(always)]
fn xy_minor<E: Entry, const D: usize>(a: &[E; D], b: &[E; D]) -> E::Quadratic {
    E::minor([&a[0], &a[1]], [&b[0], &b[1]])
}

#[inline(always)]
fn volume<E: Entry>(a: &[E; 3], b: &[E; 3], c: &[E; 3]) -> E::Value {
    E::dot_entries([xy_minor(b, c), xy_minor(c, a), xy_minor(a, b)], [&a[2], &b[2], &c[2]])
}
