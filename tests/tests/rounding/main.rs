//! Results in `f32` and `f64` against the same functions in exact rationals, within stated bounds.
//!
//! The proofs show that the rational results are the right ones.

mod exact;
mod measure;

use itertools::iproduct;
use measure::{Case, Inputs, Outputs, versions};
use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::{
    Circle, LineMeeting, Overlap, PlaneMeeting, TriangleMeeting, ring_area, ring_centroid,
};

/// A number that every scalar holds exactly.
fn constant<T: Scalar>(value: f32) -> T {
    T::from_f64(value.into())
}

fn at<T: Scalar>(vector: Vector3<World, T>) -> Point3<World, T> {
    vector.to_array().into()
}

fn flat<T: Scalar>(vector: Vector3<World, T>) -> Point2<World, T> {
    Point2::new(vector.x, vector.y)
}

fn linear<T: Scalar>(axes: Inputs<T, 3>) -> Affine3<World, World, T> {
    Affine3::from_axes(Point3::origin(), axes)
}

fn lens<T: Scalar>(near: T, far: T) -> Result<Lens<T>, Error> {
    Lens::frustum([-near, near], [-near, near], near, far)
}

fn sorted_sizes<T: Scalar>(vector: Vector3<World, T>) -> [T; 3] {
    let mut sizes = vector.to_array().map(|value| if value < T::zero() { -value } else { value });
    sizes.sort_by(|a, b| a.partial_cmp(b).unwrap());
    sizes
}

/// The product of the inputs' lengths.
fn volume<const N: usize>(case: &Case<N>) -> f64 {
    case.inputs.map(Vector3::length).iter().product()
}

fn longest<const N: usize>(case: &Case<N>) -> f64 {
    case.inputs.map(Vector3::length).into_iter().max_by(f64::total_cmp).unwrap()
}

#[test]
fn dot_products_round_little() {
    fn run<T: Scalar>([a, b]: Inputs<T, 2>) -> Outputs<T> {
        Ok(vec![a.dot(b)])
    }
    versions!(run).assert_within(|case| 4.0 * case.u * volume(case));
}

#[test]
fn cross_products_round_little() {
    fn run<T: Scalar>([a, b]: Inputs<T, 2>) -> Outputs<T> {
        Ok(a.cross(b).to_array().into())
    }
    versions!(run).assert_within(|case| 3.0 * case.u * volume(case));
}

#[test]
fn a_difference_of_products_survives_cancellation() {
    fn run<T: Scalar>([a, b]: Inputs<T, 2>) -> Outputs<T> {
        Ok(vec![T::product_difference(a.x, b.y, a.y, b.x)])
    }
    versions!(run).assert_within(|case| 2.0 * case.u * case.size);
}

#[test]
fn lengths_and_directions_round_little() {
    fn run<T: Scalar>([a]: Inputs<T, 1>) -> Outputs<T> {
        Ok([a.length()].into_iter().chain(a.normalize()?.to_array()).collect())
    }
    versions!(run).assert_within(|case| 4.0 * case.u * case.size);
}

#[test]
fn lerp_rounds_little() {
    fn run<T: Scalar>([a, b]: Inputs<T, 2>) -> Outputs<T> {
        Ok([0.3, 0.9].into_iter().flat_map(|t| a.lerp(b, constant::<T>(t)).to_array()).collect())
    }
    versions!(run).assert_within(|case| 3.0 * case.u * longest(case));
}

#[test]
fn transformed_points_round_little() {
    fn run<T: Scalar>([x, y, z, origin, p]: Inputs<T, 5>) -> Outputs<T> {
        Ok((Affine3::from_axes(at(origin), [x, y, z]) * at(p)).to_array().into())
    }
    versions!(run).assert_within(|case| {
        let [x, y, z, origin, p] = case.inputs;
        let terms = [x * p.x, y * p.y, z * p.z, origin];
        5.0 * case.u * terms.map(Vector3::length).iter().sum::<f64>()
    });
}

#[test]
fn determinants_round_little() {
    fn run<T: Scalar>(axes: Inputs<T, 3>) -> Outputs<T> {
        Ok(vec![linear(axes).determinant()])
    }
    versions!(run).assert_within(|case| 6.0 * case.u * volume(case));
}

