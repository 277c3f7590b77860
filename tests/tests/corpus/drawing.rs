//! Small files that each show a fault of drawing, against their right answers.

use uvn_raster::prelude::*;
use uvn_raster::{Rendering, Rgba};

use crate::files::corpus;

fn draw(name: &str, shading: Option<Shading>) -> Rendering {
    let options = RenderOptions {
        size: Some([160, 120]),
        look: Look { shading, ..Look::default() },
        arrays: Arrays { normals: true, objects: true, ..Arrays::default() },
        ..RenderOptions::default()
    };
    uvn_raster::render(Asset::load(corpus("faults").join(name)).unwrap(), &options).unwrap()
}

/// Whether a pixel and all eight around it show the model.
fn is_inside(picture: &Rendering, [x, y]: [u32; 2]) -> bool {
    let shows = |x, y| picture.objects().unwrap().get(x, y).is_some_and(|object| object != 0);
    (0..9).all(|near| shows(x + near % 3 - 1, y + near / 3 - 1))
}

fn inner_pixels(picture: &Rendering) -> Vec<[u32; 2]> {
    let all = (1..120).flat_map(|y| (1..160).map(move |x| [x, y]));
    let inner: Vec<_> = all.filter(|&pixel| is_inside(picture, pixel)).collect();
    assert!(inner.len() > 1000);
    inner
}

fn inner_colors(name: &str, shading: Option<Shading>) -> Vec<Rgba> {
    let picture = draw(name, shading);
    inner_pixels(&picture).iter().map(|&[x, y]| picture.color().get(x, y).unwrap()).collect()
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn the_near_surface_hides_the_far_one() {
    let cube = inner_colors("obj_two_sided_materials.obj", Some(Shading::Unlit));
    assert!(cube.iter().all(|&color| color == [255, 0, 0, 255]));
    let plates = draw("gltf_blend_but_opaque.gltf", Some(Shading::Unlit));
    assert_eq!(plates.color().get(80, 60), Some([255, 0, 0, 255]));
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn the_clear_half_of_a_texture_shows_the_background() {
    let leaf = draw("obj_png_alpha.obj", None);
    let shows = |x: f64| {
        let viewport: Viewport = Viewport::new(160.0, 120.0).unwrap();
        let pixel = leaf.camera.project(point3(x, 1.5, 0.0), viewport).unwrap().pixel;
        leaf.color().get(pixel.x as u32, pixel.y as u32) != leaf.color().get(0, 0)
    };
    assert!(shows(1.0) && !shows(3.0));
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn balls_are_smooth_and_lit_from_outside() {
    for name in [
        "obj_double_faces.obj",
        "obj_winding_against_normals.obj",
        "obj_alternating_materials/twomats_800.obj",
    ] {
        let ball = draw(name, None);
        let normal = |x, y| Vector3::<View, f32>::from(ball.normals().unwrap().get(x, y).unwrap());
        assert!(normal(80, 60).z > 0.999, "{name}");
        // Within a facet the normal would not change, and between two it would jump. At the outline
        // it turns too fast to tell.
        for [x, y] in inner_pixels(&ball).into_iter().filter(|&[x, y]| normal(x, y).z > 0.7) {
            let step = (normal(x + 1, y) - normal(x, y)).length();
            assert!(0.01 < step && step < 0.1, "{name} at {x}, {y}: {step}");
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn the_normals_of_a_prism_point_straight_out() -> Result<(), Error> {
    let prism = Asset::load(corpus("faults/obj_prism_normals.obj"))?.to_mesh()?;
    let prism = prism.with_smooth_normals(degrees(35.0))?;
    for (position, normal) in prism.positions().iter().zip(prism.normals().unwrap()) {
        assert!((**normal - vector3(position.x, position.y, 0.0)).length() < 1e-6);
    }
    Ok(())
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn a_low_exponent_does_not_wash_out_the_colour() {
    let colors = inner_colors("obj_low_shininess/tm.obj", None);
    assert!(colors.iter().all(|&[red, green, blue, _]| green < red && blue < red / 3));
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn a_colour_that_is_stored_twice_counts_once() {
    let colors = inner_colors("obj_colours_and_texture/vcol_and_texture.obj", Some(Shading::Unlit));
    assert!(colors.iter().all(|&color| color == [200, 120, 40, 255]), "{:?}", colors[0]);
}
