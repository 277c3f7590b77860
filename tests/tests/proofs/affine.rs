//! Affine and projective transforms.

use uvn_kernel::transform::Affine;

use crate::inputs::*;

fn projective(name: &str) -> Projective<World, World, Real> {
    Projective::from_rows([(); 4].map(|()| Real::several(name))).unwrap()
}

#[test]
#[ignore = "needs z3"]
fn affine_maps_keep_lines_and_ratios() -> Proof {
    prove(|| {
        let (map, p, q, t) = (affine::<3>("map"), point::<3>("p"), point("q"), Real::any("t"));
        check(map * p.lerp(q, t) == (map * p).lerp(map * q, t), "blends map to blends");
    })
}

#[test]
#[ignore = "needs z3"]
fn affine_maps_keep_parallels() -> Proof {
    prove(|| {
        let (map, p, step, s) =
            (affine::<3>("map"), point::<3>("p"), vector("step"), Real::any("s"));
        check(map * (p + step * s) - map * p == map * step * s, "a step maps alike from any point");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_columns_are_the_images_of_the_axes_and_the_origin() -> Proof {
    prove(|| {
        let map = affine::<3>("map");
        let [x, y, z] = [Unit3::x(), Unit3::y(), Unit3::z()].map(|axis| (map * *axis).into());
        let images = [x, y, z, (map * Point::origin()).into()].map(Homogeneous3::to_array);
        check(map.to_columns() == images, "the columns");
        check(Affine3::from_rows(map.to_rows()).unwrap() == map, "the rows read back");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_product_applies_its_right_factor_first() -> Proof {
    prove(|| {
        let ([f, g], p) = (["f", "g"].map(affine::<3>), point("p"));
        check((g * f) * p == g * (f * p) && f.then(g) == g * f, "f and then g");
    })
}

#[test]
#[ignore = "needs z3"]
fn homogeneous_points_map_as_points_and_as_vectors() -> Proof {
    prove(|| {
        let (map, p, v) = (affine::<3>("map"), point::<3>("p"), vector::<3>("v"));
        check(map * Homogeneous3::from(p) == (map * p).into(), "with w = 1");
        check(map * Homogeneous3::from(v) == (map * v).into(), "with w = 0");
        check(Projective::from(map) * p == (map * p).into(), "through the 4×4 matrix");
    })
}

#[test]
#[ignore = "needs z3"]
fn translation_moves_points_and_leaves_vectors_alone() -> Proof {
    prove(|| {
        let (p, [offset, v]) = (point("p"), ["offset", "v"].map(vector::<3>));
        let map = Affine3::translation(offset);
        check(map * p == p + offset && map * v == v, "only points move");
    })
}

#[test]
#[ignore = "needs z3"]
fn areas_and_volumes_scale_by_the_determinant() -> Proof {
    prove(|| {
        let (map, [u, v]) = (affine::<2>("map"), ["u", "v"].map(vector::<2>));
        check((map * u).cross(map * v) == u.cross(v) * map.determinant(), "areas");
        let (map, [u, v, w]) = (affine::<3>("map"), ["u", "v", "w"].map(vector::<3>));
        let volume = (map * u).cross(map * v).dot(map * w);
        check(volume == u.cross(v).dot(w) * map.determinant(), "volumes");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_map_flips_the_winding_if_it_mirrors() -> Proof {
    prove(|| {
        let (map, [u, v]) = (affine::<2>("map"), ["u", "v"].map(vector::<2>));
        let flips = refused_iff(map.determinant().is_zero(), map.flips_winding());
        assume(u.cross(v) > zero());
        check(
            happens(flips, "it flips") == ((map * u).cross(map * v) < zero()),
            "left turns turn right",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn scales_and_shears_change_only_the_coordinates_that_they_name() -> Proof {
    prove(|| {
        let (p, [a, b, c]) = (point::<3>("p"), Real::several("factor"));
        let [x, y, z] = p.to_array();
        check(Affine3::scale_axes([a, b, c]) * p == [a * x, b * y, c * z].into(), "a scale");
        check(Affine3::shear_x(a, b) * p == [x + a * y + b * z, y, z].into(), "a shear of x");
        check(Affine3::shear_y(a, b) * p == [x, y + a * x + b * z, z].into(), "a shear of y");
        check(Affine3::shear_z(a, b) * p == [x, y, z + a * x + b * y].into(), "a shear of z");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_map_about_a_pivot_treats_it_as_the_origin() -> Proof {
    prove(|| {
        let (axes, pivot, step) = (affine::<3>("map").axes(), point("pivot"), vector("step"));
        let linear = Affine3::from_axes(Point::origin(), axes);
        check(linear.about(pivot) * (pivot + step) == pivot + linear * step, "steps from it map");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_reflection_mirrors_in_its_plane_and_undoes_itself() -> Proof {
    prove(|| {
        let (normal, v) = (nonzero::<3>("normal"), vector::<3>("v"));
        let mirror = Affine3::reflection(Normal3::new(normal).unwrap());
        check(mirror * normal == -normal, "the normal flips");
        check(mirror * normal.cross(v) == normal.cross(v), "the plane stays");
        check(
            mirror * mirror == Affine::identity() && mirror.determinant() == -one(),
            "twice is none",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn an_affine_inverse_undoes_from_both_sides() -> Proof {
    fn law<const D: usize>() {
        let map = affine::<D>("map");
        let inverse = refused_iff(map.determinant().is_zero(), map.inverse());
        check([inverse * map, map * inverse] == [Affine::identity(); 2], "the identity");
    }
    prove(law::<2>).and_then(|()| prove(law::<3>))
}

#[test]
#[ignore = "needs z3"]
fn normals_stay_perpendicular_and_on_their_side() -> Proof {
    prove(|| {
        let (map, towards, step) =
            (affine::<3>("map"), nonzero::<3>("normal"), vector::<3>("step"));
        let for_normals = refused_iff(map.determinant().is_zero(), map.normal_transform());
        let moved = Vector3::<World, _>::from(for_normals.apply_to_lanes(towards.to_array()));
        check(moved.dot(map * step) == towards.dot(step), "every step keeps its height");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_frame_converts_to_its_parent_and_back() -> Proof {
    prove(|| {
        let (origin, [x, y], [s, t]) =
            (point("origin"), ["x", "y"].map(vector::<2>), Real::several("at"));
        let frame = refused_iff(x.cross(y).is_zero(), CoordinateFrame::new(origin, [x, y]));
        let (local, in_parent) = (Point2::<Model, _>::new(s, t), origin + x * s + y * t);
        check(frame.to_parent() * local == in_parent, "to the parent");
        check(frame.to_local() * in_parent == local, "and back");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_decomposition_is_a_scale_a_shear_a_rotation_and_a_translation() -> Proof {
    fn law<const D: usize>(map: Affine<D, World, World, Real>) {
        let steps = refused_iff(map.determinant().is_zero(), map.decompose());
        check(steps.compose() == map, "the steps make the map");
        let (turned, sheared) = (steps.rotation.axes(), steps.shear.axes());
        for (i, j) in (0..D).flat_map(|i| (i..D).map(move |j| (i, j))) {
            let identity = number(f64::from(i == j));
            check(turned[i].dot(turned[j]) == identity, "the rotation is rigid");
            check(sheared[i][j] == identity, "the shear is triangular, with ones on the diagonal");
        }
        check(steps.rotation.determinant() == one(), "the rotation does not mirror");
    }
    prove(|| law::<2>(affine("map")))?;
    prove(|| {
        let map = affine::<3>("map");
        let [x, y, _] = map.axes();
        assume(!vanishes(x) && !vanishes(y) && !vanishes(x.cross(y)));
        law(map);
    })
}

#[test]
#[ignore = "needs z3"]
fn projective_products_apply_their_right_factor_first() -> Proof {
    prove(|| {
        let ([f, g], p) = (["f", "g"].map(projective), point::<3>("p"));
        check((g * f) * p == g * (f * p), "f and then g");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_projective_inverse_undoes_from_both_sides() -> Proof {
    prove(|| {
        let (map, identity) = (projective("map"), Projective::from(Affine3::identity()));
        let inverse = refused_iff(map.determinant().is_zero(), map.inverse());
        check([inverse * map, map * inverse] == [identity; 2], "the identity");
    })
}
