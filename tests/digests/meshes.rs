//! Queries on meshes and clouds, and the meshes that are made from others.

use uvn_kernel::kd_tree::KdTree;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::torus;
use uvn_kernel::simplify::Simplification;
use uvn_testkit::surfaces::soup::{mesh_of, soup_of, tetrahedra};
use uvn_testkit::surfaces::trouble::Trouble;

use crate::digest::{Digest, Job, Outcome};

pub(crate) const JOBS: &[(&str, Job)] = &[
    ("segments, regions and winding numbers", regions),
    ("mesh against mesh", collisions),
    ("nearest points", neighbors),
    ("mass and repair", solids),
    ("simplification", simplification),
];

fn regions(digest: &mut Digest, instructions: InstructionSet) -> Outcome {
    for mut trouble in Trouble::cases(7) {
        let soup = tetrahedra(&mut trouble, 12, 6);
        let [closed, open] = [&soup[..], &soup[5..]]
            .map(|it| Bvh::new(&mesh_of(it)).with_instructions(instructions));
        for _ in 0..10 {
            let [from, to] = trouble.points(6).map(Point3::from);
            digest.add(Segment::new(from, to).map(|segment| closed.all_hits(segment)));
            digest.add(closed.triangles_in_box(Aabb::around([from, to])?));
            digest.add(
                Sphere::new(from, from.distance_to(to)).map(|it| closed.triangles_in_sphere(it)),
            );
            digest.add((closed.signed_distance(from)?, open.winding_number(to)?));
        }
        digest.add(closed.self_intersections());
    }
    Ok(())
}

fn collisions(digest: &mut Digest, instructions: InstructionSet) -> Outcome {
    let ring = Bvh::new(&torus(2.0, 0.5, [24, 12])?).with_instructions(instructions);
    for step in (0..10).map(f64::from) {
        let shift = Affine3::translation(vector3(0.6 * step, 0.1, 0.0));
        let pose = Affine3::rotation_x(degrees(70.0 + 5.0 * step)).then(shift);
        digest.add((ring.intersections(&ring, pose)?, ring.gap(&ring, pose)?));
    }
    Ok(())
}

fn neighbors(digest: &mut Digest, instructions: InstructionSet) -> Outcome {
    for mut trouble in Trouble::cases(7) {
        let points: Vec<Point3> = (0..300).map(|_| trouble.point(9).into()).collect();
        let tree = KdTree::new(&points)?.with_instructions(instructions);
        for count in [1, 9, 80] {
            let eye = trouble.point(9).into();
            digest.add((tree.nearest(eye)?, tree.k_nearest(eye, count)?));
        }
    }
    Ok(())
}

fn solids(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for mut trouble in Trouble::cases(7) {
        let points: Vec<Point3> = (0..40).map(|_| trouble.point(9).into()).collect();
        let hull = Mesh::convex_hull(&points)?;
        digest.add((hull.mass_properties(), hull.centroid(), hull.oriented_bounds()));
        digest.add(mesh_of(&soup_of(&hull)[6..]).with_holes_filled(usize::MAX));
        let heap = mesh_of(&tetrahedra(&mut trouble, 6, 4));
        digest.add((heap.components(), heap.oriented()));
    }
    Ok(())
}

fn simplification(digest: &mut Digest, _: InstructionSet) -> Outcome {
    let ring = torus(2.0, 0.5, [32, 16])?;
    digest.add(ring.simplified(Simplification::within(0.1))?);
    digest.add(ring.cast::<f32>()?.simplified(Simplification::to_count(200))?);
    Ok(())
}
