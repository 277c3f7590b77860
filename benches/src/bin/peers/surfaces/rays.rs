//! The closest hit, beside parry3d and both of obvhs's trees. Everyone gets the same `f32` input.

use std::time::Duration;

use anyhow::ensure;
use obvhs::BvhBuildParams;
use obvhs::bvh2::builder::build_bvh2_from_tris;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::ray::RayHit;
use obvhs::rt_triangle::RtTriangle;
use obvhs::triangle::Triangle;
use parry3d::query::RayCast;
use parry3d::shape::TriMesh;
use uvn_benches::surfaces::{coherent_rays, knot, random_rays};
use uvn_kernel::bvh::Bvh;
use uvn_kernel::prelude::*;

use crate::race::Races;

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    for (size, triangles) in [("70k", 70_000), ("1M", 1_000_000)] {
        let jobs = ["build", "coherent", "random"].map(|kind| format!("closest hit {size} {kind}"));
        if !jobs.iter().any(|job| races.wants(job)) {
            continue;
        }
        let (mesh, [build, coherent, random]) = (knot(triangles), jobs);
        let vertices: Vec<_> = mesh.positions().iter().map(|p| p.to_array().into()).collect();
        let build_parry = || TriMesh::new(vertices.clone(), mesh.triangles().to_vec());
        let soup: Vec<_> = mesh.corners().map(obvhs_triangle).collect();
        let params = BvhBuildParams::medium_build();
        let build_wide = || build_cwbvh_from_tris(&soup, params, &mut Duration::default());
        if races.wants(&build) {
            races.run(&build, "parry3d", Some(1.0), || Bvh::new(&mesh), build_parry);
            races.run(&build, "obvhs cwbvh", None, || Bvh::new(&mesh), build_wide);
        }

        let (bvh, parry, wide) =
            (Bvh::new(&mesh).with_instructions(races.simd), build_parry()?, build_wide());
        let binary = build_bvh2_from_tris(&soup, params, &mut Duration::default());
        // obvhs is at its best with precomputed triangles, laid out in the order of its leaves.
        let in_order = |ids: &[u32]| -> Vec<RtTriangle> {
            ids.iter().map(|&id| (&soup[id as usize]).into()).collect()
        };
        let [in_wide, in_binary] =
            [&wide.primitive_indices, &binary.primitive_indices].map(|ids| in_order(ids));
        for (job, rays) in
            [(coherent, coherent_rays(512)), (random, random_rays(1 << 17, races.seed))]
        {
            if !races.wants(&job) {
                continue;
            }
            let heat = Heat { races, job: &job, bvh: &bvh, rays: &rays };
            let parry_ray = |from: [f32; 3], along: [f32; 3]| {
                parry3d::query::Ray::new(from.into(), along.into())
            };
            heat.run("parry3d", 2.0, parry_ray, |ray| parry.cast_local_ray(&ray, f32::MAX, false))?;
            let obvhs_ray = |from: [f32; 3], along: [f32; 3]| {
                obvhs::ray::Ray::new_inf(from.into(), along.into())
            };
            heat.run("obvhs cwbvh", 1.5, obvhs_ray, |ray| {
                let mut hit = RayHit::none();
                wide.ray_traverse(ray, &mut hit, |ray, id| in_wide[id].intersect(ray))
                    .then_some(hit.t)
            })?;
            heat.run("obvhs bvh2", 1.5, obvhs_ray, |ray| {
                let mut hit = RayHit::none();
                binary
                    .ray_traverse(ray, &mut hit, |ray, id| in_binary[id].intersect(ray))
                    .then_some(hit.t)
            })?;
        }
    }
    Ok(())
}

fn obvhs_triangle(corners: [Point3<World, f32>; 3]) -> Triangle {
    let [v0, v1, v2] = corners.map(|corner| corner.to_array().into());
    Triangle { v0, v1, v2 }
}

/// One set of rays against one mesh.
struct Heat<'a> {
    races: &'a Races,
    job: &'a str,
    bvh: &'a Bvh<World, f32>,
    rays: &'a [Ray3<World, f32>],
}

impl Heat<'_> {
    /// The peer's rays are made before the clock starts.
    fn run<R: Copy>(
        &self,
        peer: &str,
        target: f64,
        convert: impl Fn([f32; 3], [f32; 3]) -> R,
        cast: impl Fn(R) -> Option<f32>,
    ) -> anyhow::Result<()> {
        let Self { races, job, bvh, rays } = *self;
        let converted: Vec<_> =
            rays.iter().map(|ray| convert(ray.origin().into(), ray.direction().into())).collect();
        let theirs = || converted.iter().map(|&ray| cast(ray)).collect::<Vec<_>>();
        let agree = bvh.closest_hits(rays).into_iter().zip(theirs()).filter(|pair| match pair {
            (Some(hit), Some(t)) => (hit.t - t).abs() < 1e-3 * (1.0 + t),
            (hit, t) => hit.is_none() && t.is_none(),
        });
        // The peers are not watertight, so they may lose a ray now and then.
        let differing = rays.len() - agree.count();
        ensure!(differing * 1000 < rays.len(), "{job}: {peer} differs on {differing} rays");
        races.run(job, peer, Some(target), || bvh.closest_hits(rays), theirs);
        Ok(())
    }
}
