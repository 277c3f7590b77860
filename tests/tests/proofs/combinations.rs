//! Blends of points, and barycentric coordinates.

use crate::inputs::*;

#[test]
#[ignore = "needs z3"]
fn lerp_runs_along_the_line_at_constant_speed() -> Proof {
    prove(|| {
        let (p, q, t) = (point::<3>("p"), point("q"), Real::any("t"));
        check(p.lerp(q, t) == p + (q - p) * t, "from either end it is p + t(q − p)");
    })
}

#[test]
#[ignore = "needs z3"]
fn an_affine_combination_does_not_depend_on_the_origin() -> Proof {
    prove(|| {
        let (weights, points) = (Real::several::<3>("weight"), ["a", "b", "c"].map(point::<3>));
        let terms = [0, 1, 2].map(|i| (weights[i], points[i]));
        let sum = weights[0] + weights[1] + weights[2];
        let blend = refused_iff(sum != one(), Point::affine_combination(&terms));
        let origin = point("origin");
        let offsets = terms.map(|(weight, point)| (weight, point - origin));
        check(blend == origin + Vector::linear_combination(&offsets), "any origin gives it");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_convex_combination_stays_in_every_half_space_that_holds_its_points() -> Proof {
    prove(|| {
        let ([u, v], corners) = (Real::several("weight"), ["a", "b", "c"].map(point::<2>));
        let weights = [one() - u - v, u, v];
        let blend = Point::convex_combination(&[0, 1, 2].map(|i| (weights[i], corners[i])));
        let blend = refused_iff(weights.iter().any(|&weight| weight < zero()), blend);
        let (normal, on_border) = (vector("normal"), point("border"));
        let height = |point: Point2<World, Real>| (point - on_border).dot(normal);
        let shares = [0, 1, 2].map(|i| weights[i] * height(corners[i]));
        assume(corners.iter().all(|&corner| height(corner) >= zero()));
        check(shares.iter().all(|&share| share >= zero()), "no share of the height is negative");
        check(height(blend) == shares[0] + shares[1] + shares[2], "the shares add up");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_centroid_balances_its_points() -> Proof {
    prove(|| {
        let points = ["a", "b", "c", "d", "e"].map(point::<3>);
        let centroid = Point::centroid(&points).unwrap();
        check(vanishes(points.iter().map(|&point| point - centroid).sum()), "the offsets cancel");
    })
}

#[test]
#[ignore = "needs z3"]
fn weights_on_a_segment_give_the_foot_of_the_point() -> Proof {
    prove(|| {
        let (p, a, step) = (point::<3>("p"), point("a"), vector("step"));
        let [s, t] = refused_iff(vanishes(step), p.barycentric_on_segment([a, a + step]));
        check(s + t == one(), "they sum to one");
        check(
            (p - (a + step * t)).dot(step).is_zero(),
            "the point is straight across from the blend",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn weights_in_a_plane_triangle_rebuild_the_point() -> Proof {
    prove(|| {
        let (p, a, [u, v]) = (point::<2>("p"), point("a"), ["u", "v"].map(vector::<2>));
        let weights =
            refused_iff(u.cross(v).is_zero(), p.barycentric_on_triangle([a, a + u, a + v]));
        check(weights[0] + weights[1] + weights[2] == one(), "they sum to one");
        check(a + u * weights[1] + v * weights[2] == p, "they give the point");
    })
}

#[test]
#[ignore = "needs z3"]
fn weights_in_a_space_triangle_give_the_foot_of_the_point() -> Proof {
    prove(|| {
        let (a, [u, v], [s, t, h]) = (point("a"), ["u", "v"].map(vector::<3>), Real::several("at"));
        let p = a + u * s + v * t + u.cross(v) * h;
        let is_flat = u.cross(v) == Vector::zero();
        let weights = refused_iff(is_flat, p.barycentric_on_triangle([a, a + u, a + v]));
        check(weights == [one() - s - t, s, t], "the height does not count");
    })
}

#[test]
#[ignore = "needs z3"]
fn barycentric_weights_survive_an_affine_map() -> Proof {
    prove(|| {
        let (p, a, [u, v]) = (point::<2>("p"), point("a"), ["u", "v"].map(vector::<2>));
        let (map, corners) = (affine("map"), [a, a + u, a + v]);
        assume(!u.cross(v).is_zero());
        let mapped = (map * p).barycentric_on_triangle(corners.map(|corner| map * corner));
        let mapped = refused_iff(map.determinant().is_zero(), mapped);
        check(mapped == p.barycentric_on_triangle(corners).unwrap(), "they are the same");
    })
}
