//! What the writers share.

use std::io::{self, Write};

use uvn_kernel::mesh::{Mesh, VertexColors};

use crate::model::{Asset, Attribute, Posture, Property};

/// How an STL, PLY or glTF file holds its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// Binary wherever that keeps every bit of the coordinates, and else text. glTF is GLB.
    #[default]
    Exact,
    /// Text, with just the digits that give the same bits back.
    Text,
    /// Binary, which in STL rounds the coordinates to `f32`.
    Binary,
}

pub(super) fn fits_f32(number: f64) -> bool {
    f64::from(number as f32) == number
}

/// Whether the mesh is its vertices as points and nothing else, as a file of only vertices reads.
pub(super) fn is_point_cloud(mesh: &Mesh) -> bool {
    let every_vertex = 0..mesh.positions().len() as u32;
    mesh.triangles().is_empty()
        && mesh.lines().is_empty()
        && mesh.points().iter().copied().eq(every_vertex)
}

/// The attributes that a format can keep only by vertex, and not by face or by corner.
#[derive(Clone, Copy)]
pub(super) struct ByVertex {
    pub(super) normals: bool,
    pub(super) colors: bool,
}

impl ByVertex {
    /// PLY's faces can have one colour each.
    pub(super) fn in_ply(mesh: &Mesh) -> Self {
        let varies = |colors: &VertexColors| {
            let corners = mesh.triangles().iter().map(|it| it.map(|at| colors.values[at as usize]));
            corners.into_iter().any(|[a, b, c]| a != b || a != c)
        };
        Self { normals: true, colors: mesh.colors().is_some_and(varies) }
    }

    /// The mesh with only these, and its repeats joined.
    pub(super) fn welded(self, mesh: &Mesh) -> uvn_kernel::Result<Mesh> {
        let mut kept = mesh.clone().without_attributes();
        if let Some(normals) = mesh.normals().filter(|_| self.normals) {
            kept = kept.with_normals(normals.to_vec())?;
        }
        if let Some(colors) = mesh.colors().filter(|_| self.colors) {
            kept = kept.with_colors(colors.values.to_vec(), colors.encoding)?;
        }
        Ok(kept.welded())
    }
}

/// For each part that shows, its properties that only their author knows, if all have the same ones.
pub(super) fn shared_properties<'a>(
    asset: &'a Asset,
    posture: &Posture<'_>,
) -> Option<Vec<Vec<&'a Property>>> {
    let custom = |part: usize| -> Vec<_> {
        asset.parts[part]
            .properties
            .iter()
            .filter(|it| matches!(it.attribute, Attribute::Custom(_)))
            .collect()
    };
    let all: Vec<_> = posture.parts().map(|placed| custom(placed.part)).collect();
    let shape = |it: &&'a Property| (&it.attribute, it.number(), it.width());
    all.iter().all(|own| own.iter().map(shape).eq(all[0].iter().map(shape))).then_some(all)
}

/// What is written in the fewest digits that read back the same.
pub(super) trait Printable: Copy {
    fn write(self, out: &mut impl Write) -> io::Result<()>;
}

macro_rules! impl_printable {
    ($($number:ty: $printer:ident),*) => {
        $(impl Printable for $number {
            fn write(self, out: &mut impl Write) -> io::Result<()> {
                out.write_all($printer::Buffer::new().format(self).as_bytes())
            }
        })*
    };
}

impl_printable!(f32: zmij, f64: zmij, i64: itoa, u32: itoa, usize: itoa);

/// The numbers with a space before each.
pub(super) fn write_numbers(out: &mut impl Write, numbers: &[impl Printable]) -> io::Result<()> {
    numbers.iter().try_for_each(|number| out.write_all(b" ").and_then(|()| number.write(out)))
}

/// A line of a keyword and numbers.
pub(super) fn write_statement(
    out: &mut impl Write,
    keyword: &str,
    numbers: &[impl Printable],
) -> io::Result<()> {
    out.write_all(keyword.as_bytes())?;
    write_numbers(out, numbers)?;
    out.write_all(b"\n")
}

/// A line of a keyword and a name, in which whatever would end or continue the line becomes `_`.
pub(super) fn write_name(out: &mut dyn Write, keyword: &str, name: &[u8]) -> io::Result<()> {
    let harmless = |&byte: &u8| if byte.is_ascii_control() { b'_' } else { byte };
    let mut name: Vec<u8> = name.trim_ascii().iter().map(harmless).collect();
    if let Some(last @ b'\\') = name.last_mut() {
        *last = b'_';
    }
    out.write_all(&[keyword.as_bytes(), b" ", &name, b"\n"].concat())
}
