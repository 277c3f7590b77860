//! Locating, interpolating, outlines, refinement and Voronoi diagrams, against their definitions.

use rand::RngExt;
use uvn_kernel::delaunay::{ConstraintError, Delaunay, Located, Quality, Triangulation, Voronoi};
use uvn_kernel::prelude::*;
use uvn_kernel::triangulate::{TriangulationError, triangulate_polygon};
use uvn_testkit::points::generators::{seeded, troublesome, typed};
use uvn_testkit::points::triangulation::{
    check_location, check_refinement, check_structure, check_within, coordinates, least_angles,
};
use uvn_testkit::points::voronoi::{check_cell, check_natural_neighbors, check_nearest};
use uvn_testkit::surfaces::polygons::polygon;
use uvn_testkit::surfaces::trouble::{Placement, Trouble};

fn uniform(seed: u64, count: usize) -> Vec<[f64; 2]> {
    let rng = &mut seeded(seed);
    (0..count).map(|_| [rng.random(), rng.random()]).collect()
}

fn square(low: f64, high: f64) -> Vec<[f64; 2]> {
    vec![[low, low], [high, low], [high, high], [low, high]]
}

fn quality(angle: f64, greatest_area: f64) -> Quality {
    Quality { least_angle: degrees(angle), greatest_area, most_points: 50_000 }
}

/// An outline that may have a hole, with points and a constraint anywhere, if those fit together.
fn awkward(trouble: &mut Trouble) -> Option<(Vec<Vec<[f64; 2]>>, Triangulation)> {
    let rings = match trouble.below(2) {
        0 => vec![trouble.points::<5, 2>(5).to_vec()],
        _ => {
            let frame = square(0.0, 4.0).into_iter().map(|corner| trouble.place(corner)).collect();
            vec![frame, trouble.points::<3, 2>(5).to_vec()]
        }
    };
    let points = typed(&trouble.points::<5, 2>(5));
    let constraints = &[[0, 1]][..trouble.below(2) as usize];
    match Triangulation::within(polygon(&rings), &points, constraints) {
        Ok(triangulation) => Some((rings, triangulation)),
        Err(error) => {
            let crosses =
                matches!(error.downcast_ref(), Some(ConstraintError::Crossing { first: 0, .. }));
            assert!(
                triangulate_polygon(&polygon(&rings)).is_err()
                    || (crosses && constraints.len() == 1)
            );
            None
        }
    }
}

#[test]
fn points_are_located_as_by_trying_every_triangle() {
    for seed in 0..400 {
        let points = troublesome(&mut seeded(seed), 28);
        let (sites, constraints) = (typed(&points[..20]), [[0, 1], [1, 2]]);
        let triangulation = Triangulation::constrained(&sites, &constraints).unwrap();
        assert_eq!(
            triangulation.triangles(),
            Delaunay::constrained(&sites, &constraints).unwrap().triangles()
        );
        for &point in &points[17..] {
            assert_eq!(check_location(&triangulation, point), Ok(()), "{points:?}");
        }
    }
}

#[test]
fn crowds_within_crowds_are_searched() {
    let scaled =
        |(i, at): (usize, [f64; 2])| at.map(|value| libm::scalbn(value, -(i as i32 % 12) * 5));
    let points: Vec<_> = uniform(1, 640).into_iter().enumerate().map(scaled).collect();
    let voronoi = Voronoi::new(&typed(&points[..600])).unwrap();
    for &point in &points[595..] {
        assert_eq!(check_location(voronoi.triangulation(), point), Ok(()));
        assert_eq!(check_nearest(&voronoi, point), Ok(()));
    }
}

#[test]
fn only_the_triangles_within_an_outline_are_kept() {
    let mut count = 0;
    for mut trouble in Trouble::cases(1_400) {
        let Some((rings, triangulation)) = awkward(&mut trouble) else { continue };
        assert_eq!(check_within(&rings, &triangulation), Ok(()), "{rings:?}");
        for point in trouble.points::<6, 2>(5) {
            assert_eq!(check_location(&triangulation, point), Ok(()), "{rings:?}");
        }
        count += 1;
    }
    assert!(count > 500);
}

#[test]
fn an_outline_may_have_islands() -> Result<(), Error> {
    let lake = polygon(&[square(0.0, 5.0), square(1.0, 4.0)]);
    let both =
        Triangulation::within(MultiPolygon::new([lake, polygon(&[square(2.0, 3.0)])]), &[], &[])?;
    assert_eq!(both.triangles().len(), 10);
    assert_eq!(both.locate(point2(1.5, 2.0))?, Located::Outside);

    let error = Triangulation::within(polygon(&[square(0.0, 1.0), square(2.0, 3.0)]), &[], &[]);
    assert!(matches!(
        error.unwrap_err().downcast_ref(),
        Some(TriangulationError::MisplacedHole(_))
    ));
    Ok(())
}

