//! Layers of a large mesh, beside parry3d, which gives unnested segments for one plane at a time.

use anyhow::ensure;
use parry3d_f64::query::IntersectResult;
use parry3d_f64::shape::TriMesh;
use uvn_benches::surfaces::knot;
use uvn_kernel::prelude::*;

use crate::race::Races;

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    let job = "layers 200 of 1M";
    if !races.wants(job) {
        return Ok(());
    }
    let mesh = knot(1_000_000).cast::<f64>()?;
    let vertices = mesh.positions().iter().map(|at| at.to_array().into()).collect();
    let shape = TriMesh::new(vertices, mesh.triangles().to_vec())?;
    let heights: Vec<_> = (0..200).map(|layer| (f64::from(layer) - 99.5) * 0.016).collect();

    let ours = || mesh.layers(Unit3::z(), &heights);
    let plane = |&height: &f64| shape.canonical_intersection_with_plane(2, height, 1e-12);
    for (section, height) in ours()?.iter().zip(&heights).step_by(20) {
        let IntersectResult::Intersect(lines) = plane(height) else { continue };
        let rings = section.polygons.polygons().iter().flat_map(Polygon::rings);
        let edges = rings.flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let exact: f64 = edges.map(|(from, &to)| from.distance_to(to)).sum();
        let length: f64 = lines.segments().map(|segment| segment.length()).sum();
        ensure!(
            (length / exact - 1.0).abs() < 1e-6,
            "{job}: the peer's lines are {length} long, not {exact}"
        );
    }
    races.run(job, "parry3d", Some(10.0), ours, || heights.iter().map(plane).collect::<Vec<_>>());
    Ok(())
}
