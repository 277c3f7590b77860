//! The kernel's results.

use uvn_kernel::bsp::Bsp;
use uvn_kernel::delaunay::{Delaunay, Quality, Triangulation, Voronoi};
use uvn_kernel::hull::{convex_hull_2d, convex_hull_3d};
use uvn_kernel::predicates::{incircle, insphere, orient2d, orient3d};
use uvn_kernel::prelude::*;
use uvn_kernel::shapes;
use uvn_kernel::triangulate::{FillRule, triangulate_fill, triangulate_polygon};

use crate::digest::{Digest, Job, Outcome};
use uvn_testkit::files::{dressed, files, read_as};
use uvn_testkit::points::generators::{seeded, troublesome, typed};
use uvn_testkit::random::Random;
use uvn_testkit::surfaces::trouble::Trouble;

pub(crate) const JOBS: &[(&str, Job)] = &[
    ("transforms", transforms),
    ("cameras and clipping", cameras),
    ("predicates", predicates),
    ("intersections and distances", primitives),
    ("hulls", hulls),
    ("Delaunay triangulations", delaunay),
    ("Voronoi diagrams and refinement", voronoi),
    ("polygons", polygons),
    ("shapes and meshes", meshes),
    ("BVH", bvh),
    ("BSP", bsp),
    ("OBJ, PLY and STL", formats),
];

fn transforms(digest: &mut Digest, instructions: InstructionSet) -> Outcome {
    for mut random in (0..40).map(Random::new) {
        let (axis, angle) = (random.direction(), degrees(random.within(720.0)));
        let (turn, swing) =
            (Rotation::new(axis, angle)?, Rotation::between(axis, random.direction()));
        digest.add(turn.slerp(swing, 0.3)?.to_euler(EulerOrder::Xyz));
        digest.add((turn.then(swing).axis_angle(), random.vector(9.0).angle_to(axis)?));

        let axes = [(); 3].map(|()| random.vector(9.0));
        let affine: Affine3 = Affine3::from_axes(Point3::origin() + random.vector(1e6), axes);
        digest.add((affine.inverse()?, affine.decompose()?));
        let points = [(); 50].map(|()| (Point3::origin() + random.vector(9.0)).cast::<f32>());
        let mut images = points;
        affine.cast().apply_to_points(&points, &mut images, instructions)?;
        digest.add(images);
    }
    Ok(())
}

fn cameras(digest: &mut Digest, _: InstructionSet) -> Outcome {
    let viewport = Viewport::new(640.0, 480.0)?;
    for mut random in (0..40).map(Random::new) {
        let corners = [(); 3].map(|()| Point3::origin() + random.vector(9.0));
        let fitted = Framing::default().fit(corners, 1.5)?;
        digest.add(fitted.pose.orbit(random.direction(), degrees(33.0), degrees(7.0))?);
        let seen = fitted.project(corners[0], viewport)?;
        digest.add((seen, fitted.pick_ray(seen.pixel, viewport)?, fitted.lens.fov()));

        let to_clip = random.camera().view_projection(OneToZero);
        digest.add(ClipVolume::new().clip_polygon(corners.map(|corner| to_clip * corner))?);
    }
    Ok(())
}

fn predicates(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for mut rng in (0..400).map(seeded) {
        let (p, q) = (typed::<2>(&troublesome(&mut rng, 4)), typed::<3>(&troublesome(&mut rng, 5)));
        digest.add([orient2d(p[0], p[1], p[2])?, incircle(p[0], p[1], p[2], p[3])?]);
        digest.add([orient3d(q[0], q[1], q[2], q[3])?, insphere(q[0], q[1], q[2], q[3], q[4])?]);
    }
    Ok(())
}

/// Refusals of degenerate input count as results.
fn primitives(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for mut trouble in Trouble::cases(280) {
        let ([a, b, c, d], ray) = (trouble.points(5).map(Point3::from), trouble.ray::<3>(5));
        digest
            .add(Triangle::new([a, b, c]).map(|t| (ray.intersect_triangle(t), t.closest_point(d))));
        digest.add(Plane::through([a, b, c]).and_then(|plane| ray.intersect_plane(plane)));
        digest.add(Sphere::new(a, a.distance_to(b)).and_then(|ball| ray.intersect_sphere(ball)));
        digest.add(ray.intersect_box(Aabb::around([c, d])?));

        let [a, b, c, d] = trouble.points(5).map(Point2::<World>::from);
        digest.add(Segment::new(a, b).and_then(|first| Ok(first.intersect(Segment::new(c, d)?))));
        digest.add(Sphere::through([a, b, c]));
    }
    Ok(())
}

