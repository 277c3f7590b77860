//! Reading a million triangles from memory, on one thread.

mod memory;
mod packed;
mod rivals;

use std::time::Instant;

use anyhow::{Result, ensure};
use uvn_benches::files::{obj, ply, read, scan, stl};
use uvn_kernel::prelude::*;
use uvn_raster::import::Encoding;

use crate::race::Races;

/// A rival's name, the ratio to reach, and its reader, which gives the number of triangles.
type Rival = (&'static str, Target, fn(&[u8]) -> usize);

type Job = (&'static str, fn(&Mesh) -> Vec<u8>, &'static [Rival]);

#[derive(Clone, Copy)]
enum Target {
    None,
    Times(f64),
    /// Twice the rival's speed or a gigabyte a second, whichever is less.
    Binary,
}

const OBJ: &[Rival] = &[
    ("mesh-loader", Target::Times(2.0), rivals::mesh_loader_obj),
    ("tobj", Target::Times(4.0), rivals::tobj),
];
const STL: &[Rival] = &[
    ("mesh-loader", Target::Binary, rivals::mesh_loader_stl),
    ("stl_io", Target::Binary, rivals::stl_io),
];

const JOBS: [Job; 6] = [
    ("obj", |mesh| obj(mesh, false), OBJ),
    ("obj with attributes", |mesh| obj(mesh, true), OBJ),
    ("binary stl", |mesh| stl(mesh, Encoding::Binary), STL),
    (
        "binary ply",
        |mesh| ply(mesh, Encoding::Binary),
        &[("ply-rs-bw", Target::Binary, rivals::ply_rs)],
    ),
    (
        "text stl",
        |mesh| stl(mesh, Encoding::Text),
        &[("mesh-loader", Target::Times(1.5), rivals::mesh_loader_stl)],
    ),
    ("text ply", |mesh| ply(mesh, Encoding::Text), &[("ply-rs-bw", Target::None, rivals::ply_rs)]),
];

pub(crate) fn run(races: &Races) -> Result<()> {
    if memory::is_probe() {
        return memory::probe();
    }
    for (name, write, rivals) in JOBS {
        let (job, memory_job) = (format!("read {name}"), format!("peak memory of {name}"));
        if !races.wants(&job) && !races.wants(&memory_job) {
            continue;
        }
        let mesh = scan(1_000_000, races.seed);
        let (bytes, triangles) = (write(&mesh), mesh.triangles().len());
        let ours = || read(&bytes);
        let asset = ours();
        let read = &asset.parts[0].mesh;
        ensure!(
            read.triangles().len() == triangles && (read.area() / mesh.area() - 1.0).abs() < 1e-4,
            "uvn misread {name}"
        );

        for &(peer, target, theirs) in rivals.iter().filter(|_| races.wants(&job)) {
            let start = Instant::now();
            ensure!(theirs(&bytes) == triangles, "{peer} misread {name}");
            let ratio_at_a_gigabyte = start.elapsed().as_secs_f64() * 1e9 / bytes.len() as f64;
            let target = match target {
                Target::None => None,
                Target::Times(ratio) => Some(ratio),
                Target::Binary => Some(ratio_at_a_gigabyte.clamp(0.0, 2.0)),
            };
            races.run(&job, peer, target, ours, || theirs(&bytes));
        }
        if races.wants(&memory_job) && cfg!(target_os = "linux") {
            races.report_mean(
                &memory_job,
                "file + 2 × mesh",
                1.0,
                &[memory::headroom(&bytes, read)?],
            );
        }
    }
    packed::run(races)
}
