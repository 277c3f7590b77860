//! Reading and writing OBJ, MTL, STL and PLY.
//!
//! ```
//! use uvn_kernel::formats::{Encoding, Format, MAX_PRIMITIVES, write_stl};
//!
//! let text = b"o roof\nv 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nf 1 2 3 4\n";
//! let contents = Format::detect(text, None)?.read(text, MAX_PRIMITIVES)?;
//! let roof = &contents.parts[0];
//! assert_eq!((roof.name.as_str(), roof.mesh.triangles().len()), ("roof", 2));
//!
//! let mut stl = Vec::new();
//! write_stl(&roof.mesh, Encoding::Exact, &mut stl)?;
//! assert_eq!(Format::detect(&stl, None)?, Format::Stl);
//!
//! let refusal = Format::Obj.read(b"v 0 0 0\nf 1 2 3\n", MAX_PRIMITIVES).unwrap_err();
//! assert_eq!(refusal.to_string(), "line 2: there is no vertex 2, only 1 in all");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Coordinates are read as `f64`, correctly rounded. Triangles come in file order, n − 2 for a face
//! of n corners. Text may have a byte order mark, be UTF-16, and end its lines in any way. Memory is
//! never reserved on a header's word. Nothing here opens a file: for paths, textures and glTF, see
//! `uvn_raster::import`.

// Each group imports only from those above it.
mod error;

mod contents;
mod encoding;
mod words;

mod text;

mod mtl;
mod obj;
mod ply;
mod stl;

mod format;

pub use contents::{Contents, MAX_PRIMITIVES, Part};
pub use encoding::Encoding;
pub use error::{Cause, Place, ReadError};
pub use format::Format;
pub use mtl::{MtlMaterial, TextureMap, read_mtl, write_mtl};
pub use obj::write_obj;
pub use ply::write_ply;
pub use stl::write_stl;
pub use text::decode_text;
