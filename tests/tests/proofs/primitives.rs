//! Intersections, closest points and measures.

use uvn_kernel::primitives::{
    Circle, LineMeeting, Overlap, PlaneMeeting, SegmentMeeting, TriangleMeeting, ring_area,
    ring_centroid,
};

use crate::inputs::*;

/// Two vectors that are not parallel.
fn independent() -> [Vector3<World, Real>; 2] {
    let [u, v] = ["u", "v"].map(vector::<3>);
    assume(!vanishes(u.cross(v)));
    [u, v]
}

fn holds(overlap: Overlap<Real>, t: Real) -> bool {
    match overlap {
        Overlap::Apart => false,
        Overlap::At(only) => t == only,
        Overlap::Between { enter, exit } => between(enter, t, exit),
    }
}

#[test]
#[ignore = "needs z3"]
fn the_forms_of_a_line_agree() -> Proof {
    prove(|| {
        let (a, step, p) = (point::<2>("a"), vector::<2>("step"), point("p"));
        let line = refused_iff(vanishes(step), Line::through(a, a + step));
        let ([x, y, constant], height) = (line.coefficients(), step.cross(p - a));
        check(x * p.x + y * p.y + constant == height, "the equation");
        check(line.signed_distance(p) * step.length() == height, "the distance");
        check(line.side(p).unwrap() == Sign::of(height), "the front is on the left");
    })
}

#[test]
#[ignore = "needs z3"]
fn two_lines_cross_on_both_unless_they_are_parallel() -> Proof {
    prove(|| {
        let ([a, b], [u, v]) = (["a", "b"].map(point::<2>), ["u", "v"].map(nonzero::<2>));
        let meeting = Line::new(a, u).unwrap().intersect(Line::new(b, v).unwrap()).unwrap();
        let is_on = |p: Point2<World, Real>, origin, step: Vector2<World, Real>| {
            step.cross(p - origin).is_zero()
        };
        if happens(u.cross(v).is_zero(), "they are parallel") {
            let expected =
                if is_on(b, a, u) { LineMeeting::Coincident } else { LineMeeting::Parallel };
            check(meeting == expected, "one line or two");
        }
        if happens(!u.cross(v).is_zero(), "they are not") {
            check(
                matches!(meeting, LineMeeting::Crossing(p) if is_on(p, a, u) && is_on(p, b, v)),
                "on both",
            );
        }
    })
}

