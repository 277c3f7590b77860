//! Hierarchies, the builder, picking, figures and refusals.

use uvn_raster::RenderError;
use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

use crate::setups::*;

/// A square of 4 pixels with its top left corner at the origin.
fn tile() -> Object {
    Object::new(sheet(0.0)).with_material(unlit(Color::WHITE)).moved(Affine3::scale(0.125))
}

fn shifted(x: f64, y: f64, z: f64) -> Affine3 {
    Affine3::translation(at(x, y, z).to_vector())
}

fn refusal(scene: &Scene) -> String {
    let mut frame = Frame::new(4, 4).unwrap();
    let error = Renderer::new().render(scene, &pixel_camera(SIDE), &mut frame).unwrap_err();
    assert_eq!(frame, Frame::new(4, 4).unwrap(), "the frame is as it was");
    error.to_string()
}

#[test]
fn children_and_instances_follow_their_parents() {
    let mut pair = Scene::default();
    let joint = pair.add(Object::group().moved(shifted(0.0, 8.0, 0.0)));
    pair.add_child(joint, tile().named("leaf"));
    let mut scene = Scene::default();
    for x in [4.0, 20.0] {
        scene.add_instance(Object::group().moved(shifted(x, 0.0, 0.0)), &pair.objects);
    }
    let frame = draw(&scene);
    assert_eq!(
        [(5, 9), (21, 9), (1, 1)].map(|(x, y)| frame.objects().unwrap().get(x, y).unwrap()),
        [3, 6, 0]
    );
    assert_eq!(
        (scene.find("leaf"), frame.ids().unwrap().pixels().iter().max()),
        (Some(2), Some(&4))
    );
}

#[test]
fn the_three_kinds_of_picking_see_what_they_should() -> Result<(), Error> {
    let mut scene = on_black(
        [(4.0, 0.0), (4.0, 0.5), (20.0, 0.0), (99.0, 0.0)]
            .map(|(x, z)| tile().moved(shifted(x, 4.0, z))),
    );
    let (frame, camera, viewport) = (draw(&scene), pixel_camera(SIDE), Viewport::new(32.0, 32.0)?);
    assert_eq!(frame.pick(Rect { x: 5, y: 5, width: 1, height: 1 })?, [1]);
    assert_eq!(frame.pick(Rect { x: 0, y: 0, width: 999, height: 999 })?, [1, 2]);
    let refusal = Frame::new(1, 1)?.pick(frame.rect()).unwrap_err();
    assert!(matches!(refusal.downcast_ref(), Some(RenderError::NoObjectIds)));

    let swept = |right| Aabb::around([Point2::new(0.0, 0.0), Point2::new(right, 5.0)]).unwrap();
    assert_eq!(scene.pick_bounds(&camera, viewport, swept(19.0))?, [0, 1]);
    assert_eq!(scene.pick_bounds(&camera, viewport, swept(200.0))?, [0, 1, 2]);

    let ray = camera.pick_ray(Point2::new(5.0, 6.0), viewport)?;
    assert_eq!(
        scene.pick_ray(ray)?.map(|pick| (pick.object, pick.point)),
        Some((1, at(5.0, 6.0, 0.5)))
    );
    scene.clip_planes.push(Plane::new(at(0.0, 0.0, 0.25), -Unit3::z())?);
    assert_eq!(scene.pick_ray(ray)?.map(|pick| pick.object), Some(0));
    assert_eq!(scene.pick_ray(camera.pick_ray(Point2::new(15.0, 6.0), viewport)?)?, None);
    Ok(())
}

#[test]
fn the_builder_assembles_each_topology() {
    use Topology::*;
    let zigzag = [(0., 0.), (1., 0.), (0., 1.), (1., 1.), (0., 2.), (1., 2.)]
        .map(|(x, y)| point3(x, y, 0.0));
    let notched = [(0., 0.), (2., 0.), (2., 1.), (1., 1.), (1., 2.), (0., 2.)]
        .map(|(x, y)| point3(x, y, 0.0));
    let counts = |mesh: Mesh| [mesh.points().len(), mesh.lines().len(), mesh.triangles().len()];
    assert_eq!(
        [Points, Lines, LineStrip, LineLoop, Triangles].map(|kind| counts(built(kind, zigzag))),
        [[6, 0, 0], [0, 3, 0], [0, 5, 0], [0, 6, 0], [0, 0, 2]]
    );
    let mut concave_first = notched;
    concave_first.rotate_left(2);
    for (mesh, area) in [
        (built(TriangleStrip, zigzag), 2.0),
        (built(TriangleFan, notched), 3.0),
        (built(Polygon, concave_first), 3.0),
    ] {
        assert_eq!(mesh.area(), area);
        assert!(mesh.corners().all(|[a, b, c]| (b - a).cross(c - a).z >= 0.0));
    }
    let error = Builder::default().begin(Quads).vertices(zigzag).build().unwrap_err();
    assert_eq!(error.to_string(), "6 vertices do not make whole Quads");
}

