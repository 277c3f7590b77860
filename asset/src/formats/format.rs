//! Telling formats apart.

use std::path::Path;

use super::text::opening;
use super::words::Words;
use super::{foreign, stl};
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
}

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
        let foreign = foreign::kind_of(name.unwrap_or(Path::new("")), opening);
        match (by_content, foreign, name.and_then(Self::from_extension)) {
            (Some(format), ..) | (None, None, Some(format)) => Ok(format),
            (None, Some(kind), _) => Err(Cause::Unsupported(kind).into()),
            _ if opening.starts_with(b"{") => Ok(Self::Gltf),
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
        };
        (!is_on).then_some(feature)
    }
}