#[test]
fn an_inverse_loses_no_more_than_its_condition() {
    fn run<T: Scalar>(axes: Inputs<T, 3>) -> Outputs<T> {
        Ok(linear(axes).inverse()?.axes().map(Vector3::to_array).concat())
    }
    versions!(run).assert_within(|case| {
        let condition = volume(case) / linear(case.inputs).determinant().abs();
        9.0 * case.u * condition * case.size
    });
}

#[test]
fn rotated_vectors_round_little() {
    fn run<T: Scalar>([v, a, b]: Inputs<T, 3>) -> Outputs<T> {
        Ok((Rotation::from_quaternion([a.x, a.y, a.z, b.x])? * v).to_array().into())
    }
    versions!(run).assert_within(|case| 32.0 * case.u * case.inputs[0].length());
}

#[test]
fn the_uvn_frame_stays_accurate_with_up_near_the_view() {
    fn run<T: Scalar>([eye, up]: Inputs<T, 2>) -> Outputs<T> {
        let pose = Pose::look_at(at(eye), Point3::origin(), up)?;
        Ok([pose.u(), pose.v(), pose.n()].map(|axis| axis.to_array()).concat())
    }
    versions!(run).assert_within(|case| 16.0 * case.u);
}

#[test]
fn reversed_depth_rounds_little() {
    fn run<T: Scalar>([a]: Inputs<T, 1>) -> Outputs<T> {
        let [near, distance, far] = sorted_sizes(a);
        Ok(vec![lens(near, far)?.depth_at(distance, OneToZero)?])
    }
    versions!(run).assert_within(|case| {
        let [near, distance, far] = sorted_sizes(case.inputs[0]);
        8.0 * case.u * near / distance * far / (far - near)
    });
}

#[test]
fn distances_from_reversed_depth_round_little() {
    fn run<T: Scalar>([a]: Inputs<T, 1>) -> Outputs<T> {
        let [near, _, far] = sorted_sizes(a);
        [0.9, 0.3, 1e-6]
            .into_iter()
            .map(|depth| lens(near, far)?.distance_at(constant(depth), OneToZero))
            .collect()
    }
    versions!(run).assert_within(|case| 8.0 * case.u * case.size);
}

#[test]
fn cut_points_round_little() {
    fn run<T: Scalar>([a, b]: Inputs<T, 2>) -> Outputs<T> {
        let ([inner_x, _, inner_w], [y, outer_w, outer_x]) = (sorted_sizes(a), sorted_sizes(b));
        let inside = Homogeneous3::new(inner_x, T::zero(), T::zero(), inner_w);
        let outside = Homogeneous3::new(outer_x, y, y, outer_w);
        let kept = ClipVolume::<ZeroToOne, T>::new().clip_segment(inside, outside)?;
        Ok(kept.iter().flat_map(|kept| kept.ends[1].to_array()).collect())
    }
    versions!(run).assert_within(|case| 8.0 * case.u * longest(case));
}

#[test]
fn barycentric_weights_are_accurate_however_thin_the_triangle() {
    fn run<T: Scalar>(points: Inputs<T, 4>) -> Outputs<T> {
        let [a, b, c, p] = points.map(flat);
        Ok(p.barycentric_on_triangle([a, b, c])?.into())
    }
    versions!(run).assert_within(|case| case.u * case.size);
}

#[test]
fn closest_points_are_correctly_rounded() {
    fn run<T: Scalar>(points: Inputs<T, 4>) -> Outputs<T> {
        let [a, b, c, p] = points.map(at);
        let (segment, other) = (Segment::new(a, b)?, Segment::new(c, p)?);
        let mut found = vec![
            segment.closest_point(p)?,
            segment.line().closest_point(p)?,
            Plane::through([a, b, c])?.closest_point(p)?,
            Triangle::new([a, b, c])?.closest_point(p)?,
            Triangle::new([a, b, c])?.closest_point(Point3::origin())?,
        ];
        found.extend(segment.closest_points(other));
        found.extend(segment.line().closest_points(other.line())?);
        Ok(found.into_iter().flat_map(Point3::to_array).collect())
    }
    versions!(run).assert_within(|case| case.u * case.size);
}

