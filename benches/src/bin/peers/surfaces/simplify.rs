//! Simplification to a count, beside meshoptimizer: the time, and how far the result strays.

use anyhow::ensure;
use meshopt::{SimplifyOptions, VertexDataAdapter};
use uvn_kernel::prelude::*;
use uvn_kernel::simplify::Simplification;

use super::models::{self, Model};
use crate::race::Races;

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    let jobs = |name: &str| [4, 20].map(|part| format!("simplify {name} to 1/{part}"));
    models::each(races, jobs, |mesh, jobs| {
        let vertices = VertexDataAdapter::new(bytemuck::cast_slice(mesh.positions()), 12, 0)?;
        for (job, part) in jobs.iter().zip([4, 20]).filter(|(job, _)| races.wants(job)) {
            let (indices, count) = (mesh.triangles().as_flattened(), mesh.triangles().len() / part);
            let theirs = || {
                meshopt::simplify(
                    indices,
                    &vertices,
                    3 * count,
                    f32::MAX,
                    SimplifyOptions::None,
                    None,
                )
            };
            let ours = || mesh.simplified(Simplification::to_count(count));
            let results =
                [ours()?, Mesh::new(mesh.positions().to_vec(), theirs().as_chunks().0.to_vec())?];
            let [our_count, their_count] = results.each_ref().map(|it| it.triangles().len());
            ensure!(
                our_count <= count.max(their_count),
                "{job}: uvn stops at {our_count} triangles"
            );
            races.run(job, "meshoptimizer", Some(0.5), ours, theirs);

            let [ours, theirs] = [errors(mesh, &results[0])?, errors(mesh, &results[1])?];
            for (kind, name) in ["mean error", "greatest error"].into_iter().enumerate() {
                races.report_mean(
                    &format!("{job}, {name}"),
                    "meshoptimizer",
                    1.0,
                    &[theirs[kind] / ours[kind]],
                );
            }
        }
        Ok(())
    })
}

/// The root mean square of the distance from each surface to the other, by area, and its greatest
/// value. It is sampled at two points of each fine triangle, and ten of each coarse one.
fn errors(fine: &Model, coarse: &Model) -> anyhow::Result<[f64; 2]> {
    let (mut area, mut squares, mut greatest) = (0.0, 0.0, 0.0);
    for (from, to, steps) in [(fine, coarse, 1), (coarse, fine, 3)] {
        let bvh = Bvh::new(to);
        for [a, b, c] in from.corners() {
            let weight = f64::from((b - a).cross(c - a).length()) / f64::from(steps * steps + 1);
            let inner = (0..steps * steps).map(|at| {
                let [u, v] =
                    [at / steps, at % steps].map(|step| (step as f32 + 0.5) / steps as f32);
                a.lerp(b.lerp(c, v), u.sqrt())
            });
            for point in inner.chain([a]) {
                let distance = f64::from(bvh.closest_point(point)?.distance);
                area += weight;
                squares += weight * distance * distance;
                greatest = std::cmp::max_by(greatest, distance, f64::total_cmp);
            }
        }
    }
    Ok([(squares / area).sqrt(), greatest])
}
