//! Whole frames on one thread: each scene, each shading mode, and the reference beside them.

use criterion::Criterion;
use uvn_benches::scenes::{self, Sample};
use uvn_raster::prelude::*;

fn measure(
    criterion: &mut Criterion,
    name: &str,
    sample: &Sample,
    renderer: Renderer,
) -> anyhow::Result<()> {
    let (scene, mut frame, mut renderer) =
        (sample.scene()?, sample.frame()?, renderer.with_threads(1)?);
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| renderer.render(&scene, &sample.camera, &mut frame).unwrap());
    });
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let criterion = &mut Criterion::default().sample_size(20).configure_from_args();
    for (name, generate) in scenes::BASIC.into_iter().chain(scenes::FEATURES) {
        let mut sample = generate(1)?;
        measure(criterion, &format!("tiled/{name}"), &sample, Renderer::new().with_all_cores()?)?;
        if name == "object" {
            measure(criterion, "reference/object", &sample, Renderer::reference())?;
            for shading in [Shading::Unlit, Shading::Flat, Shading::Gouraud] {
                sample.material.shading = shading;
                measure(
                    criterion,
                    &format!("tiled/object/{shading:?}"),
                    &sample,
                    Renderer::new().with_all_cores()?,
                )?;
            }
        }
    }
    criterion.final_summary();
    Ok(())
}
