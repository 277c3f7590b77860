//! Choosing which edges to collapse, and in what order.

use alloc::vec;
use alloc::vec::Vec;

use super::collapse::Marks;
use super::guard::Guard;
use super::surface::{Freedom, Surface};
use crate::algebra::Scalar;
use crate::algebra::scalar::max;
use crate::mesh::far_ends;

/// A pass considers one in so many of the sites that can move.
const SHARE: usize = 4;

/// A pass goes through the sites so many times, each with a higher limit on their costs.
const SWEEPS: usize = 4;

/// Where the surface is flat, this share of an edge's squared length makes short ones go first.
const TIE_BREAK: f64 = 1e-12;

/// A site tries so many neighbours, and then waits for a change around it.
const MOST_TRIES: u8 = 8;

/// A cost, over the site to move to. As one number they are compared without a branch.
#[derive(Clone, Copy)]
struct Choice(u64);

impl Choice {
    const BUCKETS: usize = 1 << 10;

    /// The cost is not negative, and is moved up into the range of `f32`.
    #[inline]
    fn new(cost: f64, to: u32) -> Self {
        Self(u64::from(((cost * 1e20) as f32).to_bits() & i32::MAX as u32) << 32 | u64::from(to))
    }

    #[inline]
    fn to(self) -> u32 {
        self.0 as u32
    }

    /// Costs within a fifth of each other share a bucket.
    #[inline]
    fn bucket(self) -> usize {
        (self.0 >> 53) as usize
    }
}

/// What is known of a site's cheapest collapse.
#[derive(Clone, Copy)]
enum Plan {
    Unknown,
    Move { choice: Choice, tries: u8 },
    Stay,
}

struct Passes<'s, 'a> {
    surface: &'s mut Surface<'a>,
    guard: Option<Guard>,
    plans: Vec<Plan>,
    triangles: usize,
    goal: usize,
    neighbours: Marks,
    /// The sites whose corners the surface no longer knows, until the pass ends.
    used: Marks,
}

pub(super) fn simplify(surface: &mut Surface, goal: usize, guard: Option<Guard>) {
    let count = surface.points.len();
    let mut movable: Vec<_> = (0..count as u32).collect();
    let mut passes = Passes {
        triangles: surface.sites.len(),
        surface,
        guard,
        plans: vec![Plan::Unknown; count],
        goal,
        neighbours: Marks::new(count),
        used: Marks::new(count),
    };
    while passes.triangles > goal {
        movable.retain(|&site| passes.surface.freedoms[site as usize] != Freedom::Fixed);
        let Some((queue, limit)) = passes.queue(&movable) else { break };
        passes.used.clear();
        for site in queue {
            if passes.triangles > goal {
                passes.try_to_move(site, limit);
            }
        }
        passes.surface.compact();
    }
}

impl Passes<'_, '_> {
    /// The sites to try in this pass, cheapest first, and the last bucket to use. `None` if no site
    /// can move.
    fn queue(&mut self, movable: &[u32]) -> Option<(Vec<u32>, usize)> {
        let mut starts = vec![0; Choice::BUCKETS + 1];
        let mut planned = Vec::with_capacity(movable.len());
        for &site in movable {
            if let Plan::Unknown = self.plans[site as usize] {
                self.plans[site as usize] = self.plan(site, None, 0);
            }
            if let Plan::Move { choice, .. } = self.plans[site as usize] {
                starts[choice.bucket() + 1] += 1;
                planned.push((choice.bucket() as u32, site));
            }
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let wanted = planned.len().div_ceil(SHARE).min((self.triangles - self.goal).div_ceil(2));
        let last = starts.partition_point(|&start| start < wanted).checked_sub(1)?;
        // A little more than is needed spares a long tail of passes that do next to nothing.
        let limit = last + 2;
        // Within a sweep, sites keep their order in memory.
        let mut sweeps: [Vec<u32>; SWEEPS] = Default::default();
        for (bucket, site) in planned {
            if let Some(below) = limit.checked_sub(bucket as usize) {
                sweeps[(SWEEPS - 1).saturating_sub(below / 3)].push(site);
            }
        }
        let queue = sweeps.concat();
        Some((queue, limit))
    }

    /// The cheapest collapse of a site, after one that was refused.
    #[inline]
    fn plan(&self, site: u32, refused: Option<Choice>, tries: u8) -> Plan {
        let surface = &*self.surface;
        let quadric = &surface.quadrics[site as usize];
        let (weight, around) = (quadric.weight(), surface.incidence.around(site));
        let tolerance = self.guard.as_ref().map_or(f64::INFINITY, |guard| guard.tolerance);
        let most_error = 4.0 * weight * tolerance * tolerance;
        // The sum of squares would spare the mean error, and their mean the greatest. This is between.
        let fourth_root = Scalar::sqrt(Scalar::sqrt(weight));
        let per_weight = fourth_root / (weight + f64::MIN_POSITIVE);
        let along = surface.freedoms[site as usize].ends();
        let (floor, mut best) = (refused.map_or(0, |choice| choice.0 + 1), u64::MAX);
        for at in 0..if along.is_some() { 2 } else { around.len() } {
            let to = along.map_or_else(|| surface.next(around[at]), |ends| ends[at]);
            let step = surface.step(site, to);
            let (error, tie_break) = (quadric.at(step), TIE_BREAK * weight * step.length_squared());
            let Choice(choice) = Choice::new((max(0.0, error) + tie_break) * per_weight, to);
            let is_hopeless = (error - tie_break > most_error) | (to == site) | (choice < floor);
            best = best.min(if is_hopeless { u64::MAX } else { choice });
        }
        match best == u64::MAX || tries == MOST_TRIES {
            true => Plan::Stay,
            false => Plan::Move { choice: Choice(best), tries },
        }
    }

    fn try_to_move(&mut self, site: u32, limit: usize) {
        while !self.used.has(site) {
            if let Plan::Unknown = self.plans[site as usize] {
                self.plans[site as usize] = self.plan(site, None, 0);
            }
            let Plan::Move { choice, tries } = self.plans[site as usize] else {
                return;
            };
            let to = choice.to();
            if choice.bucket() > limit || self.used.has(to) {
                return;
            }
            let Self { surface, guard, .. } = self;
            let collapse = surface.check([site, to], &mut self.neighbours);
            let Some(collapse) =
                collapse.filter(|it| guard.as_mut().is_none_or(|guard| guard.admit(surface, it)))
            else {
                self.plans[site as usize] = self.plan(site, Some(choice), tries + 1);
                continue;
            };
            for corner in surface.corners(site) {
                far_ends(&surface.sites, corner)
                    .iter()
                    .for_each(|&end| self.plans[end as usize] = Plan::Unknown);
            }
            surface.apply(&collapse);
            self.triangles -= collapse.removed.len();
            self.used.set(site);
            self.used.set(to);
        }
    }
}
