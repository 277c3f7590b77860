//! A scene in terms that any renderer can be given.

use anyhow::Result;
use uvn_raster::prelude::*;

/// The direction towards the one white light, in view axes.
pub const TO_LIGHT: [f32; 3] = [-0.36, 0.48, 0.8];
/// The level of the ambient light.
pub const AMBIENT: f32 = 0.1;

/// Instances of one mesh under one light, on black.
#[derive(Clone)]
pub struct Sample {
    /// What is drawn.
    pub mesh: Mesh,
    /// Where, each as a draw of its own. They are rigid, up to a uniform scale.
    pub instances: Vec<Affine3>,
    /// How it looks.
    pub material: Material,
    /// How it covers pixels.
    pub style: Style,
    /// Whether a user's shader, with stripes and a rim light, takes the material's place.
    pub striped: bool,
    /// From where.
    pub camera: Camera,
    /// The frame's width and height.
    pub size: [u32; 2],
    /// The frame's samples a pixel.
    pub samples: Samples,
}

impl Sample {
    /// One clay-coloured instance without back faces, filling a frame of this size.
    pub fn framed(mesh: Mesh, size: [u32; 2]) -> Result<Self> {
        let aspect = f64::from(size[0]) / f64::from(size[1]);
        Ok(Self {
            camera: Framing::default().fit(mesh.positions().iter().copied(), aspect)?,
            mesh,
            instances: vec![Affine3::identity()],
            material: Material { cull: Cull::Back, ..Color::linear(0.7, 0.5, 0.3).into() },
            style: Style::default(),
            striped: false,
            size,
            samples: Samples::One,
        })
    }

    /// The sample as seen from the origin, along −z.
    pub fn seen_from_origin(self, far: f64) -> Result<Self> {
        let pose = Pose::look_at(Point3::origin(), point3(0.0, 0.0, -1.0), Unit3::y())?;
        let lens = Lens::perspective(degrees(60.0), self.camera.lens.aspect(), 0.1, far)?;
        Ok(Self { camera: Camera::new(pose, lens), ..self })
    }

    /// The sample for uvn.
    pub fn scene(&self) -> Result<Scene> {
        let to_light = Vector3::<View, f32>::from(TO_LIGHT).cast().normalize()?;
        let object =
            Object::new(&self.mesh).with_material(self.material.clone()).with_style(self.style);
        let object = Object { shader: self.striped.then(stripes), ..object };
        Ok(Scene {
            objects: self.instances.iter().map(|&place| object.clone().moved(place)).collect(),
            lights: vec![Light::directional(to_light, Color::WHITE)],
            ambient: Color::gray(AMBIENT),
            background: Color::BLACK,
            ..Scene::default()
        })
    }

    /// A frame of the sample's size.
    pub fn frame(&self) -> Result<Frame> {
        Ok(Frame::new(self.size[0], self.size[1])?.with_samples(self.samples))
    }

    /// Each vertex's position, normal, linear colour and texture coordinates, for a graphics API.
    pub fn vertices(&self) -> Vec<[f32; 12]> {
        let vertex = |(i, position): (usize, &Point3)| {
            let [x, y, z] = position.cast().to_array();
            let [nx, ny, nz] = self.mesh.normals().map_or([0.0; 3], |all| all[i].cast().to_array());
            let [r, g, b, a] = self.mesh.colors().map_or([1.0; 4], |all| all.values[i]);
            let [u, v] = self.mesh.uvs().map_or([0.0; 2], |all| all[i]);
            [x, y, z, nx, ny, nz, r, g, b, a, u, v]
        };
        self.mesh.positions().iter().enumerate().map(vertex).collect()
    }
}

/// Written as a user would, with no hints to the compiler.
fn stripes() -> Shader {
    Shader::new(
        |vertex, transforms| {
            let varyings = (transforms.normal_to_view(vertex.normal), vertex.position.y);
            (transforms.to_clip * vertex.position, varyings)
        },
        |(normal, height), _| {
            let normal = normal / normal.length_squared().sqrt();
            let light = AMBIENT + normal.dot(TO_LIGHT).clamp(0.0, 1.0);
            let rim = (1.0 - normal.z) * (1.0 - normal.z) * 0.5;
            let stripe = ((height * 4.0 - (height * 4.0).floor()) * 2.0 - 1.0).abs();
            Color::linear(light * stripe + rim, light * 0.5 + rim, light * (1.0 - stripe) + rim)
        },
    )
}
