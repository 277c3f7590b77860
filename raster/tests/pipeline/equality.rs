use uvn_raster::prelude::*;

use crate::random::Random;

/// Every array as bits, so that even the sign of a zero counts.
fn bytes(frame: &Frame) -> [Vec<u32>; 5] {
    fn words<P: bytemuck::Pod>(image: Option<&Image<P>>) -> Vec<u32> {
        image.map_or(Vec::new(), |image| {
            bytemuck::cast_slice::<_, [u8; 4]>(image.pixels())
                .iter()
                .map(|word| u32::from_le_bytes(*word))
                .collect()
        })
    }
    [
        words(Some(frame.color())),
        words(frame.depth()),
        words(frame.ids()),
        words(frame.objects()),
        words(frame.normals()),
    ]
}

/// `UVN_SCENES` sets how many scenes there are, for a longer search.
#[test]
fn tiled_gives_the_bytes_of_the_reference() -> Result<(), Error> {
    let mut renderers = Vec::new();
    for (set, threads) in
        InstructionSet::available().into_iter().flat_map(|set| [1, 2, 5].map(|n| (set, n)))
    {
        renderers.push((Renderer::new().with_instructions(set).with_threads(threads)?, threads));
    }
    let (count, mut with_content) =
        (std::env::var("UVN_SCENES").map_or(400, |count| count.parse().unwrap()), 0);
    for seed in 0..count {
        let mut random = Random::new(seed);
        let (scene, camera, mut expected) = (random.scene(), random.camera(), random.frame());
        let blank = expected.clone();
        Renderer::reference().render(&scene, &camera, &mut expected)?;
        with_content += u64::from(expected.objects().unwrap().pixels().iter().any(|&id| id != 0));
        for (renderer, threads) in &mut renderers {
            let mut frame = blank.clone();
            renderer.render(&scene, &camera, &mut frame)?;
            for (array, (found, expected)) in bytes(&frame).iter().zip(bytes(&expected)).enumerate()
            {
                let first = found.iter().zip(&expected).position(|(a, b)| a != b);
                assert_eq!(
                    first, None,
                    "seed {seed}, array {array}, {renderer:?} on {threads} threads"
                );
            }
        }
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
