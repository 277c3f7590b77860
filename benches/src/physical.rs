//! Physically based scenes, in terms that any renderer can be given.

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_raster::Slot;
use uvn_raster::kernel::shapes::sphere;
use uvn_raster::prelude::*;

use crate::scenes::Sample;

/// Makes a scene from a seed.
pub type Generator = fn(u64) -> Result<Physical>;

/// Each scene with its name.
pub const SCENES: [(&str, Generator); 2] = [("five-maps", five_maps), ("spheres", spheres)];

const SIZE: [u32; 2] = [1920, 1080];

/// A sample of spheres under the studio environment.
pub struct Physical {
    /// Its material has the maps.
    pub sample: Sample,
    /// Each instance's metalness and roughness.
    pub factors: Vec<[f32; 2]>,
}

impl Physical {
    /// The scene for uvn.
    pub fn scene(&self) -> Result<Scene> {
        let mut scene = self.sample.scene()?;
        for (object, &[metallic, roughness]) in scene.objects.iter_mut().zip(&self.factors) {
            let factors = Pbr { metallic, roughness, ..Pbr::default() };
            object.material = Material::pbr(object.material.clone(), factors);
        }
        Ok(Scene {
            environment: Some(Environment::studio()),
            lights: Vec::new(),
            ambient: Color::BLACK,
            ..scene
        })
    }
}

/// A ball of 70,000 triangles that fills the frame, with maps of 1024² for its colour, its metal and
/// roughness, its normals, its occlusion and its emission.
fn five_maps(seed: u64) -> Result<Physical> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut map = |ranges: [[f32; 2]; 3]| -> Result<Texture> {
        let waves =
            ranges.map(|range| (range, [(); 2].map(|()| random.random_range(4..24) as f32)));
        let pixel = |x: u32, y: u32| {
            let wave = |at: u32, count: f32| {
                libm::sinf(at as f32 * count * std::f32::consts::TAU / 1024.0)
            };
            let [r, g, b] = waves.map(|([low, high], [across, down])| {
                low.lerp(high, 0.5 + 0.5 * wave(x, across) * wave(y, down)) as u8
            });
            [r, g, b, u8::MAX]
        };
        Ok(Texture {
            transform: Affine2::scale_axes([6.0, 3.0]),
            ..Texture::new(Image::from_fn(1024, 1024, pixel)?)
        })
    };
    let maps = [
        (Slot::MetalRoughness, map([[0.0; 2], [40.0, 230.0], [0.0, 255.0]])?),
        (Slot::Normal, map([[90.0, 165.0], [90.0, 165.0], [245.0; 2]])?),
        (Slot::Occlusion, map([[120.0, 255.0]; 3])?),
    ];
    let material = Material {
        texture: Some(map([[60.0, 250.0]; 3])?),
        emissive: Color::gray(0.2),
        emissive_texture: Some(map([[0.0, 200.0]; 3])?),
        maps: maps.into(),
        cull: Cull::Back,
        ..Color::WHITE.into()
    };
    let mut sample = Sample { material, ..Sample::framed(sphere(1.0, [264, 132])?, SIZE)? };
    let pose = Pose::look_at(point3(0.3, 0.3, 1.5), Point3::origin(), Unit3::y())?;
    sample.camera = Camera::new(pose, Lens::perspective(degrees(40.0), 16.0 / 9.0, 0.1, 9.0)?);
    Ok(Physical { sample, factors: vec![[1.0; 2]] })
}

/// Seven rows from dielectric to metal, of twelve balls from smooth to rough.
fn spheres(_: u64) -> Result<Physical> {
    let places =
        || (0..7_u8).flat_map(|row| (0..12_u8).map(move |column| [column, row].map(f32::from)));
    let offset = |[x, y]: [f32; 2]| vector3((x - 5.5).into(), (y - 3.0).into(), 0.0);
    let mut sample = Sample::framed(sphere(0.47, [48, 24])?, SIZE)?;
    sample.instances = places().map(offset).map(Affine3::translation).collect();
    let pose = Pose::look_at(point3(0.0, 0.0, 13.5), Point3::origin(), Unit3::y())?;
    sample.camera = Camera::new(pose, Lens::perspective(degrees(30.0), 16.0 / 9.0, 1.0, 99.0)?);
    Ok(Physical { sample, factors: places().map(|[x, y]| [y / 6.0, x / 11.0]).collect() })
}
