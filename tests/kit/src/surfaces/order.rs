//! Whether painting pieces in some order shows what rays see.

use num_traits::ToPrimitive;
use uvn_kernel::bsp::Piece;
use uvn_kernel::prelude::*;

use super::exact::require;
use super::soup::{Corners, Meeting, meetings};

/// Checks that the ray meets one piece of each triangle that it meets, from the same side, and the
/// further ones earlier. `slack` is how much of its parameter the rounded cuts may change.
///
/// The ray must keep clear of edges and cuts, as a random one does.
pub fn check_order(
    soup: &[Corners],
    order: &[&Piece],
    ray: Ray3,
    slack: f64,
) -> Result<(), String> {
    let (mut fans, mut sources) = (Vec::new(), Vec::new());
    for Piece { triangle, corners } in order {
        require(corners.len() >= 3, "a piece has too few corners")?;
        for edge in corners[1..].windows(2) {
            fans.push([corners[0], edge[0], edge[1]].map(Point3::to_array));
            sources.push(*triangle);
        }
    }
    let t = |meeting: &Meeting| meeting.t.to_f64().unwrap();
    let mut painted = meetings(&fans, ray);
    let in_order = painted.windows(2).all(|pair| t(&pair[1]) <= t(&pair[0]) * (1.0 + slack));
    require(in_order, "a piece is painted over a nearer one")?;

    painted.sort_by_key(|meeting| sources[meeting.triangle]);
    let seen = meetings(soup, ray);
    let same = |(piece, whole): (&Meeting, &Meeting)| {
        (sources[piece.triangle], piece.front) == (whole.triangle, whole.front)
            && (t(piece) - t(whole)).abs() <= t(whole) * slack
    };
    let complete = painted.len() == seen.len() && painted.iter().zip(&seen).all(same);
    require(complete, "the pieces do not make up the triangles")
}
