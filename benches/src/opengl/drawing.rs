//! A sample, uploaded and ready to draw.

use anyhow::{Error, Result, ensure};
use glow::HasContext;
use uvn_raster::prelude::*;

use super::context::OpenGl;
use super::program::{self, Output};
use crate::scenes::Sample;

/// Buffers uploaded and shaders compiled. It owns the context's state until it is dropped.
pub struct Drawing<'a> {
    pub(super) gl: &'a glow::Context,
    size: [i32; 2],
    /// What is drawn into and, if that is multisampled, what it is resolved into.
    targets: (glow::Framebuffer, Option<glow::Framebuffer>),
    mode: u32,
    index_count: i32,
    /// For each instance, its matrices to clip and to view space.
    matrices: Vec<[[[f32; 4]; 4]; 2]>,
    /// For each instance of a physically based scene, its metalness and roughness.
    pub(super) factors: Vec<[f32; 2]>,
    writes_depth: bool,
}

impl<'a> Drawing<'a> {
    /// Sets the context up to draw `sample`.
    pub fn new(context: &'a mut OpenGl, sample: &Sample, output: Output) -> Result<Self> {
        let (gl, Sample { mesh, camera, .. }) = (&context.gl, sample);
        let (mode, indices) = match (mesh.lines(), mesh.points()) {
            ([], []) => (glow::TRIANGLES, mesh.triangles().as_flattened()),
            (lines, []) => (glow::LINES, lines.as_flattened()),
            (_, points) => (glow::POINTS, points),
        };
        let size = sample.size.map(u32::cast_signed);
        let format = if output == Output::Ids { glow::RGBA8 } else { glow::SRGB8_ALPHA8 };
        let targets = match sample.samples {
            Samples::One => (framebuffer(gl, size, format, 0)?, None),
            Samples::Four => {
                (framebuffer(gl, size, format, 4)?, Some(framebuffer(gl, size, format, 0)?))
            }
        };
        set_state(gl, sample, output);
        upload(gl, sample, indices)?;
        program::install(gl, sample, output)?;
        // SAFETY: the context is current.
        ensure!(unsafe { gl.get_error() } == glow::NO_ERROR, "OpenGL refused the set-up");

        let matrices = sample.instances.iter().map(|&place| {
            [
                (camera.view_projection(OneToZero) * place).cast().to_columns(),
                (camera.pose.view() * place).cast().to_columns(),
            ]
        });
        let writes_depth = sample.material.alpha != AlphaMode::Blend;
        Ok(Self {
            gl,
            size,
            targets,
            mode,
            index_count: indices.len() as i32,
            matrices: matrices.collect(),
            factors: Vec::new(),
            writes_depth,
        })
    }

    /// Clears, draws, resolves any samples, and waits for the picture. Nothing is read back.
    pub fn draw(&self) {
        let (gl, [width, height]) = (self.gl, self.size);
        // SAFETY: the context is current, and the mesh's indices are in range.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.targets.0));
            gl.depth_mask(true);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.depth_mask(self.writes_depth);
            for (instance, matrices) in self.matrices.iter().enumerate() {
                if let Some(factors) = self.factors.get(instance) {
                    gl.uniform_2_f32_slice(Some(&glow::NativeUniformLocation(2)), factors);
                }
                gl.uniform_matrix_4_f32_slice(
                    Some(&glow::NativeUniformLocation(0)),
                    false,
                    bytemuck::cast_slice(matrices),
                );
                gl.draw_elements(self.mode, self.index_count, glow::UNSIGNED_INT, 0);
            }
            if let Some(resolved) = self.targets.1 {
                gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(resolved));
                gl.blit_framebuffer(
                    0,
                    0,
                    width,
                    height,
                    0,
                    0,
                    width,
                    height,
                    glow::COLOR_BUFFER_BIT,
                    glow::NEAREST,
                );
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(resolved));
            }
            gl.finish();
        }
    }

    /// Draws, and reads the picture back.
    pub fn picture(&self) -> Result<Image> {
        let [width, height] = self.size;
        let mut pixels = vec![[0; 4]; (width * height) as usize];
        let bytes = glow::PixelPackData::Slice(Some(pixels.as_flattened_mut()));
        self.draw();
        // SAFETY: the context is current, and the slice holds the whole frame.
        unsafe { self.gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, bytes) };
        Ok(Image::new(width as u32, height as u32, pixels)?)
    }
}

