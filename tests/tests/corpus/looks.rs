//! Physically based pictures against those of Khronos's own renderer.

use serde_json::Value;
use uvn_raster::prelude::*;

use crate::files::{corpus, field, read_json};

const SUPERSAMPLING: u32 = 3;

fn picture(case: &Value) -> Result<Image, Error> {
    let in_folder = |name: &str| corpus("looks").join(name);
    let scene = Scene {
        environment: case["environment"]
            .as_str()
            .map(in_folder)
            .map(Environment::load)
            .transpose()?,
        lights: Vec::new(),
        ambient: Color::BLACK,
        tone_map: Some(ToneMap::Neutral),
        background: Color::TRANSPARENT,
        ..Asset::load(in_folder(case["model"].as_str().unwrap()))?.into()
    };
    let [eye, target, up] = ["eye", "target", "up"].map(|key| field(&case[key]));
    let camera = CameraSpec { eye, target, up, fov: field(&case["fov"]), ..CameraSpec::default() };
    let [width, height]: [u32; 2] = field(&case["size"]);
    let size = Some([width * SUPERSAMPLING, height * SUPERSAMPLING]);
    let options = RenderOptions { size, camera, samples: Samples::One, ..RenderOptions::default() };
    let large = uvn_raster::render(scene, &options)?;
    assert_eq!(large.warnings, [""; 0]);
    Image::from_fn(width, height, |x, y| {
        let [x, y] = [x, y].map(|at| at * SUPERSAMPLING);
        let block = large.color().rows(Rect { x, y, width: SUPERSAMPLING, height: SUPERSAMPLING });
        let colors: Vec<_> = block.flatten().map(|&pixel| Color::from_srgba(pixel)).collect();
        let cover: f32 = colors.iter().map(|color| color.a).sum();
        let [r, g, b] =
            [0, 1, 2].map(|at| colors.iter().map(|it| it.rgb()[at] * it.a).sum::<f32>() / cover);
        Color::from([r, g, b, cover / colors.len() as f32]).to_srgba()
    })
}

/// In codes, over the pixels that the reference covers wholly.
fn mean_error(found: &Image, reference: &Image) -> f64 {
    let pairs = found.pixels().iter().zip(reference.pixels()).filter(|(_, it)| it[3] == u8::MAX);
    let errors: Vec<_> =
        pairs.flat_map(|(a, b)| [0, 1, 2].map(|at| a[at].abs_diff(b[at]))).collect();
    errors.iter().copied().map(f64::from).sum::<f64>() / errors.len() as f64
}

/// With `UVN_LOOKS` set to a folder, it saves its pictures there.
#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_scene_looks_as_the_reference_does() -> Result<(), Error> {
    let (mut errors, mut misses) = (Vec::new(), Vec::new());
    for case in read_json(&corpus("looks/scenes.json")).as_array().unwrap() {
        let (file, found) = (format!("{}.png", case["name"].as_str().unwrap()), picture(case)?);
        if let Some(folder) = std::env::var_os("UVN_LOOKS") {
            found.save_png(std::path::Path::new(&folder).join(&file))?;
        }
        let error = mean_error(&found, &Image::load(corpus("looks").join(&file))?);
        println!("{file:28}{error:6.2} of {}", case["tolerance"]);
        misses.extend((error > field(&case["tolerance"])).then_some(file));
        errors.push(error);
    }
    errors.sort_by(f64::total_cmp);
    assert_eq!(misses, [""; 0]);
    assert!(errors[errors.len() / 2] <= 3.0, "the median is {}", errors[errors.len() / 2]);
    Ok(())
}