#[test]
fn refinement_keeps_the_area_and_makes_no_triangle_too_large() {
    for mut trouble in Trouble::cases(420) {
        let Some((_, coarse)) = awkward(&mut trouble) else { continue };
        let unit = if trouble.placement == Placement::Survey { 1e-4 } else { 1.0 };
        let greatest_area = match trouble.placement {
            Placement::Scaled(_) => f64::INFINITY,
            _ => 0.3 * unit,
        };
        let quality = quality([0.0, 20.0, 30.0][trouble.below(3) as usize], greatest_area);
        let fine = coarse.refined(quality).unwrap_or_else(|_| panic!("{:?}", coarse.points()));
        assert_eq!(check_refinement(&coarse, &fine, quality), Ok(()), "{:?}", coarse.points());
        for point in trouble.points::<2, 2>(5) {
            assert_eq!(check_location(&fine, point), Ok(()), "{:?}", coarse.points());
        }
    }
}

#[test]
fn refinement_of_degenerate_points_ends_soundly() {
    for seed in 0..150 {
        let points = troublesome(&mut seeded(seed), 8);
        let coarse = Triangulation::constrained(&typed(&points), &[[0, 1]]).unwrap();
        let quality = Quality { most_points: 400, ..Quality::default() };
        match coarse.refined(quality) {
            Ok(fine) => assert_eq!(check_refinement(&coarse, &fine, quality), Ok(()), "{points:?}"),
            Err(error) => assert_eq!(error, Error::TooMany { what: "points", limit: 400 }),
        }
    }
}

#[test]
fn refinement_reaches_the_least_angle_where_no_corner_is_sharp() -> Result<(), Error> {
    for (seed, angle) in (0..12).zip([20.0, 26.0, 30.0].into_iter().cycle()) {
        let turn = Affine2::translation(vector2(5e5, 5e6) * (seed % 2) as f64)
            * Affine2::rotation(radians(seed as f64));
        let outline = (turn * &polygon(&[square(0.0, 1.0), square(0.4, 0.41)]))?;
        let points: Vec<_> =
            typed(&uniform(seed, 30)).into_iter().map(|point| turn * point).collect();
        let coarse = Triangulation::within(&outline, &points, &[])?;
        let quality = quality(angle, 0.01);
        let fine = coarse.refined(quality)?;
        assert_eq!(check_refinement(&coarse, &fine, quality), Ok(()));
        assert!(least_angles(&fine).iter().all(|&least| least > angle - 1e-9));
        assert!(fine.points().len() < 700);
        assert_eq!(fine.refined(quality)?.points(), fine.points());
    }
    Ok(())
}

#[test]
fn sharp_corners_and_nearly_straight_hulls_take_few_points() -> Result<(), Error> {
    for tip in [0.01, 0.05, 0.2, 0.5] {
        let wedge = polygon(&[vec![[0.0, 0.0], [1.0, 0.0], [0.7, 0.7 * tip]]]);
        let fine = Triangulation::within(wedge, &[], &[])?.refined(quality(30.0, 0.001))?;
        assert!(fine.points().len() < 400, "{}", fine.points().len());
    }
    let turn = Affine2::rotation(degrees(31.0));
    let grid: Vec<_> = (0..100).map(|i| turn * point2((i % 10).into(), (i / 10).into())).collect();
    let fine = Triangulation::new(&grid)?.refined(quality(30.0, f64::INFINITY))?;
    assert!(fine.points().len() < 120, "{}", fine.points().len());
    assert!(least_angles(&fine).iter().all(|&least| least >= 30.0));
    Ok(())
}

#[test]
fn single_precision_is_refined_too() -> Result<(), Error> {
    let outline =
        (Affine2::rotation(degrees(20.0)) * &polygon(&[square(3.0, 4.0)]))?.cast::<f32>()?;
    let coarse = Triangulation::within(outline, &[], &[])?;
    let fine = coarse.refined(quality(28.0, 0.001))?;
    assert!(fine.points().iter().all(|&point| coarse.locate(point) != Ok(Located::Outside)));
    for corners in fine.triangles() {
        assert!(
            Triangle::new(corners.map(|corner| fine.points()[corner as usize]))?.area()? <= 0.001
        );
    }
    Ok(())
}

#[test]
fn the_nearest_site_and_the_cells_are_those_of_the_definition() {
    for seed in 0..400 {
        let points = troublesome(&mut seeded(seed), 20);
        let sites = typed(&points[..[1, 3, 14][seed as usize % 3]]);
        let voronoi = Voronoi::new(&sites).unwrap();
        for &point in &points[12..] {
            assert_eq!(check_nearest(&voronoi, point), Ok(()), "{points:?}");
        }
        let bounds = Aabb::around(typed(&points[16..])).unwrap();
        for site in 0..sites.len() as u32 {
            assert_eq!(check_cell(&voronoi, site, bounds), Ok(()), "{points:?}");
        }
    }
}