fn framebuffer(
    gl: &glow::Context,
    [width, height]: [i32; 2],
    color: u32,
    samples: i32,
) -> Result<glow::Framebuffer> {
    // SAFETY: the context is current.
    unsafe {
        let framebuffer = gl.create_framebuffer().map_err(Error::msg)?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        for (point, format) in
            [(glow::COLOR_ATTACHMENT0, color), (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT32F)]
        {
            let buffer = Some(gl.create_renderbuffer().map_err(Error::msg)?);
            gl.bind_renderbuffer(glow::RENDERBUFFER, buffer);
            gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, width, height);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, buffer);
        }
        Ok(framebuffer)
    }
}

fn set_state(gl: &glow::Context, sample: &Sample, output: Output) {
    let Sample { material, style, size: [width, height], .. } = sample;
    let switches = [
        (glow::FRAMEBUFFER_SRGB, true),
        (glow::DEPTH_TEST, true),
        (glow::DITHER, false),
        (glow::PROGRAM_POINT_SIZE, style.point_size != 1.0),
        (glow::MULTISAMPLE, sample.samples == Samples::Four),
        (glow::CULL_FACE, material.cull != Cull::None),
        (glow::BLEND, material.alpha == AlphaMode::Blend),
    ];
    // SAFETY: the context is current.
    unsafe {
        switches
            .into_iter()
            .for_each(|(switch, on)| if on { gl.enable(switch) } else { gl.disable(switch) });
        gl.viewport(0, 0, width.cast_signed(), height.cast_signed());
        gl.clear_color(0.0, 0.0, 0.0, f32::from(output == Output::Color));
        gl.clear_depth_f32(0.0);
        gl.depth_func(glow::GREATER);
        gl.cull_face(if material.cull == Cull::Front { glow::FRONT } else { glow::BACK });
        gl.blend_func_separate(
            glow::SRC_ALPHA,
            glow::ONE_MINUS_SRC_ALPHA,
            glow::ONE,
            glow::ONE_MINUS_SRC_ALPHA,
        );
        gl.polygon_mode(
            glow::FRONT_AND_BACK,
            if style.fill == Fill::Wireframe { glow::LINE } else { glow::FILL },
        );
        gl.line_width(style.line_width);
    }
}

fn upload(gl: &glow::Context, sample: &Sample, indices: &[u32]) -> Result<()> {
    let vertices = sample.vertices();
    // SAFETY: the context is current, and every pointer comes from a slice of the right size.
    unsafe {
        gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::msg)?));
        for (target, bytes) in [
            (glow::ARRAY_BUFFER, bytemuck::cast_slice(&vertices)),
            (glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices)),
        ] {
            gl.bind_buffer(target, Some(gl.create_buffer().map_err(Error::msg)?));
            gl.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
        }
        for (attribute, (first, count)) in (0..).zip([(0, 3), (3, 3), (6, 4), (10, 2)]) {
            gl.enable_vertex_attrib_array(attribute);
            gl.vertex_attrib_pointer_f32(attribute, count, glow::FLOAT, false, 48, 4 * first);
        }
    }
    let texture = sample.material.texture.as_ref();
    texture.map_or(Ok(()), |texture| upload_texture(gl, 0, texture, glow::SRGB8_ALPHA8))
}

pub(super) fn upload_texture(
    gl: &glow::Context,
    unit: u32,
    texture: &Texture,
    format: u32,
) -> Result<()> {
    // SAFETY: the context is current, and the slice holds the whole image.
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit);
        let image = texture.image.decode()?;
        let bottom_up: Vec<_> =
            image.pixels().rchunks(image.width() as usize).flatten().copied().collect();
        let texels = glow::PixelUnpackData::Slice(Some(bottom_up.as_flattened()));
        let [width, height, format] = [image.width(), image.height(), format].map(u32::cast_signed);
        gl.bind_texture(glow::TEXTURE_2D, Some(gl.create_texture().map_err(Error::msg)?));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            format,
            width,
            height,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            texels,
        );
        gl.generate_mipmap(glow::TEXTURE_2D);
        let (shrunk, enlarged) = match texture.sampler.filter {
            Filter::Nearest => (glow::NEAREST, glow::NEAREST),
            Filter::Bilinear => (glow::LINEAR, glow::LINEAR),
            _ => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
        };
        let [across, up] = texture.sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => glow::REPEAT,
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Mirror => glow::MIRRORED_REPEAT,
        });
        let names = [
            glow::TEXTURE_MIN_FILTER,
            glow::TEXTURE_MAG_FILTER,
            glow::TEXTURE_WRAP_S,
            glow::TEXTURE_WRAP_T,
        ];
        for (name, value) in names.into_iter().zip([shrunk, enlarged, across, up]) {
            gl.tex_parameter_i32(glow::TEXTURE_2D, name, value.cast_signed());
        }
    }
    Ok(())
}
