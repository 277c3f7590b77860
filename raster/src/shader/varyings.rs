//! What passes between the stages.

use uvn_asset::Color;
use uvn_kernel::algebra::{Normal3, Point, Space, Vector};

/// Values that pass from the vertex stage to the fragment stage, interpolated with perspective.
///
/// Numbers, colours, points, vectors and normals are varyings, and so are arrays and tuples of them, up to
/// sixteen numbers in all.
pub trait Varyings: Copy + 'static {
    /// How many numbers this is.
    const LEN: usize;

    /// Puts the numbers at the start of `numbers`.
    fn write(self, numbers: &mut [f32]);

    /// Takes them from there.
    fn read(numbers: &[f32]) -> Self;
}

impl Varyings for f32 {
    const LEN: usize = 1;

    #[inline(always)]
    fn write(self, numbers: &mut [f32]) {
        numbers[0] = self;
    }

    #[inline(always)]
    fn read(numbers: &[f32]) -> Self {
        numbers[0]
    }
}

impl<V: Varyings, const N: usize> Varyings for [V; N] {
    const LEN: usize = N * V::LEN;

    #[inline(always)]
    fn write(self, numbers: &mut [f32]) {
        (0..N).for_each(|i| self[i].write(&mut numbers[i * V::LEN..]));
    }

    #[inline(always)]
    fn read(numbers: &[f32]) -> Self {
        std::array::from_fn(|i| V::read(&numbers[i * V::LEN..]))
    }
}

/// It has length one again after interpolation. Opposite normals give +z between them.
impl<S: Space> Varyings for Normal3<S, f32> {
    const LEN: usize = 3;

    #[inline(always)]
    fn write(self, numbers: &mut [f32]) {
        self.to_array().write(numbers);
    }

    #[inline(always)]
    fn read(numbers: &[f32]) -> Self {
        let between = Vector::<3, S, f32>::read(numbers);
        let length = between.length_squared().sqrt();
        if length > 0.0 { Self::from_unit_length(between / length) } else { Self::z() }
    }
}

macro_rules! impl_varyings {
    (as $length:expr, $type:ty $(, $($generics:tt)+)?) => {
        impl$(<$($generics)+>)? Varyings for $type {
            const LEN: usize = $length;

            #[inline(always)]
            fn write(self, numbers: &mut [f32]) {
                <[f32; $length]>::from(self).write(numbers);
            }

            #[inline(always)]
            fn read(numbers: &[f32]) -> Self {
                <[f32; $length]>::read(numbers).into()
            }
        }
    };
    ($($part:ident $index:tt),*) => {
        #[allow(unused, clippy::unused_unit, reason = "the last offset is not needed, nor any for ()")]
        impl<$($part: Varyings),*> Varyings for ($($part,)*) {
            const LEN: usize = 0 $(+ $part::LEN)*;

            #[inline(always)]
            fn write(self, numbers: &mut [f32]) {
                let mut at = 0;
                $(self.$index.write(&mut numbers[at..]); at += $part::LEN;)*
            }

            #[inline(always)]
            fn read(numbers: &[f32]) -> Self {
                let mut end = 0;
                ($({ end += $part::LEN; $part::read(&numbers[end - $part::LEN..]) },)*)
            }
        }
    };
}

impl_varyings!(as 4, Color);
impl_varyings!(as D, Point<D, S, f32>, const D: usize, S: Space);
impl_varyings!(as D, Vector<D, S, f32>, const D: usize, S: Space);
impl_varyings!();
impl_varyings!(A 0, B 1);
impl_varyings!(A 0, B 1, C 2);
impl_varyings!(A 0, B 1, C 2, D 3);
impl_varyings!(A 0, B 1, C 2, D 3, E 4);
