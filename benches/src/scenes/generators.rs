//! The scenes themselves.

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_raster::prelude::*;

use super::meshes::{Soup, blob, random_turn, random_vector};
use super::sample::Sample;

/// Makes a sample from a seed.
pub type Generator = fn(u64) -> Result<Sample>;

/// Opaque, untextured triangles of each size and shape, by name.
pub const BASIC: [(&str, Generator); 6] = [
    ("thumbnail", |seed| Sample::framed(blob(seed, 6_000, 0.0)?, [256, 256])),
    ("object", object),
    ("scan", |seed| Sample::framed(blob(seed, 2_000_000, 3e-4)?, FULL_HD)),
    ("boxes", boxes),
    ("slivers", slivers),
    ("layers", layers),
];

/// One for each further feature, by name.
pub const FEATURES: [(&str, Generator); 7] = [
    ("room", room),
    ("multisampled", |seed| Ok(Sample { samples: Samples::Four, ..object(seed)? })),
    ("wireframe", |seed| {
        Ok(Sample { style: Style { fill: Fill::Wireframe, ..Style::default() }, ..object(seed)? })
    }),
    ("shader", |seed| Ok(Sample { striped: true, ..object(seed)? })),
    ("blended", |seed| Ok(blended(layers(seed)?))),
    ("points", points),
    ("draws", draws),
];

/// Blended surfaces that come in order, that overlap themselves, and that cross, by name.
pub const BLENDED: [(&str, Generator); 3] = [
    ("layers", |seed| Ok(blended(layers(seed)?))),
    ("object", |seed| Ok(blended(object(seed)?))),
    ("cards", |seed| Ok(blended(cards(seed)?))),
];

const FULL_HD: [u32; 2] = [1920, 1080];

fn object(seed: u64) -> Result<Sample> {
    Sample::framed(blob(seed, 70_000, 0.0)?, FULL_HD)
}

/// The sample with both sides of its faces, at an opacity of 0.3.
fn blended(opaque: Sample) -> Sample {
    let color = Color { a: 0.3, ..opaque.material.color };
    let material = Material { alpha: AlphaMode::Blend, color, cull: Cull::None, ..opaque.material };
    Sample { material, ..opaque }
}

/// 1,000 lit squares that cross each other, in random order.
fn cards(seed: u64) -> Result<Sample> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut soup = Soup::default();
    for first in (0..4_000).step_by(4) {
        let center = random_vector(&mut rng, 5.0) + vector3(0.0, 0.0, -12.0);
        let place = random_turn(&mut rng)?.then(Affine3::translation(center));
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        soup.points.extend(corners.map(|(x, y)| place * point3(x, y, 0.0)));
        soup.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    Sample::framed(soup.into_mesh()?, FULL_HD)?.seen_from_origin(50.0)
}

/// 20,000 boxes in random order, seen from among them.
fn boxes(seed: u64) -> Result<Sample> {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut soup = Soup::default();
    while soup.triangles.len() < 20_000 * 12 {
        let center = random_vector(&mut rng, 50.0);
        let reach = Vector3::from([(); 3].map(|()| rng.random_range(0.3..1.3)));
        let place = random_turn(&mut rng)?.then(Affine3::translation(center));
        if center.length() > 4.0 {
            let first = soup.points.len() as u32;
            let corners =
                Aabb::around([Point3::origin() - reach, Point3::origin() + reach])?.corners();
            soup.points.extend(corners.map(|corner| place * corner));
            let faces = FACES.map(|face| face.map(|corner| first + corner));
            soup.triangles.extend(faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]));
        }
    }
    Sample::framed(soup.into_mesh()?, FULL_HD)?.seen_from_origin(200.0)
}

/// 38,000 slivers that each run the length of a cylinder.
fn slivers(seed: u64) -> Result<Sample> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut soup = Soup::default();
    for _ in 0..76 {
        let center = random_vector(&mut rng, 4.0) + vector3(0.0, 0.0, -14.0);
        let place = random_turn(&mut rng)?.then(Affine3::translation(center));
        let (radius, length) = (rng.random_range(0.1..0.4), rng.random_range(6.0..12.0));
        soup.add_rings(2, 250, |along, around| {
            let (sin, cos) = radians(around).sin_cos();
            place * point3(radius * sin, length * (along - 0.5), radius * cos)
        });
    }
    Sample::framed(soup.into_mesh()?, FULL_HD)?.seen_from_origin(50.0)
}

