//! Locating, outlines and refinement, against trying every triangle.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use uvn_kernel::algebra::Sign;
use uvn_kernel::delaunay::{Located, Quality, Triangulation};

use super::integers::{Exact, determinant, difference, dot, sign, to_integers};
use super::{Verdict, require, sides};
use crate::surfaces::exact::{Unit, ratio};
use crate::surfaces::polygons::{Rings, check_triangulation};

/// The points of a triangulation, as bare coordinates.
pub fn coordinates(triangulation: &Triangulation) -> Vec<[f64; 2]> {
    triangulation.points().iter().map(|point| point.to_array()).collect()
}

/// Whether the triangles are counter-clockwise, know their neighbours, and are Delaunay across each
/// side that is not constrained.
pub fn check_structure(triangulation: &Triangulation) -> Verdict {
    let (points, _) = to_integers(&coordinates(triangulation));
    let at = |index: u32| &points[index as usize];
    let (triangles, mut edges) = (triangulation.triangles(), BTreeMap::new());
    for (triangle, corners) in triangles.iter().enumerate() {
        require!(sign(&corners.map(at)) == Sign::Positive, "{corners:?} is flat or clockwise");
        for (side, edge) in sides(corners).enumerate() {
            require!(edges.insert(edge, (triangle, side)).is_none(), "{edge:?} is used twice");
        }
    }
    let is_fixed =
        |(triangle, side): (usize, usize)| triangulation.constrained_sides(triangle)[side];
    let apex = |(triangle, side): (usize, usize)| triangles[triangle][(side + 2) % 3];
    for (&[a, b], &own) in &edges {
        let across = edges.get(&[b, a]).copied();
        let neighbor = triangulation.neighbors(own.0)[own.1];
        require!(neighbor == across.map(|across| across.0), "wrong neighbour at {:?}", [a, b]);
        if let Some(across) = across.filter(|_| a < b) {
            require!(is_fixed(own) == is_fixed(across), "the marks of {:?} differ", [a, b]);
            let is_delaunay = sign(&[a, b, apex(own), apex(across)].map(at)) != Sign::Positive;
            require!(is_fixed(own) || is_delaunay, "{:?} is not Delaunay", [a, b]);
        }
    }
    Ok(())
}

/// Whether the triangles cover just the polygon whose corners are the last of the points.
pub fn check_within(rings: &Rings, triangulation: &Triangulation) -> Verdict {
    let (points, corners) = (coordinates(triangulation), rings.concat().len());
    let others = points.len() - corners;
    // A ring of one point encloses nothing, but gives the point an index.
    let lone = points[..others].iter().map(|&point| vec![point]);
    let rings: Vec<_> = rings.iter().cloned().chain(lone).collect();
    let renumbered = |index: u32| (index + corners as u32) % points.len() as u32;
    let triangles: Vec<_> = triangulation.triangles().iter().map(|t| t.map(renumbered)).collect();
    check_triangulation(&rings, &triangles)?;
    check_structure(triangulation)
}

/// Whether a point is located as in the first triangle that holds it, and has the right weights.
pub fn check_location(triangulation: &Triangulation, point: [f64; 2]) -> Verdict {
    let (mut points, _) = to_integers(&[coordinates(triangulation), vec![point]].concat());
    let query = points.pop().expect("it was just added");
    let areas = |corners: [u32; 3]| {
        let at = |corner: usize| &points[corners[corner % 3] as usize];
        [0, 1, 2].map(|side| determinant(&[at(side), at(side + 1), &query]))
    };
    let holder = triangulation.triangles().iter().enumerate().find_map(|(triangle, &corners)| {
        let signs = areas(corners).map(Sign::of);
        let zeros: Vec<_> = (0..3).filter(|&side| signs[side] == Sign::Zero).collect();
        (!signs.contains(&Sign::Negative)).then(|| match zeros[..] {
            [] => Located::Triangle(triangle),
            [side] => Located::Side { triangle, side },
            [0, 2] => Located::Vertex(corners[0]),
            [.., side] => Located::Vertex(corners[side]),
        })
    });
    let found = triangulation.locate(point.into());
    require!(found == Ok(holder.unwrap_or(Located::Outside)), "{point:?} is not {found:?}");

    let weights = triangulation.weights(point.into()).map_err(|error| error.to_string())?;
    require!(weights.is_some() == holder.is_some(), "{point:?} has the weights {weights:?}");
    let Some(weights) = weights else { return Ok(()) };
    let areas = areas(weights.map(|(vertex, _)| vertex));
    for (corner, (_, weight)) in weights.into_iter().enumerate() {
        let exact = ratio(areas[(corner + 1) % 3].clone(), areas.iter().sum()).to_f64().unwrap();
        let tolerance = if exact == 0.0 { 0.0 } else { libm::scalbn(1.0, -40) };
        let is_close = weight >= 0.0 && (weight - exact).abs() <= tolerance;
        require!(is_close, "{point:?} has the weight {weight}, not {exact}");
    }
    Ok(())
}

