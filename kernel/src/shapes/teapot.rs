//! A teapot of our own.

use alloc::vec::Vec;

use super::curve::{bezier, rotation_minimizing_frames};
use super::lattice::{count_samples, fractions};
use super::sweep::{Ends, distances_along, revolve, sweep, tube};
use crate::algebra::{Point2, Point3, degrees, point2, point3};
use crate::error::Result;
use crate::mesh::Mesh;

type Arc = [[f64; 2]; 4];

/// The foot, the belly and the rim, as radius and height.
const BODY: &[Arc] = &[
    [[0.0, 0.0], [0.3, 0.0], [0.5, 0.0], [0.62, 0.0]],
    [[0.62, 0.0], [0.68, 0.0], [0.68, 0.06], [0.64, 0.08]],
    [[0.64, 0.08], [0.88, 0.16], [1.06, 0.36], [1.06, 0.62]],
    [[1.06, 0.62], [1.06, 0.92], [0.86, 1.16], [0.62, 1.26]],
    [[0.62, 1.26], [0.66, 1.33], [0.56, 1.36], [0.54, 1.27]],
    [[0.54, 1.27], [0.54, 1.22], [0.3, 1.22], [0.0, 1.22]],
];

/// The dome, the stem and the knob.
const LID: &[Arc] = &[
    [[0.0, 1.25], [0.2, 1.25], [0.4, 1.25], [0.5, 1.25]],
    [[0.5, 1.25], [0.54, 1.25], [0.54, 1.31], [0.5, 1.34]],
    [[0.5, 1.34], [0.4, 1.415], [0.26, 1.45], [0.13, 1.465]],
    [[0.13, 1.465], [0.05, 1.475], [0.045, 1.52], [0.09, 1.555]],
    [[0.09, 1.555], [0.19, 1.635], [0.12, 1.72], [0.0, 1.72]],
];

const HANDLE: [[f64; 2]; 6] =
    [[-0.75, 0.93], [-1.3, 1.36], [-2.3, 1.4], [-2.15, 0.55], [-1.4, 0.3], [-0.8, 0.36]];

const SPOUT: [[f64; 2]; 5] = [[0.7, 0.48], [1.42, 0.42], [1.42, 0.8], [1.45, 1.14], [1.76, 1.3]];

/// A teapot that stands on y = 0, about 3.7 long and 1.7 high, with its spout towards +x.
///
/// The body and the lid are surfaces of revolution, and the handle and the spout are tubes. All four
/// are closed and overlap a little, in material groups 0 to 3. Each arc of the outline takes `steps`
/// steps, at least 2; at 12 it looks smooth.
pub fn teapot(steps: usize) -> Result<Mesh> {
    count_samples([steps, steps.saturating_mul(128)], [2, 0])?;
    let turned = |arcs: &[Arc]| {
        let points = |arc: &Arc| {
            let control: [Point2; 4] = arc.map(Point2::from);
            fractions(steps).map(move |t| bezier(control, t))
        };
        revolve(&arcs.iter().flat_map(points).collect::<Vec<_>>(), 8 * steps, degrees(50.0))
    };
    let handle = rotation_minimizing_frames(|t| in_plane(HANDLE, t), 5 * steps)?;
    let handle = tube(&handle, |t| bezier([0.12, 0.07, 0.06, 0.1], t), 3 * steps, Ends::Capped)?;

    let mut pieces = Vec::new();
    for (group, piece) in (0..).zip([turned(BODY)?, turned(LID)?, handle, spout(steps)?]) {
        let groups = alloc::vec![group; piece.triangles().len()];
        pieces.push(piece.with_materials(groups)?);
    }
    Mesh::merged(&pieces)
}

fn in_plane<const N: usize>(control: [[f64; 2]; N], t: f64) -> Point3 {
    bezier(control.map(|[x, y]| point3(x, y, 0.0)), t)
}

/// Its wall runs out to the lip, turns over, and runs back inside.
fn spout(steps: usize) -> Result<Mesh> {
    let last = 4 * steps;
    let frames = rotation_minimizing_frames(|t| in_plane(SPOUT, t), last)?;
    let radius = |index: usize| bezier([0.3, 0.2, 0.11, 0.085, 0.1], index as f64 / last as f64);
    let outside = (0..=last).map(|index| (index, 1.0));
    let inside = (last / 2..=last).rev().map(|index| (index, 0.75));
    let wall: Vec<_> =
        [(0, 0.0)].into_iter().chain(outside).chain(inside).chain([(last / 2, 0.0)]).collect();
    let distances = distances_along(&frames);
    let outline: Vec<_> =
        wall.iter().map(|&(at, share)| point2(radius(at) * share, distances[at])).collect();
    sweep(&outline, |corner| frames[wall[corner].0], 3 * steps, degrees(50.0))
}
