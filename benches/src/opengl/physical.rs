//! A physically based scene, lit as renderers on GPUs light one: from cube maps and a table.

use anyhow::{Error, Result};
use glow::HasContext;
use uvn_raster::prelude::*;

use super::context::OpenGl;
use super::drawing::{Drawing, upload_texture};
use super::program::{self, Output};
use crate::physical::Physical;

impl<'a> Drawing<'a> {
    /// Sets the context up to draw `scene`.
    pub fn physical(context: &'a mut OpenGl, scene: &Physical) -> Result<Self> {
        let mut drawing = Self::new(context, &scene.sample, Output::Color)?;
        let (gl, material) = (drawing.gl, &scene.sample.material);
        let uv_scale = material.texture.as_ref().map_or(Affine2::identity(), |it| it.transform)
            * vector2(1.0, 1.0);
        let [base, emissive] =
            [material.color, material.emissive].map(|it| program::list(&it.rgb()));
        program::link(
            gl,
            &format!(
                "#define MAPPED {}\nconst vec3 base = vec3({base}), emissive = vec3({emissive});
            const vec2 uv_scale = vec2({});\n{}",
                u8::from(material.texture.is_some()),
                program::list(&uv_scale.cast().to_array()),
                include_str!("physical.glsl"),
            ),
        )?;
        let colors = material.emissive_texture.iter().map(|map| (map, glow::SRGB8_ALPHA8));
        let numbers = material.maps.values().map(|map| (map, glow::RGBA8));
        for (unit, (map, format)) in (1..).zip(colors.chain(numbers)) {
            upload_texture(gl, unit, map, format)?;
        }

        let entry =
            |at: u16| uvn_raster::split_sum(f32::from(at % 32) / 31.0, f32::from(at / 32) / 31.0);
        bind(gl, 5, glow::TEXTURE_2D, 1)?;
        let table: Vec<_> = (0..1024).map(entry).map(|[scale, bias]| [scale, bias, 0.0]).collect();
        fill(gl, glow::TEXTURE_2D, 0, 32, &table);
        bind(gl, 6, glow::TEXTURE_CUBE_MAP, 5)?;
        (0..5).for_each(|level| fill_cube(gl, level, 256 >> level, level as f32 / 4.0));
        bind(gl, 7, glow::TEXTURE_CUBE_MAP, 1)?;
        fill_cube(gl, 0, 32, 1.0);
        drawing.factors.clone_from(&scene.factors);
        Ok(drawing)
    }
}

/// A new texture of so many levels.
fn bind(gl: &glow::Context, unit: u32, target: u32, levels: u32) -> Result<()> {
    let settings = [
        (
            glow::TEXTURE_MIN_FILTER,
            if levels > 1 { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR },
        ),
        (glow::TEXTURE_MAX_LEVEL, levels - 1),
        (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
        (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
    ];
    // SAFETY: the context is current.
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(target, Some(gl.create_texture().map_err(Error::msg)?));
        for (name, value) in settings {
            gl.tex_parameter_i32(target, name, value.cast_signed());
        }
    }
    Ok(())
}

fn fill(gl: &glow::Context, target: u32, level: i32, side: i32, texels: &[[f32; 3]]) {
    assert_eq!(texels.len(), (side * side) as usize);
    let bytes = glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels)));
    let format = glow::RGBA32F.cast_signed();
    // SAFETY: the context is current, and the slice holds the whole level.
    unsafe { gl.tex_image_2d(target, level, format, side, side, 0, glow::RGB, glow::FLOAT, bytes) }
}

fn fill_cube(gl: &glow::Context, level: i32, side: i32, roughness: f32) {
    let studio = Environment::studio();
    for face in 0..6 {
        let texel = |index: i32| {
            let [s, t] = [index % side, index / side]
                .map(|at| f64::from(2 * at + 1 - side) / f64::from(side));
            let faces = [
                [1.0, -t, -s],
                [-1.0, -t, s],
                [s, 1.0, t],
                [s, -1.0, -t],
                [s, -t, 1.0],
                [-s, -t, -1.0],
            ];
            studio.light_from(faces[face as usize].into(), roughness).rgb()
        };
        let texels: Vec<_> = (0..side * side).map(texel).collect();
        fill(gl, glow::TEXTURE_CUBE_MAP_POSITIVE_X + face, level, side, &texels);
    }
}
