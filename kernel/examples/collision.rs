//! Slides a peg through a ring, and reports the clearance at each step.
//!
//! `cargo run -p uvn-kernel --example collision`

use uvn_kernel::prelude::*;
use uvn_kernel::shapes::{cylinder, torus};

// ANCHOR: body
/// A solid, with its hierarchy and a point on each of its parts.
struct Body<S: Space> {
    bvh: Bvh<S>,
    marks: Vec<Point3<S>>,
}

impl<S: Space> Body<S> {
    fn new(mesh: &Mesh<S>) -> Self {
        let marks = mesh.components().iter().map(|part| part.positions()[0]).collect();
        Self { bvh: Bvh::new(mesh), marks }
    }

    /// Whether a part of another body, whose surface does not meet this one, lies inside it.
    fn swallows<B: Space>(&self, other: &Body<B>, pose: Affine3<B, S>) -> Result<bool, Error> {
        for &mark in &other.marks {
            if self.bvh.locate(pose * mark)? == Location::Inside {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
// ANCHOR_END: body

// ANCHOR: clearance
/// How far apart two solids are, or `None` if they collide.
fn clearance(
    fixed: &Body<World>,
    moving: &Body<Model>,
    pose: Affine3<Model, World>,
) -> Result<Option<f64>, Error> {
    let Some(gap) = fixed.bvh.gap(&moving.bvh, pose)? else { return Ok(None) };
    let is_buried = fixed.swallows(moving, pose)? || moving.swallows(fixed, pose.inverse()?)?;
    Ok((!is_buried).then_some(gap.distance))
}
// ANCHOR_END: clearance

fn main() -> Result<(), Error> {
    // ANCHOR: path
    let ring = Body::new(&torus(3.0, 1.0, [96, 48])?);
    let peg = Body::new(&cylinder(0.4, 1.0, 64)?.in_space::<Model>());
    let mut clearances = Vec::new();
    for x in 0..6 {
        let shift = Affine3::translation(vector3(f64::from(x), 0.0, 0.0));
        let pose = Affine3::rotation_z(degrees(10.0)).then(shift).with_source();
        let found = clearance(&ring, &peg, pose)?;
        match found {
            Some(distance) => println!("x = {x}: clear by {distance:.3}"),
            None => {
                let pairs = ring.bvh.intersections(&peg.bvh, pose)?;
                println!("x = {x}: collides, with {} pairs of triangles meeting", pairs.len());
            }
        }
        clearances.push(found);
    }
    // ANCHOR_END: path

    assert!(clearances.iter().map(Option::is_some).eq([true, true, false, false, false, true]));
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
