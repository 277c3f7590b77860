//! A sample in the `euc` crate.

use euc::buffer::Buffer2d;
use euc::rasterizer::{BackfaceCullingEnabled, Triangles};
use euc::{DepthStrategy, Pipeline, Target};
use uvn_benches::scenes::{AMBIENT, Sample, TO_LIGHT};
use uvn_raster::prelude::*;

type Vertex = [f32; 12];
type Triple = (f32, f32, f32);

pub(super) struct Euc {
    shader: Stages,
    corners: Vec<Vertex>,
    color: Buffer2d<[u8; 4]>,
    depth: Buffer2d<f32>,
}

struct Stages {
    to_clip: Projective<World, Clip<OneToZero>, f32>,
    to_view: Affine3<World, View, f32>,
    material: Material,
}

impl Euc {
    /// euc has no indices and does not clip, so it is spared, in advance, whatever reaches the near plane.
    pub(super) fn new(sample: &Sample) -> Self {
        let Sample { mesh, camera, material, size, .. } = sample;
        let in_front = |&index: &u32| {
            -camera.pose.to_view(mesh.positions()[index as usize]).z > camera.lens.near()
        };
        let triangles = mesh.triangles().iter().filter(|triangle| triangle.iter().all(in_front));
        let (vertices, size) = (sample.vertices(), size.map(|side| side as usize));
        Self {
            shader: Stages {
                to_clip: camera.view_projection(OneToZero).cast(),
                to_view: camera.pose.view().cast(),
                material: material.clone(),
            },
            corners: triangles.flatten().map(|&index| vertices[index as usize]).collect(),
            color: Buffer2d::new(size, [0; 4]),
            depth: Buffer2d::new(size, 0.0),
        }
    }

    pub(super) fn draw(&mut self) {
        self.color.clear([0, 0, 0, 255]);
        self.depth.clear(0.0);
        let depth = Some(&mut self.depth);
        self.shader.draw::<Triangles<_, BackfaceCullingEnabled>, _>(
            &self.corners,
            &mut self.color,
            depth,
        );
    }

    pub(super) fn picture(&mut self) -> Result<Image, Error> {
        self.draw();
        let [width, height] = self.color.size();
        Image::new(width as u32, height as u32, self.color.as_ref().to_vec())
    }
}

impl Pipeline for Stages {
    type Vertex = Vertex;
    /// The position in view space, and the normal there; or, unlit, only the colour.
    type VsOut = (Triple, Triple);
    type Pixel = [u8; 4];

    #[inline(always)]
    fn vert(&self, vertex: &Vertex) -> ([f32; 4], Self::VsOut) {
        let [position, normal, color] = [0, 1, 2].map(|i| vertex.as_chunks::<3>().0[i]);
        let position = Point3::from(position);
        let varyings = match self.material.shading {
            Shading::Unlit => [color; 2],
            _ => [(self.to_view * position).into(), (self.to_view * Vector3::from(normal)).into()],
        };
        ((self.to_clip * position).to_array(), varyings.map(Triple::from).into())
    }

    #[inline(always)]
    fn frag(&self, &(first, second): &Self::VsOut) -> [u8; 4] {
        let Material { color, specular, shininess, shading, .. } = self.material;
        if shading == Shading::Unlit {
            return Color::linear(first.0, first.1, first.2).to_srgba();
        }
        let unit = |vector: Vector3<View, f32>| vector * (1.0 / vector.length_squared().sqrt());
        let [from_eye, normal] = [first, second].map(|(x, y, z)| unit(Vector3::new(x, y, z)));
        let incidence = normal.dot(TO_LIGHT);
        let cosine = normal.dot(unit(Vector3::from(TO_LIGHT) - from_eye)).clamp(0.0, 1.0);
        #[expect(clippy::disallowed_methods, reason = "the peer gets the quickest power")]
        let highlight =
            if incidence > 0.0 && cosine > 0.5 { cosine.powi(shininess as i32) } else { 0.0 };
        let shine = |base: f32, gloss: f32| {
            base * (AMBIENT + incidence.clamp(0.0, 1.0)) + gloss * highlight
        };
        Color::linear(
            shine(color.r, specular.r),
            shine(color.g, specular.g),
            shine(color.b, specular.b),
        )
        .to_srgba()
    }

    #[inline(always)]
    fn get_depth_strategy(&self) -> DepthStrategy {
        DepthStrategy::IfMoreWrite
    }
}