#[test]
fn cells_tile_their_box() -> Result<(), Error> {
    let (voronoi, bounds) =
        (Voronoi::new(&typed(&uniform(2, 300)))?, polygon(&[square(0.25, 2.0)]).bounds());
    let cells = MultiPolygon::new((0..300).filter_map(|site| voronoi.cell(site, bounds)));
    assert_eq!(cells.area()?, 1.75 * 1.75);
    Ok(())
}

#[test]
fn natural_neighbours_share_the_area_that_a_new_site_would_take() {
    for seed in 0..30 {
        let voronoi =
            Voronoi::new(&typed(&[square(0.0, 1.0), uniform(seed, 12)].concat())).unwrap();
        for point in [
            uniform(!seed, 1)[0],
            [0.3, 1e-9],
            coordinates(voronoi.triangulation())[7].map(f64::next_up),
        ] {
            assert_eq!(check_natural_neighbors(&voronoi, point), Ok(true));
        }
    }
    for seed in 0..60 {
        let points = troublesome(&mut seeded(seed), 7);
        let voronoi = Voronoi::new(&typed(&points[1..])).unwrap();
        check_natural_neighbors(&voronoi, points[0]).unwrap();
    }
    let mut shares = 0;
    for mut trouble in Trouble::cases(280) {
        let voronoi = Voronoi::new(&typed(&trouble.points::<9, 2>(5))).unwrap();
        shares += usize::from(check_natural_neighbors(&voronoi, trouble.point(5)).unwrap());
    }
    assert!(shares > 40, "{shares}");
}

#[test]
fn planes_are_reproduced_and_flat_ground_stays_flat() -> Result<(), Error> {
    let sites = typed(&[square(0.0, 1.0), uniform(3, 200)].concat());
    let (voronoi, plane) = (Voronoi::new(&sites)?, |at: Point2| 3.0 * at.x - 2.0 * at.y);
    let (sloped, flat): (Vec<_>, Vec<_>) = sites.iter().map(|&site| (plane(site), 0.1)).unzip();
    for point in typed(&uniform(4, 300)).into_iter().chain([point2(0.5, 0.0), sites[9]]) {
        let both = |values| {
            [voronoi.interpolate(values, point), voronoi.triangulation().interpolate(values, point)]
        };
        for height in both(&sloped) {
            approx::assert_abs_diff_eq!(height?.unwrap(), plane(point), epsilon = 1e-12);
        }
        assert_eq!(both(&flat), [Ok(Some(0.1)), Ok(Some(0.1))]);
    }
    assert_eq!(voronoi.interpolate(&flat, point2(2.0, 0.0))?, None);
    Ok(())
}

#[test]
fn bad_input_is_refused_and_no_index_panics() -> Result<(), Error> {
    let sites = typed(&square(0.0, 1.0));
    let (voronoi, nan) = (Voronoi::new(&sites)?, point2(f64::NAN, 0.0));
    let triangulation = voronoi.triangulation();
    assert_eq!(check_structure(triangulation), Ok(()));
    assert_eq!(triangulation.locate(nan), Err(Error::NotFinite("point")));
    assert_eq!(voronoi.nearest(nan), Err(Error::NotFinite("point")));
    assert!(matches!(voronoi.interpolate(&[1.0], sites[0]), Err(Error::LengthMismatch { .. })));
    assert_eq!(triangulation.refined(quality(31.0, 1.0)).err(), Some(Error::LeastAngle));
    assert!(matches!(triangulation.refined(quality(20.0, f64::NAN)), Err(Error::NotPositive(_))));
    assert!(matches!(triangulation.refined(quality(20.0, 1e-30)), Err(Error::TooMany { .. })));

    assert_eq!(Delaunay::new(&sites)?.neighbors(2), [None; 3]);
    assert_eq!(triangulation.neighbors(usize::MAX), [None; 3]);
    assert_eq!(triangulation.constrained_sides(2), [false; 3]);
    assert!(voronoi.neighbors(4).is_empty() && voronoi.neighbors(u32::MAX).is_empty());
    assert_eq!(voronoi.cell(4, Aabb::around(sites)?), None);

    let empty = Voronoi::<World>::new(&[])?;
    assert_eq!(empty.nearest(point2(0.0, 0.0)), Err(Error::NoPoints));
    assert_eq!(empty.triangulation().locate(point2(0.0, 0.0))?, Located::Outside);
    assert!(empty.triangulation().refined(Quality::default())?.triangles().is_empty());
    Ok(())
}

#[test]
fn the_validators_reject_wrong_results() -> Result<(), Error> {
    let (rings, quality) = ([square(0.0, 2.0), square(0.5, 1.0)], quality(20.0, 0.1));
    let framed = Triangulation::within(polygon(&rings), &[], &[])?;
    let whole = Triangulation::new(framed.points())?;
    assert!(check_within(&rings, &whole).is_err());
    assert!(check_refinement(&framed, &framed, quality).unwrap_err().contains("too large"));
    assert!(
        check_refinement(&whole, &framed.refined(quality)?, quality).unwrap_err().contains("lost")
    );
    assert!(check_refinement(&framed, &whole.refined(quality)?, quality).is_err());
    Ok(())
}
