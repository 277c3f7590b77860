//! Booleans from arrays to arrays, beside manifold-rust, which gets all operands as one tree.

use std::f64::consts::FRAC_PI_2;
use std::path::Path;

use anyhow::ensure;
use manifold_rust::csg_tree::CsgNode;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{MeshGL64, OpType};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::overlay::Operation::{self, Difference, Intersection, Union};
use uvn_kernel::prelude::*;
use uvn_kernel::solid::Expression;
use uvn_testkit::solids::chains::{self, Chain};
use uvn_testkit::solids::shapes::{block, cube, moved, rock, rod, turned};

use crate::race::Races;

const PEER: &str = "manifold-rust";

/// A name, an operation, the operands for a seed, and the ratio to reach.
type Job = (&'static str, Operation, fn(u64) -> Vec<Mesh>, f64);

const JOBS: [Job; 9] = [
    ("drill", Difference, |_| vec![cube(), rod([0.0; 2], 0.5, 1.0, 64)], 1.0),
    ("rocks-20k", Union, |seed| rocks(5, seed), 1.0),
    ("rocks-1M", Difference, |seed| rocks(8, seed), 5.0),
    ("plate", Difference, plate, 1.0),
    ("fan", Union, fan, 1.0),
    ("voxels", Union, voxels, 1.0),
    ("foam", Union, foam, 1.0),
    ("twins", Intersection, |seed| vec![rock(5, seed); 2], 1.0),
    ("hair", Union, |seed| vec![rock(5, seed), turned(&rock(5, seed), [0.0, 0.0, 1e-9])], 1.0),
];

/// These run only where `UVN_CORPUS` names the corpus.
const PAIRS: [(&str, Operation, [&str; 2]); 4] = [
    ("cray", Difference, ["manifold-cray-left", "manifold-cray-right"]),
    ("hull-mask", Difference, ["manifold-hull-body", "manifold-hull-mask"]),
    ("offset-3-4", Union, ["manifold-offset3", "manifold-offset4"]),
    ("spot", Difference, ["spot", "spot-turned"]),
];

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    let mut ratios = Vec::new();
    for (name, operation, operands, target) in JOBS {
        let job = format!("boolean {name}");
        if races.wants(&job) {
            ratios.push(race(races, &job, operation, &operands(races.seed), Some(target))?);
        }
    }
    if ratios.len() == JOBS.len() {
        races.report_mean("boolean, mean of nine", PEER, 2.5, &ratios);
    }

    ratios.clear();
    for (name, operation, files) in PAIRS {
        let job = format!("boolean pair {name}");
        let Some(corpus) = std::env::var_os("UVN_CORPUS").filter(|_| races.wants(&job)) else {
            continue;
        };
        let load = |file: &str| -> anyhow::Result<Mesh> {
            let path = Path::new(&corpus).join(format!("solids/meshes/{file}.obj"));
            Ok(uvn_raster::import::Asset::load(path)?
                .to_mesh()?
                .without_attributes()
                .in_space()
                .welded())
        };
        ratios.push(race(races, &job, operation, &[load(files[0])?, load(files[1])?], None)?);
    }
    if ratios.len() == PAIRS.len() {
        races.report_mean("boolean pair, mean of four", PEER, 1.5, &ratios);
    }

    for (job, chain) in
        [("chain of rods", chains::rods as fn(_) -> _), ("chain of boxes", chains::boxes)]
    {
        if races.wants(job) {
            race_chain(races, job, &chain(races.seed))?;
        }
    }
    Ok(())
}

