//! The models that `demo:NAME` stands for.

use anyhow::bail;
use uvn_raster::import::{Asset, Part};
use uvn_raster::kernel::Result;
use uvn_raster::prelude::*;

pub(crate) fn build(name: &str) -> anyhow::Result<Asset> {
    if name != "torus" {
        bail!("there is no demo:{name}; try demo:torus");
    }
    let material = Color::srgb(214, 120, 60).into();
    Ok(vec![Part { name: name.into(), material, ..torus()?.into() }].into())
}

fn torus() -> Result<Mesh<Model>> {
    const STEPS: u32 = 72;
    let turn = |step: u32| degrees(f64::from(step % STEPS) * 5.0).sin_cos();
    let positions = (0..STEPS * STEPS).map(|i| {
        let ((sin, cos), (rise, out)) = (turn(i / STEPS), turn(i));
        Point3::new((1.0 + 0.4 * out) * sin, 0.4 * rise, (1.0 + 0.4 * out) * cos)
    });
    let quads = (0..STEPS * STEPS).map(|i| {
        [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(u, v)| (i / STEPS + u) % STEPS * STEPS + (i + v) % STEPS)
    });
    Mesh::from_faces(positions.collect(), quads)
}
