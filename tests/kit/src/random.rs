//! Scenes that aim at trouble.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_raster::Slot;
use uvn_raster::prelude::*;
use uvn_raster::{DepthOffset, Sampler, Winding};

pub struct Random<R = Pcg64>(pub R);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }
}

impl<R: Rng> Random<R> {
    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.0).unwrap().clone()
    }

    pub fn within(&mut self, reach: f64) -> f64 {
        self.0.random_range(-reach..reach)
    }

    pub fn whole(&mut self, range: std::ops::Range<i32>) -> i32 {
        self.0.random_range(range)
    }

    fn sometimes<T>(&mut self, chance: f64, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.0.random_bool(chance).then(|| make(self))
    }

    pub fn vector(&mut self, reach: f64) -> Vector3 {
        [(); 3].map(|()| self.within(reach)).into()
    }

    pub fn direction(&mut self) -> Unit3 {
        self.vector(1.0).normalize().unwrap()
    }

    fn color(&mut self) -> Color {
        [(); 4].map(|()| self.0.random()).into()
    }

    /// From one pixel up, and mostly not a multiple of a tile or a block.
    pub fn frame(&mut self) -> Frame {
        let [width, height] =
            [(); 2].map(|()| self.one_of(&[1, 2, 3, 17, 63, 64, 65, 101, 130, 150]));
        let frame = Frame::new(width, height).unwrap().with_samples(self.one_of(&[
            Samples::One,
            Samples::One,
            Samples::Four,
        ]));
        let frame = frame.with_depth().with_ids().with_objects();
        if self.0.random() { frame.with_normals() } else { frame }
    }

    /// At the origin, among the triangles.
    pub fn camera(&mut self) -> Camera {
        let pose = Pose::look_at(Point3::origin(), point3(0.0, 0.0, -3.0), Unit3::y()).unwrap();
        let (fov, far) =
            (self.one_of(&[20.0, 60.0, 90.0, 170.0]), self.one_of(&[5.0, 1e4, f64::INFINITY]));
        let orthographic =
            self.sometimes(0.2, |_| Lens::orthographic([-2.0, 2.0], [-2.0, 2.0], -1.0, 7.0));
        Camera::new(
            pose,
            orthographic
                .unwrap_or(Lens::perspective(degrees(fov), 1.0, self.one_of(&[1e-3, 1.0]), far))
                .unwrap(),
        )
    }

    fn corners(&mut self) -> Vec<Point3> {
        let (count, sizes) = self.one_of(&[
            (1, [1.0, 8.0]),
            (12, [0.3, 8.0]),
            (40, [0.02, 1.0]),
            (400, [0.02, 0.1]),
            (1500, [0.01, 0.03]),
        ]);
        let mut corners: Vec<Point3> = Vec::new();
        for _ in 0..count {
            let (center, size) = (point3(0.0, 0.0, -3.0) + self.vector(2.0), self.one_of(&sizes));
            let [a, b, c] = [(); 3].map(|()| center + self.vector(size));
            let triangle = match (self.whole(0..12), corners.last_chunk()) {
                (0, _) => [a, b, a.lerp(b, 0.3) + self.vector(1e-3)],
                (1, _) => [a, b, self.one_of(&[a, a.lerp(b, 0.5)])],
                (2, Some(&[a, b, c])) => self.one_of(&[[a, b, c], [c, a, b], [a, c, b]]),
                (3, _) => [a, b, c].map(|p| {
                    point3((p.x * 16.0).round() / 16.0, (p.y * 16.0).round() / 16.0, -2.0)
                }),
                (4, _) if count < 50 => [a, b, point3(c.x, c.y, self.one_of(&[0.0, 4.0]))],
                _ => [a, b, c],
            };
            corners.extend(triangle);
        }
        corners
    }

    fn geometry(&mut self) -> Geometry {
        let corners = self.corners();
        let count = corners.len() as u32;
        let triangles: Vec<_> = (0..count).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
        if self.whole(0..4) == 0 {
            let mut positions: Vec<_> =
                corners.iter().map(|point| point.cast().to_array()).collect();
            for _ in 0..4 {
                let wild = self.one_of(&[
                    f32::NAN,
                    f32::INFINITY,
                    -f32::MAX,
                    1e30,
                    -1e15,
                    1e6,
                    -3e3,
                    1e-40,
                ]);
                positions[self.whole(0..count as i32) as usize][self.whole(0..3) as usize] = wild;
            }
            return Geometry::from_buffers(&positions, &triangles).unwrap();
        }
        let mut mesh = Mesh::new(corners, triangles).unwrap();
        if self.0.random() {
            mesh =
                mesh.with_normals((0..count).map(|_| self.direction().into()).collect()).unwrap();
        }
        if self.0.random() {
            mesh = mesh
                .with_colors(
                    (0..count).map(|_| self.color().into()).collect(),
                    ColorEncoding::Linear,
                )
                .unwrap();
        }
        if self.whole(0..4) == 0 {
            let lines = (0..count.min(30)).map(|i| [i, (i * 7 + 1) % count]).collect();
            mesh =
                mesh.with_lines(lines).unwrap().with_points((0..count.min(200)).collect()).unwrap();
        }
        (&mesh
            .with_uvs((0..count).map(|_| [(); 2].map(|()| self.within(2.0) as f32)).collect())
            .unwrap())
            .into()
    }

    fn texture(&mut self) -> Texture {
        let [width, height] = [(); 2].map(|()| self.one_of(&[1, 2, 7, 32]));
        let mut texture =
            Texture::new(Image::from_fn(width, height, |_, _| self.0.random()).unwrap());
        let wrap = [(); 2].map(|()| self.one_of(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]));
        texture.sampler = Sampler {
            filter: self.one_of(&[
                Filter::Nearest,
                Filter::Bilinear,
                Filter::Trilinear,
                Filter::Anisotropic,
                Filter::Pixelated,
            ]),
            wrap,
        };
        texture.transform = Affine2::rotation(degrees(self.within(90.0)));
        texture
    }

    fn physical_material(&mut self) -> Material {
        use Slot::*;
        let slots = [
            MetalRoughness,
            Normal,
            Occlusion,
            SpecularColor,
            ClearcoatNormal,
            SheenRoughness,
            Thickness,
            Anisotropy,
        ];
        let maps = slots
            .into_iter()
            .filter_map(|slot| Some((slot, self.sometimes(0.25, Self::texture)?)))
            .collect();
        let mut share = |chance| self.sometimes(chance, |r| r.0.random()).unwrap_or(0.0);
        let factors = Pbr {
            metallic: share(0.6),
            roughness: share(0.9),
            ior: 3.0 * share(0.9),
            clearcoat: share(0.25),
            clearcoat_roughness: share(0.5),
            sheen_color: [share(0.25), 0.0, 0.0],
            sheen_roughness: share(0.9),
            transmission: share(0.25),
            thickness: share(0.5),
            attenuation_color: [share(0.9); 3],
            attenuation_distance: share(0.9),
            iridescence: share(0.25),
            anisotropy: share(0.25),
            ..Pbr::default()
        };
        Material { maps, ..Material::pbr(self.classic_material(), factors) }
    }

    fn material(&mut self) -> Material {
        self.sometimes(0.3, Self::physical_material).unwrap_or_else(|| self.classic_material())
    }

    fn classic_material(&mut self) -> Material {
        Material {
            back_color: self.sometimes(0.2, Self::color),
            texture: self.sometimes(0.3, Self::texture),
            emissive: self.sometimes(0.2, Self::color).unwrap_or(Color::BLACK),
            emissive_texture: self.sometimes(0.2, Self::texture),
            alpha: self
                .sometimes(0.3, |r| {
                    r.one_of(&[AlphaMode::Mask(0.2), AlphaMode::Blend, AlphaMode::Add])
                })
                .unwrap_or_default(),
            shininess: self.one_of(&[0, 1, 2, 7, 32, 1000]),
            shading: self.one_of(&[
                Shading::Unlit,
                Shading::Flat,
                Shading::Gouraud,
                Shading::Phong,
            ]),
            cull: self.one_of(&[Cull::None, Cull::None, Cull::Back, Cull::Front]),
            ..self.color().into()
        }
    }

    fn style(&mut self) -> Style {
        use DepthTest::*;
        let tests = [Never, NearerOrEqual, Equal, NotEqual, FartherOrEqual, Farther, Always];
        let rect = |r: &mut Self| Rect {
            x: r.whole(0..70) as u32,
            y: r.whole(0..70) as u32,
            width: r.whole(0..99) as u32,
            height: r.whole(0..99) as u32,
        };
        Style {
            fill: self
                .sometimes(0.2, |r| {
                    [Fill::Wireframe, Fill::Outlined(r.color())][r.whole(0..2) as usize]
                })
                .unwrap_or(Fill::Solid),
            line_width: self.one_of(&[0.3, 1.0, 2.5, 9.0]),
            point_size: self.one_of(&[0.5, 1.0, 4.0, 21.0]),
            front_face: self.one_of(&[Winding::CounterClockwise, Winding::Clockwise]),
            depth_test: self.sometimes(0.15, |r| r.one_of(&tests)).unwrap_or(Nearer),
            depth_write: self.0.random_bool(0.9),
            depth_offset: self
                .sometimes(0.15, |r| DepthOffset {
                    slope: r.within(3.0) as f32,
                    constant: r.within(99.0) as f32,
                })
                .unwrap_or_default(),
            scissor: self.sometimes(0.15, rect),
        }
    }

    fn light(&mut self) -> Light {
        let (position, color) = (Point3::origin() + self.vector(3.0), self.color());
        let (distant, spot) = (
            Light::directional(self.direction(), color),
            Light::spot(position, -Unit3::z(), degrees(50.0), color),
        );
        Light {
            shadows: self.0.random_bool(0.15),
            ..self.one_of(&[distant, distant, Light::point(position, color), spot])
        }
    }

    pub fn scene(&mut self) -> Scene {
        let shader = Shader::new(
            |vertex, transforms| {
                (
                    transforms.to_clip * (vertex.position + vertex.normal * 0.1),
                    (vertex.color, vertex.uv, vertex.normal),
                )
            },
            |(color, [u, v], normal), pixel| {
                [
                    color.r * u,
                    v * normal.x,
                    pixel.center.x / 99.0,
                    if pixel.front { color.a } else { 0.5 },
                ]
                .into()
            },
        );
        let mut scene = Scene {
            background: self.color(),
            sort_blended: self.0.random(),
            shadow_size: 48,
            environment: self.sometimes(0.4, |_| Environment::studio()),
            shows_environment: self.0.random_bool(0.1),
            ground_shadow: self.0.random_bool(0.05),
            ambient_occlusion: self.0.random_bool(0.01),
            exposure: self.one_of(&[1.0, 1.0, 1.0, 2.5]),
            tone_map: self.one_of(&[None, None, Some(ToneMap::Neutral)]),
            ..Scene::default()
        };
        scene.background_depth = self.sometimes(0.1, |r| r.one_of(&[0.9, 0.0])).unwrap_or(1.0);
        scene.lights = (0..self.whole(0..4)).map(|_| self.light()).collect();
        for _ in 0..self.one_of(&[0, 0, 0, 1, 3]) {
            scene.clip_planes.push(
                Plane::new(point3(0.0, 0.0, -3.0) + self.vector(1.0), self.direction()).unwrap(),
            );
        }
        for _ in 0..self.whole(1..6) {
            let again = scene
                .objects
                .last()
                .map(|object| object.geometry.clone())
                .filter(|_| self.whole(0..4) == 0);
            let object = Object::new(again.unwrap_or_else(|| self.geometry()))
                .with_material(self.material())
                .with_style(self.style());
            let squeeze = Affine3::scale_axes([self.one_of(&[1.0, 1.0, 1.0, -1.0, 0.0]), 1.0, 1.0]);
            scene.add(Object {
                shader: self.sometimes(0.15, |_| shader.clone()),
                ..object.moved(squeeze)
            });
        }
        scene
    }
}
