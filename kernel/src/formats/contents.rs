//! What a file holds.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::Cause;
use crate::algebra::Model;
use crate::error::Error;
use crate::mesh::Mesh;

/// The usual limit on the triangles, lines and points of one model together.
/// Vertices may be three times as many.
pub const MAX_PRIMITIVES: usize = 250_000_000;

/// What an OBJ, STL or PLY file holds. Names that must match something are bytes, as in the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    /// The geometry, in file order. No part is empty.
    pub parts: Vec<Part>,
    /// The text of each of OBJ's `mtllib` statements, which may name one file or several.
    pub material_libraries: Vec<Vec<u8>>,
    /// The image that a PLY header names with `comment TextureFile`.
    pub texture: Option<Vec<u8>>,
    /// What was odd or left out.
    pub warnings: Vec<String>,
}

/// A run of faces with one name and one material; a solid of an STL file; or all of a PLY file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// The name of the object, group or solid. It may be empty, and need not be unique.
    pub name: String,
    /// The geometry. STL repeats vertices, and some repeats remain until it is [welded](Mesh::welded).
    pub mesh: Mesh<Model>,
    /// The name that `usemtl` gave.
    pub material: Option<Vec<u8>>,
    /// The [smoothing group](Mesh::with_smoothing_groups) of each triangle, if the file states any.
    pub smoothing_groups: Option<Vec<u32>>,
}

impl From<Mesh<Model>> for Part {
    fn from(mesh: Mesh<Model>) -> Self {
        Self { mesh, ..Self::default() }
    }
}

/// The most primitives, and the most vertices, that a reader may make.
#[derive(Clone, Copy)]
pub(super) struct Limit(usize);

impl Limit {
    pub(super) fn new(limit: usize) -> Self {
        // Each triangle may bring three vertices of its own.
        Self(limit.min(<Mesh>::MAX_ELEMENTS / 3))
    }

    #[inline]
    pub(super) fn admit_primitives(self, count: usize) -> Result<(), Cause> {
        self.admit(count, "triangles, lines and points")
    }

    #[inline]
    pub(super) fn admit_vertices(self, count: usize) -> Result<(), Cause> {
        Self(self.0 * 3).admit(count, "vertices")
    }

    #[inline]
    fn admit(self, count: usize, what: &'static str) -> Result<(), Cause> {
        if count <= self.0 { Ok(()) } else { Err(Error::TooMany { what, limit: self.0 }.into()) }
    }
}
