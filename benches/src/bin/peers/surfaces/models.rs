//! The meshes and points that several races share.

use std::path::Path;

use anyhow::Context;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_benches::surfaces::knot;
use uvn_kernel::prelude::*;

use crate::race::Races;

pub(super) type Model = Mesh<World, f32>;
pub(super) type Place = Point3<World, f32>;

/// These run only where `UVN_CORPUS` names the corpus.
const FILES: [(&str, &str); 2] =
    [("spot", "models/spot/spot_triangulated.obj"), ("helmet", "looks/flight_helmet.glb")];

/// Runs a race on each welded model for which one of its jobs is wanted. It gets their names.
pub(super) fn each<const N: usize>(
    races: &Races,
    jobs: impl Fn(&str) -> [String; N],
    mut race: impl FnMut(&Model, [String; N]) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let wanted = |name| Some(jobs(name)).filter(|jobs| jobs.iter().any(|job| races.wants(job)));
    for (name, triangles) in [("70k", 70_000), ("1M", 1_000_000)] {
        if let Some(jobs) = wanted(name) {
            race(&knot(triangles), jobs)?;
        }
    }
    let Some(corpus) = std::env::var_os("UVN_CORPUS") else { return Ok(()) };
    for (name, file) in FILES {
        if let Some(jobs) = wanted(name) {
            let mesh = uvn_raster::import::Asset::load(Path::new(&corpus).join(file))?.to_mesh()?;
            let bare = Mesh::new(mesh.positions().to_vec(), mesh.triangles().to_vec())?;
            race(&bare.cast()?.welded(), jobs)?;
        }
    }
    Ok(())
}

pub(super) fn bounds(mesh: &Model) -> anyhow::Result<Aabb3<World, f32>> {
    mesh.bounds().context("the model has no triangles")
}

/// Points spread evenly through a box.
pub(super) fn scattered(bounds: Aabb3<World, f32>, count: usize, seed: u64) -> Vec<Place> {
    let (random, size) = (&mut Pcg64Mcg::seed_from_u64(seed), bounds.size().to_array());
    (0..count)
        .map(|_| bounds.min() + size.map(|side| side * random.random::<f32>()).into())
        .collect()
}

/// Points within a hundredth of the model's size of its vertices, as a scan of it would have.
pub(super) fn scanned(mesh: &Model, count: usize, seed: u64) -> anyhow::Result<Vec<Place>> {
    let (random, reach) =
        (&mut Pcg64Mcg::seed_from_u64(seed), bounds(mesh)?.size().length() / 200.0);
    let near = |_| {
        let vertex = mesh.positions()[random.random_range(0..mesh.positions().len())];
        vertex + [(); 3].map(|()| random.random_range(-reach..reach)).into()
    };
    Ok((0..count).map(near).collect())
}
