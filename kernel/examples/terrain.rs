//! Turns a survey into a terrain model: a well-shaped mesh of a site with a pond, heights between
//! the soundings, the earth above a level, and the area that each rain gauge stands for.

use uvn_kernel::delaunay::{Quality, Triangulation, Voronoi};
use uvn_kernel::prelude::*;

fn main() -> Result<(), Error> {
    // ANCHOR: survey
    // A hill, surveyed at scattered points in map coordinates.
    let origin = point2(512_000.0, 5_403_000.0);
    let scatter = |i: u32, step: f64| (f64::from(i) * step).fract() * 120.0 - 10.0;
    let offsets = (0..400).map(|i| vector2(scatter(i, 0.754_877_666), scatter(i, 0.569_840_291)));
    let hill = |offset: Vector2| {
        300.0 + 20.0 / (1.0 + (offset - vector2(60.0, 50.0)).length_squared() / 900.0)
    };
    let (soundings, heights): (Vec<_>, Vec<_>) = offsets.map(|at| (origin + at, hill(at))).unzip();
    let survey = Voronoi::new(&soundings)?;
    // ANCHOR_END: survey

    // ANCHOR: mesh
    // The site, less the pond, in triangles of at least 28° and at most 20 m².
    let fence = [[0.0, 0.0], [100.0, 10.0], [95.0, 90.0], [40.0, 100.0], [5.0, 60.0]];
    let pond = [[15.0, 15.0], [30.0, 12.0], [36.0, 24.0], [28.0, 33.0], [17.0, 28.0]];
    let site =
        Polygon::from_rings([fence, pond].map(|ring| ring.map(|at| origin + Vector2::from(at))))?;
    let quality = Quality { least_angle: degrees(28.0), greatest_area: 20.0, ..Quality::default() };
    let ground = Triangulation::within(&site, &[], &[])?.refined(quality)?;
    println!("{} triangles cover {} m²", ground.triangles().len(), site.area()?);
    // ANCHOR_END: mesh

    // ANCHOR: heights
    let mut levels = Vec::new();
    for &point in ground.points() {
        levels.push(survey.interpolate(&heights, point)?.expect("the survey covers the site"));
    }
    let peg = origin + vector2(60.0, 50.0);
    if let Some(level) = ground.interpolate(&levels, peg)? {
        println!(
            "the peg at {peg} is at {level:.2} m, nearest to sounding {}",
            survey.nearest(peg)?
        );
    }

    let mut volume = 0.0;
    for corners in ground.triangles() {
        let area = Triangle::new(corners.map(|i| ground.points()[i as usize]))?.area()?;
        volume += area * (corners.map(|i| levels[i as usize]).iter().sum::<f64>() / 3.0 - 300.0);
    }
    println!("{volume:.0} m³ lie above 300 m");
    // ANCHOR_END: heights

    // ANCHOR: cells
    let gauges = [[20.0, 50.0], [70.0, 20.0], [70.0, 80.0]].map(|at| origin + Vector2::from(at));
    let catchments = Voronoi::new(&gauges)?;
    for gauge in 0..gauges.len() as u32 {
        if let Some(cell) = catchments.cell(gauge, site.bounds()) {
            println!("gauge {gauge} stands for {:.0} m² of the map", cell.area()?);
        }
    }
    // ANCHOR_END: cells
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
