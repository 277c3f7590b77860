//! Writing PLY.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use uvn_kernel::mesh::Mesh;

use crate::formats::encoding::{
    ByVertex, Encoding, Printable, fits_f32, is_point_cloud, shared_properties,
};
use crate::model::{Asset, Attribute, Number, Property};

/// Writes all that shows as one mesh, with its vertex attributes, lines and points. It is binary,
/// little-endian, unless `encoding` asks for text.
///
/// Coordinates get the narrowest type that keeps every bit. Colours are sRGB bytes, since many
/// programs read no others.
pub(crate) fn write(asset: &Asset, encoding: Encoding, out: impl Write) -> uvn_kernel::Result<()> {
    let posture = asset.posture()?;
    let properties = shared_properties(asset, &posture).unwrap_or_default();
    let (mut mesh, mut face_columns) = (asset.shared_mesh()?, Vec::new());
    let can_join = properties.iter().all(Vec::is_empty) && !is_point_cloud(&mesh);
    if can_join && posture.parts().any(|placed| asset.parts[placed.part].repeats_positions) {
        mesh = Arc::new(mesh.welded());
        if let Some((shared, columns)) = with_seams_in_faces(&mesh)? {
            (mesh, face_columns) = (Arc::new(shared), columns);
        }
    }
    let mut columns = vertex_columns(&mesh);
    let count = properties.first().map_or(0, Vec::len);
    columns
        .extend((0..count).map(|place| Columns::custom(properties.iter().map(|own| own[place]))));
    Ok(write_tables(&mesh, [&columns, &face_columns], encoding, out)?)
}

/// The mesh with fewer vertices, if it has so few once its faces hold its texture coordinates, and
/// its colours where each face has one.
fn with_seams_in_faces(mesh: &Mesh) -> uvn_kernel::Result<Option<(Mesh, Vec<Columns>)>> {
    let kept = ByVertex::in_ply(mesh);
    let (uvs, colors) = (mesh.uvs(), mesh.colors().filter(|_| !kept.colors));
    if uvs.is_none() && colors.is_none() || mesh.lines().len() + mesh.points().len() > 0 {
        return Ok(None);
    }
    let corners = mesh.triangles().as_flattened().iter().map(|&vertex| vertex as usize);
    let uvs = uvs.map(|uvs| Columns {
        list: Some(6),
        ..Columns::real(&["texcoord"], corners.clone().flat_map(|vertex| uvs[vertex]))
    });
    let colors = colors.map(|colors| {
        let all = colors.to_srgb();
        Columns::colors(&corners.step_by(3).map(|vertex| all[vertex]).collect::<Vec<_>>())
    });
    let shared = kept.welded(mesh)?;
    let is_smaller = shared.positions().len() < mesh.positions().len();
    Ok(is_smaller.then(|| (shared, uvs.into_iter().chain(colors).collect())))
}

fn write_tables(
    mesh: &Mesh,
    [columns, face_columns]: [&[Columns]; 2],
    encoding: Encoding,
    out: impl Write,
) -> io::Result<()> {
    let out =
        &mut Body { out: BufWriter::new(out), is_text: encoding == Encoding::Text, in_row: false };
    let points = if is_point_cloud(mesh) { &[] } else { mesh.points() };

    let storage = if out.is_text { "ascii" } else { "binary_little_endian" };
    writeln!(out.out, "ply\nformat {storage} 1.0\nelement vertex {}", mesh.positions().len())?;
    columns.iter().try_for_each(|it| it.declare(&mut out.out))?;
    let lines = mesh.lines().as_flattened();
    let tables = [
        ("face", "list uchar int vertex_indices", mesh.triangles().as_flattened(), 3, face_columns),
        ("edge", "int vertex1\nproperty int vertex2", lines, 2, &[]),
        ("point", "int vertex", points, 1, &[]),
    ];
    for (name, properties, indices, corners, more) in tables.iter().filter(|it| !it.2.is_empty()) {
        writeln!(out.out, "element {name} {}\nproperty {properties}", indices.len() / corners)?;
        more.iter().try_for_each(|it| it.declare(&mut out.out))?;
    }
    writeln!(out.out, "end_header")?;

    for vertex in 0..mesh.positions().len() {
        out.end_row(columns, vertex)?;
    }
    for (.., indices, corners, more) in tables {
        for (row, indices) in indices.chunks(corners).enumerate() {
            if corners == 3 {
                out.value(Number::U8, 3.0)?;
            }
            indices.iter().try_for_each(|&index| out.value(Number::I32, index.into()))?;
            out.end_row(more, row)?;
        }
    }
    out.out.flush()
}

