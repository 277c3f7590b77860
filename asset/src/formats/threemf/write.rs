//! Writing 3MF.

use std::io::{self, BufWriter, Cursor, Write};
use std::sync::Arc;

use uvn_kernel::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use super::model::Properties;
use super::palette::Palette;
use super::xml::escaped;
use crate::formats::encoding::Printable;
use crate::model::{Asset, PlacedPart, Posture};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const MODEL: &str = "3D/3dmodel.model";
const OPC: &str = "http://schemas.openxmlformats.org/package/2006";
const SCHEMAS: &str = "http://schemas.microsoft.com/3dmanufacturing";

/// Writes the triangles as they are posed, with their colours and textures. Coordinates count as
/// millimetres. Each surface of the [`Summary`](crate::Summary) is an object whose triangles share
/// their positions. Gives a warning for each texture that cannot be decoded, or is tinted.
pub(crate) fn write(asset: &Asset, mut out: impl Write) -> io::Result<Vec<String>> {
    let posture = asset.posture().map_err(io::Error::other)?;
    let meshes = || posture.parts().map(|placed| &asset.parts[placed.part].mesh);
    let triangles: u64 = meshes().map(|mesh| mesh.triangles().len() as u64).sum();
    if triangles == 0 && meshes().any(|mesh| !mesh.positions().is_empty()) {
        return Err(io::Error::other("3MF holds only triangles, and there are none"));
    }
    let mut palette = Palette::new(asset, &posture).map_err(io::Error::other)?;

    // Not every slicer reads the sizes after the data, so the archive is made where it can seek.
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().system(System::Dos).compression_level(Some(2));
    let stored = options.compression_method(CompressionMethod::Stored).compression_level(None);
    archive.start_file("[Content_Types].xml", options)?;
    write_types(&mut archive)?;
    archive.start_file("_rels/.rels", options)?;
    write_relationships("3dmodel", [MODEL], &mut archive)?;
    if !palette.images.is_empty() {
        archive.start_file("3D/_rels/3dmodel.model.rels", options)?;
        write_relationships("3dtexture", palette.images.iter().map(|it| &*it.0), &mut archive)?;
    }
    for (path, bytes) in &palette.images {
        archive.start_file(path, stored)?;
        archive.write_all(bytes)?;
    }
    // At the most 400 bytes a triangle, this many stay below ZIP's first limit of 4 GiB.
    archive.start_file(MODEL, options.large_file(triangles > 10_000_000))?;
    let mut text = BufWriter::with_capacity(1 << 16, &mut archive);
    write_model(asset, &posture, &mut palette, &mut text)?;
    text.into_inner()?;
    out.write_all(archive.finish()?.get_ref())?;
    Ok(palette.warnings.into_iter().collect())
}

