use uvn_raster::prelude::*;

use crate::comparison::{bytes, checked_frame};
use crate::random::Random;

/// `UVN_SCENES` sets how many scenes there are, for a longer search.
#[test]
fn tiled_gives_the_bytes_of_the_reference() -> Result<(), Error> {
    let mut renderers = Vec::new();
    for (set, threads) in
        InstructionSet::available().into_iter().flat_map(|set| [1, 2, 5].map(|n| (set, n)))
    {
        renderers.push(Renderer::new().with_instructions(set).with_threads(threads)?);
    }
    let (count, mut with_content) =
        (std::env::var("UVN_SCENES").map_or(400, |count| count.parse().unwrap()), 0);
    for seed in 0..count {
        let frame = checked_frame(Random::new(seed), &mut renderers);
        let frame = frame.unwrap_or_else(|why| panic!("seed {seed}: {why}"));
        with_content += u64::from(frame.objects().unwrap().pixels().iter().any(|&id| id != 0));
    }
    assert!(with_content > count / 2, "only {with_content} scenes show anything");
    Ok(())
}

#[test]
fn the_longest_sides_give_the_bytes_of_the_reference() -> Result<(), Error> {
    for (seed, [width, height]) in (1000..1008).zip([[8192, 5], [3, 8192]].into_iter().cycle()) {
        let mut random = Random::new(seed);
        let (scene, camera) = (random.scene(), random.camera());
        let [expected, found] = [Renderer::reference(), Renderer::new()].map(|mut renderer| {
            let mut frame = Frame::new(width, height).unwrap().with_depth().with_ids();
            renderer.render(&scene, &camera, &mut frame).map(|()| bytes(&frame))
        });
        assert!(found? == expected?, "seed {seed}");
    }
    Ok(())
}