#[test]
fn a_ray_meets_a_plane_accurately_at_any_slant() {
    fn run<T: Scalar>([a, b, c, origin, step]: Inputs<T, 5>) -> Outputs<T> {
        let (plane, mut found) = (Plane::through([a, b, c].map(at))?, Vec::new());
        for step in [step, -step] {
            if let PlaneMeeting::At(t) = Ray::new(at(origin), step)?.intersect_plane(plane)? {
                found.push(t);
            }
        }
        Ok(found)
    }
    versions!(run).assert_within(|case| case.u * case.size);
}

#[test]
fn a_ray_meets_a_triangle_accurately_however_thin() {
    fn run<T: Scalar>([a, b, c, origin, step]: Inputs<T, 5>) -> Outputs<T> {
        let (ray, mut found) = (Ray::new(at(origin * constant(0.0625)), step)?, Vec::new());
        // These surround the origin, so one is often hit.
        for (a, b, c) in iproduct!([a, -a], [b, -b], [c, -c]) {
            let meeting = ray.intersect_triangle(Triangle::new([a, b, c].map(at))?)?;
            if let TriangleMeeting::Piercing { t, weights, .. } = meeting {
                found.extend([t].iter().chain(&weights));
            }
        }
        Ok(found)
    }
    versions!(run).assert_within(|case| case.u * case.size);
}

#[test]
fn a_ray_meets_a_sphere_accurately() {
    fn run<T: Scalar>([center, step, origin]: Inputs<T, 3>) -> Outputs<T> {
        let ball = Sphere::new(at(center), sorted_sizes(center)[2])?;
        let mut found = Vec::new();
        for origin in [at(origin), Point3::origin()] {
            if let Overlap::Between { enter, exit } =
                Ray::new(origin, step)?.intersect_sphere(ball)?
            {
                found.extend([enter, exit]);
            }
        }
        Ok(found)
    }
    versions!(run).assert_within(|case| 10.0 * case.u * case.size);
}

#[test]
fn lines_cross_accurately_at_any_angle() {
    fn run<T: Scalar>(points: Inputs<T, 4>) -> Outputs<T> {
        let [a, b, c, d] = points.map(flat);
        Ok(match Line::through(a, b)?.intersect(Line::through(c, d)?)? {
            LineMeeting::Crossing(point) => point.to_array().into(),
            _ => Vec::new(),
        })
    }
    versions!(run).assert_within(|case| case.u * case.size);
}

#[test]
fn a_circle_through_three_points_is_accurate_however_large() {
    fn run<T: Scalar>(points: Inputs<T, 3>) -> Outputs<T> {
        let circle = Circle::through(points.map(flat))?;
        Ok(vec![circle.radius(), circle.center().x, circle.center().y])
    }
    versions!(run).assert_within(|case| {
        let is_radius = case.size == case.results[0];
        case.u * case.size * if is_radius { 4.0 } else { 1.0 }
    });
}

#[test]
fn areas_and_normals_of_thin_triangles_are_accurate() {
    fn run<T: Scalar>(points: Inputs<T, 3>) -> Outputs<T> {
        let triangle = Triangle::new(points.map(at))?;
        Ok([triangle.area()?].into_iter().chain(triangle.normal().to_array()).collect())
    }
    versions!(run).assert_within(|case| 8.0 * case.u * case.size);
}

#[test]
fn areas_and_centroids_of_thin_polygons_are_accurate() {
    fn run<T: Scalar>(points: Inputs<T, 5>) -> Outputs<T> {
        let ring = points.map(flat);
        Ok([ring_area(&ring)?].into_iter().chain(ring_centroid(&ring)?.to_array()).collect())
    }
    versions!(run).assert_within(|case| case.u * case.size);
}

#[test]
fn a_plain_difference_of_products_is_caught() {
    fn run<T: Scalar>([a, b]: Inputs<T, 2>) -> Outputs<T> {
        Ok(vec![a.x * b.y - a.y * b.x])
    }
    assert!(versions!(run).worst_share_of(|case| 2.0 * case.u * case.size) > 1000.0);
}
