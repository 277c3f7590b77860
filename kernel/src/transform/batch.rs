//! Many points at once, with SIMD.

use fearless_simd::dispatch;

use super::affine::Affine;
use super::projective::Projective;
use crate::algebra::{Float, Homogeneous3, Point, Point3, Space};
use crate::error::{Result, ensure_length};
use crate::simd::InstructionSet;

impl<T: Float, const D: usize, A: Space, B: Space> Affine<T, D, A, B> {
    /// Writes `self * point` for each point into `images`, with the same bits as `*` gives.
    /// Fails if the lengths differ.
    pub fn apply_to_points(
        self,
        points: &[Point<T, D, A>],
        images: &mut [Point<T, D, B>],
        instructions: InstructionSet,
    ) -> Result<()> {
        map_into(points, images, instructions, |point| self * point)
    }
}

impl<T: Float, A: Space, B: Space> Projective<A, B, T> {
    /// Writes `self * point` for each point into `images`, with the same bits as `*` gives.
    /// Fails if the lengths differ.
    pub fn apply_to_points(
        self,
        points: &[Point3<A, T>],
        images: &mut [Homogeneous3<B, T>],
        instructions: InstructionSet,
    ) -> Result<()> {
        map_into(points, images, instructions, |point| self * point)
    }
}

fn map_into<I: Copy, O>(
    inputs: &[I],
    outputs: &mut [O],
    instructions: InstructionSet,
    map: impl Fn(I) -> O,
) -> Result<()> {
    ensure_length("places for the results", inputs.len(), outputs.len())?;
    dispatch!(instructions.level(), _ => {
        for (output, &input) in outputs.iter_mut().zip(inputs) {
            *output = map(input);
        }
    });
    Ok(())
}
