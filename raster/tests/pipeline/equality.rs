use uvn_raster::Winding;
use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

use uvn_testkit::comparison::{bytes, checked_frame};
use uvn_testkit::random::Random;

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

/// Dense meshes are where `tiled` skips hidden backs. These show some through holes and crossings.
#[test]
fn backs_that_barely_show_give_the_bytes_of_the_reference() -> Result<(), Error> {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let steps = random.one_of(&[24, 48, 120]);
        let ball = shapes::sphere(1.0, [steps, steps / 2])?;
        let mut triangles = Vec::new();
        for &[a, b, c] in ball.triangles() {
            match random.whole(0..steps as i32) {
                0 => {}
                1 => triangles.extend([[a, c, b], [a, b, c]]),
                _ => triangles.push([a, b, c]),
            }
        }
        let holed = Object::new(&Mesh::new(ball.positions().to_vec(), triangles)?);
        let inside_out = Style { front_face: Winding::Clockwise, ..Style::default() };
        let mut scene = Scene::from(holed.clone());
        scene.add(holed.with_style(inside_out).moved(Affine3::translation(random.vector(0.3))));

        let samples = random.one_of(&[Samples::One, Samples::Four]);
        let blank = Frame::new(150, 133)?.with_samples(samples).with_depth().with_ids();
        let camera = scene.fit_camera(Framing::default(), blank.aspect())?;
        let [expected, found] = [Renderer::reference(), Renderer::new()].map(|mut renderer| {
            let mut frame = blank.clone();
            renderer.render(&scene, &camera, &mut frame).map(|()| bytes(&frame))
        });
        assert!(found? == expected?, "seed {seed}");
    }
    Ok(())
}
