//! Closest points, and mesh against mesh, beside parry3d. Both get the same `f32` input.

use anyhow::ensure;
use parry3d::math::Pose;
use parry3d::query::{PointQuery, distance, intersection_test};
use parry3d::shape::TriMesh;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::prelude::*;

use super::models::{self, Model, bounds, scanned, scattered};
use crate::race::Races;

const POINTS: usize = 4096;
const POSES: usize = 24;

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    let jobs = |name: &str| {
        ["closest point near", "closest point in box", "meshes meet", "meshes' gap"]
            .map(|kind| format!("{kind} {name}"))
    };
    models::each(races, jobs, |mesh, [near, far, meet, gap]| {
        let vertices = mesh.positions().iter().map(|point| point.to_array().into()).collect();
        let parry = TriMesh::new(vertices, mesh.triangles().to_vec())?;
        let (bvh, size) =
            (Bvh::new(mesh).with_instructions(races.simd), bounds(mesh)?.size().length());
        let agree = |ours: f32, theirs: f32| (ours - theirs).abs() < 1e-3 * size;

        let spread = scattered(bounds(mesh)?, POINTS, races.seed);
        for (job, points) in [(near, scanned(mesh, POINTS, races.seed)?), (far, spread)] {
            let ours = || points.iter().flat_map(|&at| bvh.closest_point(at)).collect::<Vec<_>>();
            let project =
                |at: &Point3<_, _>| parry.project_local_point(at.to_array().into(), false);
            let theirs = || points.iter().map(project).collect::<Vec<_>>();
            if races.wants(&job) {
                for ((point, ours), theirs) in points.iter().zip(ours()).zip(theirs()) {
                    let theirs = point.distance_to(theirs.point.to_array().into());
                    ensure!(agree(ours.distance, theirs), "{job}: parry3d differs at {point:?}");
                }
                races.run(&job, "parry3d", Some(2.0), ours, theirs);
            }
        }
        if !races.wants(&meet) && !races.wants(&gap) {
            return Ok(());
        }

        let [touching, apart] = poses(mesh, &bvh, races.seed)?;
        let (both, rest) = ([touching, apart.clone()].concat(), Pose::IDENTITY);
        if races.wants(&meet) {
            let ours = || both.iter().flat_map(|pose| bvh.meets(&bvh, pose.0)).collect::<Vec<_>>();
            let test = |pose: &Poses| intersection_test(&rest, &parry, &pose.1, &parry);
            let theirs =
                || both.iter().flat_map(test).map(|it| it.intersecting).collect::<Vec<_>>();
            ensure!(ours() == theirs(), "{meet}: parry3d differs");
            races.run(&meet, "parry3d", Some(2.0), ours, theirs);
        }
        // parry3d takes up to seconds a pose, so the largest model is left out.
        let apart = &apart[..POSES.min(200_000 / mesh.triangles().len())];
        if races.wants(&gap) && !apart.is_empty() {
            let ours = || {
                apart.iter().flat_map(|pose| bvh.gap(&bvh, pose.0)).flatten().collect::<Vec<_>>()
            };
            let measure = |pose: &Poses| distance(&rest, &parry, &pose.1, &parry);
            let theirs =
                || apart.iter().flat_map(measure).map(|it| it.distance).collect::<Vec<_>>();
            let mut pairs = ours().into_iter().zip(theirs());
            ensure!(
                pairs.all(|(ours, theirs)| agree(ours.distance, theirs)),
                "{gap}: parry3d differs"
            );
            races.run(&gap, "parry3d", Some(2.0), ours, theirs);
        }
        Ok(())
    })
}

/// One pose, for uvn and for parry3d.
type Poses = (Affine3<World, World, f32>, Pose);

/// Poses of a copy, turned at random and moved by less than its size: those in which it meets the
/// mesh, and as many in which it does not.
fn poses(mesh: &Model, bvh: &Bvh<World, f32>, seed: u64) -> anyhow::Result<[Vec<Poses>; 2]> {
    let (random, bounds) = (&mut Pcg64Mcg::seed_from_u64(seed), bounds(mesh)?);
    let mut lists = [Vec::new(), Vec::new()];
    while lists.iter().any(|list| list.len() < POSES) {
        let turn = Rotation::from_quaternion([(); 4].map(|()| random.random_range(-1.0..1.0)))?;
        let step = Vector3::from([(); 3].map(|()| random.random_range(-0.4..0.4)));
        let shift = bounds.center() - turn * bounds.center() + step * bounds.size().length();
        let ours = Affine3::from(turn).then(Affine3::translation(shift));
        let rotation = parry3d::math::Rotation::from_array(turn.to_quaternion());
        let list = &mut lists[usize::from(!bvh.meets(bvh, ours)?)];
        if list.len() < POSES {
            list.push((ours, Pose::from_parts(shift.to_array().into(), rotation)));
        }
    }
    Ok(lists)
}
