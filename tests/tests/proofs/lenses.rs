//! Projections and viewports.

use uvn_kernel::algebra::{DepthRange, Origin, Trig};

use crate::inputs::*;

/// The eight corners of a volume, with where each belongs. `at` takes x, y and a distance.
fn check_corners<R: DepthRange>(
    lens: Lens<Real>,
    [x, y, distances]: [[Real; 2]; 3],
    at: impl Fn([Real; 3]) -> Homogeneous3<View, Real>,
    range: R,
) {
    for [i, j, k] in (0..8).map(|corner| [corner & 1, corner >> 1 & 1, corner >> 2]) {
        let image = (lens.projection(range) * at([x[i], y[j], distances[k]])).to_ndc().unwrap();
        let expected = [[-1.0, 1.0][i], [-1.0, 1.0][j], [R::NEAR, R::FAR][k]];
        check(image.to_array() == expected.map(number), "a corner maps to its corner");
    }
}

fn any_volume() -> ([[Real; 2]; 3], bool) {
    let sides = ["x", "y", "distance"].map(Real::several);
    (sides, sides.iter().any(|[low, high]| low >= high))
}

/// Any distance at which the lens forms a picture.
fn distance(lens: Lens<Real>) -> Real {
    if lens.is_perspective() { positive("distance") } else { Real::any("distance") }
}

#[test]
#[ignore = "needs z3"]
fn a_frustum_maps_its_corners_to_the_corners_of_the_cube() -> Proof {
    prove(|| {
        let (sides @ [x, y, [near, far]], is_empty) = any_volume();
        let lens = refused_iff(is_empty || near <= zero(), Lens::frustum(x, y, near, far));
        let at = |[x, y, d]: [Real; 3]| Point3::new(x * d / near, y * d / near, -d).into();
        in_each_range!(check_corners(lens, sides, at));
    })
}

#[test]
#[ignore = "needs z3"]
fn an_endless_frustum_maps_its_far_directions_to_the_far_corners() -> Proof {
    prove(|| {
        let (x, y, near) = (interval("x"), interval("y"), Real::any("near"));
        let lens = refused_iff(near <= zero(), Lens::frustum(x, y, near, Real::INFINITY));
        let at = |[x, y, w]: [Real; 3]| Homogeneous3::new(x, y, -near, w);
        in_each_range!(check_corners(lens, [x, y, [one(), zero()]], at));
    })
}

#[test]
#[ignore = "needs z3"]
fn an_orthographic_box_maps_its_corners_to_the_corners_of_the_cube() -> Proof {
    prove(|| {
        let (sides @ [x, y, [near, far]], is_empty) = any_volume();
        let lens = refused_iff(is_empty, Lens::orthographic(x, y, near, far));
        let at = |[x, y, d]: [Real; 3]| Point3::new(x, y, -d).into();
        in_each_range!(check_corners(lens, sides, at));
    })
}

#[test]
#[ignore = "needs z3"]
fn a_perspective_lens_spans_its_field_of_view() -> Proof {
    prove(|| {
        let (fov, aspect, near) = (angle("fov"), Real::any("aspect"), positive("near"));
        let (sin, cos) = (fov / number(2.0)).sin_cos();
        let is_angle = zero() < fov.radians() && fov.radians() < Real::pi();
        // The prover does not know that an acute angle has a positive sine and cosine.
        assume(!is_angle || (sin > zero() && cos > zero()));
        let far = near + positive("depth");
        let lens = Lens::perspective(fov, aspect, near, far);
        let lens = refused_iff(!is_angle || aspect <= zero(), lens);
        let at = |[x, y, d]: [Real; 3]| Point3::new(x * d / cos, y * d / cos, -d).into();
        in_each_range!(check_corners(
            lens,
            [[-sin * aspect, sin * aspect], [-sin, sin], [near, far]],
            at
        ));
        check(lens.fov().sin_cos() == fov.sin_cos(), "the field of view reads back");
    })
}

