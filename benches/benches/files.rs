//! Reading and writing models, operations on meshes, and shapes.

use std::io::sink;

use criterion::{Criterion, Throughput};
use uvn_benches::files::{obj, ply, scan, stl};
use uvn_kernel::formats::{
    Contents, Encoding, Format, MAX_PRIMITIVES, write_obj, write_ply, write_stl,
};
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::{sphere, teapot};

fn formats(criterion: &mut Criterion) {
    let mesh = scan(100_000, 1);
    let mut group = criterion.benchmark_group("read");
    for (name, format, bytes) in [
        ("obj", Format::Obj, obj(&mesh, false)),
        ("obj with attributes", Format::Obj, obj(&mesh, true)),
        ("binary stl", Format::Stl, stl(&mesh, Encoding::Binary)),
        ("text stl", Format::Stl, stl(&mesh, Encoding::Text)),
        ("binary ply", Format::Ply, ply(&mesh, Encoding::Binary)),
        ("text ply", Format::Ply, ply(&mesh, Encoding::Text)),
    ] {
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function(name, |b| b.iter(|| format.read(&bytes, MAX_PRIMITIVES).unwrap()));
    }
    group.finish();

    let contents = Contents { parts: vec![mesh.clone().in_space().into()], ..Contents::default() };
    criterion
        .bench_function("write/obj", |b| b.iter(|| write_obj(&contents, sink())))
        .bench_function("write/stl", |b| b.iter(|| write_stl(&mesh, Encoding::Binary, sink())))
        .bench_function("write/ply", |b| b.iter(|| write_ply(&mesh, Encoding::Binary, sink())));
}

/// Two sizes, so that the rate shows whether time grows linearly.
fn operations(criterion: &mut Criterion) {
    for triangles in [10_000, 1_000_000] {
        let mesh = scan(triangles, 1);
        let soup = Format::Stl
            .read(&stl(&mesh, Encoding::Binary), MAX_PRIMITIVES)
            .unwrap()
            .parts
            .remove(0)
            .mesh;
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
