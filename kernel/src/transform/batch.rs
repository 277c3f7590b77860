//! Many points at once, with SIMD.

use core::ops::Range;

use bytemuck::{TransparentWrapper, cast, cast_slice, cast_slice_mut};
use fearless_simd::{dispatch, prelude::*};

use super::affine::Affine;
use super::projective::Projective;
use crate::algebra::{Float, Homogeneous3, Point, Point3, Space};
use crate::error::{Result, ensure_length};
use crate::simd::InstructionSet;

impl<const D: usize, A: Space, B: Space, T: Float> Affine<D, A, B, T> {
    /// Writes `self * point` for each point into `images`, with the same bits as `*` gives.
    /// Fails if the lengths differ.
    pub fn apply_to_points(
        self,
        points: &[Point<D, A, T>],
        images: &mut [Point<D, B, T>],
        instructions: InstructionSet,
    ) -> Result<()> {
        ensure_places(points, images)?;
        // The compiler does well enough on the other layouts.
        let done = if D == 3 && size_of::<T>() == size_of::<f32>() {
            dispatch!(instructions.level(), simd => self.interleaved(simd, points, images))
        } else {
            0..0
        };
        for rest in [0..done.start, done.end..points.len()] {
            map_into(&points[rest.clone()], &mut images[rest], instructions, move |point| {
                self * point
            });
        }
        Ok(())
    }

    /// Transforms three `f32` coordinates a point as they lie, and returns which points it has done.
    ///
    /// A lane that makes coordinate `row` of an image finds coordinate `k` of its point `k − row`
    /// lanes away. So five shifted loads and some blends replace a transposition there and back.
    #[inline(always)]
    fn interleaved<S: Simd>(
        self,
        simd: S,
        points: &[Point<D, A, T>],
        images: &mut [Point<D, B, T>],
    ) -> Range<usize> {
        let lanes = S::f32s::LEN;
        if lanes > 8 {
            // With AVX-512's permutations, the compiler's own transposition is quicker.
            return 0..0;
        }
        let columns = self.linear.data.0.iter().chain(&self.offset.data.0);
        let (mut factors, mut rows) =
            ([[S::f32s::splat(simd, 0.0); 4]; 3], [S::u32s::splat(simd, 0); 3]);
        for (part, (factors, rows)) in factors.iter_mut().zip(&mut rows).enumerate() {
            *rows =
                S::u32s::from_slice(simd, &[[0, 1, 2]; 16].as_flattened()[part * lanes..][..lanes]);
            for (factor, column) in factors.iter_mut().zip(columns.clone()) {
                let entry = |row: usize| S::f32s::splat(simd, cast(column[row]));
                *factor = by_row::<S>(*rows, [entry(0), entry(1), entry(2)]);
            }
        }

        // A block has three vectors, and a point on each side for the shifted loads.
        let first = usize::from(!points.is_empty());
        let inputs: &[f32] = cast_slice(Point::peel_slice(points));
        let outputs: &mut [f32] = cast_slice_mut(Point::peel_slice_mut(&mut images[first..]));
        let windows = inputs.windows(3 * (lanes + 2)).step_by(3 * lanes);
        let done = first..first + windows.len() * lanes;
        for (window, block) in windows.zip(outputs.chunks_exact_mut(3 * lanes)) {
            for part in 0..3 {
                let ([x, y, z, offset], rows) = (factors[part], rows[part]);
                let mut shifted = [x; 5];
                for (shift, shifted) in shifted.iter_mut().enumerate() {
                    *shifted =
                        S::f32s::from_slice(simd, &window[part * lanes + shift + 1..][..lanes]);
                }
                let [a, b, c, d, e] = shifted;
                let image = by_row::<S>(rows, [c, b, a]) * x
                    + by_row::<S>(rows, [d, c, b]) * y
                    + by_row::<S>(rows, [e, d, c]) * z
                    + offset;
                image.store_slice(&mut block[part * lanes..][..lanes]);
            }
        }
        done
    }
}

impl<A: Space, B: Space, T: Float> Projective<A, B, T> {
    /// Writes `self * point` for each point into `images`, with the same bits as `*` gives.
    /// Fails if the lengths differ.
    pub fn apply_to_points(
        self,
        points: &[Point3<A, T>],
        images: &mut [Homogeneous3<B, T>],
        instructions: InstructionSet,
    ) -> Result<()> {
        ensure_places(points, images)?;
        map_into(points, images, instructions, move |point| self * point);
        Ok(())
    }
}

/// In each lane, the choice for the coordinate that it makes.
#[inline(always)]
fn by_row<S: Simd>(rows: S::u32s, [x, y, z]: [S::f32s; 3]) -> S::f32s {
    rows.simd_eq(0).select(x, rows.simd_eq(1).select(y, z))
}

fn ensure_places<I, O>(inputs: &[I], outputs: &[O]) -> Result<()> {
    ensure_length("places for the results", inputs.len(), outputs.len())
}

fn map_into<I: Copy, O>(
    inputs: &[I],
    outputs: &mut [O],
    instructions: InstructionSet,
    map: impl Fn(I) -> O + Copy,
) {
    dispatch!(instructions.level(), _ => {
        // The iterator owns a copy of the matrix, which no store can alias.
        for (output, image) in outputs.iter_mut().zip(inputs.iter().copied().map(map)) {
            *output = image;
        }
    });
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;
    use core::array::from_fn;

    use super::*;
    use crate::algebra::World;
    use crate::error::Error;

    fn has_the_bits_of_the_operator<T: Float, const D: usize>() {
        let number = |i: usize| T::from_f64(libm::tan(i as f64));
        let point = |i: usize| Point::<D, World, T>::from(from_fn(|axis| number(D * i + axis)));
        let affine = Affine::<D, World, World, T>::from_axes(
            point(90),
            from_fn(|i| point(91 + i).to_vector()),
        );
        let mut points: Vec<_> = (0..70).map(point).collect();
        // It must not leak into the lanes beside it.
        points[20][1] = T::from_f64(f64::INFINITY);
        for instructions in InstructionSet::available() {
            for points in (0..points.len()).map(|count| &points[..count]) {
                let expected: Vec<_> = points.iter().map(|&point| affine * point).collect();
                let mut images = points.to_vec();
                affine.apply_to_points(points, &mut images, instructions).unwrap();
                assert_eq!(cast_slice::<_, u8>(&images), cast_slice(&expected), "{instructions:?}");
            }
            let refusal = affine.apply_to_points(&points, &mut [], instructions);
            assert!(matches!(refusal, Err(Error::LengthMismatch { expected: 70, found: 0, .. })));
        }
    }

    #[test]
    fn a_batch_of_any_length_has_the_bits_of_the_operator() {
        has_the_bits_of_the_operator::<f32, 2>();
        has_the_bits_of_the_operator::<f32, 3>();
        has_the_bits_of_the_operator::<f64, 3>();
    }
}