/// 16 vertex-coloured quads that each fill the screen, from back to front.
fn layers(seed: u64) -> Result<Sample> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut soup = Soup::default();
    for layer in 0..16 {
        let (first, distance) = (4 * layer, f64::from(17 - layer));
        let corners = [(-1.1, -0.6), (1.1, -0.6), (1.1, 0.6), (-1.1, 0.6)];
        soup.points.extend(corners.map(|(x, y)| point3(x * distance, y * distance, -distance)));
        soup.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    let colors =
        soup.points.iter().map(|_| [rng.random(), rng.random(), rng.random(), 1.0]).collect();
    let mesh =
        Mesh::new(soup.points, soup.triangles)?.with_colors(colors, ColorEncoding::Linear)?;
    let material = Material { shading: Shading::Unlit, ..Color::WHITE.into() };
    Ok(Sample { material, ..Sample::framed(mesh, FULL_HD)?.seen_from_origin(50.0)? })
}

/// The inside of a long room, with a trilinear texture of 1024² on every pixel.
fn room(seed: u64) -> Result<Sample> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let tints = [(); 256].map(|()| [(); 3].map(|()| rng.random_range(60..200)));
    let image = Image::from_fn(1024, 1024, |x, y| {
        let [r, g, b] =
            tints[(x / 64 + y / 64 * 16) as usize].map(|tint: u8| tint + rng.random_range(0..40));
        [r, g, b, u8::MAX]
    })?;

    let place = Affine3::rotation_y(degrees(rng.random_range(10.0..20.0)))
        * Affine3::scale_axes([5.0, 2.0, 16.0]);
    let (mut soup, mut uvs) = (Soup::default(), Vec::new());
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let first = soup.points.len() as u32;
        for (u, v) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let mut corner = [side, v, u * side];
            corner.rotate_right(axis);
            soup.points.push(place * Point3::from(corner));
            let [across, up] =
                [2, 1].map(|offset| place.axes()[(axis + offset) % 3].length() / 4.0);
            uvs.push([(u * across) as f32, (v * up) as f32]);
        }
        soup.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    let sample =
        Sample::framed(soup.into_mesh()?.with_uvs(uvs)?, FULL_HD)?.seen_from_origin(50.0)?;
    Ok(Sample { material: Material { cull: Cull::Back, ..Texture::new(image).into() }, ..sample })
}

/// A million coloured points on a surface, in random order.
fn points(seed: u64) -> Result<Sample> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let surface: Vec<_> = blob(seed, 70_000, 0.0)?.corners().collect();
    let points = (0..1_000_000).map(|_| {
        let [a, b, c] = surface[rng.random_range(0..surface.len())];
        a.lerp(b, rng.random()).lerp(c, rng.random())
    });
    let points: Vec<Point3> = points.collect();
    let colors = points
        .iter()
        .map(|p| [p.x / 4.0 + 0.5, p.y / 3.0 + 0.5, p.z / 3.0 + 0.5, 1.0].map(|v| v as f32))
        .collect();
    let mesh = Mesh::new(points, Vec::new())?.with_points((0..1_000_000).collect())?;
    let material = Material { shading: Shading::Unlit, ..Color::WHITE.into() };
    Ok(Sample {
        material,
        ..Sample::framed(mesh.with_colors(colors, ColorEncoding::Linear)?, FULL_HD)?
    })
}

/// 10,000 separate draws of a mesh of 100 triangles, all in view.
fn draws(seed: u64) -> Result<Sample> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let sample = Sample::framed(blob(seed, 100, 0.0)?, FULL_HD)?.seen_from_origin(200.0)?;
    let instances = (0..10_000).map(|_| {
        let [x, y, _] = random_vector(&mut rng, 1.0).to_array();
        let center = vector3(x, y * 0.56, -1.0) * rng.random_range(40.0..120.0);
        Ok(random_turn(&mut rng)? * Affine3::scale(0.5))
            .map(|turn: Affine3| turn.then(Affine3::translation(center)))
    });
    Ok(Sample { instances: instances.collect::<Result<_>>()?, ..sample })
}
