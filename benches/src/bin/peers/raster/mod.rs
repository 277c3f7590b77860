//! The rasterizer beside llvmpipe and euc, and on two threads beside one.

mod euc_pipeline;

use anyhow::{Result, ensure};
use uvn_raster::prelude::*;
use uvn_tests::agreement::share_within;
use uvn_tests::opengl::{Drawing, OpenGl, Output};
use uvn_tests::scenes::{self, Sample};

use self::euc_pipeline::Euc;
use crate::race::Races;

/// uvn with a sample loaded.
struct Uvn {
    renderer: Renderer,
    scene: Scene,
    camera: Camera,
    frame: Frame,
}

impl Uvn {
    fn new(sample: &Sample, threads: usize, instructions: InstructionSet) -> Result<Self> {
        let renderer = Renderer::new().with_threads(threads)?.with_instructions(instructions);
        Ok(Self { renderer, scene: sample.scene()?, camera: sample.camera, frame: sample.frame()? })
    }

    fn draw(&mut self) -> Result<(), Error> {
        self.renderer.render(&self.scene, &self.camera, &mut self.frame)
    }

    fn check(&mut self, peer: &str, picture: &Image, least_share: f64) -> Result<()> {
        self.draw()?;
        let share = share_within(self.frame.color(), picture, 2);
        ensure!(share >= least_share, "{peer} agrees on only {:.3}% of the pixels", 100.0 * share);
        Ok(())
    }
}

pub(crate) fn run(races: &Races) -> Result<()> {
    let with_simd =
        |target: f64| if races.simd.name() == "avx512" { target } else { target * 2.0 / 3.0 };
    let (mut opengl, mut ratios) = (None, Vec::new());
    for (name, generate) in scenes::ALL {
        let job = format!("raster/{name}");
        let wanted = ["llvmpipe", "euc", "threads"].map(|peer| {
            races.wants(&format!("{job}/{peer}")) || races.wants(&format!("raster/{peer}"))
        });
        if wanted == [false; 3] {
            continue;
        }
        let sample = generate(races.seed)?;
        let mut uvn = Uvn::new(&sample, races.threads, races.simd)?;
        if wanted[0] {
            let context = match &mut opengl {
                Some(context) => context,
                empty => empty.insert(llvmpipe(races.threads)?),
            };
            let drawing = Drawing::new(context, &sample, Output::Color)?;
            uvn.check("llvmpipe", &drawing.picture()?, 0.999)?;
            ratios.push(races.run(
                &job,
                "llvmpipe",
                Some(with_simd(3.0)),
                || uvn.draw(),
                || drawing.draw(),
            ));
        }
        if wanted[1] {
            // euc does not snap its vertices, so its edges fall differently.
            let mut euc = Euc::new(&sample);
            uvn.check("euc", &euc.picture()?, 0.99)?;
            races.run(&job, "euc", None, || uvn.draw(), || euc.draw());
        }
        if wanted[2] {
            let (mut one, mut two) =
                (Uvn::new(&sample, 1, races.simd)?, Uvn::new(&sample, 2, races.simd)?);
            one.draw()?;
            two.check("one thread", one.frame.color(), 1.0)?;
            races.run(
                &format!("{job}/two-threads"),
                "uvn on one thread",
                Some(1.7),
                || two.draw(),
                || one.draw(),
            );
        }
    }
    if ratios.len() == scenes::ALL.len() {
        races.report_mean("raster/geometric-mean", "llvmpipe", with_simd(5.0), &ratios);
    }
    Ok(())
}

#[expect(unsafe_code, reason = "Mesa takes its settings from the environment alone")]
fn llvmpipe(threads: usize) -> Result<OpenGl> {
    // With zero, llvmpipe draws on the calling thread; with more, that one also transforms vertices.
    let workers = if threads == 1 { 0 } else { threads };
    // SAFETY: no other thread reads the environment; those that exist are idle in rayon.
    unsafe {
        std::env::set_var("LP_NUM_THREADS", workers.to_string());
        std::env::set_var("LIBGL_ALWAYS_SOFTWARE", "true");
    }
    let context = OpenGl::new()?;
    ensure!(context.describe().contains("llvmpipe"), "{} is not llvmpipe", context.describe());
    eprintln!("{}", context.describe());
    Ok(context)
}
