//! Indexed triangle meshes: building, measuring, checking and repairing them.
//!
//! ```
//! use uvn_kernel::prelude::*;
//!
//! let corners = [[0., 0., 0.], [3., 0., 0.], [3., 3., 0.], [0., 3., 0.], [0., 0., 4.]];
//! let corners: Vec<Point3> = corners.map(Point3::from).to_vec();
//! // A pyramid, with its square base wound the wrong way.
//! let faces: [&[u32]; 5] = [&[0, 1, 2, 3], &[0, 1, 4], &[1, 2, 4], &[2, 3, 4], &[3, 0, 4]];
//! let pyramid = Mesh::from_faces(corners, faces)?;
//!
//! let topology = pyramid.topology();
//! assert!(topology.is_closed && !topology.is_oriented);
//! assert_eq!(topology.euler_characteristic(), 2);
//!
//! let mended = pyramid.oriented()?.with_smooth_normals(degrees(30.0))?;
//! assert_eq!(mended.volume()?, 12.0);
//! # Ok::<(), Error>(())
//! ```
//!
//! Triangles are neighbours where their corners have equal positions, whatever their indices. So a
//! cube whose vertices are split for sharp normals is still closed.

mod fan;
mod indexed;

mod combine;
mod creases;
mod faces;
mod weld;

mod edges;
mod edit;
mod hull;
mod normals;

mod measure;
mod oriented_box;
mod topology;

#[cfg(feature = "serde")]
mod stored;

pub use combine::compact_indices;
pub use edges::NotSolid;
pub(crate) use edges::{Edges, Side, is_collapsed, surplus};
pub use faces::{face_normal, fan_triangles, push_face, push_filled_face, strip_triangles};
pub(crate) use fan::{Fan, Incidence, far_ends};
pub use indexed::{ColorEncoding, Mesh, VertexColors, check_indices};
pub use measure::MassProperties;
pub use oriented_box::OrientedBox;
pub use topology::MeshTopology;
pub(crate) use weld::first_equals;
pub(crate) use weld::snap_together;
