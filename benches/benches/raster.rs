//! Whole frames on one thread: each scene, each shading mode, and the reference beside them; and posing.

use criterion::Criterion;
use uvn_benches::files::scan;
use uvn_benches::scenes::{self, Sample};
use uvn_raster::import::{
    Animation, Channel, Influence, Interpolation, Keyframes, Node, Skin, Target,
};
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

/// A scan whose node turns, or whose vertices follow two joints of which one turns.
fn animated(is_skinned: bool) -> Scene {
    let mut asset = Asset::from(scan(100_000, 1));
    let shown = Node { parts: 0..1, skin: is_skinned.then_some(0), ..Node::default() };
    asset.nodes = vec![shown, Node::default()];
    let joints = vec![(0, Affine3::identity()), (1, Affine3::identity())];
    asset.skins.push(Skin { name: String::new(), joints });
    let vertices = asset.parts[0].mesh.positions().iter();
    let pulls = vertices.flat_map(|_| [0, 1].map(|joint| Influence { joint, weight: 0.5 }));
    asset.parts[0].influences = pulls.collect();
    let keyframes = Keyframes {
        interpolation: Interpolation::Linear,
        times: [0.0, 1.0].into(),
        values: [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.6, 0.8].into(),
    };
    let channels = vec![Channel { node: 0, target: Target::Rotation, keyframes }];
    asset.animations.push(Animation { name: "turn".into(), channels });
    asset.into()
}

fn main() -> anyhow::Result<()> {
    let criterion = &mut Criterion::default().sample_size(20).configure_from_args();
    for (name, generate) in scenes::BASIC.into_iter().chain(scenes::FEATURES) {
        let mut sample = generate(1)?;
        measure(criterion, &format!("tiled/{name}"), &sample, Renderer::new())?;
        if name == "object" {
            measure(criterion, "reference/object", &sample, Renderer::reference())?;
            for shading in [Shading::Unlit, Shading::Flat, Shading::Gouraud] {
                sample.material.shading = shading;
                measure(criterion, &format!("tiled/object/{shading:?}"), &sample, Renderer::new())?;
            }
        }
    }
    for (name, generate) in uvn_benches::physical::SCENES {
        let physical = generate(1)?;
        let (scene, mut frame, mut renderer) =
            (physical.scene()?, physical.sample.frame()?, Renderer::new());
        criterion.bench_function(&format!("pbr/{name}"), |bencher| {
            bencher.iter(|| renderer.render(&scene, &physical.sample.camera, &mut frame).unwrap());
        });
    }
    let sky = Image::from_fn(1024, 512, |x, y| [x as f32, y as f32, 1.0])?;
    criterion.bench_function("pbr/environment", |bencher| bencher.iter(|| Environment::new(&sky)));
    for (name, is_skinned) in [("pose/rigid", false), ("pose/skinned", true)] {
        let (mut scene, mut times) = (animated(is_skinned), [0.25, 0.75].into_iter().cycle());
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| times.next().map(|time| scene.pose("turn", time).unwrap()));
        });
    }
    criterion.final_summary();
    Ok(())
}
