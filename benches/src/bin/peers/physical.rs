//! Physically based shading beside llvmpipe's.

use anyhow::{Result, ensure};
use uvn_benches::agreement::share_within;
use uvn_benches::opengl::Drawing;
use uvn_benches::physical::SCENES;
use uvn_raster::prelude::*;

use crate::race::Races;
use crate::raster::llvmpipe;

pub(crate) fn run(races: &Races) -> Result<()> {
    let target = if races.simd.name() == "avx512" { 5.0 } else { 5.0 * 2.0 / 3.0 };
    for (name, generate) in SCENES {
        let job = format!("pbr/{name}");
        if !races.wants(&job) {
            continue;
        }
        let (physical, mut context) = (generate(races.seed)?, llvmpipe(races.threads)?);
        let drawing = Drawing::physical(&mut context, &physical)?;
        let (scene, mut frame) = (physical.scene()?, physical.sample.frame()?);
        let mut renderer =
            Renderer::new().with_threads(races.threads)?.with_instructions(races.simd);
        renderer.render(&scene, &physical.sample.camera, &mut frame)?;
        let share = share_within(frame.color(), &drawing.picture()?, 3);
        ensure!(share >= 0.98, "llvmpipe agrees on only {:.3}% of the pixels", 100.0 * share);
        let draw = || renderer.render(&scene, &physical.sample.camera, &mut frame);
        races.run(&job, "llvmpipe", Some(target), draw, || drawing.draw());
    }
    Ok(())
}
