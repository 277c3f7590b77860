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

mod indexed;
mod normals;

pub use indexed::{ColorEncoding, Mesh, VertexColors, check_indices};
