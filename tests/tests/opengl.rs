//! The rasterizer beside an OpenGL driver: llvmpipe, or a GPU's where there is one.
//!
//! Each test prints what it measured; run with `--nocapture` to see that.

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_benches::agreement::{share, share_within};
use uvn_benches::opengl::{Drawing, OpenGl, Output};
use uvn_benches::scenes::{self, Sample};
use uvn_raster::Sampler;
use uvn_raster::prelude::*;

const SEED: u64 = 7;

fn named(name: &str) -> Result<Sample> {
    let mut all = scenes::BASIC.into_iter().chain(scenes::FEATURES);
    all.find(|scene| scene.0 == name).expect("a known scene").1(SEED)
}

/// uvn's frame, and OpenGL's picture.
fn both(sample: &Sample, output: Output) -> Result<(Frame, Image)> {
    let mut frame = sample.frame()?.with_ids().with_objects();
    Renderer::new().render(&sample.scene()?, &sample.camera, &mut frame)?;
    assert!(
        frame.objects().unwrap().pixels().iter().any(|&object| object != 0),
        "nothing is drawn"
    );
    let mut context = OpenGl::new()?;
    println!("{}", context.describe());
    Ok((frame, Drawing::new(&mut context, sample, output)?.picture()?))
}

/// At least `least` of the pixels must be within so many codes.
fn check_colors(what: &str, sample: &Sample, codes: u8, least: f64) -> Result<()> {
    let (frame, theirs) = both(sample, Output::Color)?;
    let measured = share_within(frame.color(), &theirs, codes);
    println!("{what}: {:.4}% within {codes}", 100.0 * measured);
    assert!(measured >= least, "{what}");
    Ok(())
}

/// Of the pixels that either draws, the share that both do.
fn overlap(what: &str, sample: &Sample) -> Result<f64> {
    let (frame, theirs) = both(sample, Output::Ids)?;
    let (ours, theirs) =
        (frame.objects().unwrap().map(|id| id != 0), theirs.map(|id| id != [0; 4]));
    let measured = share(&ours, &theirs, |a, b| a && b) / share(&ours, &theirs, |a, b| a || b);
    println!("{what}: {:.4}% of drawn pixels in common", 100.0 * measured);
    Ok(measured)
}

/// Points all about the eye, so that much is clipped.
fn scattered(count: usize) -> Result<Mesh> {
    let mut rng = Pcg64::seed_from_u64(SEED);
    let points = (0..count).map(|_| [(); 3].map(|()| rng.random_range(-9.0..9.0)).into()).collect();
    Ok(Mesh::new(points, Vec::new())?)
}

fn unlit(mesh: Mesh, style: Style) -> Result<Sample> {
    let material = Material { shading: Shading::Unlit, ..Color::WHITE.into() };
    Sample { material, style, ..Sample::framed(mesh, [800, 600])? }.seen_from_origin(12.0)
}

#[test]
#[ignore = "needs EGL and an OpenGL driver"]
fn coverage_and_triangle_ids_agree() -> Result<()> {
    let mut samples: Vec<_> = scenes::BASIC
        .iter()
        .map(|(name, generate)| Ok((*name, generate(SEED)?)))
        .collect::<Result<_>>()?;
    let crossing = Mesh::new(
        scattered(90)?.positions().to_vec(),
        (0..30).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
    )?;
    samples.push(("clipped", unlit(crossing, Style::default())?));
    for (name, sample) in samples {
        let (frame, theirs) = both(&sample, Output::Ids)?;
        let (ours, theirs) = (frame.ids().unwrap(), &theirs.map(u32::from_le_bytes));
        let (coverage, ids) =
            (share(ours, theirs, |a, b| (a == 0) == (b == 0)), share(ours, theirs, |a, b| a == b));
        println!("{name}: coverage {:.4}%, ids {:.4}%", 100.0 * coverage, 100.0 * ids);
        assert!(coverage >= 0.9999 && ids >= 0.999, "{name}");
    }
    Ok(())
}

#[test]
#[ignore = "needs EGL and an OpenGL driver"]
fn vertex_colors_and_lighting_agree() -> Result<()> {
    check_colors("vertex colours", &named("layers")?, 1, 1.0)?;
    let mut object = named("object")?;
    check_colors("Phong", &object, 1, 0.9999)?;
    object.material.shading = Shading::Gouraud;
    check_colors("Gouraud", &object, 1, 0.9999)?;
    check_colors("a user's shader", &named("shader")?, 1, 0.999)?;
    check_colors("many draws", &named("draws")?, 1, 0.999)
}

#[test]
#[ignore = "needs EGL and an OpenGL driver"]
fn textures_agree() -> Result<()> {
    let mut room = named("room")?;
    for (filter, wrap) in [
        (Filter::Trilinear, Wrap::Repeat),
        (Filter::Trilinear, Wrap::Mirror),
        (Filter::Bilinear, Wrap::Clamp),
        (Filter::Nearest, Wrap::Repeat),
    ] {
        room.material.texture.as_mut().unwrap().sampler = Sampler { filter, wrap: [wrap; 2] };
        let (frame, theirs) = both(&room, Output::Color)?;
        let channels = frame
            .color()
            .pixels()
            .iter()
            .zip(theirs.pixels())
            .flat_map(|(a, b)| (0..3).map(|i| f64::from(a[i].abs_diff(b[i]))));
        let mean = channels.sum::<f64>() / (3 * theirs.pixels().len()) as f64;
        println!("{filter:?} {wrap:?}: mean difference {mean:.3}");
        assert!(mean <= 2.0);
    }
    Ok(())
}

#[test]
#[ignore = "needs EGL and an OpenGL driver"]
fn blending_and_multisampling_agree() -> Result<()> {
    // OpenGL rounds to a code after each of the sixteen layers, and uvn only at the end.
    check_colors("blending", &named("blended")?, 3, 0.999)?;
    check_colors("multisampling", &named("multisampled")?, 2, 0.999)?;
    check_colors(
        "multisampled boxes",
        &Sample { samples: Samples::Four, ..named("boxes")? },
        2,
        0.99,
    )
}

#[test]
#[ignore = "needs EGL and an OpenGL driver"]
fn lines_and_points_agree() -> Result<()> {
    let lines = scattered(600)?.with_lines((0..300).map(|i| [2 * i, 2 * i + 1]).collect())?;
    let points = scattered(20_000)?.with_points((0..20_000).collect())?;
    for size in [1.0, 3.0] {
        let style = Style { line_width: size, point_size: size, ..Style::default() };
        assert!(overlap(&format!("lines of {size}"), &unlit(lines.clone(), style)?)? >= 0.98);
        assert!(overlap(&format!("points of {size}"), &unlit(points.clone(), style)?)? >= 0.98);
    }
    assert!(overlap("wireframe", &named("wireframe")?)? >= 0.98);
    Ok(())
}

#[test]
#[ignore = "needs EGL and an OpenGL driver"]
fn physically_based_shading_agrees() -> Result<()> {
    for (name, generate) in uvn_benches::physical::SCENES {
        let (physical, mut context) = (generate(SEED)?, OpenGl::new()?);
        let mut frame = physical.sample.frame()?;
        Renderer::new().render(&physical.scene()?, &physical.sample.camera, &mut frame)?;
        let theirs = Drawing::physical(&mut context, &physical)?.picture()?;
        let measured = share_within(frame.color(), &theirs, 3);
        println!("{name}: {:.4}% within 3", 100.0 * measured);
        assert!(measured >= 0.98, "{name}");
    }
    Ok(())
}
