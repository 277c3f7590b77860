//! A sample, uploaded and ready to draw.

use anyhow::{Error, Result, ensure};
use glow::HasContext;
use uvn_raster::prelude::*;

use super::context::OpenGl;
use crate::scenes::{AMBIENT, Sample, TO_LIGHT};

/// What OpenGL writes at each pixel.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// The shaded colour, in sRGB.
    Color,
    /// One more than the triangle's index, in little-endian bytes.
    Ids,
}

/// Buffers uploaded and shaders compiled. It owns the context's state until it is dropped.
pub struct Drawing<'a> {
    gl: &'a glow::Context,
    size: [u32; 2],
    index_count: i32,
}

impl<'a> Drawing<'a> {
    /// Sets the context up to draw `sample`.
    pub fn new(context: &'a mut OpenGl, sample: &Sample, output: Output) -> Result<Self> {
        let gl = &context.gl;
        let [width, height] = sample.size.map(u32::cast_signed);
        // SAFETY: the context is current, and every pointer comes from a slice.
        unsafe {
            gl.bind_framebuffer(
                glow::FRAMEBUFFER,
                Some(gl.create_framebuffer().map_err(Error::msg)?),
            );
            let color = if output == Output::Ids { glow::RGBA8 } else { glow::SRGB8_ALPHA8 };
            for (point, format) in [
                (glow::COLOR_ATTACHMENT0, color),
                (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT32F),
            ] {
                let buffer = Some(gl.create_renderbuffer().map_err(Error::msg)?);
                gl.bind_renderbuffer(glow::RENDERBUFFER, buffer);
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, buffer);
            }
            gl.viewport(0, 0, width, height);
            gl.enable(glow::FRAMEBUFFER_SRGB);
            gl.disable(glow::DITHER);
            gl.clear_color(0.0, 0.0, 0.0, f32::from(output == Output::Color));
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::GREATER);
            gl.clear_depth_f32(0.0);
            gl.enable(glow::CULL_FACE);
            match sample.material.cull {
                Cull::None => gl.disable(glow::CULL_FACE),
                Cull::Back => gl.cull_face(glow::BACK),
                Cull::Front => gl.cull_face(glow::FRONT),
            }

            gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::msg)?));
            let vertices = sample.vertices();
            for (target, bytes) in [
                (glow::ARRAY_BUFFER, bytemuck::cast_slice(&vertices)),
                (glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(sample.mesh.triangles())),
            ] {
                gl.bind_buffer(target, Some(gl.create_buffer().map_err(Error::msg)?));
                gl.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
            }
            for attribute in 0..3 {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_pointer_f32(
                    attribute,
                    3,
                    glow::FLOAT,
                    false,
                    36,
                    12 * attribute as i32,
                );
            }

            let program = gl.create_program().map_err(Error::msg)?;
            for (kind, stage) in
                [(glow::VERTEX_SHADER, "VERTEX"), (glow::FRAGMENT_SHADER, "FRAGMENT")]
            {
                let shader = gl.create_shader(kind).map_err(Error::msg)?;
                gl.shader_source(shader, &source(sample, output, stage));
                gl.compile_shader(shader);
                ensure!(gl.get_shader_compile_status(shader), gl.get_shader_info_log(shader));
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            ensure!(gl.get_program_link_status(program), gl.get_program_info_log(program));
            gl.use_program(Some(program));
            ensure!(gl.get_error() == glow::NO_ERROR, "OpenGL refused the set-up");
        }
        Ok(Self { gl, size: sample.size, index_count: 3 * sample.mesh.triangles().len() as i32 })
    }

    /// Clears, draws, and waits for the picture. Nothing is read back.
    pub fn draw(&self) {
        // SAFETY: the context is current, and the mesh's indices are in range.
        unsafe {
            self.gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            self.gl.draw_elements(glow::TRIANGLES, self.index_count, glow::UNSIGNED_INT, 0);
            self.gl.finish();
        }
    }

    /// Draws, and reads the picture back.
    pub fn picture(&self) -> Result<Image> {
        let [width, height] = self.size;
        let mut pixels = vec![[0; 4]; (width * height) as usize];
        let bytes = glow::PixelPackData::Slice(Some(pixels.as_flattened_mut()));
        self.draw();
        // SAFETY: the context is current, and the slice holds the whole frame.
        unsafe {
            self.gl.read_pixels(
                0,
                0,
                width as i32,
                height as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                bytes,
            )
        };
        Ok(Image::new(width, height, pixels)?)
    }
}

/// The shader, with the sample's constants compiled in, which only helps the driver.
fn source(sample: &Sample, output: Output, stage: &str) -> String {
    let Sample { material, camera, mesh, .. } = sample;
    let list =
        |values: &[f32]| values.iter().map(|v| format!("{v:e}")).collect::<Vec<_>>().join(", ");
    let color = |Color { r, g, b, .. }| list(&[r, g, b]);
    let mode = if output == Output::Ids {
        "IDS".into()
    } else {
        format!("{:?}", material.shading).to_uppercase()
    };
    format!(
        "#version 450\n#define {stage}\n#define {mode}\n#define COLORED {}\n#define TWO_SIDED {}
        const mat4 to_clip = mat4({}), to_view = mat4({});
        const vec3 base = vec3({}), specular = vec3({}), to_light = vec3({});
        const float ambient = {AMBIENT:e}, shininess = {};\n{}",
        u8::from(mesh.colors().is_some()),
        u8::from(material.cull != Cull::Back),
        list(camera.view_projection(OneToZero).cast().to_columns().as_flattened()),
        list(camera.pose.view().cast().to_columns().as_flattened()),
        color(material.color),
        color(material.specular),
        list(&TO_LIGHT),
        material.shininess,
        include_str!("sample.glsl"),
    )
}
