//! Transforming points beside glam, and beside merely copying them.

use std::hint::black_box;

use anyhow::{Result, ensure};
use glam::{Affine3A, Vec3};
use uvn_benches::points::cloud_and_transform;
use uvn_kernel::prelude::*;

use super::MILLION;
use crate::race::Races;

pub(super) fn run(races: &Races) -> Result<()> {
    let jobs =
        [("transform/1k", 1000, Some(3.0), None), ("transform/1M", MILLION, None, Some(1.0 / 1.3))];
    for (job, count, beside_glam, beside_memcpy) in
        jobs.into_iter().filter(|job| races.wants(job.0))
    {
        let (points, transform) = cloud_and_transform(races.seed, count);
        let ours =
            |images: &mut [_]| transform.apply_to_points(&points, black_box(images), races.simd);

        let vectors: Vec<Vec3> = points.iter().map(|point| point.to_array().into()).collect();
        let [x, y, z] = transform.axes().map(|axis| axis.to_array().into());
        let affine = Affine3A::from_cols(x, y, z, transform.origin().to_array().into());
        let glam = |images: &mut [Vec3]| {
            let results = vectors.iter().map(move |&vector| affine.transform_point3(vector));
            for (image, result) in black_box(images).iter_mut().zip(results) {
                *image = result;
            }
        };

        let (mut images, mut their_images) = (points.clone(), vectors.clone());
        ours(&mut images)?;
        glam(&mut their_images);
        let is_close = |(ours, theirs): (&Point3<_, _>, &Vec3)| {
            theirs.abs_diff_eq(ours.to_array().into(), 1e-6)
        };
        ensure!(images.iter().zip(&their_images).all(is_close), "{job}: the images differ");

        races.run(job, "glam", beside_glam, || ours(&mut images), || glam(&mut their_images));
        let memcpy = || black_box(&mut their_images).copy_from_slice(&vectors);
        races.run(job, "memcpy", beside_memcpy, || ours(&mut images), memcpy);
    }
    Ok(())
}
