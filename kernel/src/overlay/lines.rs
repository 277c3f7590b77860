//! Overlays of lines that enclose nothing: clipping polylines, and splitting segments that cross.

use alloc::vec;
use alloc::vec::Vec;

use super::arrangement::NONE;
use super::drawing::{Drawing, Windings};
use super::rings::classify;
use super::sweep::Sweep;
use crate::algebra::{Float, Point2, Scalar, Space, World};
use crate::error::Result;
use crate::primitives::MultiPolygon;

/// The pieces of some polylines, in their order and their directions.
#[derive(Clone, Debug, PartialEq)]
pub struct ClippedLines<S: Space = World, T: Scalar = f64> {
    /// Those within the region, or on its boundary.
    pub inside: Vec<Vec<Point2<S, T>>>,
    /// The others.
    pub outside: Vec<Vec<Point2<S, T>>>,
}

impl<S: Space, T: Float> ClippedLines<S, T> {
    /// Ends a piece at a point, and starts the next one there.
    fn cut(&mut self, piece: &mut Vec<Point2<S, T>>, is_inside: bool, at: Point2<S, T>) {
        let mut ended = core::mem::replace(piece, vec![at]);
        ended.push(at);
        ended.dedup();
        let list = if is_inside { &mut self.inside } else { &mut self.outside };
        list.extend((ended.len() > 1).then_some(ended));
    }
}

impl<S: Space, T: Float> MultiPolygon<S, T> {
    /// Cuts polylines where they enter and leave the region.
    ///
    /// Decisions are exact, given corners keep their bits, and each cut is the nearest point. A
    /// piece of no length is left out. Fails as [`overlay`](super::overlay) does.
    pub fn clip_polylines(
        &self,
        polylines: impl IntoIterator<Item: AsRef<[Point2<S, T>]>>,
    ) -> Result<ClippedLines<S, T>> {
        let (mut drawing, mut paths) = (Drawing::default(), Vec::new());
        for polyline in polylines {
            let first = drawing.segments.len();
            drawing.add_path(polyline.as_ref(), [0; 2])?;
            paths.push(first..drawing.segments.len());
        }
        drawing.add_rings(self.oriented_rings(), [1, 0])?;
        let mut sweep = Sweep::default();
        drawing.arrange(&mut sweep)?;
        let filled = classify(&sweep.arrangement, |[winding, _]| winding > 0);
        let mut vertex_of = vec![NONE; drawing.positions.len()];
        for (number, vertex) in (0..).zip(&sweep.arrangement.vertices) {
            vertex_of[vertex.point as usize] = number;
        }

        let mut clipped = ClippedLines { inside: Vec::new(), outside: Vec::new() };
        let at = |point: u32| Point2::from(drawing.rounded::<T>(point));
        for path in paths.into_iter().filter(|path| !path.is_empty()) {
            let (mut piece, mut was_inside) = (Vec::new(), false);
            for segment in path.clone() {
                let ends = drawing.segments[segment];
                piece.push(at(ends[0]));
                let [from, to] = ends.map(|end| vertex_of[sweep.representative(end) as usize]);
                for edge in edges_along(&mut sweep, segment as u32, [from, to]) {
                    let sides = [edge, sweep.arrangement.edges[edge as usize].beneath];
                    let is_inside =
                        sides.iter().any(|&side| filled.get(side as usize) == Some(&true));
                    if is_inside != was_inside {
                        let start = sweep.arrangement.points_of(edge)[usize::from(to < from)];
                        clipped.cut(&mut piece, was_inside, at(start));
                    }
                    was_inside = is_inside;
                }
            }
            clipped.cut(&mut piece, was_inside, at(drawing.segments[path.end - 1][1]));
        }
        Ok(clipped)
    }
}

/// The edges of a segment, from one vertex to another.
fn edges_along(sweep: &mut Sweep<Windings>, segment: u32, [from, to]: [u32; 2]) -> Vec<u32> {
    let (line, mut at, mut edges) = (sweep.host(segment), from.min(to), Vec::new());
    while at != from.max(to) {
        let mut departures = sweep.arrangement.vertices[at as usize].departures.clone();
        let is_along =
            |&edge: &u32| sweep.host(sweep.arrangement.edges[edge as usize].segment) == line;
        let edge = departures.find(is_along).expect("a segment's host goes as far as it does");
        edges.push(edge);
        at = sweep.arrangement.edges[edge as usize].ends[1];
    }
    if to < from {
        edges.reverse();
    }
    edges
}

/// Splits segments between some points so that they meet only at their ends, and adds the nearest
/// point to each crossing. Overlaps become one segment.
pub(crate) fn split_crossings<S: Space, T: Float>(
    points: &mut Vec<Point2<S, T>>,
    segments: &[[u32; 2]],
) -> Result<Vec<[u32; 2]>> {
    let edges_of = |sweep: &Sweep<Windings>| {
        let edges = 0..sweep.arrangement.edges.len() as u32;
        edges.map(|edge| sweep.arrangement.points_of(edge)).collect::<Vec<_>>()
    };
    let (mut exact, mut sweep) = (Drawing::default(), Sweep::default());
    exact.add_points(points)?;
    segments.iter().for_each(|&ends| exact.add_segment(ends, [0; 2]));
    exact.arrange(&mut sweep)?;

    let positions = (0..exact.positions.len() as u32).map(|point| exact.rounded::<T>(point));
    let positions = positions.map(|position| position.map(Into::into)).collect();
    let mut rounded = Drawing { positions, ..Drawing::default() };
    edges_of(&sweep).into_iter().for_each(|ends| rounded.add_segment(ends, [0; 2]));
    rounded.untangle(&mut sweep)?;

    let (mut split, given) = (edges_of(&sweep), points.len());
    let mut numbers = vec![NONE; rounded.positions.len()];
    for end in split.as_flattened_mut().iter_mut().filter(|end| **end as usize >= given) {
        if numbers[*end as usize] == NONE {
            numbers[*end as usize] = points.len() as u32;
            points.push(rounded.rounded::<T>(*end).into());
        }
        *end = numbers[*end as usize];
    }
    Ok(split)
}

/// The points where a ring's edges cross, each with the corner that starts one of the two edges.
/// `None` if a corner is not finite, or there are more than `most`.
pub(crate) fn crossings_of<S: Space>(
    ring: &[Point2<S>],
    most: usize,
) -> Option<impl Iterator<Item = (Point2<S>, usize)>> {
    let (mut drawing, mut sweep) = (Drawing::with_capacity(ring.len()), Sweep::default());
    sweep.most_crossings = most.min(sweep.most_crossings);
    drawing.add_rings([ring], [0; 2]).and_then(|()| drawing.arrange(&mut sweep)).ok()?;
    let crossings = drawing.positions.into_iter().skip(ring.len()).zip(drawing.crossings);
    Some(crossings.map(|(position, crossing)| (position.into(), crossing.segments[0] as usize)))
}
