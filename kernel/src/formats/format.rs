//! Telling formats apart.

use std::path::Path;

use super::contents::{Contents, Limit};
use super::error::{Cause, ReadError};
use super::text::opening;
use super::words::Words;
use super::{obj, ply, stl};

/// A kind of model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Wavefront OBJ.
    Obj,
    /// STL, as text or binary.
    Stl,
    /// Stanford PLY, as text or binary in either byte order.
    Ply,
    /// glTF 2.0 or GLB. This crate only recognizes it, and `uvn_raster::import` reads it.
    Gltf,
}

/// What people mistake for a model that can be read: its name, extensions and opening bytes.
const FOREIGN: &[(&str, &[&str], &[&str])] = &[
    ("a web page", &["html", "htm"], &["<!doctype html", "<html", "<head", "<body"]),
    ("a Git LFS pointer in place of the file", &[], &["version https://git-lfs"]),
    ("VRML", &["wrl", "vrml"], &["#vrml"]),
    ("3DS", &["3ds"], &[]),
    ("DXF", &["dxf"], &["0\nsection", "0\r\nsection", "autocad binary dxf"]),
    ("FBX", &["fbx"], &["kaydara fbx", "; fbx"]),
    ("COLLADA", &["dae"], &[]),
    ("STEP", &["step", "stp"], &["iso-10303"]),
    ("OFF", &["off"], &["off\n", "off\r"]),
    ("USD", &["usd", "usda", "usdc", "usdz"], &["#usda", "pxr-usdc"]),
    ("a Blender project", &["blend"], &["blender-v", "blender_v"]),
    ("a material library", &["mtl"], &[]),
    ("3MF", &["3mf"], &[]),
    ("a compressed archive", &["zip", "gz", "7z"], &["pk\x03\x04"]),
    ("XML", &["xml", "x3d", "amf"], &["<"]),
];

impl Format {
    /// The format that a path's extension stands for, in any letter case.
    pub fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "obj" => Some(Self::Obj),
            "stl" => Some(Self::Stl),
            "ply" => Some(Self::Ply),
            "gltf" | "glb" | "vrm" => Some(Self::Gltf),
            _ => None,
        }
    }

    /// The format of a file: by its content where that is telling, then by the extension of its
    /// name, and else OBJ. Fails if it is empty, or of a known kind that is not supported.
    pub fn detect(bytes: &[u8], name: Option<&Path>) -> Result<Self, ReadError> {
        let opening = opening(bytes).to_ascii_lowercase();
        let opening = opening.trim_ascii_start();
        let by_content = match Words::new(opening).word() {
            _ if bytes.starts_with(b"glTF") => Some(Self::Gltf),
            _ if stl::has_exact_binary_size(bytes) => Some(Self::Stl),
            b"ply" => Some(Self::Ply),
            b"solid" => Some(Self::Stl),
            _ if opening.is_empty() && bytes.len() < 1024 => return Err(Cause::Empty.into()),
            _ => None,
        };
        let extension = name.and_then(Path::extension).unwrap_or_default();
        let foreign = FOREIGN.iter().find(|(_, extensions, signatures)| {
            extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
                || signatures.iter().any(|known| opening.starts_with(known.as_bytes()))
        });
        match (by_content, foreign, name.and_then(Self::from_extension)) {
            (Some(format), ..) | (None, None, Some(format)) => Ok(format),
            (None, Some(&(kind, ..)), _) => Err(Cause::Unsupported(kind).into()),
            _ if opening.starts_with(b"{") => Ok(Self::Gltf),
            _ => Ok(Self::Obj),
        }
    }

    /// Reads a file of this format. One with vertices and nothing else gives points.
    ///
    /// Fails if the file is malformed, has more than `max_primitives` triangles, lines and points
    /// (usually [`MAX_PRIMITIVES`](super::MAX_PRIMITIVES), and at most 2³⁰ / 3), or is glTF.
    pub fn read(self, bytes: &[u8], max_primitives: usize) -> Result<Contents, ReadError> {
        let limit = Limit::new(max_primitives);
        match self {
            Self::Obj => obj::read(bytes, limit),
            Self::Stl => stl::read(bytes, limit),
            Self::Ply => ply::read(bytes, limit),
            Self::Gltf => {
                Err(Cause::Expected { what: "OBJ, STL or PLY", found: "glTF".into() }.into())
            }
        }
    }
}
