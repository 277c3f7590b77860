//! Other crates' readers, each in its quickest mode that gives all the file's data.

use std::hint::black_box;
use std::io::Cursor;

use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{Property, PropertyAccess, PropertyAccessResult};

pub(super) fn mesh_loader_obj(bytes: &[u8]) -> usize {
    let scene = mesh_loader::obj::from_slice(bytes, None, |_| Ok([0; 0]));
    black_box(scene.unwrap()).meshes[0].faces.len()
}

pub(super) fn mesh_loader_stl(bytes: &[u8]) -> usize {
    black_box(mesh_loader::stl::from_slice(bytes).unwrap()).meshes[0].faces.len()
}

pub(super) fn tobj(mut bytes: &[u8]) -> usize {
    let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
    let (models, _) = tobj::load_obj_buf(&mut bytes, &options, |_| Ok(Default::default())).unwrap();
    black_box(models)[0].mesh.indices.len() / 3
}

/// Without the welding of `read_stl`, which uvn's reader does not do either.
pub(super) fn stl_io(bytes: &[u8]) -> usize {
    let mut file = Cursor::new(bytes);
    let triangles: Result<Vec<_>, _> = stl_io::create_stl_reader(&mut file).unwrap().collect();
    black_box(triangles.unwrap()).len()
}

pub(super) fn ply_rs(bytes: &[u8]) -> usize {
    let (mut reader, parser) = (Reader::new(bytes), Parser::<Row>::new());
    let header = parser.read_header(&mut reader).unwrap();
    let tables = ["vertex", "face"].map(|name| {
        parser.read_payload_for_element(&mut reader, &header.elements[name], &header).unwrap()
    });
    black_box(tables)[1].len()
}

/// The bits of a vertex's coordinates, or a triangle's indices.
struct Row([u32; 3]);

impl PropertyAccess for Row {
    fn new() -> Self {
        Self([0; 3])
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        match (name.as_bytes(), property) {
            (&[axis @ b'x'..=b'z'], Property::Float(x)) => {
                self.0[usize::from(axis - b'x')] = x.to_bits()
            }
            (_, Property::ListInt(face)) => self.0 = [0, 1, 2].map(|i| face[i] as u32),
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}
