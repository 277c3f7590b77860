//! Points, vectors and normals.

use crate::inputs::*;

#[test]
#[ignore = "needs z3"]
fn points_and_vectors_form_an_affine_space() -> Proof {
    prove(|| {
        let (p, q, u, v) = (point::<3>("p"), point("q"), vector("u"), vector("v"));
        check(p + (q - p) == q, "a difference leads from one point to the other");
        check((p + u) + v == p + (u + v), "steps add up");
        check((p + u) - u == p && p + Vector::zero() == p, "a step can be undone");
    })
}

#[test]
#[ignore = "needs z3"]
fn dot_products_are_symmetric_bilinear_and_positive() -> Proof {
    prove(|| {
        let ([a, b, c], s) = (["a", "b", "c"].map(vector::<3>), Real::any("s"));
        check(a.dot(b) == b.dot(a), "symmetric");
        check((a * s + b).dot(c) == a.dot(c) * s + b.dot(c), "linear");
        check((a.dot(a) > zero()) == (a != Vector::zero()), "positive but for the zero vector");
    })
}

#[test]
#[ignore = "needs z3"]
fn cross_products_are_perpendicular_bilinear_and_right_handed() -> Proof {
    prove(|| {
        let ([a, b, c], s) = (["a", "b", "c"].map(vector::<3>), Real::any("s"));
        check([a, b].map(|factor| a.cross(b).dot(factor)) == [zero(); 2], "perpendicular to both");
        check(a.cross(b) == -b.cross(a), "swapping the factors flips it");
        check((a * s + b).cross(c) == a.cross(c) * s + b.cross(c), "linear");
        check(Unit3::<World, Real>::x().cross(Unit3::y()) == *Unit3::z(), "x × y = z");
    })
}

#[test]
#[ignore = "needs z3"]
fn dot_and_cross_obey_the_identity_of_lagrange() -> Proof {
    prove(|| {
        let [a, b] = ["a", "b"].map(vector::<3>);
        let squares = a.cross(b).length_squared() + a.dot(b) * a.dot(b);
        check(squares == a.length_squared() * b.length_squared(), "sin² + cos² = 1, scaled");
    })
}

#[test]
#[ignore = "needs z3"]
fn triple_products_are_cyclic_and_expand() -> Proof {
    prove(|| {
        let [a, b, c] = ["a", "b", "c"].map(vector::<3>);
        check(a.dot(b.cross(c)) == b.dot(c.cross(a)), "the scalar one is cyclic");
        check(a.cross(b.cross(c)) == b * a.dot(c) - c * a.dot(b), "the vector one expands");
    })
}

#[test]
#[ignore = "needs z3"]
fn perp_is_a_counter_clockwise_quarter_turn() -> Proof {
    prove(|| {
        let [a, b] = ["a", "b"].map(vector::<2>);
        check(a.perp().dot(a).is_zero() && a.perp().perp() == -a, "two make a half turn");
        check(a.cross(a.perp()) == a.length_squared(), "it turns left and keeps the length");
        let in_space = |v: Vector2<World, Real>| Vector3::<World, _>::new(v.x, v.y, zero());
        check(a.cross(b) == in_space(a).cross(in_space(b)).z, "the two cross products agree");
    })
}

#[test]
#[ignore = "needs z3"]
fn lengths_are_euclidean_and_scale() -> Proof {
    prove(|| {
        let (a, s) = (vector::<3>("a"), Real::any("s"));
        check(a.length() >= zero() && a.length() * a.length() == a.dot(a), "the root of a·a");
        check((a * s).length() == a.length() * s.abs(), "it scales");
    })
}

#[test]
#[ignore = "needs z3"]
fn distances_obey_the_triangle_inequality() -> Proof {
    prove(|| {
        let (p, u, v) = (point::<2>("p"), vector("u"), vector("v"));
        let (q, r) = (p + u, p + u + v);
        let (direct, detour) = (p.distance_to(r), p.distance_to(q) + q.distance_to(r));
        check(direct >= zero() && detour >= zero(), "neither is negative");
        check(direct * direct <= detour * detour, "no detour is shorter");
    })
}

#[test]
#[ignore = "needs z3"]
fn normalizing_keeps_the_direction_at_length_one() -> Proof {
    prove(|| {
        let a = vector::<3>("a");
        let unit = refused_iff(a == Vector::zero(), a.normalize());
        check(unit.length() == one() && unit * a.length() == a, "a unit vector along it");
    })
}

#[test]
#[ignore = "needs z3"]
fn projection_and_rejection_split_a_vector() -> Proof {
    prove(|| {
        let [a, onto] = ["a", "onto"].map(vector::<3>);
        let along = refused_iff(onto == Vector::zero(), a.project_onto(onto));
        let across = a.reject_from(onto).unwrap();
        check(along + across == a, "the parts add up");
        check(
            vanishes(along.cross(onto)) && across.dot(onto).is_zero(),
            "one along and one across",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn a_bounce_flips_only_the_part_along_the_normal() -> Proof {
    prove(|| {
        let (a, towards) = (vector::<3>("a"), vector("normal"));
        let normal = refused_iff(towards == Vector::zero(), Normal3::new(towards));
        let bounced = a.reflect(normal);
        check(bounced.dot(towards) == -a.dot(towards), "that part flips");
        check(bounced.cross(towards) == a.cross(towards), "the rest stays");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_angle_between_vectors_agrees_with_the_dot_product() -> Proof {
    prove(|| {
        let [a, b] = ["a", "b"].map(vector::<2>);
        let (sin, cos) = refused_iff(vanishes(a) || vanishes(b), a.angle_to(b)).sin_cos();
        check(a.length() * b.length() * cos == a.dot(b), "a·b = |a||b| cos");
        check(sin >= zero(), "it is at most half a turn");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_spanned_normal_is_the_unit_cross_product() -> Proof {
    prove(|| {
        let [a, b] = ["a", "b"].map(vector::<3>);
        assume(!vanishes(a) && !vanishes(b));
        let normal = refused_iff(vanishes(a.cross(b)), Normal3::spanned_by(a, b));
        check(normal * a.cross(b).length() == a.cross(b), "it points along a × b");
    })
}

#[test]
#[ignore = "needs z3"]
fn homogeneous_points_ignore_their_scale() -> Proof {
    prove(|| {
        let (p, w) = (point::<3>("p"), Real::any("w"));
        let scaled = Homogeneous3 { scaled: p.to_vector() * w, w };
        check(refused_iff(w.is_zero(), scaled.to_point()) == p, "any weight gives the same point");
        let in_clip = Homogeneous3::<Clip<ZeroToOne>, _>::from(scaled.to_array());
        check(
            refused_iff(w < zero(), in_clip.to_ndc()).in_space() == p,
            "so does the division by w",
        );
    })
}