fn race(
    races: &Races,
    job: &str,
    operation: Operation,
    operands: &[Mesh],
    target: Option<f64>,
) -> anyhow::Result<f64> {
    let ours = || {
        let copy = |mesh: &Mesh| Mesh::new(mesh.positions().to_vec(), mesh.triangles().to_vec());
        let meshes = operands.iter().map(copy).collect::<Result<Vec<_>, _>>()?;
        Expression::new(operation, &meshes).evaluate()
    };
    let arrays: Vec<_> = operands.iter().map(arrays_of).collect();
    let theirs = || {
        let leaves =
            arrays.iter().map(|arrays| CsgNode::leaf(Manifold::from_mesh_gl64(arrays).into_impl()));
        Manifold::from_impl(CsgNode::op_n(kind(operation), leaves.collect()).evaluate())
    };
    let (solid, volume) = (ours()?, theirs().volume());
    ensure!(solid.rounding.is_verified, "{job}: the result crosses itself");
    let exact = solid.mesh.volume()?;
    if (volume / exact - 1.0).abs() > 1e-6 {
        eprintln!("{job}: {PEER} has the volume {volume}, not {exact}");
    }
    Ok(races.run(job, PEER, target, ours, || theirs().get_mesh_gl64(-1)))
}

fn race_chain(races: &Races, job: &str, chain: &Chain) -> anyhow::Result<()> {
    let manifold = |mesh: &Mesh| Manifold::from_mesh_gl64(&arrays_of(mesh));
    let theirs = || {
        let step = |so_far: Manifold, (operation, mesh): &(_, Mesh)| {
            so_far.boolean(&manifold(mesh), kind(*operation))
        };
        chain.steps.iter().fold(manifold(&chain.start), step)
    };
    let mesh = chain.run()?;
    ensure!((mesh.volume()? / chain.volume - 1.0).abs() < 1e-9, "{job}: the volume is wrong");
    let fewer = theirs().num_tri() as f64 / mesh.triangles().len() as f64;
    races.report_mean(&format!("{job}, triangles"), PEER, 0.5, &[fewer]);
    races.run(job, PEER, None, || chain.run(), theirs);
    Ok(())
}

fn kind(operation: Operation) -> OpType {
    match operation {
        Union => OpType::Add,
        Intersection => OpType::Intersect,
        _ => OpType::Subtract,
    }
}

fn arrays_of(mesh: &Mesh) -> MeshGL64 {
    MeshGL64 {
        num_prop: 3,
        vert_properties: mesh.positions().iter().flat_map(|at| at.to_array()).collect(),
        tri_verts: mesh.triangles().as_flattened().iter().map(|&vertex| vertex.into()).collect(),
        ..MeshGL64::default()
    }
}

fn rocks(levels: u32, seed: u64) -> Vec<Mesh> {
    vec![rock(levels, seed), moved(&rock(levels, seed + 1), [0.5, 0.3, 0.2])]
}

/// A plate, and 400 rods that are flush with it.
fn plate(_seed: u64) -> Vec<Mesh> {
    let centres = (0..400).map(|id| [id % 20, id / 20].map(|step| f64::from(step) + 0.5));
    let rods = centres.map(|centre| rod(centre, 0.3, 0.5, 32));
    std::iter::once(block([0.0, 0.0, -0.5], [20.0, 20.0, 0.5])).chain(rods).collect()
}

/// Twenty cubes, turned about one axis.
fn fan(_seed: u64) -> Vec<Mesh> {
    (0..20).map(|step| turned(&cube(), [0.0, 0.0, FRAC_PI_2 * f64::from(step) / 20.0])).collect()
}

/// A thousand cubes, which are about 60% of a grid.
fn voxels(seed: u64) -> Vec<Mesh> {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut cells: Vec<_> = (0..12 * 12 * 12).collect();
    let cube = |_| {
        let id = cells.swap_remove(random.random_range(0..cells.len()));
        let low = [id % 12, id / 12 % 12, id / 144].map(f64::from);
        block(low, low.map(|low| low + 1.0))
    };
    (0..1000).map(cube).collect()
}

/// Two hundred scattered rocks, most of which overlap several others.
fn foam(seed: u64) -> Vec<Mesh> {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    (0..200)
        .map(|at| moved(&rock(3, seed + at), [(); 3].map(|()| random.random_range(0.0..8.0))))
        .collect()
}
