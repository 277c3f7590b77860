//! Depth tests, culling, blending, viewports and users' shaders.

use uvn_raster::kernel::algebra::DepthRange;
use uvn_raster::prelude::*;
use uvn_raster::{DepthOffset, Winding};

use crate::setups::*;

const RED: Color = Color::linear(1.0, 0.0, 0.0);
const BLUE: Color = Color::linear(0.0, 0.0, 1.0);

fn painted(z: f64, color: Color) -> Object {
    Object::new(sheet(z)).with_material(unlit(color))
}

fn glass(z: f64, color: Color, alpha: AlphaMode) -> Object {
    Object::new(sheet(z)).with_material(Material { alpha, ..unlit(Color { a: 0.5, ..color }) })
}

fn middle(scene: &Scene) -> [u8; 4] {
    color_at(&draw(scene), 9, 20)
}

#[test]
fn each_depth_test_passes_what_it_names() {
    use DepthTest::*;
    let tests = [Never, Nearer, Equal, NearerOrEqual, Farther, NotEqual, FartherOrEqual, Always];
    for (passes, depth_test) in tests.into_iter().enumerate() {
        for (bit, z) in [0.5, 0.0, -0.5].into_iter().enumerate() {
            let second = painted(z, BLUE).with_style(Style { depth_test, ..Style::default() });
            let expected = if passes >> bit & 1 == 1 { BLUE } else { RED };
            assert_eq!(
                middle(&on_black([painted(0.0, RED), second])),
                expected.to_srgba(),
                "{depth_test:?} {z}"
            );
        }
    }
}

#[test]
fn the_write_mask_the_offset_and_the_background_depth_decide_what_shows() {
    let styled = |style| painted(0.0, RED).with_style(style);
    let unwritten = styled(Style { depth_write: false, ..Style::default() });
    assert_eq!(middle(&on_black([unwritten, painted(-0.5, BLUE)])), BLUE.to_srgba());
    for (constant, expected) in [(2.0, RED), (0.0, BLUE), (-2.0, BLUE)] {
        let decal = styled(Style {
            depth_offset: DepthOffset { slope: 0.0, constant },
            ..Style::default()
        });
        assert_eq!(middle(&on_black([painted(0.0, BLUE), decal])), expected.to_srgba());
    }
    assert_eq!(
        middle(&Scene { background_depth: 0.4, ..on_black([painted(0.0, RED)]) }),
        [0, 0, 0, 255]
    );
}

#[test]
fn culling_follows_the_winding_and_survives_a_mirror() {
    let mirror = Affine3::scale_axes([-1.0, 1.0, 1.0]).about(at(16.0, 16.0, 0.0));
    for (cull, front_face, expected) in [
        (Cull::Back, Winding::CounterClockwise, RED),
        (Cull::Front, Winding::CounterClockwise, Color::BLACK),
        (Cull::Back, Winding::Clockwise, Color::BLACK),
        (Cull::None, Winding::Clockwise, BLUE),
    ] {
        let object = Object::new(sheet(0.0)).with_material(Material {
            cull,
            back_color: Some(BLUE),
            ..unlit(RED)
        });
        let object = object.with_style(Style { front_face, ..Style::default() });
        assert_eq!(middle(&on_black([object.clone()])), expected.to_srgba());
        assert_eq!(middle(&on_black([object.moved(mirror)])), expected.to_srgba());
    }
}

#[test]
fn blending_is_linear_and_sorted_from_far_to_near_unless_told_otherwise() {
    let scene = on_black([
        glass(0.5, RED, AlphaMode::Blend),
        glass(0.0, BLUE, AlphaMode::Blend),
        painted(-0.5, Color::linear(0.0, 1.0, 0.0)),
    ]);
    assert_close(middle(&scene), Color::linear(0.5, 0.25, 0.25));
    assert_eq!(draw(&scene).objects().unwrap().get(9, 20), Some(1));
    let in_order = Scene { sort_blended: false, ..on_black(scene.objects[..2].to_vec()) };
    assert_close(middle(&in_order), Color::linear(0.25, 0.0, 0.5));
    assert_close(
        middle(&on_black([painted(0.0, BLUE), glass(0.5, RED, AlphaMode::Add)])),
        Color::linear(0.5, 0.0, 1.0),
    );
}

#[test]
fn the_alpha_test_drops_colour_depth_and_ids_together() {
    for (least, color, object) in [(0.5, RED, 1), (0.51, BLUE, 2)] {
        let frame = draw(&on_black([glass(0.5, RED, AlphaMode::Mask(least)), painted(0.0, BLUE)]));
        assert_eq!(
            (color_at(&frame, 9, 20), frame.objects().unwrap().get(9, 20)),
            (color.to_srgba(), Some(object))
        );
    }
}

#[test]
fn edges_against_a_transparent_background_keep_their_colour() -> Result<(), Error> {
    let triangle =
        built(Topology::Triangles, [at(1.0, 2.0, 0.0), at(30.0, 9.0, 0.0), at(7.0, 29.0, 0.0)]);
    let scene = Scene {
        background: Color::TRANSPARENT,
        ..Object::new(&triangle).with_material(unlit(Color::srgb(250, 120, 30))).into()
    };
    let frame =
        render(&scene, &pixel_camera(SIDE), Frame::new(SIDE, SIDE)?.with_samples(Samples::Four));
    let seen: std::collections::BTreeSet<_> = frame.color().pixels().iter().copied().collect();
    assert!(
        seen.into_iter()
            .eq([[0; 4]].into_iter().chain([64, 128, 191, 255].map(|alpha| [250, 120, 30, alpha])))
    );
    Ok(())
}