fn name_of(kind: Number) -> &'static str {
    match kind {
        Number::I8 => "char",
        Number::U8 => "uchar",
        Number::I16 => "short",
        Number::U16 => "ushort",
        Number::I32 => "int",
        Number::U32 => "uint",
        Number::I64 => "int64",
        Number::F32 => "float",
        Number::F64 => "double",
    }
}

/// One attribute, row by row.
struct Columns {
    names: Vec<String>,
    /// How many numbers each row has, if they are one list.
    list: Option<u8>,
    kind: Number,
    values: Vec<f64>,
}

impl Columns {
    fn real(names: &[&str], values: impl IntoIterator<Item: Into<f64>>) -> Self {
        let values: Vec<f64> = values.into_iter().map(Into::into).collect();
        let kind = if values.iter().copied().all(fits_f32) { Number::F32 } else { Number::F64 };
        Self { names: names.iter().map(|&name| name.into()).collect(), list: None, kind, values }
    }

    fn declare(&self, out: &mut impl Write) -> io::Result<()> {
        let (list, kind) = (self.list.map_or("", |_| "list uchar "), name_of(self.kind));
        self.names.iter().try_for_each(|name| writeln!(out, "property {list}{kind} {name}"))
    }

    fn colors(colors: &[[f32; 4]]) -> Self {
        let channels = if colors.iter().all(|color| color[3] == 1.0) { 3 } else { 4 };
        let names = &["red", "green", "blue", "alpha"][..channels];
        let bytes =
            colors.iter().flat_map(|color| &color[..channels]).map(|it| (it * 255.0 + 0.5) as u8);
        Self { kind: Number::U8, ..Self::real(names, bytes) }
    }

    /// One property, from each part in turn.
    fn custom<'a>(of_parts: impl Iterator<Item = &'a Property> + Clone) -> Self {
        let mut columns = Self::real(&[], of_parts.clone().flat_map(Property::values));
        for property in of_parts.take(1) {
            let Attribute::Custom(name) = &property.attribute else { continue };
            let name =
                name.replace(|letter: char| letter.is_whitespace() || letter.is_control(), "_");
            columns.kind = property.number();
            columns.names = match property.width() {
                1 if !name.is_empty() => vec![name],
                width => (0..width).map(|place| format!("{name}_{place}")).collect(),
            };
        }
        columns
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
    fn value(&mut self, kind: Number, value: f64) -> io::Result<()> {
        if self.is_text && std::mem::replace(&mut self.in_row, true) {
            self.out.write_all(b" ")?;
        }
        match kind {
            _ if !self.is_text => self.out.write_all(&kind.encode(value)[..kind.size()]),
            // Even a float gets the digits of a double, since text is read as one.
            Number::F32 | Number::F64 => value.write(&mut self.out),
            _ => (value as i64).write(&mut self.out),
        }
    }

    /// Adds a row's values in these columns, and ends it.
    #[inline(always)]
    fn end_row(&mut self, columns: &[Columns], row: usize) -> io::Result<()> {
        for Columns { names, list, kind, values } in columns {
            let width = list.map_or(names.len(), usize::from);
            list.map_or(Ok(()), |length| self.value(Number::U8, length.into()))?;
            values[row * width..][..width]
                .iter()
                .try_for_each(|&value| self.value(*kind, value))?;
        }
        self.in_row = false;
        if self.is_text { self.out.write_all(b"\n") } else { Ok(()) }
    }
}
