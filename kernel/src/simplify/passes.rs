//! Choosing which edges to collapse, and in what order.

use alloc::vec;
use alloc::vec::Vec;

use super::collapse::Marks;
use super::guard::Guard;
use super::surface::{Freedom, Surface};
use crate::algebra::scalar::max;
use crate::mesh::far_ends;

/// A pass considers one in so many of the sites that can move.
const SHARE: usize = 3;

/// Where the surface is flat, this share of an edge's squared length makes short ones go first.
const TIE_BREAK: f64 = 1e-12;

/// No site joins one that has so many more triangles, which bounds the work of checking links.
const MOST_GAIN: usize = 64;

/// A site tries so many neighbours, and then waits for a change around it.
const MOST_TRIES: u8 = 8;

/// The bits of a cost, which order as costs do, and the site to move to.
type Choice = (u32, u32);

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

/// Costs within a tenth of each other share a bucket. Within one, sites keep their order in memory.
fn bucket((cost, _): Choice) -> usize {
    (cost >> 20) as usize
}

impl Passes<'_, '_> {
    /// The sites to try in this pass, cheapest first, and the last bucket to use. `None` if no site
    /// can move.
    fn queue(&mut self, movable: &[u32]) -> Option<(Vec<u32>, usize)> {
        let mut starts = vec![0; bucket((f32::INFINITY.to_bits(), 0)) + 2];
        let mut planned = Vec::with_capacity(movable.len());
        for &site in movable {
            if let Plan::Unknown = self.plans[site as usize] {
                self.plans[site as usize] = self.plan(site, None, 0);
            }
            if let Plan::Move { choice, .. } = self.plans[site as usize] {
                starts[bucket(choice) + 1] += 1;
                planned.push((bucket(choice) as u32, site));
            }
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let wanted = planned.len().div_ceil(SHARE).min((self.triangles - self.goal).div_ceil(2));
        let last = starts.partition_point(|&start| start < wanted).checked_sub(1)?;
        // A little more than is needed spares a long tail of passes that do next to nothing.
        let limit = (last + 2).min(starts.len() - 2);
        let mut queue = vec![0; starts[limit + 1]];
        for (bucket, site) in planned.into_iter().filter(|&(bucket, _)| bucket as usize <= limit) {
            queue[starts[bucket as usize]] = site;
            starts[bucket as usize] += 1;
        }
        Some((queue, limit))
    }

    /// The cheapest collapse of a site, after one that was refused.
    #[inline]
    fn plan(&self, site: u32, refused: Option<Choice>, tries: u8) -> Plan {
        let surface = &*self.surface;
        let quadric = &surface.quadrics[site as usize];
        let (weight, valence) = (quadric.weight(), surface.incidence.around(site).len());
        let choice = |to: u32| {
            let step = surface.step(site, to);
            let error = max(0.0, quadric.at(step)) + TIE_BREAK * weight * step.length_squared();
            let is_near = |guard: &Guard| {
                error
                    <= 4.0 * weight * guard.tolerance * guard.tolerance
                        + 2.0 * TIE_BREAK * weight * step.length_squared()
            };
            let is_possible = surface.incidence.around(to).len() <= valence + MOST_GAIN
                && self.guard.as_ref().is_none_or(is_near);
            let choice = ((error.sqrt() as f32).to_bits(), to);
            Some(choice).filter(|_| is_possible && Some(choice) > refused)
        };
        let best = match surface.freedoms[site as usize] {
            _ if tries == MOST_TRIES => None,
            Freedom::Along(ends) => ends.into_iter().filter_map(choice).min(),
            _ => {
                surface.corners(site).filter_map(|at| choice(far_ends(&surface.sites, at)[0])).min()
            }
        };
        best.map_or(Plan::Stay, |choice| Plan::Move { choice, tries })
    }

    fn try_to_move(&mut self, site: u32, limit: usize) {
        while !self.used.has(site) {
            if let Plan::Unknown = self.plans[site as usize] {
                self.plans[site as usize] = self.plan(site, None, 0);
            }
            let Plan::Move { choice: choice @ (_, to), tries } = self.plans[site as usize] else {
                return;
            };
            if bucket(choice) > limit || self.used.has(to) {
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
