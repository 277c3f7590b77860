//! Running a scalar closure over the lanes of a packet.

use std::marker::PhantomData;

use fearless_simd::Level;
use uvn_asset::Color;
use uvn_kernel::algebra::DepthRange;
use uvn_kernel::prelude::*;

use super::inputs::{Pixel, Transforms, Vertex};
use super::varyings::Varyings;
use crate::packet::{LANES, dispatch};

pub(crate) const MAX_NUMBERS: usize = 16;

/// Numbers for each of sixteen lanes.
pub(crate) type Columns<const N: usize> = [[f32; LANES]; N];

/// Which lanes to compute: all of them on these instructions, or else only the first.
type Width = Option<Level>;

/// The stages with their types erased, so that the rasterizer is compiled once for all shaders.
pub(crate) trait Stages: Send + Sync {
    /// How many numbers the varyings are.
    fn numbers(&self) -> usize;

    /// From position, normal, colour and uv, to the position in clip space with reversed depth.
    fn positions(
        &self,
        width: Width,
        transforms: &Transforms,
        vertices: &Columns<12>,
        out: &mut Columns<4>,
    );

    /// From the same, to the varyings.
    fn varyings(
        &self,
        width: Width,
        transforms: &Transforms,
        vertices: &Columns<12>,
        out: &mut Columns<MAX_NUMBERS>,
    );

    /// From the varyings and the pixel's centre and side, to its colour.
    fn colors(
        &self,
        width: Width,
        varyings: &Columns<MAX_NUMBERS>,
        pixels: &Columns<3>,
        out: &mut Columns<4>,
    );
}

pub(super) struct Closures<V, F, Types> {
    pub(super) vertex: V,
    pub(super) fragment: F,
    pub(super) types: PhantomData<fn() -> Types>,
}

/// Writes `numbers(lane)` into each lane of `out`.
#[inline(always)]
fn each_lane<const N: usize>(
    width: Width,
    out: &mut Columns<N>,
    numbers: impl Fn(usize) -> [f32; N],
) {
    #[inline(always)]
    fn fill<const N: usize>(
        lanes: usize,
        out: &mut Columns<N>,
        numbers: impl Fn(usize) -> [f32; N],
    ) {
        // A local array is known to overlap nothing, which the vectorizer needs.
        let mut columns = [[0.0; LANES]; N];
        for lane in 0..lanes {
            let numbers = numbers(lane);
            for (column, &number) in columns.iter_mut().zip(&numbers) {
                column[lane] = number;
            }
        }
        *out = columns;
    }
    match width {
        Some(level) => dispatch!(level, _ => fill(LANES, out, numbers)),
        None => fill(1, out, numbers),
    }
}

#[inline(always)]
fn vertex_in(columns: &Columns<12>, lane: usize) -> Vertex {
    let mut numbers = [0.0; 12];
    for i in 0..12 {
        numbers[i] = columns[i][lane];
    }
    let (position, normal, color, uv) = Varyings::read(&numbers);
    Vertex { position, normal: Normal3::from_unit_length(normal), color, uv }
}

impl<Vs, Fs, R, V> Stages for Closures<Vs, Fs, (R, V)>
where
    Vs: Fn(Vertex, &Transforms) -> (Homogeneous3<Clip<R>, f32>, V) + Send + Sync,
    Fs: Fn(V, Pixel) -> Color + Send + Sync,
    R: DepthRange,
    V: Varyings,
{
    fn numbers(&self) -> usize {
        V::LEN
    }

    fn positions(
        &self,
        width: Width,
        transforms: &Transforms,
        vertices: &Columns<12>,
        out: &mut Columns<4>,
    ) {
        each_lane(
            width,
            out,
            #[inline(always)]
            |lane| {
                let [x, y, z, w] =
                    (self.vertex)(vertex_in(vertices, lane), transforms).0.to_array();
                let reversed =
                    if R::NEAR > R::FAR { z } else { (w - z) * (1.0 / (R::FAR - R::NEAR)) as f32 };
                [x, y, reversed, w]
            },
        );
    }

    fn varyings(
        &self,
        width: Width,
        transforms: &Transforms,
        vertices: &Columns<12>,
        out: &mut Columns<MAX_NUMBERS>,
    ) {
        each_lane(
            width,
            out,
            #[inline(always)]
            |lane| {
                let mut numbers = [0.0; MAX_NUMBERS];
                (self.vertex)(vertex_in(vertices, lane), transforms).1.write(&mut numbers);
                numbers
            },
        );
    }

    fn colors(
        &self,
        width: Width,
        varyings: &Columns<MAX_NUMBERS>,
        pixels: &Columns<3>,
        out: &mut Columns<4>,
    ) {
        let [x, y, side] = pixels;
        each_lane(
            width,
            out,
            #[inline(always)]
            |lane| {
                let mut numbers = [0.0; MAX_NUMBERS];
                for i in 0..V::LEN {
                    numbers[i] = varyings[i][lane];
                }
                let pixel =
                    Pixel { center: Point2::new(x[lane], y[lane]), front: side[lane] > 0.0 };
                (self.fragment)(V::read(&numbers), pixel).into()
            },
        );
    }
}
