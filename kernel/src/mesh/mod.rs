//! Indexed triangle meshes.
//!
//! ```
//! use uvn_kernel::prelude::*;
//!
//! let corners = vec![point3(0.0, 0.0, 0.0), point3(1.0, 0.0, 0.0), point3(0.0, 1.0, 0.0)];
//! let mesh = Mesh::new(corners, vec![[0, 1, 2]])?.with_smooth_normals(degrees(30.0))?;
//! assert_eq!(mesh.normals(), Some(&[Normal3::z(); 3][..]));
//! # Ok::<(), Error>(())
//! ```

mod combine;
mod faces;
mod fan;
mod indexed;
mod normals;
mod weld;

pub use combine::compact_indices;
#[cfg(feature = "formats")]
pub(crate) use faces::push_face;
pub use faces::{face_normal, fan_triangles, strip_triangles};
pub use indexed::{ColorEncoding, Mesh, VertexColors, check_indices};
