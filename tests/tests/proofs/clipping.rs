//! Clipping before the division by w. Corners may lie on either side of the eye.

use uvn_kernel::algebra::DepthRange;
use uvn_kernel::clip::ClippedPolygon;

use crate::inputs::*;

type Corner<R = ZeroToOne> = Homogeneous3<Clip<R>, Real>;

fn corner<R: DepthRange>(name: &str) -> Corner<R> {
    Real::several::<4>(name).into()
}

/// Any triangle, cut by any plane. Each corner that is kept carries its weights in the triangle.
struct Cut {
    plane: ClipPlane<ZeroToOne, Real>,
    corners: [Corner; 3],
    kept: ClippedPolygon<ZeroToOne, [Real; 3], Real>,
}

impl Cut {
    fn any() -> Self {
        let coefficients = vector::<4>("plane");
        let plane = refused_iff(vanishes(coefficients), ClipPlane::new(coefficients.to_array()));
        let corners = ["a", "b", "c"].map(corner);
        let weights = [0, 1, 2].map(|i| [0, 1, 2].map(|j| number(f64::from(i == j))));
        let kept = plane.clip_polygon(corners.into_iter().zip(weights)).unwrap();
        happens(kept.len() == 4, "a corner is cut off");
        Self { plane, corners, kept }
    }

    fn blend(&self, [a, b, c]: [Real; 3]) -> Corner {
        let [p, q, r] = self.corners.map(Corner::to_array);
        [0, 1, 2, 3].map(|i| a * p[i] + b * q[i] + c * r[i]).into()
    }
}

#[test]
#[ignore = "needs z3"]
fn what_a_plane_keeps_is_inside_it() -> Proof {
    prove(|| {
        let Cut { plane, kept, .. } = Cut::any();
        check(kept.iter().all(|corner| plane.boundary_value(corner.position) >= zero()), "inside");
    })
}

#[test]
#[ignore = "needs z3"]
fn what_a_plane_keeps_is_part_of_the_triangle() -> Proof {
    prove(|| {
        let cut = Cut::any();
        for corner in cut.kept.iter() {
            let [a, b, c] = corner.attributes;
            check(
                a >= zero() && b >= zero() && c >= zero() && a + b + c == one(),
                "a convex blend",
            );
            check(corner.position == cut.blend([a, b, c]), "attributes move with positions");
        }
    })
}

#[test]
#[ignore = "needs z3"]
fn a_plane_keeps_each_inner_corner_and_each_crossing() -> Proof {
    prove(|| {
        let Cut { plane, corners, kept } = Cut::any();
        let value = corners.map(|corner| plane.boundary_value(corner));
        for (i, j) in [(0, 1), (1, 2), (2, 0)] {
            let on_edge = || kept.iter().filter(|corner| corner.attributes[3 - i - j].is_zero());
            let stays = on_edge().any(|corner| corner.attributes[i] == one());
            check(stays || value[i] < zero(), "an inner corner stays");
            let is_cut = on_edge().any(|corner| plane.boundary_value(corner.position).is_zero());
            check(is_cut || value[i] * value[j] >= zero(), "a crossing edge is cut on the plane");
        }
    })
}

#[test]
#[ignore = "needs z3"]
fn a_plane_loses_no_visible_point_and_keeps_the_winding() -> Proof {
    prove(|| {
        let (cut, [u, v]) = (Cut::any(), ["u", "v"].map(positive));
        assume(
            u + v < one() && cut.plane.boundary_value(cut.blend([one() - u - v, u, v])) > zero(),
        );
        // In the triangle's own plane, its corners are (0, 0), (1, 0) and (0, 1).
        let place = |i: usize| {
            let [_, u, v] = cut.kept[i % cut.kept.len()].attributes;
            Point2::<World, _>::new(u, v)
        };
        check(cut.kept.len() >= 3, "an area is kept");
        for i in 0..cut.kept.len() {
            let side = (place(i + 1) - place(i)).cross(Point2::new(u, v) - place(i));
            check(side > zero(), "the point is left of each edge");
        }
    })
}

#[test]
#[ignore = "needs z3"]
fn an_outcode_names_the_planes_that_a_point_is_outside_of() -> Proof {
    fn law<R: DepthRange>() {
        let (p, [wide, high]) = (corner::<R>("p"), ["wide", "high"].map(positive));
        let code = ClipVolume::new().with_guard_band(wide, high).unwrap().outcode(p);
        let ([x, y, z, w], forwards) = (p.to_array(), number(R::FAR - R::NEAR));
        let outside = [
            (Outcode::NEAR, (z - w * number(R::NEAR)) * forwards < zero()),
            (Outcode::FAR, (z - w * number(R::FAR)) * forwards > zero()),
            (Outcode::LEFT, x < -w * wide),
            (Outcode::RIGHT, x > w * wide),
            (Outcode::BOTTOM, y < -w * high),
            (Outcode::TOP, y > w * high),
        ];
        check(outside.iter().all(|&(bit, is_set)| (code & bit == bit) == is_set), "each bit");
        check(!happens(code == Outcode::INSIDE, "it is inside") || w >= zero(), "not behind");
    }
    prove(law::<MinusOneToOne>)?;
    prove(law::<ZeroToOne>)?;
    prove(law::<OneToZero>)
}

#[test]
#[ignore = "needs z3"]
fn a_segment_keeps_just_the_parameters_that_are_inside() -> Proof {
    // With x = y = 0, and each end named by how far it is inside the near and the far plane.
    fn law<R: DepthRange>() {
        let [from, to] = ["a", "b"].map(Real::several::<2>);
        let [a, b] = [from, to].map(|[near, far]| {
            Corner::<R>::new(
                zero(),
                zero(),
                near * number(R::FAR) + far * number(R::NEAR),
                near + far,
            )
        });
        let (kept, t) = (ClipVolume::new().clip_segment(a, b).unwrap(), Real::any("t"));
        if let Some(kept) = kept {
            let [first, last] = kept.parameters;
            check(zero() <= first && between(first, last, one()), "a part, the same way round");
            check(kept.ends == kept.parameters.map(|t| a.lerp(b, t)), "the ends are on it");
        }
        assume(between(zero(), t, one()));
        let is_kept = kept.is_some_and(|kept| between(kept.parameters[0], t, kept.parameters[1]));
        let is_inside = (0..2).all(|i| from[i] + (to[i] - from[i]) * t >= zero());
        check(happens(is_kept, "something is kept") == is_inside, "no more and no less");
    }
    prove(law::<MinusOneToOne>)?;
    prove(law::<ZeroToOne>)?;
    prove(law::<OneToZero>)
}

#[test]
#[ignore = "needs z3"]
fn a_plane_keeps_its_sides_in_clip_space() -> Proof {
    prove_for_each_lens(|lens| {
        let (on, normal, p) = (
            point::<3>("on").in_space(),
            nonzero::<3>("normal").in_space(),
            point::<3>("p").in_space(),
        );
        let (plane, to_clip) = (Plane::new(on, normal).unwrap(), lens.projection(OneToZero));
        let value = ClipPlane::from_plane(plane, to_clip).unwrap().boundary_value(to_clip * p);
        check(Sign::of(value) == plane.side(p).unwrap(), "the same side");
    })
}