/// Sizes on both sides of those at which the algorithms change their ways.
fn point_sets<const D: usize>() -> impl Iterator<Item = Vec<[f64; D]>> {
    let sizes = [9, 40, 300].into_iter().cycle().take(45).chain([5000; 2]);
    (0..).zip(sizes).map(|(seed, size)| troublesome(&mut seeded(seed), size))
}

fn hulls(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for (flat, solid) in point_sets().zip(point_sets()) {
        digest.add((convex_hull_2d(&typed(&flat))?, convex_hull_3d(&typed(&solid))?));
    }
    Ok(())
}

fn delaunay(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for points in point_sets() {
        digest.add(Delaunay::constrained(&typed(&points), &[[0, 1], [1, 2], [2, 0]])?.triangles());
    }
    Ok(())
}

fn voronoi(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for mut trouble in Trouble::cases(42) {
        let sites = typed(&trouble.points::<30, 2>(12));
        let (voronoi, bounds) = (Voronoi::new(&sites)?, Aabb::around(sites.iter().copied())?);
        for (site, point) in (0..).zip(typed(&trouble.points::<10, 2>(12))) {
            digest.add((voronoi.nearest(point)?, voronoi.cell(site, bounds)));
            digest
                .add((voronoi.triangulation().weights(point)?, voronoi.natural_neighbors(point)?));
        }
        let quality =
            Quality { least_angle: degrees(25.0), most_points: 2000, ..Quality::default() };
        let outline = Polygon::new(&sites[..3])?;
        let fine = Triangulation::within(outline, &sites, &[])?.refined(quality)?;
        digest.add((fine.points(), fine.triangles()));
    }
    Ok(())
}

fn polygons(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for mut trouble in Trouble::cases(140) {
        let polygon: Polygon = Polygon::new(trouble.points::<6, 2>(9))?;
        digest.add((triangulate_polygon(&polygon), polygon.area(), polygon.centroid()));
        digest.add(triangulate_fill(&polygon, FillRule::EvenOdd)?);
    }
    Ok(())
}

fn meshes(digest: &mut Digest, _: InstructionSet) -> Outcome {
    let frames = shapes::rotation_minimizing_frames(|t| point3(t, t * t, t * t * t), 9)?;
    let bounds = Aabb::around([point3(-2.0, -2.0, -2.0), point3(2.0, 2.0, 2.0)])?;
    for mesh in [
        shapes::teapot(3)?,
        shapes::sphere(1.3, [9, 7])?,
        shapes::cone(0.7, 2.0, 11)?,
        shapes::Platonic::Dodecahedron.mesh(1.0)?,
        shapes::tube(&frames, |t| 0.1 + t, 7, shapes::Ends::Capped)?,
        shapes::implicit_surface(|point| point.to_vector().length() - 1.4, bounds, [5; 3])?,
    ] {
        digest.add((&mesh, mesh.area(), mesh.volume(), mesh.topology()));
        digest.add(
            mesh.without_attributes().welded_within(0.05)?.with_smooth_normals(degrees(50.0))?,
        );
    }
    Ok(())
}

fn soup(trouble: &mut Trouble) -> uvn_kernel::Result<Mesh> {
    let triangles = (0..40).map(|first| [first, first + 1, first + 2]).collect();
    Mesh::new(trouble.points::<42, 3>(7).map(Point3::from).to_vec(), triangles)
}

fn bvh(digest: &mut Digest, instructions: InstructionSet) -> Outcome {
    for mut trouble in Trouble::cases(14) {
        let bvh = Bvh::new(&soup(&mut trouble)?).with_instructions(instructions);
        for ray in (0..30).map(|_| trouble.ray::<3>(7)) {
            digest.add((bvh.closest_hit(ray), bvh.any_hit(ray, 0.2)));
            digest.add((bvh.closest_point(ray.origin())?, bvh.locate(ray.origin())));
        }
    }
    Ok(())
}

fn bsp(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for mut trouble in Trouble::cases(7) {
        let bsp = Bsp::new(&soup(&mut trouble)?)?;
        bsp.back_to_front(trouble.point(7).into())?.for_each(|piece| digest.add(piece));
    }
    Ok(())
}

fn formats(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for file in files(&dressed(9)) {
        digest.add_bytes(&file);
        digest.add(read_as("model", &file, usize::MAX)?.to_mesh()?);
    }
    Ok(())
}