fn write_types(out: &mut impl Write) -> io::Result<()> {
    let types = [
        ("rels", "application/vnd.openxmlformats-package.relationships+xml"),
        ("model", "application/vnd.ms-package.3dmanufacturing-3dmodel+xml"),
        ("png", "image/png"),
        ("jpeg", "image/jpeg"),
    ];
    writeln!(out, r#"{DECLARATION}<Types xmlns="{OPC}/content-types">"#)?;
    for (extension, kind) in types {
        writeln!(out, r#"<Default Extension="{extension}" ContentType="{kind}"/>"#)?;
    }
    writeln!(out, "</Types>")
}

fn write_relationships<'a>(
    kind: &str,
    targets: impl IntoIterator<Item = &'a str>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, r#"{DECLARATION}<Relationships xmlns="{OPC}/relationships">"#)?;
    for (id, target) in targets.into_iter().enumerate() {
        let kind = format!("{SCHEMAS}/2013/01/{kind}");
        writeln!(out, r#"<Relationship Id="rel{id}" Target="/{target}" Type="{kind}"/>"#)?;
    }
    writeln!(out, "</Relationships>")
}

fn write_model(
    asset: &Asset,
    posture: &Posture<'_>,
    palette: &mut Palette<'_>,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, r#"{DECLARATION}<model unit="millimeter" xmlns="{SCHEMAS}/core/2015/02""#)?;
    writeln!(out, r#" xmlns:m="{SCHEMAS}/material/2015/02"><resources>"#)?;
    palette.write(out)?;
    let (mut parts, mut objects) = (posture.parts().peekable(), Vec::new());
    while let Some(first) = parts.next() {
        let joins = |next: &PlacedPart| next.node.is_none() || next.instance == first.instance;
        let (mut meshes, mut properties) = (Vec::new(), Vec::new());
        for placed in [first].into_iter().chain(std::iter::from_fn(|| parts.next_if(joins))) {
            let mesh = posture.mesh(&placed).map_err(io::Error::other)?;
            palette.paint(&asset.parts[placed.part], &mesh, &mut properties);
            meshes.push(mesh);
        }
        let surface = joined(&meshes).map_err(io::Error::other)?;
        palette.write_groups(out)?;
        if surface.triangles().iter().any(has_three_corners) {
            let id = palette.next_id();
            write_object(id, posture.name(&first), &surface, &properties, out)?;
            objects.push(id);
        }
    }
    writeln!(out, "</resources><build>")?;
    objects.iter().try_for_each(|id| writeln!(out, r#"<item objectid="{id}"/>"#))?;
    writeln!(out, "</build></model>")
}

/// The triangles of all, in order, with one vertex for each position. A mesh that is closed as it
/// is stays so, since joining shells that touch would leave them no manifold.
fn joined(meshes: &[Arc<Mesh>]) -> Result<Mesh, Error> {
    let bare = |mesh: &Arc<Mesh>| Mesh::new(mesh.positions().to_vec(), mesh.triangles().to_vec());
    let mut all: Vec<Mesh> = meshes.iter().map(bare).collect::<Result<_, _>>()?;
    let whole = if all.len() == 1 { all.swap_remove(0) } else { Mesh::merged(&all)? };
    let welded = whole.welded();
    let has_changed = welded.positions().len() < whole.positions().len();
    Ok(if has_changed && is_closed_by_index(whole.triangles()) { whole } else { welded })
}

/// Whether each edge is passed as often one way as the other.
fn is_closed_by_index(triangles: &[[u32; 3]]) -> bool {
    let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut forward: Vec<_> = edges.clone().filter(|[from, to]| from < to).collect();
    let mut backward: Vec<_> = edges.filter(|[from, to]| from > to).map(|[a, b]| [b, a]).collect();
    forward.sort_unstable();
    backward.sort_unstable();
    forward == backward
}

/// 3MF forbids the others, which have no area and close no gap.
fn has_three_corners(&[a, b, c]: &[u32; 3]) -> bool {
    a != b && b != c && c != a
}

/// `properties` is empty, or has one for each triangle.
fn write_object(
    id: u32,
    name: &str,
    mesh: &Mesh,
    properties: &[Properties],
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, r#"<object id="{id}" type="model""#)?;
    if !name.is_empty() {
        write!(out, r#" name="{}""#, escaped(name))?;
    }
    let default = properties.first().map(|first| (first.group, [first.corners[0]; 3]));
    if let Some((group, [index, ..])) = default {
        write!(out, r#" pid="{group}" pindex="{index}""#)?;
    }
    out.write_all(b"><mesh><vertices>\n")?;
    for position in mesh.positions() {
        out.write_all(b"<vertex")?;
        write_attributes(out, [" x=\"", " y=\"", " z=\""], position.to_array())?;
        out.write_all(b"/>\n")?;
    }
    out.write_all(b"</vertices><triangles>\n")?;
    for (at, triangle) in mesh.triangles().iter().enumerate().filter(|it| has_three_corners(it.1)) {
        out.write_all(b"<triangle")?;
        write_attributes(out, [" v1=\"", " v2=\"", " v3=\""], *triangle)?;
        if let Some(&Properties { group, corners: [a, b, c] }) = properties.get(at)
            && default != Some((group, [a, b, c]))
        {
            write_attributes(out, [" pid=\"", " p1=\""], [group, a])?;
            if a != b || a != c {
                write_attributes(out, [" p2=\"", " p3=\""], [b, c])?;
            }
        }
        out.write_all(b"/>\n")?;
    }
    out.write_all(b"</triangles></mesh></object>\n")
}

#[inline]
fn write_attributes<const N: usize>(
    out: &mut impl Write,
    openings: [&str; N],
    numbers: [impl Printable; N],
) -> io::Result<()> {
    for (opening, number) in openings.into_iter().zip(numbers) {
        out.write_all(opening.as_bytes())?;
        number.write(out)?;
        out.write_all(b"\"")?;
    }
    Ok(())
}
