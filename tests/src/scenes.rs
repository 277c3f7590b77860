//! Seeded scenes that stand for what people draw, for comparisons and benchmarks.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_raster::prelude::*;

/// One mesh under one light, in terms that any renderer can be given.
pub struct Sample {
    /// What is drawn.
    pub mesh: Mesh,
    /// How it looks.
    pub material: Material,
    /// From where.
    pub camera: Camera,
    /// The frame's width and height.
    pub size: [u32; 2],
}

/// Makes a sample from a seed.
pub type Generator = fn(u64) -> Result<Sample>;

/// Every scene, by name.
pub const ALL: [(&str, Generator); 6] = [
    ("thumbnail", |seed| Sample::framed(blob(seed, 6_000, 0.0)?, [256, 256])),
    ("object", |seed| Sample::framed(blob(seed, 70_000, 0.0)?, FULL_HD)),
    ("scan", |seed| Sample::framed(blob(seed, 2_000_000, 3e-4)?, FULL_HD)),
    ("boxes", boxes),
    ("slivers", slivers),
    ("layers", layers),
];

const FULL_HD: [u32; 2] = [1920, 1080];

/// The direction towards the one white light, in view axes.
pub const TO_LIGHT: [f32; 3] = [-0.36, 0.48, 0.8];
/// The level of the ambient light.
pub const AMBIENT: f32 = 0.1;

impl Sample {
    fn framed(mesh: Mesh, size: [u32; 2]) -> Result<Self> {
        let aspect = f64::from(size[0]) / f64::from(size[1]);
        let camera = Framing::default().fit(mesh.positions().iter().copied(), aspect)?;
        let material = Material { cull: Cull::Back, ..Color::linear(0.7, 0.5, 0.3).into() };
        Ok(Self { mesh, material, camera, size })
    }

    /// Seen from the origin, along −z.
    fn from_origin(mesh: Mesh, far: f64) -> Result<Self> {
        let framed = Self::framed(mesh, FULL_HD)?;
        let pose = Pose::look_at(Point3::origin(), point3(0.0, 0.0, -1.0), Unit3::y())?;
        let lens = Lens::perspective(degrees(60.0), framed.camera.lens.aspect(), 0.1, far)?;
        Ok(Self { camera: Camera::new(pose, lens), ..framed })
    }

    /// The sample for uvn, on black.
    pub fn scene(&self) -> Result<Scene> {
        let to_light = Vector3::<View, f32>::from(TO_LIGHT).cast().normalize()?;
        Ok(Scene {
            objects: vec![Object::new(&self.mesh).with_material(self.material.clone())],
            lights: vec![Light::directional(to_light, Color::WHITE)],
            ambient: Color::gray(AMBIENT),
            background: Color::BLACK,
        })
    }

    /// A frame of the sample's size.
    pub fn frame(&self) -> Result<Frame> {
        Ok(Frame::new(self.size[0], self.size[1])?)
    }

    /// Each vertex's position, normal and linear colour, as a graphics API takes them.
    pub fn vertices(&self) -> Vec<[[f32; 3]; 3]> {
        let vertex = |(i, position): (usize, &Point3)| {
            let normal = self.mesh.normals().map_or([0.0; 3], |all| all[i].cast().to_array());
            let [r, g, b, _] = self.mesh.colors().map_or([1.0; 4], |all| all.values[i]);
            [position.cast().to_array(), normal, [r, g, b]]
        };
        self.mesh.positions().iter().enumerate().map(vertex).collect()
    }
}

/// Points and the triangles between them, as they are collected.
#[derive(Default)]
struct Soup {
    points: Vec<Point3>,
    triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// Adds a grid of `rows` × `columns` points whose rows close into rings.
    fn add_rings(&mut self, rows: u32, columns: u32, mut point: impl FnMut(f64, f64) -> Point3) {
        let first = self.points.len() as u32;
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let along = f64::from(row) / f64::from(rows - 1);
            self.points.push(point(along, TAU * f64::from(column) / f64::from(columns)));
            if row + 1 < rows {
                let [a, b] = [column, (column + 1) % columns].map(|i| first + row * columns + i);
                self.triangles.extend([[a, b, b + columns], [a, b + columns, a + columns]]);
            }
        }
    }

    fn into_mesh(self) -> Result<Mesh> {
        Ok(Mesh::new(self.points, self.triangles)?.with_smooth_normals(degrees(60.0))?)
    }
}

fn random_vector(rng: &mut Pcg64, reach: f64) -> Vector3 {
    [(); 3].map(|()| rng.random_range(-reach..reach)).into()
}

fn random_turn(rng: &mut Pcg64) -> Result<Affine3> {
    let axis = random_vector(rng, 1.0).normalize()?;
    Ok(Affine3::rotation(axis, radians(rng.random_range(0.0..TAU))))
}

/// A closed, lumpy surface of about so many triangles, with `roughness` of noise at each vertex.
pub fn blob(seed: u64, triangles: u32, roughness: f64) -> Result<Mesh> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let waves = [(); 6].map(|()| (random_vector(&mut rng, 5.0), rng.random_range(0.0..TAU)));
    let rows = (triangles / 4).isqrt();
    let mut soup = Soup::default();
    soup.add_rings(rows + 1, triangles / 2 / rows, |along, around| {
        let ((ring, height), (sin, cos)) =
            (radians(PI * along).sin_cos(), radians(around).sin_cos());
        let direction = vector3(ring * sin, -height, ring * cos);
        let swell: f64 =
            waves.iter().map(|(wave, phase)| libm::sin(wave.dot(direction) + phase)).sum();
        let noise = ring * roughness * rng.random_range(-1.0..1.0);
        Affine3::scale_axes([1.6, 1.0, 1.2])
            * (Point3::origin() + direction * (1.0 + 0.06 * swell + noise))
    });
    soup.into_mesh()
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
    Sample::from_origin(soup.into_mesh()?, 200.0)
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
    Sample::from_origin(soup.into_mesh()?, 50.0)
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
    Ok(Sample { material, ..Sample::from_origin(mesh, 50.0)? })
}
