//! Input that could slow the BVH, beside the same job without it.

use anyhow::ensure;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_benches::surfaces::{knot, random_rays};
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::height_field;

use crate::race::Races;

const CELLS: usize = 200;

pub(super) fn run(races: &Races) -> anyhow::Result<()> {
    // A quad's diagonal is the longest side of its triangles.
    type Aim = fn([Point3; 3]) -> Point3;
    let aims: [(&str, Aim); 3] = [
        ("nodes", |[a, ..]| a),
        ("grid lines", |[a, b, c]| a.lerp(if a.x == b.x || a.y == b.y { b } else { c }, 0.5)),
        ("diagonals", |[a, b, c]| {
            let is_slanted = |[from, to]: &[Point3; 2]| from.x != to.x && from.y != to.y;
            let [from, to] = [[a, b], [b, c]].into_iter().find(is_slanted).unwrap_or([c, a]);
            from.lerp(to, 0.5)
        }),
    ];
    for (name, aim) in aims {
        let job = format!("vertical rays at {name}");
        if races.wants(&job) {
            let hills = |x: f64, y: f64| 5.0 * libm::sin(0.11 * x) * libm::cos(0.07 * y);
            let field = height_field([0.0, CELLS as f64], [0.0, CELLS as f64], hills, [CELLS; 2])?;
            let bvh = Bvh::new(&field).with_instructions(races.simd);
            let down = |at: Point3| Ray::new(point3(at.x, at.y, 20.0), -Unit3::z());
            let random = &mut Pcg64Mcg::seed_from_u64(races.seed);
            let mut inner =
                |[a, b, c]: [Point3; 3]| a.lerp(b.lerp(c, random.random()), random.random());
            let generic: Vec<_> =
                field.corners().map(|it| down(inner(it))).collect::<Result<_, _>>()?;
            let tied: Vec<_> = field.corners().map(|it| down(aim(it))).collect::<Result<_, _>>()?;
            ensure!(
                bvh.closest_hits(&tied).iter().all(Option::is_some),
                "{job}: a ray slips through"
            );
            races.run(
                &job,
                "generic rays",
                Some(0.2),
                || bvh.closest_hits(&tied),
                || bvh.closest_hits(&generic),
            );
        }
    }

    let job = "rays with a stray vertex";
    if races.wants(job) {
        let (mesh, rays) = (knot(70_000), random_rays(1 << 15, races.seed));
        let stray = Mesh::new(vec![Point3::new(1e30, 1e30, 1e30)], Vec::new())?;
        let [with, without] = [Mesh::merged([&mesh, &stray])?, mesh]
            .map(|mesh| Bvh::new(&mesh).with_instructions(races.simd));
        // The two trees are equal, so the target allows only for the timer's noise.
        races.run(
            job,
            "without it",
            Some(0.95),
            || with.closest_hits(&rays),
            || without.closest_hits(&rays),
        );
    }
    Ok(())
}
