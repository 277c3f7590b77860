//! Polygons, beside earcut and i_triangle. Both keep their buffers from one call to the next.

use anyhow::{anyhow, ensure};
use earcut::Earcut;
use i_triangle::float::triangulation::Triangulation;
use i_triangle::float::triangulator::Triangulator;
use uvn_benches::surfaces::island;
use uvn_kernel::triangulate::triangulate_polygon;

use crate::race::Races;
use uvn_testkit::surfaces::polygons::check_triangulation;

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    // One small polygon over and over would let the processor learn every branch.
    let jobs = [
        ("polygon 100k coast", 100_000, 0, 1, 2.0),
        ("polygon 100k with 10k holes", 20_000, 10_000, 1, 2.0),
        ("polygon 100, 200 of them", 100, 0, 200, 1.0),
    ];
    for (job, coast, lakes, count, target) in jobs {
        if !races.wants(job) {
            continue;
        }
        let polygons: Vec<_> = (0..count).map(|k| island(coast, lakes, races.seed + k)).collect();
        let inputs: Vec<_> = polygons.iter().map(Input::of).collect();
        let (mut earcut, mut ears) = (Earcut::new(), Vec::new());
        let (mut checked, mut mesh) =
            (Triangulator::<u32>::default(), Triangulation::with_capacity(0));

        for (polygon, input) in polygons.iter().zip(&inputs) {
            let exact = check_triangulation(&input.rings, &triangulate_polygon(polygon)?)
                .map_err(|why| anyhow!("{job}: {why}"))?;
            earcut.earcut_slice(&input.corners, &input.holes, &mut ears);
            checked.triangulate_into(&input.rings, &mut mesh);
            for area in [area(&input.corners, &ears), area(&mesh.points, &mesh.indices)] {
                ensure!(
                    (area / exact - 1.0).abs() < 1e-4,
                    "{job}: a peer covers {area}, not {exact}"
                );
            }
        }

        let ours =
            || polygons.iter().flat_map(triangulate_polygon).map(|all| all.len()).sum::<usize>();
        races.run(job, "earcut", Some(target), ours, || {
            inputs
                .iter()
                .for_each(|input| earcut.earcut_slice(&input.corners, &input.holes, &mut ears));
        });
        races.run(job, "i_triangle", Some(target), ours, || {
            inputs.iter().for_each(|input| checked.triangulate_into(&input.rings, &mut mesh));
        });
    }
    Ok(())
}

/// A polygon in the forms that the peers take.
struct Input {
    rings: Vec<Vec<[f64; 2]>>,
    corners: Vec<[f64; 2]>,
    holes: Vec<u32>,
}

impl Input {
    fn of(polygon: &uvn_kernel::primitives::Polygon) -> Self {
        let (mut rings, mut holes, mut start) = (Vec::<Vec<_>>::new(), Vec::new(), 0);
        for ring in polygon.rings() {
            rings.push(ring.iter().map(|corner| corner.to_array()).collect());
            holes.extend((start > 0).then_some(start));
            start += ring.len() as u32;
        }
        Self { corners: rings.concat(), rings, holes }
    }
}

fn area(points: &[[f64; 2]], indices: &[u32]) -> f64 {
    let areas = indices.as_chunks::<3>().0.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|id| points[id as usize]);
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0
    });
    areas.sum()
}