#[test]
fn a_viewport_and_a_scissor_leave_the_rest_alone() -> Result<(), Error> {
    let mut frame =
        render(&on_black([painted(0.0, BLUE)]), &pixel_camera(SIDE), Frame::new(100, 90)?);
    let scissor = Some(Rect { x: 5, y: 6, width: 7, height: u32::MAX });
    let scene = on_black([painted(0.0, RED).with_style(Style { scissor, ..Style::default() })]);
    Renderer::new().render_in(
        Rect { x: 30, y: 10, width: 70, height: 66 },
        &scene,
        &pixel_camera(SIDE),
        &mut frame,
    )?;
    let expected = Image::from_fn(100, 90, |x, y| match (x, y) {
        (35..42, 16..76) => RED.to_srgba(),
        (30..100, 10..76) => Color::BLACK.to_srgba(),
        _ => BLUE.to_srgba(),
    });
    assert_eq!(frame.color().compare(&expected?, 0)?.pixels, 0);
    Ok(())
}

#[test]
fn outlines_show_over_their_own_faces_and_not_through_others() {
    let slanted =
        built(Topology::Triangles, [at(2.5, 4.5, 0.9), at(28.5, 4.5, -0.9), at(2.5, 28.5, -0.3)]);
    let outlined = Object::new(&slanted).with_material(unlit(RED)).with_style(Style {
        fill: Fill::Outlined(BLUE),
        line_width: 3.0,
        ..Style::default()
    });
    let frame = draw(&on_black([outlined.clone(), painted(0.0, Color::WHITE)]));
    assert_eq!([3, 5, 7].map(|y| color_at(&frame, 6, y)), [BLUE, BLUE, RED].map(Color::to_srgba));
    assert_eq!(color_at(&frame, 24, 4), [255; 4]);
    let hollow =
        draw(&on_black([outlined.with_style(Style { fill: Fill::Wireframe, ..Style::default() })]));
    assert_eq!([4, 7].map(|y| color_at(&hollow, 6, y)), [RED, Color::BLACK].map(Color::to_srgba));
}

#[test]
fn a_shader_gets_its_inputs_in_any_depth_range() {
    fn in_range<R: DepthRange>(range: R) -> Frame {
        let to_clip = pixel_camera(SIDE).view_projection(range).cast::<f32>();
        let shader = Shader::new(
            move |vertex, transforms| {
                (to_clip * (transforms.to_world * vertex.position), (vertex.uv, vertex.color.b))
            },
            |([u, v], blue), pixel| {
                Color::linear(u, v - pixel.center.y / 64.0, if pixel.front { blue } else { 0.0 })
            },
        );
        draw(&on_black(
            [0.25, -0.5, 1.5].map(|z| Object::new(sheet(z)).with_shader(shader.clone())),
        ))
    }
    let frame = in_range(OneToZero);
    assert_close(
        color_at(&frame, 9, 4),
        Color::linear(9.5 / 32.0, 1.0 - 4.5 / 32.0 - 4.5 / 64.0, 1.0),
    );
    assert_eq!(
        (frame.objects().unwrap().get(9, 4), frame.depth().unwrap().get(9, 4)),
        (Some(1), Some(-0.25))
    );
    assert_eq!((in_range(ZeroToOne), in_range(MinusOneToOne)), (frame.clone(), frame));
}

#[test]
fn an_outline_shows_whole_on_a_slope_and_is_culled_with_its_face() {
    let slope =
        built(Topology::Triangles, [at(4.5, 4.5, 0.5), at(4.5, 27.5, -0.5), at(27.5, 4.5, 0.5)]);
    let inked = |fill, material| {
        let style = Style { fill, line_width: 5.0, ..Style::default() };
        let frame =
            draw(&on_black([Object::new(&slope).with_material(material).with_style(style)]));
        frame.color().pixels().iter().filter(|&&pixel| pixel == BLUE.to_srgba()).count()
    };
    let outlined = |cull| inked(Fill::Outlined(BLUE), Material { cull, ..unlit(RED) });
    let whole = inked(Fill::Wireframe, unlit(BLUE));
    assert!(whole > 200);
    assert_eq!([Cull::None, Cull::Back, Cull::Front].map(outlined), [whole, whole, 0]);
}

#[test]
fn a_difference_is_red_on_a_faint_grey_copy() -> Result<(), Error> {
    let [black, white, clear] = [[0, 0, 0, 255], [255; 4], [0; 4]];
    let first = Image::new(5, 1, vec![black, white, clear, [127, 127, 127, 255], black])?;
    let mut second = first.clone();
    second.pixels_mut()[4] = white;
    let grey = |level| [level, level, level, 255];
    let expected = [grey(192), white, white, grey(223), RED.to_srgba()];
    assert_eq!(first.compare(&second, 0)?.picture.pixels(), expected);
    Ok(())
}