#[test]
fn a_figure_paints_crossing_faces_in_parts_from_back_to_front() -> Result<(), Error> {
    let ramp = |z: f64, color| {
        Object::new(built(
            Topology::Triangles,
            [at(0.0, 4.0, z), at(32.0, 4.0, -z), at(16.0, 28.0, 0.0)],
        ))
        .with_material(unlit(color))
    };
    let scene = on_black([
        ramp(0.5, Color::linear(1.0, 0.0, 0.0)).named("<script>"),
        ramp(-0.5, Color::linear(0.0, 0.0, 1.0)),
    ]);
    let svg = Renderer::new().render_svg(&scene, &pixel_camera(SIDE), [SIDE; 2])?;
    let last_with = |corner| svg.as_str().lines().rfind(|line| line.contains(corner)).unwrap();
    assert!(
        last_with(" 0.00,4.00").contains("#ff0000") && last_with(" 32.00,4.00").contains("#0000ff"),
        "{svg:?}"
    );
    assert!(!svg.as_str().contains("script"));

    let dense = Scene::from(&shapes::grid([1.0; 2], [120; 2])?);
    let error = Renderer::new()
        .render_svg(&dense, &dense.fit_camera(Framing::default(), 1.0)?, [999; 2])
        .unwrap_err();
    assert!(error.to_string().contains("more than 20000 primitives"));
    Ok(())
}

#[test]
fn a_figure_takes_each_colour_from_the_middle_of_its_primitive() -> Result<(), Error> {
    let triangle =
        built(Topology::Triangles, [at(2.0, 2.0, 0.0), at(2.0, 30.0, 0.0), at(30.0, 2.0, 0.0)]);
    let is_filled = |mesh: Mesh, material, color: Color| -> Result<bool, Error> {
        let scene = on_black([Object::new(&mesh).with_material(material)]);
        let svg = Renderer::new().render_svg(&scene, &pixel_camera(SIDE), [SIDE; 2])?;
        let [r, g, b, _] = color.to_srgba();
        Ok(svg.as_str().contains(&format!("Z\" fill=\"#{r:02x}{g:02x}{b:02x}")))
    };
    let colors = vec![[0.9, 0.0, 0.0, 1.0], [0.0, 0.6, 0.0, 1.0], [0.0, 0.0, 0.3, 1.0]];
    let painted = triangle.clone().with_colors(colors, ColorEncoding::Linear)?;
    assert!(is_filled(painted, unlit(Color::WHITE), Color::linear(0.3, 0.2, 0.1))?);

    // The triangle spans a few texels of one green stripe.
    let stripes = Image::from_fn(64, 64, |x, _| [255 * u8::from(x & 8 != 0), 255, 0, 255])?;
    let striped = Material { texture: Some(Texture::new(stripes)), ..unlit(Color::WHITE) };
    let mapped = triangle.with_uvs(vec![[0.05, 0.5], [0.07, 0.5], [0.06, 0.52]])?;
    assert!(is_filled(mapped, striped, Color::linear(0.0, 1.0, 0.0))?);
    Ok(())
}

#[test]
fn empty_and_non_finite_geometry_draws_nothing() -> Result<(), Error> {
    let wild =
        Geometry::from_buffers(&[[0.0; 3], [9.0, 0.0, 0.0], [0.0, -9.0, f32::NAN]], &[[0, 1, 2]])?;
    let scene =
        on_black([Object::group(), Object::new(Mesh::<World>::default()), Object::new(wild)]);
    assert_eq!(draw(&scene), draw(&on_black([])));
    assert!(on_black([]).fit_camera(Framing::default(), 1.0).is_ok());
    Ok(())
}

#[test]
fn bad_input_is_refused_by_name() {
    let message = |error: Error| error.to_string();
    assert_eq!(
        Frame::new(32_769, 1).map_err(message).unwrap_err(),
        "the size 32769x1 is not from 1 to 32768 pixels a side"
    );
    assert!(
        Frame::new(1, 0).is_err()
            && Renderer::new().with_threads(0).is_err()
            && Image::new(2, 2, vec![0; 3]).is_err()
    );
    assert_eq!(
        Geometry::from_buffers(&[[0.0; 3]], &[[0, 0, 7]]).map_err(message).unwrap_err(),
        "triangle 0 uses vertex 7, but there are only 1"
    );
    assert_eq!(
        refusal(&on_black([tile(), tile().moved(Affine3::scale(f64::NAN))])),
        "object 1: the transform is NaN or infinite"
    );
    assert_eq!(
        refusal(&Object { parent: Some(0), ..tile() }.into()),
        "object 0 has the parent 0, which does not come before it"
    );
    assert_eq!(
        refusal(&tile().with_style(Style { line_width: f32::NAN, ..Style::default() }).into()),
        "object 0: the line width or point size must be greater than zero"
    );
    assert_eq!(
        refusal(&Scene {
            lights: vec![Light::point(point3(f64::NAN, 0.0, 0.0), Color::WHITE)],
            ..tile().into()
        }),
        "the light is NaN or infinite"
    );
    let outside = Rect { x: 1, y: 0, width: 4, height: 4 };
    assert!(matches!(
        Renderer::new().render_in(
            outside,
            &Scene::default(),
            &pixel_camera(4),
            &mut Frame::new(4, 4).unwrap()
        ),
        Err(refusal) if matches!(refusal.downcast_ref(), Some(RenderError::Viewport))
    ));
}

#[test]
fn a_built_polygon_that_crosses_itself_has_its_attributes_at_the_crossing() {
    let mut builder = Builder::default();
    builder.begin(Topology::Polygon);
    for [x, y] in [[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]] {
        builder.uv(x, y).vertex(point3(x.into(), y.into(), 0.0));
    }
    let mesh = builder.build().unwrap();
    assert_eq!((mesh.area(), mesh.uvs().unwrap()[4]), (2.0, [1.0, 1.0]));
}
