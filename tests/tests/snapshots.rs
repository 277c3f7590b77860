//! Small pictures, pinned pixel for pixel.

use anyhow::Result;
use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

/// The snapshot is a PNG to look at, so a change of encoder would show as a change too.
fn check(name: &str, scene: &Scene, framing: Framing, samples: Samples) -> Result<()> {
    let mut frame = Frame::new(128, 96)?.with_samples(samples);
    Renderer::new().render(scene, &scene.fit_camera(framing, frame.aspect())?, &mut frame)?;
    let mut png = Vec::new();
    frame.color().write_png(&mut png)?;
    insta::assert_binary_snapshot!(&format!("{name}.png"), png);
    Ok(())
}

fn moved(mesh: &Mesh, x: f64, y: f64, z: f64) -> Object {
    Object::new(mesh).moved(Affine3::translation(vector3(x, y, z)))
}

fn floor() -> Result<Object> {
    let checks = Image::from_fn(8, 8, |x, y| {
        if (x + y) % 2 == 0 { [235, 228, 210, 255] } else { [150, 60, 50, 255] }
    })?;
    let mut texture =
        Texture::new(Image::from_fn(64, 64, |x, y| checks.pixels()[(y / 8 * 8 + x / 8) as usize])?);
    texture.transform = Affine2::scale(2.0);
    let mesh = shapes::grid([8.0; 2], [1; 2])?.transformed(Affine3::rotation_x(degrees(-90.0)))?;
    Ok(moved(&mesh, 0.0, -1.0, 0.0).with_material(texture))
}

#[test]
fn shading_modes() -> Result<()> {
    let (ball, mut scene) = (shapes::sphere(1.0, [12, 8])?, Scene::default());
    let places = [(-1.1, 1.1), (1.1, 1.1), (-1.1, -1.1), (1.1, -1.1)];
    for (shading, (x, y)) in
        [Shading::Unlit, Shading::Flat, Shading::Gouraud, Shading::Phong].into_iter().zip(places)
    {
        scene.add(moved(&ball, x, y, 0.0).with_material(Material {
            shading,
            specular: Color::gray(0.6),
            ..Color::srgb(70, 130, 200).into()
        }));
    }
    check(
        "shading_modes",
        &scene,
        Framing { eye: Some(point3(0.0, 0.0, 12.0)), ..Framing::default() },
        Samples::One,
    )
}

#[test]
fn clipped_floor_with_shadow_and_glass() -> Result<()> {
    let glass = Material {
        alpha: AlphaMode::Blend,
        cull: Cull::Back,
        ..Color { a: 0.5, ..Color::srgb(60, 200, 160) }.into()
    };
    let objects = vec![
        floor()?,
        moved(&shapes::torus(0.7, 0.25, [32, 16])?, -0.6, -0.1, 0.0),
        moved(&shapes::cuboid([1.0; 3])?, 0.7, -0.45, 0.8).with_material(glass),
    ];
    let mut scene = Scene { objects, shadow_size: 512, ..Scene::default() };
    scene.lights[0].shadows = true;
    let framing = Framing {
        eye: Some(point3(1.0, 1.2, 3.6)),
        fov: Some(degrees(50.0)),
        ..Framing::default()
    };
    check("clipped_floor", &scene, framing, Samples::Four)
}

#[test]
fn outlines_lines_and_points_under_a_spot() -> Result<()> {
    let ring =
        (0..12).map(|i| Affine3::rotation_y(degrees(f64::from(i) * 30.0)) * point3(1.8, -0.6, 0.0));
    let mut marks = Builder::default();
    marks.color(Color::srgb(255, 200, 60)).begin(Topology::LineLoop).vertices(ring.clone());
    marks
        .color(Color::WHITE)
        .begin(Topology::Points)
        .vertices(ring.map(|point| point + vector3(0.0, 0.3, 0.0)));
    let style = Style { fill: Fill::Outlined(Color::BLACK), point_size: 3.0, ..Style::default() };
    let objects =
        [Object::new(&shapes::Platonic::Icosahedron.mesh(1.2)?), Object::new(&marks.build()?)]
            .map(|object| object.with_style(style));
    let spot = Light::spot(
        point3(1.0, 3.0, 3.0),
        vector3(-1.0, -2.7, -3.0).normalize()?,
        degrees(12.0),
        Color::gray(12.0),
    );
    check(
        "outlines",
        &Scene { objects: objects.into(), lights: vec![spot], ..Scene::default() },
        Framing::default(),
        Samples::Four,
    )
}
