//! Loading models and images: OBJ with MTL, STL, PLY, glTF and GLB.
//!
//! ```
//! use uvn_raster::import::Asset;
//! use uvn_raster::prelude::*;
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! std::fs::write("roof.obj", "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nf 1 2 3 4\n")?;
//!
//! let asset = Asset::load("roof.obj")?;
//! assert_eq!(asset.parts[0].mesh.triangles().len(), 2);
//!
//! let scene = Scene::from(&asset);
//! let mut frame = Frame::new(320, 240)?;
//! let camera = scene.fit_camera(Framing::default(), frame.aspect())?;
//! Renderer::new().render(&scene, &camera, &mut frame)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A missing material or texture is a [warning](Asset::warnings), and the geometry still loads.
//! The files that a model names must lie in its own folder tree, or under [`Options::root`].

// Each module imports only from those above it.
mod error;
mod options;

mod asset;
mod decode;
mod files;

mod resources;

mod gltf;
mod wavefront;

mod load;
#[cfg(feature = "export")]
mod save;
mod scene;
mod summary;

pub use asset::{Asset, AssetCamera, Node, Part, Smoothing};
pub use error::{LoadCause, LoadError, plain_text};
pub use options::{Limits, Options, Reach};
pub use summary::Summary;
