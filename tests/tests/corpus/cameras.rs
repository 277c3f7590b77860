//! The cases about cameras and coverage.

use approx::assert_relative_eq;
use serde_json::Value;
use uvn_raster::kernel::algebra::DepthRange;
use uvn_raster::prelude::*;

use crate::files::field;

/// Checks one JSON case, or returns `None` if its `op` belongs elsewhere.
pub(crate) fn check_case(op: &str, case: &Value) -> Option<()> {
    let check = match op {
        "perspective" => perspective,
        "orthographic" => orthographic,
        "depth_to_distance" => depth_to_distance,
        "look_at" => look_at,
        "fit_clip_planes" => fit_clip_planes,
        "raster_pixels" => raster_pixels,
        "render_view_space" => render_view_space,
        _ => return None,
    };
    check(case, &case["expect"]);
    Some(())
}

fn numbers<const N: usize>(case: &Value, names: [&str; N]) -> [f64; N] {
    names.map(|name| field(&case[name]))
}

fn projected<R: DepthRange>(lens: Lens, range: R, case: &Value) -> Vec<[f64; 3]> {
    let project =
        |point: [f64; 3]| (lens.projection(range) * Point3::from(point)).to_ndc().unwrap().into();
    field::<Vec<_>>(&case["view_points"]).into_iter().map(project).collect()
}

fn assert_all_near(found: &[f64], expected: &[f64]) {
    assert_relative_eq!(found, expected, epsilon = 1e-15, max_relative = 1e-15);
}

fn perspective(case: &Value, expect: &Value) {
    let [fov, aspect, near, far] = numbers(case, ["fov_y_degrees", "aspect", "near", "far"]);
    let lens = Lens::perspective(degrees(fov), aspect, near, far).unwrap();
    for (found, depths) in [
        (projected(lens, ZeroToOne, case), "ndc_z_zero_to_one"),
        (projected(lens, MinusOneToOne, case), "ndc_z_minus_one_to_one"),
    ] {
        let expected = field::<Vec<[f64; 2]>>(&expect["ndc_xy"])
            .into_iter()
            .zip(field::<Vec<f64>>(&expect[depths]));
        assert_all_near(
            found.as_flattened(),
            &expected.flat_map(|([x, y], z)| [x, y, z]).collect::<Vec<_>>(),
        );
    }
}

fn orthographic(case: &Value, expect: &Value) {
    let [left, right, bottom, top, near, far] =
        numbers(case, ["left", "right", "bottom", "top", "near", "far"]);
    let lens = Lens::orthographic([left, right], [bottom, top], near, far).unwrap();
    assert_eq!(
        projected(lens, MinusOneToOne, case),
        field::<Vec<[f64; 3]>>(&expect["ndc_minus_one_to_one"])
    );
}

fn depth_to_distance(case: &Value, expect: &Value) {
    let ([near, far], reach) = (numbers(case, ["near", "far"]), [-1.0, 1.0]);
    let lens =
        if case["projection"] == "orthographic" { Lens::orthographic } else { Lens::frustum }(
            reach, reach, near, far,
        )
        .unwrap();
    let distances = field::<Vec<f64>>(&case["depth_zero_to_one"])
        .into_iter()
        .map(|depth| lens.distance_at(depth, ZeroToOne).unwrap());
    assert_all_near(&distances.collect::<Vec<_>>(), &field::<Vec<f64>>(&expect["distances"]));
}

fn pose(case: &Value) -> Result<Pose, uvn_raster::kernel::Error> {
    let [eye, target, up] = ["eye", "target", "up"].map(|name| field::<[f64; 3]>(&case[name]));
    Pose::look_at(eye.into(), target.into(), up)
}

fn look_at(case: &Value, expect: &Value) {
    let error = pose(case).expect_err("uvn refuses every degenerate view").to_string();
    match expect["error"].as_str() {
        Some(cause) => assert!(error.contains(cause), "{error}"),
        None => assert_eq!(expect["error_allowed"], true),
    }
}

fn fit_clip_planes(case: &Value, expect: &Value) {
    let corners =
        Aabb::around(field::<[[f64; 3]; 2]>(&case["bounds"]).map(Point3::from)).unwrap().corners();
    let camera =
        Camera::new(pose(case).unwrap(), Lens::perspective(degrees(45.0), 1.0, 1.0, 2.0).unwrap());
    let lens = camera.fit_clip_planes(corners, None, None).unwrap().lens;
    let [above, at_most, at_least] =
        numbers(expect, ["near_above", "near_at_most", "far_at_least"]);
    assert!(above < lens.near() && lens.near() <= at_most && lens.far().unwrap() >= at_least);
}

fn raster_pixels(case: &Value, expect: &Value) {
    let [width, height] = field::<[f64; 2]>(&case["size"]);
    let corners = field::<Vec<[[f64; 2]; 3]>>(&case["triangles"])
        .into_iter()
        .flatten()
        .map(|[x, y]| point3(x, -y, 0.0));
    check_writes(
        case,
        expect,
        corners,
        Lens::orthographic_2d([0.0, width], [-height, 0.0]).unwrap(),
    );
}

fn render_view_space(case: &Value, expect: &Value) {
    let ([fov, near, far], [width, height]) =
        (numbers(case, ["fov_y_degrees", "near", "far"]), field::<[f64; 2]>(&case["size"]));
    let corners =
        field::<Vec<[[f64; 3]; 3]>>(&case["triangles"]).into_iter().flatten().map(Point3::from);
    check_writes(
        case,
        expect,
        corners,
        Lens::perspective(degrees(fov), width / height, near, far).unwrap(),
    );
}

/// Each triangle adds an eighth of white, so a pixel's brightness counts its writes.
fn check_writes(case: &Value, expect: &Value, corners: impl Iterator<Item = Point3>, lens: Lens) {
    let material =
        Material { shading: Shading::Unlit, alpha: AlphaMode::Add, ..Color::gray(0.125).into() };
    let object =
        Object::new(Builder::default().vertices(corners).build().unwrap()).with_material(material);
    let scene = Scene { background: Color::BLACK, ..object.into() };
    let pose = Pose::look_at(Point3::origin(), point3(0.0, 0.0, -1.0), Unit3::y()).unwrap();
    let [width, height] = field(&case["size"]);
    for mut renderer in [Renderer::new(), Renderer::reference()] {
        let mut frame = Frame::new(width, height).unwrap();
        renderer.render(&scene, &Camera::new(pose, lens), &mut frame).unwrap();
        let writes = frame
            .color()
            .map(|pixel| char::from(b'0' + (Color::from_srgba(pixel).r * 8.0).round() as u8));
        assert_eq!(
            writes.rows(writes.rect()).map(String::from_iter).collect::<Vec<_>>(),
            field::<Vec<String>>(&expect["rows"])
        );
    }
}
