//! Overlays, booleans and sections.

use uvn_kernel::delaunay::Delaunay;
use uvn_kernel::overlay::{Join, overlay};
use uvn_kernel::prelude::*;
use uvn_kernel::solid::{Expression, Finish, Precision};
use uvn_testkit::solids::booleans::OPERATIONS;
use uvn_testkit::solids::overlays::{RULES, typed};
use uvn_testkit::solids::shapes::{cube, moved, rock, turned};
use uvn_testkit::surfaces::soup::{mesh_of, tetrahedra};
use uvn_testkit::surfaces::trouble::Trouble;

use crate::digest::{Digest, Job, Outcome};

pub(crate) const JOBS: &[(&str, Job)] = &[
    ("overlays and offsets", overlays),
    ("booleans and repairs", booleans),
    ("sections", sections),
];

fn overlays(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for (case, mut trouble) in Trouble::cases(56).enumerate() {
        let [a, b] = [(); 2].map(|()| typed::<f64>(&[trouble.points::<9, 2>(7).to_vec()]));
        let region = overlay(&a, OPERATIONS[case % 4], &b, RULES[case / 4 % 4])?;
        digest.add((
            region.offset(0.3, Join::Round { tolerance: 0.01 }),
            region.clip_polylines(&b)?,
            region,
        ));
        let (mut points, path) = (a.concat(), (0..8).map(|at| [at, at + 1]).collect::<Vec<_>>());
        digest.add((Delaunay::constrained_with_crossings(&mut points, &path)?.triangles(), points));
    }
    Ok(())
}

fn booleans(digest: &mut Digest, _: InstructionSet) -> Outcome {
    for (case, mut trouble) in Trouble::cases(28).enumerate() {
        let operands = [(); 2].map(|()| mesh_of(&tetrahedra(&mut trouble, 2, 3)));
        digest.add(Expression::new(OPERATIONS[case % 4], &operands).evaluate()?);
        digest
            .add(mesh_of(&tetrahedra(&mut trouble, 2, 3)[1..]).repaired(None, Finish::default())?);
    }
    let rock = rock(2, 1).with_smooth_normals(degrees(40.0))?;
    let (twin, block) = (turned(&rock, [1e-15, 0.0, 0.0]), moved(&cube(), [0.9; 3]));
    for (tidy, precision) in
        [(false, Precision::Double), (true, Precision::Double), (false, Precision::Single)]
    {
        digest.add(((&rock | &twin) - &block).evaluate_with(Finish { tidy, precision })?);
    }
    Ok(())
}

fn sections(digest: &mut Digest, _: InstructionSet) -> Outcome {
    let (rock, heights) = (rock(2, 2), [-0.7, 0.0, 0.4]);
    for direction in [Unit3::z(), vector3(1.0, 2.0, -2.0).normalize()?] {
        digest.add((rock.layers(direction, &heights)?, rock.contour_layers(direction, &heights)?));
        digest.add(rock.split(Plane::new(point3(0.1, 0.2, 0.3), direction)?)?);
    }
    Ok(())
}