#[test]
#[ignore = "needs z3"]
fn segments_that_cross_give_their_common_point() -> Proof {
    prove(|| {
        let (common, [u, v]) = (point::<2>("common"), ["u", "v"].map(vector::<2>));
        assume(!u.cross(v).is_zero());
        let through =
            |step| Segment::new(common - step, common + step * positive("beyond")).unwrap();
        check(through(u).intersect(through(v)) == SegmentMeeting::Crossing(common), "that point");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_closest_points_of_two_lines_are_straight_across_from_each_other() -> Proof {
    prove(|| {
        let (a, [u, v], [s, t, gap]) = (point("a"), independent(), Real::several("at"));
        let b = a + u.cross(v) * gap;
        let [first, second] =
            [Line::new(a - u * s, u), Line::new(b - v * t, v)].map(Result::unwrap);
        check(first.closest_points(second).unwrap() == [a, b], "the common perpendicular");
    })
}

#[test]
#[ignore = "needs z3"]
fn no_point_of_a_segment_is_closer_than_its_closest() -> Proof {
    prove(|| {
        let (a, step, [along, across]) =
            (point::<2>("a"), nonzero::<2>("step"), Real::several("at"));
        let (p, t) = (a + step * along + step.perp() * across, Real::any("t"));
        let closest = Segment::new(a, a + step).unwrap().closest_point(p).unwrap();
        let share = (closest - a).dot(step) / step.length_squared();
        check(closest == a + step * share && between(zero(), share, one()), "it is on the segment");
        assume(between(zero(), t, one()));
        check((p - closest).length_squared() <= (p - (a + step * t)).length_squared(), "the least");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_plane_through_three_points_holds_them_and_faces_their_front() -> Proof {
    prove(|| {
        let (a, [u, v], p) = (point("a"), ["u", "v"].map(vector::<3>), point::<3>("p"));
        let plane = refused_iff(vanishes(u.cross(v)), Plane::through([a, a + u, a + v]));
        let [x, y, z, constant] = plane.coefficients();
        let value = |p: Point3<World, Real>| x * p.x + y * p.y + z * p.z + constant;
        check([a, a + u, a + v].map(value) == [zero(); 3], "the equation holds them");
        check(value(a + u.cross(v)) > zero(), "it is positive in front");
        check(plane.side(p).unwrap() == Sign::of(u.cross(v).dot(p - a)), "the side");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_closest_point_of_a_plane_is_straight_below() -> Proof {
    prove(|| {
        let ([on, p], normal) = (["on", "p"].map(point::<3>), vector("normal"));
        let plane = refused_iff(vanishes(normal), Plane::new(on, normal));
        let foot = plane.closest_point(p).unwrap();
        check((foot - on).dot(normal).is_zero(), "it is on the plane");
        check(
            foot + plane.normal() * plane.signed_distance(p) == p,
            "the distance along the normal",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn a_ray_meets_a_plane_at_just_the_parameters_that_lie_in_it() -> Proof {
    prove(|| {
        let ([origin, on], [step, normal]) =
            (["origin", "on"].map(point::<3>), ["step", "normal"].map(nonzero::<3>));
        let ray = Ray::new(origin, step).unwrap();
        let meeting = ray.intersect_plane(Plane::new(on, normal).unwrap()).unwrap();
        happens(meeting == PlaneMeeting::Within, "it lies in the plane");
        let t = Real::any("t");
        let lies_in_plane = t >= zero() && (ray.at(t) - on).dot(normal).is_zero();
        let is_named = match meeting {
            PlaneMeeting::Apart => false,
            PlaneMeeting::At(only) => t == only,
            PlaneMeeting::Within => t >= zero(),
        };
        check(happens(is_named, "they meet") == lies_in_plane, "no more and no less");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_ray_pierces_a_triangle_just_where_its_weights_are_convex() -> Proof {
    prove(|| {
        let (a, [u, v], step) = (point("a"), independent(), nonzero::<3>("step"));
        let ([s, r, t], slope) = (Real::several("at"), u.cross(v).dot(step));
        assume(!slope.is_zero());
        let (ray, weights) =
            (Ray::new(a + u * s + v * r - step * t, step).unwrap(), [one() - s - r, s, r]);
        let meeting = ray.intersect_triangle(Triangle::new([a, a + u, a + v]).unwrap()).unwrap();
        let hits = t >= zero() && weights.iter().all(|&weight| weight >= zero());
        let location =
            if weights.contains(&zero()) { Location::Boundary } else { Location::Inside };
        let piercing = TriangleMeeting::Piercing { t, weights, location, front: slope < zero() };
        let expected = if happens(hits, "it hits") { piercing } else { TriangleMeeting::Apart };
        check(meeting == expected, "the parameter, the weights and the side");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_ray_is_in_a_ball_between_the_two_roots() -> Proof {
    prove(|| {
        // The line is closest to the centre at `middle`, and in the ball for `reach` either way.
        let (origin, step) = (point::<3>("origin"), nonzero::<3>("step"));
        let (middle, reach, across) =
            (Real::any("middle"), not_negative("reach"), step.cross(vector("v")));
        let radius = (across + step * reach).length();
        let ball =
            refused_iff(radius.is_zero(), Sphere::new(origin + step * middle + across, radius));
        let (overlap, t) =
            (Ray::new(origin, step).unwrap().intersect_sphere(ball).unwrap(), Real::any("t"));
        let is_inside = t >= zero() && between(middle - reach, t, middle + reach);
        check(happens(holds(overlap, t), "they meet") == is_inside, "no more and no less");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_ray_that_passes_further_than_the_radius_misses_the_ball() -> Proof {
    prove(|| {
        let (origin, step, radius) =
            (point::<3>("origin"), nonzero::<3>("step"), positive("radius"));
        let across = step.cross(vector("v"));
        assume(across.length_squared() > radius * radius);
        let ball = Sphere::new(origin + step * Real::any("middle") + across, radius).unwrap();
        check(
            Ray::new(origin, step).unwrap().intersect_sphere(ball) == Ok(Overlap::Apart),
            "apart",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn a_ray_is_in_a_box_at_just_the_parameters_of_its_overlap() -> Proof {
    prove(|| {
        let (origin, step, low) = (point::<2>("origin"), nonzero("step"), vector("low"));
        let size = Vector2::from(["wide", "high"].map(positive));
        let bounds = Aabb2::around([origin + low, origin + low + size]).unwrap();
        let (ray, t) = (Ray::new(origin, step).unwrap(), not_negative("t"));
        let is_named = holds(ray.intersect_box(bounds).unwrap(), t);
        check(happens(is_named, "they meet") == bounds.contains(ray.at(t)), "no more and no less");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_circle_through_three_points_is_equally_far_from_each() -> Proof {
    prove(|| {
        let (a, [u, v]) = (point::<2>("a"), ["u", "v"].map(vector::<2>));
        assume(!vanishes(u) && !vanishes(v) && !vanishes(u - v));
        let circle = refused_iff(u.cross(v).is_zero(), Circle::through([a, a + u, a + v]));
        check(
            [a, a + u, a + v].map(|p| circle.locate(p)) == [Location::Boundary; 3].map(Ok),
            "on it",
        );
        check(circle.center().distance_to(a) == circle.radius(), "at its radius");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_area_of_a_triangle_is_half_its_cross_product() -> Proof {
    prove(|| {
        let (a, [u, v]) = (point("a"), ["u", "v"].map(vector::<3>));
        let area =
            refused_iff(vanishes(u.cross(v)), Triangle::new([a, a + u, a + v])).area().unwrap();
        check(area + area == u.cross(v).length(), "half the parallelogram");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_point_is_in_a_triangle_just_if_its_weights_are_convex() -> Proof {
    prove(|| {
        let (a, [u, v], [s, t]) = (point("a"), ["u", "v"].map(vector::<2>), Real::several("at"));
        let triangle = refused_iff(u.cross(v).is_zero(), Triangle::new([a, a + u, a + v]));
        let expected = match [one() - s - t, s, t].map(Sign::of).into_iter().min() {
            Some(Sign::Positive) => Location::Inside,
            Some(Sign::Zero) => Location::Boundary,
            _ => Location::Outside,
        };
        check(triangle.locate(a + u * s + v * t) == Ok(expected), "by the least weight");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_parallelogram_has_its_area_and_balances_at_its_middle() -> Proof {
    prove(|| {
        let (a, [u, v]) = (point("a"), ["u", "v"].map(vector::<2>));
        let ring = [a, a + u, a + u + v, a + v];
        check(ring_area(&ring).unwrap() == u.cross(v).abs(), "whichever way it winds");
        let centroid = refused_iff(u.cross(v).is_zero(), ring_centroid(&ring));
        check(centroid == a + (u + v) * number(0.5), "where the diagonals cross");
    })
}
