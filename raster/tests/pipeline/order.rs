//! Blending in order of depth, and depths that do not depend on the order of corners.

use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;
use uvn_testkit::comparison::bytes;
use uvn_testkit::random::Random;

use crate::setups::{
    SIDE, assert_close, at, built, color_at, draw, on_black, render, sheet, unlit,
};

const RED: Color = Color::linear(1.0, 0.0, 0.0);
const BLUE: Color = Color::linear(0.0, 0.0, 1.0);

fn glass(mesh: Mesh, color: Color, alpha: f32) -> Object {
    let material = Material { alpha: AlphaMode::Blend, ..unlit(Color { a: alpha, ..color }) };
    Object::new(mesh).with_material(material)
}

fn tinted(mesh: Mesh, color: Color) -> Mesh {
    let colors = vec![color.into(); mesh.positions().len()];
    mesh.with_colors(colors, ColorEncoding::Linear).unwrap()
}

/// A square over the test frame, from one z at the left to another at the right.
fn ramp(left: f64, right: f64) -> Mesh {
    let side = f64::from(SIDE);
    let corners = [(0.0, side, left), (side, side, right), (side, 0.0, right), (0.0, 0.0, left)];
    built(Topology::Quads, corners.map(|(x, y, z)| at(x, y, z)))
}

fn assert_equals_reference(scene: &Scene, camera: &Camera, blank: &Frame) -> Result<(), Error> {
    let mut expected = blank.clone();
    Renderer::reference().render(scene, camera, &mut expected)?;
    assert!(expected.color().pixels().windows(2).any(|pair| pair[0] != pair[1]));
    for set in InstructionSet::available() {
        let mut found = blank.clone();
        Renderer::new().with_instructions(set).render(scene, camera, &mut found)?;
        assert!(bytes(&found) == bytes(&expected), "{}", set.name());
    }
    Ok(())
}

#[test]
fn crossing_panes_swap_order_where_they_cross_within_a_mesh_and_between_meshes() {
    // They cross in the middle of a block of pixels, at x = 18.
    let (red, blue) = (tinted(ramp(0.45, -0.35), RED), tinted(sheet(0.0), BLUE));
    let panes = |meshes: &[Mesh]| {
        on_black(meshes.iter().map(|mesh| glass(mesh.clone(), Color::WHITE, 0.5)))
    };
    let joined = Mesh::merged([&red, &blue]).unwrap();
    for scene in [panes(&[joined]), panes(&[red.clone(), blue.clone()]), panes(&[blue, red])] {
        let frame = draw(&scene);
        assert_close(color_at(&frame, 17, 9), Color::linear(0.5, 0.0, 0.25));
        assert_close(color_at(&frame, 18, 9), Color::linear(0.25, 0.0, 0.5));
    }
}

#[test]
fn unsorted_triangles_keep_their_order() -> Result<(), Error> {
    let mesh = Mesh::merged([&tinted(sheet(0.5), RED), &tinted(sheet(0.0), BLUE)])?;
    let scene = Scene { sort_blended: false, ..on_black([glass(mesh, Color::WHITE, 0.5)]) };
    assert_close(color_at(&draw(&scene), 9, 20), Color::linear(0.25, 0.0, 0.5));
    Ok(())
}

#[test]
fn at_one_depth_the_later_lies_on_top_and_an_overlay_lies_over_all() {
    let middle = |objects: Vec<Object>| color_at(&draw(&on_black(objects)), 9, 20);
    let (red, blue) = (glass(sheet(0.0), RED, 0.5), glass(sheet(0.0), BLUE, 0.5));
    assert_close(middle(vec![red.clone(), blue.clone()]), Color::linear(0.25, 0.0, 0.5));
    assert_close(middle(vec![blue.clone(), red]), Color::linear(0.5, 0.0, 0.25));
    let style = Style { depth_test: DepthTest::Always, ..Style::default() };
    let overlay = glass(sheet(-0.5), RED, 0.5).with_style(style);
    assert_close(middle(vec![overlay, blue]), Color::linear(0.5, 0.0, 0.25));
}

#[test]
fn a_solid_that_is_blended_at_full_opacity_looks_opaque() -> Result<(), Error> {
    let ring = Object::new(shapes::torus(1.0, 0.4, [40, 20])?);
    let blended = Material { alpha: AlphaMode::Blend, ..Material::default() };
    let scenes = [ring.clone(), ring.with_material(blended)].map(Scene::from);
    let camera = scenes[0].fit_camera(Framing::default(), 1.0)?;
    for samples in [Samples::One, Samples::Four] {
        let blank = Frame::new(100, 100)?.with_samples(samples);
        let [opaque, blended] = scenes.each_ref().map(|it| render(it, &camera, blank.clone()));
        assert!(opaque.color() == blended.color());
    }
    Ok(())
}

