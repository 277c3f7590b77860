//! A sample's shading, in GLSL.

use anyhow::{Error, Result, ensure};
use glow::HasContext;
use uvn_raster::prelude::*;

use crate::scenes::{AMBIENT, Sample, TO_LIGHT};

/// What OpenGL writes at each pixel.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// The shaded colour, in sRGB.
    Color,
    /// One more than the primitive's index, in little-endian bytes.
    Ids,
}

pub(super) fn install(gl: &glow::Context, sample: &Sample, output: Output) -> Result<()> {
    link(gl, &source(sample, output))
}

/// Uses the program whose two stages this source has.
pub(super) fn link(gl: &glow::Context, source: &str) -> Result<()> {
    // SAFETY: the context is current.
    unsafe {
        let program = gl.create_program().map_err(Error::msg)?;
        for (kind, stage) in [(glow::VERTEX_SHADER, "VERTEX"), (glow::FRAGMENT_SHADER, "FRAGMENT")]
        {
            let shader = gl.create_shader(kind).map_err(Error::msg)?;
            gl.shader_source(shader, &format!("#version 450\n#define {stage}\n{source}"));
            gl.compile_shader(shader);
            ensure!(gl.get_shader_compile_status(shader), gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        ensure!(gl.get_program_link_status(program), gl.get_program_info_log(program));
        gl.use_program(Some(program));
    }
    Ok(())
}

/// The material's constants are compiled in, which only helps the driver.
fn source(sample: &Sample, output: Output) -> String {
    let Sample { material, mesh, style, .. } = sample;
    let mode = match output {
        Output::Ids => "IDS".into(),
        Output::Color if sample.striped => "STRIPED".into(),
        Output::Color => format!("{:?}", material.shading).to_uppercase(),
    };
    let flags = [
        ("COLORED", mesh.colors().is_some()),
        ("TEXTURED", material.texture.is_some()),
        ("TWO_SIDED", material.cull != Cull::Back),
        ("SIZED", style.point_size != 1.0),
    ];
    format!(
        "#define {mode}\n{}
        const vec4 base = vec4({}), specular = vec4({});
        const vec3 to_light = vec3({});
        const float ambient = {AMBIENT:e}, shininess = {}, point_size = {:e};\n{}",
        flags.map(|(name, on)| format!("#define {name} {}\n", u8::from(on))).concat(),
        list(&<[f32; 4]>::from(material.color)),
        list(&<[f32; 4]>::from(material.specular)),
        list(&TO_LIGHT),
        material.shininess,
        style.point_size,
        include_str!("sample.glsl"),
    )
}

pub(super) fn list(values: &[f32]) -> String {
    values.iter().map(|value| format!("{value:e}")).collect::<Vec<_>>().join(", ")
}
