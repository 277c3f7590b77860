//! Writing OBJ.

use std::io::{self, BufWriter, Write};

use crate::algebra::Model;
use crate::formats::contents::{Contents, Part};
use crate::formats::encoding::{
    Number, is_point_cloud, write_name, write_numbers, write_statement,
};
use crate::mesh::Mesh;

/// Writes each part as an object, with its material's name, smoothing groups, lines, points and all
/// vertex attributes. Positions keep every bit, and colours are written as sRGB.
pub fn write_obj(contents: &Contents, out: impl Write) -> io::Result<()> {
    let mut writer = Writer { out: BufWriter::new(out), next: [1; 3], material: None, group: None };
    // A statement that every reader knows, even if nothing follows.
    if contents.parts.is_empty() {
        writeln!(writer.out, "o empty")?;
    }
    for library in &contents.material_libraries {
        write_name(&mut writer.out, "mtllib", library)?;
    }
    for part in &contents.parts {
        writer.part(part, contents.parts.len() == 1)?;
    }
    writer.out.flush()
}

struct Writer<'a, W> {
    out: W,
    /// The index of the next position, texture coordinate and normal.
    next: [usize; 3],
    material: Option<&'a [u8]>,
    group: Option<u32>,
}

impl<'a, W: Write> Writer<'a, W> {
    fn part(&mut self, part: &'a Part, is_alone: bool) -> io::Result<()> {
        let mesh = &part.mesh;
        write_name(&mut self.out, "o", part.name.as_bytes())?;
        if self.material != part.material.as_deref() {
            self.material = part.material.as_deref();
            write_name(&mut self.out, "usemtl", self.material.unwrap_or_default())?;
        }
        self.vertices(mesh)?;
        for (index, triangle) in mesh.triangles().iter().enumerate() {
            if let Some(&group) =
                part.smoothing_groups.as_ref().and_then(|groups| groups.get(index))
                && self.group.replace(group) != Some(group)
            {
                write_statement(&mut self.out, "s", &[group])?;
            }
            self.primitive("f", triangle, mesh)?;
        }
        mesh.lines().iter().try_for_each(|line| self.primitive("l", line, mesh))?;
        // Many readers do not know `p`, and take bare vertices as a cloud.
        if !(is_alone && is_point_cloud(mesh) && mesh.uvs().is_none()) {
            mesh.points().chunks(1).try_for_each(|point| self.primitive("p", point, mesh))?;
        }
        self.next[0] += mesh.positions().len();
        self.next[1] += mesh.uvs().map_or(0, <[_]>::len);
        self.next[2] += mesh.normals().map_or(0, <[_]>::len);
        Ok(())
    }

    fn vertices(&mut self, mesh: &Mesh<Model>) -> io::Result<()> {
        let (out, colors) = (&mut self.out, mesh.colors().map(|colors| colors.to_srgb()));
        for (vertex, position) in mesh.positions().iter().enumerate() {
            out.write_all(b"v")?;
            write_numbers(out, &position.to_array())?;
            if let Some(color) = colors.as_ref().map(|colors| colors[vertex]) {
                write_numbers(out, &color[..if color[3] == 1.0 { 3 } else { 4 }])?;
            }
            out.write_all(b"\n")?;
        }
        mesh.uvs().into_iter().flatten().try_for_each(|uv| write_statement(out, "vt", uv))?;
        mesh.normals()
            .into_iter()
            .flatten()
            .try_for_each(|n| write_statement(out, "vn", &n.to_array()))
    }

    fn primitive(&mut self, keyword: &str, vertices: &[u32], mesh: &Mesh<Model>) -> io::Result<()> {
        self.out.write_all(keyword.as_bytes())?;
        for &vertex in vertices {
            let [position, uv, normal] = self.next.map(|first| first + vertex as usize);
            write_numbers(&mut self.out, &[position])?;
            if mesh.uvs().is_some() || mesh.normals().is_some() {
                self.out.write_all(b"/")?;
                mesh.uvs().map_or(Ok(()), |_| uv.write(&mut self.out))?;
            }
            if mesh.normals().is_some() {
                self.out.write_all(b"/")?;
                normal.write(&mut self.out)?;
            }
        }
        self.out.write_all(b"\n")
    }
}
