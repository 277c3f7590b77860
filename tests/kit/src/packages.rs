//! 3MF archives, and what holds of reading any bytes as one.

use std::io::{Cursor, Write};

use uvn_asset::{Encoding, Format};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::files::{check_mesh, file_of, read_as};
use crate::samples::png;

/// The mesh of a tetrahedron of volume 1, with these attributes on its four triangles.
pub fn tetrahedron([a, b, c, d]: [&str; 4]) -> String {
    format!(
        r#"<mesh><vertices>
<vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
<vertex x="0" y="2" z="0"/><vertex x="0" y="0" z="3"/>
</vertices><triangles>
<triangle v1="0" v2="2" v3="1" {a}/><triangle v1="0" v2="1" v3="3" {b}/>
<triangle v1="1" v2="2" v3="3" {c}/><triangle v1="2" v2="0" v3="3" {d}/>
</triangles></mesh>"#
    )
}

pub fn model(unit: &str, resources: &str, build: &str) -> String {
    format!(
        r#"<model unit="{unit}"><resources>{resources}</resources><build>{build}</build></model>"#
    )
}

/// A model with every kind of property, built twice through a component.
pub fn colorful() -> String {
    let mesh = tetrahedron([
        "",
        r#"pid="2" p1="0" p2="1" p3="0""#,
        r#"pid="4" p1="0" p2="1" p3="2""#,
        r#"pid="6" p1="0""#,
    ]);
    let resources = format!(
        r##"<basematerials id="1"><base name="tin &amp; lead" displaycolor="#33669900"/>
<base name="glass" displaycolor="#33669980"/></basematerials>
<m:colorgroup id="2"><m:color color="#FF0000"/><m:color color="#0000FFFF"/></m:colorgroup>
<m:texture2d id="3" path="/3D/A%20b.png" tilestyleu="mirror" tilestylev="clamp"/>
<m:texture2dgroup id="4" texid="3">
<m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0"/><m:tex2coord u="0.5" v="1"/></m:texture2dgroup>
<m:compositematerials id="6" matid="1" matindices="0 1"><m:composite values="2 0"/></m:compositematerials>
<object id="7" name="die" pid="1" pindex="0">{mesh}</object>
<object id="8"><components><component objectid="7"/>
<component objectid="7" transform="1 0 0 0 1 0 0 0 1 5 0 0"/></components></object>"##
    );
    model("millimeter", &resources, r#"<item objectid="8"/>"#)
}

pub fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An archive of a model and of the sample picture, as `3D/a b.png`.
pub fn package(model: impl AsRef<[u8]>) -> Vec<u8> {
    archive(&[("3D/3dmodel.model", model.as_ref()), ("3D/a b.png", &png())])
}

/// Panics unless the bytes are refused, or give sound meshes whose triangles survive writing.
/// Bytes that are no archive count as the model inside one.
pub fn check_3mf(bytes: &[u8]) {
    const LIMIT: usize = 1000;
    let bytes = if bytes.starts_with(b"PK") { bytes.to_vec() } else { package(bytes) };
    let asset = match read_as("3mf", &bytes, LIMIT) {
        Ok(asset) => asset,
        Err(refusal) => return assert!(!refusal.to_string().contains(char::is_control)),
    };
    asset.parts.iter().for_each(|part| check_mesh(&part.mesh));
    // A transform may take a position out of range.
    let Ok(mesh) = asset.to_mesh() else { return };
    assert!(mesh.triangles().len() <= LIMIT);
    if mesh.triangles().is_empty() {
        return;
    }
    let again = read_as("3mf", &file_of(&asset, Format::ThreeMf, Encoding::Exact), LIMIT).unwrap();
    let again = again.to_mesh().unwrap();
    let is_proper = |[a, b, c]: &[_; 3]| a != b && b != c && c != a;
    assert!(again.corners().filter(is_proper).eq(mesh.corners().filter(is_proper)));
}