/// Whether `fine` lies within `coarse`, covers it but for rounding at its boundary, and has no
/// triangle that is too large, unless rounding leaves no room within that.
pub fn check_refinement(coarse: &Triangulation, fine: &Triangulation, quality: Quality) -> Verdict {
    check_structure(fine)?;
    require!(fine.points().starts_with(coarse.points()), "the given points have moved");
    for &point in &fine.points()[coarse.points().len()..] {
        require!(coarse.locate(point) != Ok(Located::Outside), "{point} is outside");
    }

    let coordinates = coordinates(fine);
    let largest = coordinates.as_flattened().iter().map(|value| value.abs()).max_by(f64::total_cmp);
    // A thousand units in the last place, which covers the finest detail that is kept.
    let fineness = (largest.unwrap_or(0.0) * (1e3 * f64::EPSILON)).clamp(1e-320, f64::MAX);
    let unit = Unit::of(coordinates.as_flattened().iter().chain([&fineness]));
    let points: Vec<_> = coordinates.iter().map(|&point| unit.count(point)).collect();
    let [fineness] = unit.count([fineness]);
    let twice_area =
        |corners: &[u32; 3]| determinant(&corners.map(|corner| &points[corner as usize]));
    let length = |[a, b]: [u32; 2]| {
        let step = difference(&points[a as usize], &points[b as usize]);
        dot(&step, &step).sqrt() + 1
    };
    let margin = |corners: &[u32; 3]| sides(corners).map(length).sum::<BigInt>() * &fineness;

    for corners in fine.triangles() {
        let area = unit.measure(ratio(twice_area(corners), 2.into()), 2);
        let has_room = twice_area(corners) > margin(corners);
        require!(area <= quality.greatest_area || !has_room, "{corners:?} is too large");
    }
    let [before, after] =
        [coarse, fine].map(|it| it.triangles().iter().map(twice_area).sum::<BigInt>());
    require!(after <= before, "the area has grown");
    require!(before - after <= coarse.triangles().iter().map(margin).sum(), "area is lost");

    let constrained_length = |triangulation: &Triangulation| -> BigInt {
        let triangles = triangulation.triangles().iter().enumerate();
        let all = triangles
            .flat_map(|(t, corners)| sides(corners).zip(triangulation.constrained_sides(t)));
        all.filter(|&(_, is_fixed)| is_fixed).map(|(edge, _)| length(edge)).sum()
    };
    let slack = &fineness * fine.points().len();
    require!(
        constrained_length(fine) + slack >= constrained_length(coarse),
        "a constraint is lost"
    );
    Ok(())
}

/// The least angle of each triangle, in degrees.
pub fn least_angles(triangulation: &Triangulation) -> Vec<f64> {
    let (points, _) = to_integers(&coordinates(triangulation));
    let angle = |[a, b, c]: [&Exact<2>; 3]| {
        let along = dot(&difference(b, a), &difference(c, a));
        let cotangent = ratio(along, determinant(&[a, b, c])).to_f64().unwrap();
        libm::atan2(1.0, cotangent).to_degrees()
    };
    let least = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| &points[corner as usize]);
        [[a, b, c], [b, c, a], [c, a, b]].map(angle).into_iter().min_by(f64::total_cmp).unwrap()
    };
    triangulation.triangles().iter().map(least).collect()
}
