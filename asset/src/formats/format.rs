//! Telling formats apart.

use std::path::Path;

use super::text::opening;
use super::words::Words;
use super::{foreign, off, stl};
use crate::error::{Cause, ReadError};

/// A kind of model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Wavefront OBJ.
    Obj,
    /// STL, as text or binary.
    Stl,
    /// Stanford PLY, as text or binary in either byte order.
    Ply,
    /// glTF 2.0 or GLB.
    Gltf,
    /// 3MF, for printing.
    ThreeMf,
    /// Geomview's OFF, as text. It is only read.
    Off,
    /// A table of points, as text. It is only read.
    Xyz,
}

impl Format {
    /// The format that a path's extension stands for, in any letter case.
    pub fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "obj" => Some(Self::Obj),
            "stl" => Some(Self::Stl),
            "ply" => Some(Self::Ply),
            "gltf" | "glb" | "vrm" => Some(Self::Gltf),
            "3mf" => Some(Self::ThreeMf),
            "off" | "coff" | "noff" => Some(Self::Off),
            "xyz" | "xyzn" | "xyzrgb" => Some(Self::Xyz),
            _ => None,
        }
    }

    /// The format of a file: by its content where that is telling, then by the extension of its
    /// name, and else OBJ. Fails if it is empty, or of a known kind that is not supported.
    pub fn detect(bytes: &[u8], name: Option<&Path>) -> Result<Self, ReadError> {
        let opening = opening(bytes).to_ascii_lowercase();
        let opening = opening.trim_ascii_start();
        let mut lines = opening.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
        let statement = lines.find(|it| !it.is_empty() && it[0] != b'#').unwrap_or_default();
        let by_content = match Words::new(opening).word() {
            _ if bytes.starts_with(b"glTF") => Some(Self::Gltf),
            _ if is_3mf(bytes) => Some(Self::ThreeMf),
            _ if stl::has_exact_binary_size(bytes) => Some(Self::Stl),
            b"ply" => Some(Self::Ply),
            b"solid" => Some(Self::Stl),
            _ if off::Keyword::parse(statement).is_some() => Some(Self::Off),
            _ if opening.is_empty() && bytes.len() < 1024 => return Err(Cause::Empty.into()),
            _ => None,
        };
        let foreign = foreign::kind_of(name.unwrap_or(Path::new("")), opening);
        match (by_content, foreign, name.and_then(Self::from_extension)) {
            (Some(format), ..) | (None, None, Some(format)) => Ok(format),
            // One that is cut off may have lost its list.
            (None, _, Some(Self::ThreeMf)) if bytes.starts_with(b"PK") => Ok(Self::ThreeMf),
            (None, Some(kind), _) => Err(Cause::Unsupported(kind).into()),
            _ if opening.starts_with(b"{") => Ok(Self::Gltf),
            _ if starts_with_point(statement) => Ok(Self::Xyz),
            _ => Ok(Self::Obj),
        }
    }

    /// The name of the format that a path's extension stands for, if that is a format of models
    /// which uvn does not read.
    pub fn unsupported(path: &Path) -> Option<&'static str> {
        foreign::model_format(path)
    }

    /// The feature of this crate that reads and writes it, unless that is on.
    pub(crate) fn missing_feature(self) -> Option<&'static str> {
        let (feature, is_on) = match self {
            Self::Obj => ("obj", cfg!(feature = "obj")),
            Self::Stl => ("stl", cfg!(feature = "stl")),
            Self::Ply => ("ply", cfg!(feature = "ply")),
            Self::Gltf => ("gltf", cfg!(feature = "gltf")),
            Self::ThreeMf => ("3mf", cfg!(feature = "3mf")),
            Self::Off => ("off", cfg!(feature = "off")),
            Self::Xyz => ("xyz", cfg!(feature = "xyz")),
        };
        (!is_on).then_some(feature)
    }
}

/// A ZIP archive that lists a model, as it does near its end.
fn is_3mf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") && memchr::memmem::rfind(bytes, b".model").is_some()
}

fn starts_with_point(line: &[u8]) -> bool {
    Words::new(line).point().is_ok()
}
