//! Reading and writing models, operations on meshes, and shapes.

use std::io::sink;

use criterion::{Criterion, Throughput};
use uvn_benches::files::{obj, ply, read, scan, stl};
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::{sphere, teapot};
use uvn_raster::import::{Asset, Encoding, Format};

fn formats(criterion: &mut Criterion) {
    let mesh = scan(100_000, 1);
    let mut group = criterion.benchmark_group("read");
    for (name, bytes) in [
        ("obj", obj(&mesh, false)),
        ("obj with attributes", obj(&mesh, true)),
        ("binary stl", stl(&mesh, Encoding::Binary)),
        ("text stl", stl(&mesh, Encoding::Text)),
        ("binary ply", ply(&mesh, Encoding::Binary)),
        ("text ply", ply(&mesh, Encoding::Text)),
    ] {
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function(name, |b| b.iter(|| read(&bytes)));
    }
    group.finish();

    let asset = Asset::from(mesh);
    for (name, format) in [("obj", Format::Obj), ("stl", Format::Stl), ("ply", Format::Ply)] {
        let write = || asset.write(format, Encoding::Binary, sink());
        criterion.bench_function(&format!("write/{name}"), |b| b.iter(write));
    }
}

/// Two sizes, so that the rate shows whether time grows linearly.
fn operations(criterion: &mut Criterion) {
    for triangles in [10_000, 1_000_000] {
        let mesh = scan(triangles, 1);
        let soup = read(&stl(&mesh, Encoding::Binary)).parts.remove(0).mesh;
        criterion
            .benchmark_group(format!("mesh/{triangles}"))
            .sample_size(10)
            .throughput(Throughput::Elements(mesh.triangles().len() as u64))
            .bench_function("weld", |b| b.iter(|| soup.welded()))
            .bench_function("normals", |b| {
                b.iter(|| mesh.clone().with_smooth_normals(degrees(35.0)))
            })
            .bench_function("topology", |b| b.iter(|| mesh.topology()))
            .bench_function("orient", |b| b.iter(|| mesh.clone().oriented()));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    formats(&mut criterion);
    operations(&mut criterion);
    criterion
        .bench_function("shapes/sphere", |b| b.iter(|| sphere(1.0, [96, 48])))
        .bench_function("shapes/teapot", |b| b.iter(|| teapot(12)))
        .final_summary();
}
