//! Triangulation, intersections, the BVH and the BSP tree.

use std::hint::black_box;

use criterion::Criterion;
use uvn_benches::surfaces::{coherent_rays, island, knot, random_rays};
use uvn_kernel::bsp::Bsp;
use uvn_kernel::bvh::Bvh;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::{Segment, Sphere, Triangle};
use uvn_kernel::simplify::Simplification;
use uvn_kernel::triangulate::{FillRule, triangulate_face, triangulate_fill, triangulate_polygon};

fn triangulation(criterion: &mut Criterion) {
    for (name, coast, lakes) in [("100", 100, 0), ("100k", 100_000, 0), ("holes", 20_000, 10_000)] {
        let polygon = island(coast, lakes, 1);
        criterion.bench_function(&format!("polygon/{name}"), |bencher| {
            bencher.iter(|| triangulate_polygon(&polygon));
        });
    }
    let polygon = island(10_000, 0, 1);
    criterion.bench_function("polygon/fill 10k", |bencher| {
        bencher.iter(|| triangulate_fill(&polygon, FillRule::EvenOdd));
    });
    for corners in [4, 8, 32] {
        let outline = island(corners, 0, 1);
        let face: Vec<_> = outline.corners().iter().map(|p| point3(p.x, 0.3 * p.x, p.y)).collect();
        criterion.bench_function(&format!("face/{corners}"), |bencher| {
            bencher.iter(|| triangulate_face(black_box(&face)));
        });
    }
}

fn intersections(criterion: &mut Criterion) -> Result<(), Error> {
    let ray = Ray::new(point3(0.1, 0.2, 3.0), vector3(0.01, 0.02, -1.0))?;
    let corners = [point3(-1.0, -0.9, 0.1), point3(1.1, -0.7, 0.2), point3(0.2, 1.3, -0.3)];
    let (triangle, bounds) = (Triangle::new(corners)?, Aabb::around(corners)?);
    let sphere = Sphere::new(corners[0], 2.0)?;
    let first = Segment::new(point2(0.1, 0.2), point2(3.3, 4.1))?;
    let second = Segment::new(point2(0.3, 3.7), point2(2.9, 0.4))?;
    criterion
        .bench_function("ray/triangle", |b| b.iter(|| black_box(ray).intersect_triangle(triangle)))
        .bench_function("ray/box", |b| b.iter(|| black_box(ray).intersect_box(bounds)))
        .bench_function("ray/sphere", |b| b.iter(|| black_box(ray).intersect_sphere(sphere)))
        .bench_function("segment/segment", |b| b.iter(|| black_box(first).intersect(second)));
    Ok(())
}

fn hierarchies(criterion: &mut Criterion) -> Result<(), Error> {
    let (mesh, small) = (knot(70_000), knot(2_000));
    let (bvh, bsp) = (Bvh::new(&mesh), Bsp::new(&small)?);
    let (coherent, random) = (coherent_rays(128), random_rays(128 * 128, 1));
    let points = || random[..1024].iter().map(|ray| ray.origin());
    let eye = coherent[0].origin();
    criterion
        .bench_function("bvh/build", |b| b.iter(|| Bvh::new(&mesh)))
        .bench_function("bvh/coherent", |b| b.iter(|| bvh.closest_hits(&coherent)))
        .bench_function("bvh/random", |b| b.iter(|| bvh.closest_hits(&random)))
        .bench_function("bvh/any", |b| b.iter(|| bvh.any_hits(&random, 1.0)))
        .bench_function("bvh/locate", |b| b.iter(|| points().flat_map(|p| bvh.locate(p)).count()))
        .bench_function("bvh/nearest", |b| {
            b.iter(|| points().flat_map(|p| bvh.closest_point(p)).count())
        })
        .bench_function("bvh/all hits", |b| {
            b.iter(|| random.iter().map(|&ray| bvh.all_hits(ray).len()).sum::<usize>())
        })
        .bench_function("bvh/self-intersections", |b| b.iter(|| bvh.self_intersections()))
        .bench_function("mesh/mass", |b| b.iter(|| mesh.mass_properties()))
        .bench_function("mesh/components", |b| b.iter(|| mesh.components()))
        .bench_function("mesh/oriented box", |b| b.iter(|| mesh.oriented_bounds()))
        .bench_function("mesh/holes", |b| b.iter(|| mesh.clone().with_holes_filled(usize::MAX)))
        .bench_function("mesh/simplify within", |b| {
            b.iter(|| mesh.simplified(Simplification::within(0.01)))
        })
        .bench_function("bsp/build", |b| b.iter(|| Bsp::new(&small)))
        .bench_function("bsp/order", |b| b.iter(|| bsp.back_to_front(eye).map(Iterator::count)));
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut criterion = Criterion::default().configure_from_args();
    triangulation(&mut criterion);
    intersections(&mut criterion)?;
    hierarchies(&mut criterion)?;
    criterion.final_summary();
    Ok(())
}
