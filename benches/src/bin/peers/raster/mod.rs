//! The rasterizer beside llvmpipe and euc, on two threads beside one, and sorted beside unsorted.

mod euc_pipeline;

use anyhow::{Result, ensure};
use uvn_benches::agreement::share_within;
use uvn_benches::opengl::{Drawing, OpenGl, Output};
use uvn_benches::scenes::{self, Sample};
use uvn_raster::prelude::*;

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
    let (headline_target, mean_target) =
        if races.simd.name() == "avx512" { (4.0, 7.0) } else { (2.5, 4.5) };
    let (mut opengl, mut headline_ratios) = (None, Vec::new());
    for (index, (name, generate)) in scenes::BASIC.into_iter().chain(scenes::FEATURES).enumerate() {
        let (job, is_basic) = (format!("raster/{name}"), index < scenes::BASIC.len());
        let wants = |peer| races.wants(&format!("{job}/{peer}"));
        let (with_llvmpipe, with_euc, with_threads) =
            (wants("llvmpipe"), is_basic && wants("euc"), wants("two-threads"));
        if !(with_llvmpipe || with_euc || with_threads) {
            continue;
        }
        let sample = generate(races.seed)?;
        let mut uvn = Uvn::new(&sample, races.threads, races.simd)?;
        if with_llvmpipe {
            let context = match &mut opengl {
                Some(context) => context,
                empty => empty.insert(llvmpipe(races.threads)?),
            };
            let drawing = Drawing::new(context, &sample, Output::Color)?;
            uvn.check("llvmpipe", &drawing.picture()?, if is_basic { 0.999 } else { 0.95 })?;
            let is_headline = is_basic || name == "room";
            let target = if is_headline { headline_target } else { 3.0 };
            let ratio = races.run(&job, "llvmpipe", Some(target), || uvn.draw(), || drawing.draw());
            headline_ratios.extend(is_headline.then_some(ratio));
        }
        if with_euc {
            // euc does not snap its vertices, so its edges fall differently.
            let mut euc = Euc::new(&sample);
            uvn.check("euc", &euc.picture()?, 0.99)?;
            races.run(&job, "euc", None, || uvn.draw(), || euc.draw());
        }
        if with_threads {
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
    if headline_ratios.len() > scenes::BASIC.len() {
        races.report_mean("raster/geometric-mean", "llvmpipe", mean_target, &headline_ratios);
    }
    sorting(races)
}

/// What it costs to blend in order of depth.
fn sorting(races: &Races) -> Result<()> {
    for (name, generate) in scenes::BLENDED {
        let job = format!("raster/sorted/{name}");
        if !races.wants(&job) {
            continue;
        }
        let sample = generate(races.seed)?;
        let mut sorted = Uvn::new(&sample, races.threads, races.simd)?;
        let mut unsorted = Uvn::new(&sample, races.threads, races.simd)?;
        unsorted.scene.sort_blended = false;
        sorted.draw()?;
        unsorted.draw()?;
        races.run(&job, "uvn unsorted", Some(1.0 / 1.5), || sorted.draw(), || unsorted.draw());
    }
    Ok(())
}

#[expect(unsafe_code, reason = "Mesa takes its settings from the environment alone")]
pub(crate) fn llvmpipe(threads: usize) -> Result<OpenGl> {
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
