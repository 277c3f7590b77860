//! Writing PLY.

use std::io::{self, BufWriter, Write};

use crate::formats::encoding::{Encoding, Printable, fits_f32, is_point_cloud};
use uvn_kernel::mesh::Mesh;

/// Writes the mesh with all its vertex attributes, lines and points. It is binary, little-endian,
/// unless `encoding` asks for text.
///
/// Each attribute gets the narrowest type that keeps every bit. Colours are written as sRGB.
pub(crate) fn write(mesh: &Mesh, encoding: Encoding, out: impl Write) -> io::Result<()> {
    let out =
        &mut Body { out: BufWriter::new(out), is_text: encoding == Encoding::Text, in_row: false };
    let columns = vertex_columns(mesh);
    let points = if is_point_cloud(mesh) { &[] } else { mesh.points() };

    let storage = if out.is_text { "ascii" } else { "binary_little_endian" };
    writeln!(out.out, "ply\nformat {storage} 1.0\nelement vertex {}", mesh.positions().len())?;
    for Columns { names, kind, .. } in &columns {
        names.iter().try_for_each(|name| writeln!(out.out, "property {} {name}", kind.name()))?;
    }
    let tables = [
        ("face", "list uchar int vertex_indices", mesh.triangles().as_flattened(), 3),
        ("edge", "int vertex1\nproperty int vertex2", mesh.lines().as_flattened(), 2),
        ("point", "int vertex", points, 1),
    ];
    for (name, properties, indices, corners) in tables.iter().filter(|table| !table.2.is_empty()) {
        writeln!(out.out, "element {name} {}\nproperty {properties}", indices.len() / corners)?;
    }
    writeln!(out.out, "end_header")?;

    for vertex in 0..mesh.positions().len() {
        for Columns { names, kind, values } in &columns {
            let row = &values[vertex * names.len()..][..names.len()];
            row.iter().try_for_each(|&value| out.value(*kind, value))?;
        }
        out.end_row()?;
    }
    for row in tables.iter().flat_map(|&(.., indices, corners)| indices.chunks(corners)) {
        if row.len() == 3 {
            out.value(Kind::Byte, 3.0)?;
        }
        row.iter().try_for_each(|&index| out.value(Kind::Int, index.into()))?;
        out.end_row()?;
    }
    out.out.flush()
}

#[derive(Clone, Copy)]
enum Kind {
    Byte,
    Int,
    Float,
    Double,
}

impl Kind {
    fn name(self) -> &'static str {
        ["uchar", "int", "float", "double"][self as usize]
    }
}

/// One attribute, vertex by vertex.
struct Columns {
    names: &'static [&'static str],
    kind: Kind,
    values: Vec<f64>,
}

impl Columns {
    fn real(names: &'static [&'static str], values: impl IntoIterator<Item: Into<f64>>) -> Self {
        let values: Vec<f64> = values.into_iter().map(Into::into).collect();
        let kind = if values.iter().copied().all(fits_f32) { Kind::Float } else { Kind::Double };
        Self { names, kind, values }
    }

    fn colors(colors: &[[f32; 4]]) -> Self {
        let channels = if colors.iter().all(|color| color[3] == 1.0) { 3 } else { 4 };
        let names = &["red", "green", "blue", "alpha"][..channels];
        let values = colors.iter().flat_map(|color| &color[..channels]).copied();
        let byte = |value: f32| (value * 255.0 + 0.5) as u8;
        if values.clone().all(|value| f32::from(byte(value)) / 255.0 == value) {
            Self { kind: Kind::Byte, ..Self::real(names, values.map(byte)) }
        } else {
            Self::real(names, values)
        }
    }
}

fn vertex_columns(mesh: &Mesh) -> Vec<Columns> {
    let positions =
        Columns::real(&["x", "y", "z"], mesh.positions().iter().flat_map(|p| p.to_array()));
    let normals = mesh
        .normals()
        .map(|all| Columns::real(&["nx", "ny", "nz"], all.iter().flat_map(|n| n.to_array())));
    let uvs = mesh.uvs().map(|uvs| Columns::real(&["s", "t"], uvs.as_flattened().iter().copied()));
    let colors = mesh.colors().map(|colors| Columns::colors(&colors.to_srgb()));
    [Some(positions), normals, uvs, colors].into_iter().flatten().collect()
}

struct Body<W> {
    out: W,
    is_text: bool,
    in_row: bool,
}

impl<W: Write> Body<W> {
    #[inline(always)]
    fn value(&mut self, kind: Kind, value: f64) -> io::Result<()> {
        if self.is_text && std::mem::replace(&mut self.in_row, true) {
            self.out.write_all(b" ")?;
        }
        match kind {
            Kind::Byte | Kind::Int if self.is_text => (value as u32).write(&mut self.out),
            // Even a float gets the digits of a double, since text is read as one.
            _ if self.is_text => value.write(&mut self.out),
            Kind::Byte => self.out.write_all(&[value as u8]),
            Kind::Int => self.out.write_all(&(value as u32).to_le_bytes()),
            Kind::Float => self.out.write_all(&(value as f32).to_le_bytes()),
            Kind::Double => self.out.write_all(&value.to_le_bytes()),
        }
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.in_row = false;
        if self.is_text { self.out.write_all(b"\n") } else { Ok(()) }
    }
}