/// More layers than a region of a tile has room for, even at one block.
#[test]
fn the_deepest_of_thousands_of_layers_still_counts() -> Result<(), Error> {
    let layer = |index: i32| {
        let place = index * 2003 % 5000;
        let color = match place {
            0 => RED,
            1 => Color { a: 0.5, ..BLUE },
            _ => Color::TRANSPARENT,
        };
        tinted(sheet(f64::from(place) / 6000.0), color)
    };
    let layers: Vec<_> = (1..=5000).map(layer).collect();
    let frame = draw(&on_black([glass(Mesh::merged(&layers)?, Color::WHITE, 1.0)]));
    for &pixel in frame.color().pixels() {
        assert_close(pixel, Color::linear(0.5, 0.0, 0.5));
    }
    Ok(())
}

/// Each side of the line that they share has them in the reverse order of the other.
#[test]
fn hundreds_of_panes_through_one_line_give_the_bytes_of_the_reference() -> Result<(), Error> {
    let pane = |index: u16| {
        let slope = f64::from(index) / 400.0 - 0.4;
        let color = Color::linear(f32::from(index % 7) / 6.0, f32::from(index) / 300.0, 0.5);
        glass(ramp(-18.0 / 16.0 * slope, 14.0 / 16.0 * slope), color, 0.05)
    };
    let (scene, camera) = (on_black((0..300).map(pane)), crate::setups::pixel_camera(SIDE));
    assert_equals_reference(&scene, &camera, &Frame::new(SIDE, SIDE)?)
}

#[test]
fn tangles_give_the_bytes_of_the_reference() -> Result<(), Error> {
    for seed in 0..16 {
        let (mut random, mut scene) = (Random::new(seed), Scene::default());
        for _ in 0..random.whole(2..12) {
            let (count, size) = random.one_of(&[(2, 2.0), (30, 1.5), (400, 0.2)]);
            let mut corners = Vec::new();
            for _ in 0..count {
                let middle = Point3::origin() + random.vector(1.0);
                corners.extend([(); 3].map(|()| middle + random.vector(size)));
            }
            let [r, g, b, a] = [(); 4].map(|()| random.whole(1..11) as f32 / 10.0);
            let alphas = [AlphaMode::Blend, AlphaMode::Blend, AlphaMode::Add, AlphaMode::Opaque];
            let (alpha, color) = (random.one_of(&alphas), Color { r, g, b, a });
            let fill = random.one_of(&[Fill::Solid, Fill::Solid, Fill::Wireframe]);
            let object = Object::new(built(Topology::Triangles, corners));
            let object = object.with_material(Material { alpha, ..color.into() });
            scene.add(object.with_style(Style { fill, ..Style::default() }));
        }
        let samples = random.one_of(&[Samples::One, Samples::Four]);
        let blank = Frame::new(101, 70)?.with_samples(samples);
        let camera = scene.fit_camera(Framing::default(), blank.aspect())?;
        assert_equals_reference(&scene, &camera, &blank)?;
    }
    Ok(())
}

#[test]
fn depths_do_not_depend_on_the_order_of_corners() -> Result<(), Error> {
    let pose = Pose::look_at(point3(0.0, 0.0, 2.0), Point3::origin(), Unit3::y())?;
    let camera = Camera::new(pose, Lens::perspective(degrees(60.0), 1.0, 1.0, 3.0)?);
    let mut shown = 0;
    for seed in 0..200 {
        // The larger ones are cut by the near and the far plane, and by the guard band.
        let mut random = Random::new(seed);
        let size = random.one_of(&[0.9, 3.0, 500.0]);
        let corners = [(); 3].map(|()| random.vector(size));
        let middle = (corners[0] + corners[1] + corners[2]) / 3.0;
        let corners = corners.map(|corner| Point3::origin() + (corner - middle));
        let orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];
        let depths = orders.map(|order| {
            let scene = Object::new(Mesh::new(corners.to_vec(), vec![order]).unwrap()).into();
            let frame = render(&scene, &camera, Frame::new(48, 48).unwrap().with_depth());
            let [_, depths, ..] = bytes(&frame);
            depths
        });
        assert!(depths.iter().all(|own| *own == depths[0]), "seed {seed}");
        shown += usize::from(depths[0].iter().any(|&depth| depth != 0));
    }
    assert!(shown > 150, "{shown}");
    Ok(())
}