#[test]
#[ignore = "needs z3"]
fn depth_is_strictly_monotonic_in_distance() -> Proof {
    fn law<R: DepthRange>(lens: Lens<Real>, distances: [Real; 2], range: R) {
        let [nearer, farther] = distances.map(|distance| lens.depth_at(distance, range).unwrap());
        check((farther - nearer) * number(R::FAR - R::NEAR) > zero(), "it moves towards far");
    }
    prove_for_each_lens(|lens| {
        let nearer = distance(lens);
        let distances = [nearer, nearer + positive("gap")];
        in_each_range!(law(lens, distances));
    })
}

#[test]
#[ignore = "needs z3"]
fn a_depth_gives_its_distance_back() -> Proof {
    fn law<R: DepthRange>(lens: Lens<Real>, distance: Real, range: R) {
        let is_clipped = distance < lens.near() || lens.far().is_some_and(|far| distance > far);
        let depth = lens.depth_at(distance, range).unwrap();
        check(refused_iff(is_clipped, lens.distance_at(depth, range)) == distance, "the same");
    }
    prove_for_each_lens(|lens| law(lens, distance(lens), MinusOneToOne))?;
    prove_for_each_lens(|lens| law(lens, distance(lens), ZeroToOne))?;
    prove_for_each_lens(|lens| law(lens, distance(lens), OneToZero))
}

#[test]
#[ignore = "needs z3"]
fn every_projection_has_an_inverse() -> Proof {
    fn law<R: DepthRange>(lens: Lens<Real>, p: Point3<View, Real>, range: R) {
        let projection = lens.projection(range);
        check(projection.inverse().unwrap() * (projection * p) == p.into(), "it undoes");
    }
    prove_for_each_lens(|lens| {
        let p = point::<3>("p").in_space();
        in_each_range!(law(lens, p));
    })
}

#[test]
#[ignore = "needs z3"]
fn zooming_magnifies_the_picture_about_its_middle() -> Proof {
    prove_for_each_lens(|lens| {
        let (factor, p) =
            (Real::any("factor"), Point3::new(Real::any("x"), Real::any("y"), -distance(lens)));
        let zoomed = refused_iff(factor <= zero(), lens.zoom(factor));
        let [before, after] =
            [lens, zoomed].map(|l| (l.projection(ZeroToOne) * p).to_ndc().unwrap());
        check(after.to_array() == [before.x * factor, before.y * factor, before.z], "depth stays");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_viewport_maps_the_square_to_its_rectangle() -> Proof {
    fn law<O: Origin>(make: impl Fn(Real, Real, Real, Real) -> Result<Viewport<O, Real>, Error>) {
        let ([x, y, width, height], [s, t, z]) = (Real::several("side"), Real::several("share"));
        let viewport = refused_iff(width <= zero() || height <= zero(), make(x, y, width, height));
        let signed = |share: Real| share + share - one();
        let ndc = Point3::new(signed(s), signed(t) * number(O::UP), signed(z));
        let expected = Point3::new(x + width * s, y + height * t, z);
        check(viewport.transform(MinusOneToOne) * ndc == expected, "shares of each side");
        check((viewport.transform(OneToZero) * ndc.in_space()).z == ndc.z, "0..1 depth stays");
    }
    prove(|| law(Viewport::top_left)).and_then(|()| prove(|| law(Viewport::bottom_left)))
}

#[test]
#[ignore = "needs z3"]
fn a_window_is_stretched_upright_over_the_viewport() -> Proof {
    prove(|| {
        let (viewport, low, [s, t]) = (viewport(), point::<2>("low"), Real::several("share"));
        let size = Vector2::new(not_negative("wide"), not_negative("high"));
        let map = viewport.map_from(Aabb2::around([low, low + size]).unwrap());
        let map = refused_iff((size.x * size.y).is_zero(), map);
        let (half, reach) = (number(0.5), viewport.size());
        let expected = viewport.center() + Vector2::new(reach.x * (s - half), reach.y * (half - t));
        check(
            map * (low + Vector2::new(size.x * s, size.y * t)) == expected,
            "shares of each side",
        );
    })
}
