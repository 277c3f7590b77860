//! Writing OBJ.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use uvn_kernel::mesh::Mesh;

use crate::formats::encoding::{
    Printable, is_point_cloud, write_name, write_numbers, write_statement,
};
use crate::formats::mtl::originals;
use crate::model::{Asset, Part, Smoothing};

/// Writes each part that shows as an object, with its materials' names, smoothing groups, lines,
/// points and vertex attributes. Positions keep every bit, and colours are written as sRGB.
pub(crate) fn write(asset: &Asset, library: Option<&str>, out: impl Write) -> io::Result<()> {
    let posture = asset.posture().map_err(io::Error::other)?;
    let (mut names, used) = (asset.material_names(), posture.materials());
    let originals = originals(used.iter().map(|&index| &asset.materials[index]));
    for (&index, original) in used.iter().zip(originals) {
        names[index] = names[used[original]].clone();
    }
    let mut writer = Writer {
        out: BufWriter::new(out),
        names,
        next: [1; 3],
        known: HashMap::new(),
        positions: Vec::new(),
        material: None,
        group: None,
    };
    let count = posture.parts().take(2).count();
    // A statement that every reader knows, even if nothing follows.
    if count == 0 {
        writeln!(writer.out, "o empty")?;
    }
    if let Some(library) = library {
        write_name(&mut writer.out, "mtllib", library.as_bytes())?;
    }
    let mut surface = None;
    for placed in posture.parts() {
        if std::mem::replace(&mut surface, placed.node.and(Some(placed.instance))) != surface {
            writer.known = HashMap::new();
        }
        write_name(&mut writer.out, "o", posture.name(&placed).as_bytes())?;
        let mesh = posture.mesh(&placed).map_err(io::Error::other)?;
        writer.part(&asset.parts[placed.part], &mesh, count == 1)?;
    }
    writer.out.flush()
}

struct Writer<W> {
    out: W,
    /// Of the asset's materials.
    names: Vec<String>,
    /// The index of the next position, texture coordinate and normal.
    next: [usize; 3],
    /// The index of each position and colour that parts of the current surface may share.
    known: HashMap<([u64; 3], Option<[u32; 4]>), usize>,
    /// The index of the position of each of the current part's vertices.
    positions: Vec<usize>,
    material: Option<usize>,
    group: Option<u32>,
}

impl<W: Write> Writer<W> {
    fn part(&mut self, part: &Part, mesh: &Mesh, is_alone: bool) -> io::Result<()> {
        self.vertices(mesh, part.repeats_positions && !is_point_cloud(mesh))?;
        for (index, triangle) in mesh.triangles().iter().enumerate() {
            self.use_material(part.material(mesh.materials().map_or(0, |groups| groups[index])))?;
            let group = match &part.smoothing {
                Smoothing::Groups(groups) => groups.get(index).copied(),
                Smoothing::Flat if mesh.normals().is_none() => Some(0),
                Smoothing::Flat | Smoothing::ByAngle => None,
            };
            if let Some(group) = group.filter(|_| group != self.group) {
                self.group = Some(group);
                write_statement(&mut self.out, "s", &[group])?;
            }
            self.primitive("f", triangle, mesh)?;
        }
        if mesh.lines().len() + mesh.points().len() > 0 {
            self.use_material(part.material(0))?;
        }
        mesh.lines().iter().try_for_each(|line| self.primitive("l", line, mesh))?;
        // Many readers do not know `p`, and take bare vertices as a cloud.
        if !(is_alone && is_point_cloud(mesh) && mesh.uvs().is_none()) {
            mesh.points().chunks(1).try_for_each(|point| self.primitive("p", point, mesh))?;
        }
        self.next[1] += mesh.uvs().map_or(0, <[_]>::len);
        self.next[2] += mesh.normals().map_or(0, <[_]>::len);
        Ok(())
    }

    #[inline]
    fn use_material(&mut self, material: Option<usize>) -> io::Result<()> {
        if std::mem::replace(&mut self.material, material) == material {
            return Ok(());
        }
        let name = material.and_then(|index| self.names.get(index));
        write_name(&mut self.out, "usemtl", name.map_or(&[], String::as_bytes))
    }

    fn vertices(&mut self, mesh: &Mesh, joins_repeats: bool) -> io::Result<()> {
        let (out, colors) = (&mut self.out, mesh.colors().map(|colors| colors.to_srgb()));
        self.positions.clear();
        for (vertex, position) in mesh.positions().iter().enumerate() {
            // Brighter colours would be taken for bytes.
            let color = colors.as_ref().map(|colors| colors[vertex].map(|it| it.clamp(0.0, 1.0)));
            let key = (
                position.to_array().map(|it| (it + 0.0).to_bits()),
                color.map(|it| it.map(f32::to_bits)),
            );
            let index = if joins_repeats {
                *self.known.entry(key).or_insert(self.next[0])
            } else {
                self.next[0]
            };
            self.positions.push(index);
            if index < self.next[0] {
                continue;
            }
            self.next[0] += 1;
            out.write_all(b"v")?;
            write_numbers(out, &position.to_array())?;
            if let Some(color) = color {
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

    fn primitive(&mut self, keyword: &str, vertices: &[u32], mesh: &Mesh) -> io::Result<()> {
        self.out.write_all(keyword.as_bytes())?;
        for &vertex in vertices {
            let [_, uv, normal] = self.next.map(|first| first + vertex as usize);
            write_numbers(&mut self.out, &[self.positions[vertex as usize]])?;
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
