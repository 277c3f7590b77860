//! 3D models as their authors made them, and every format to and from that.
//!
//! ```
//! use uvn_asset::{Asset, Encoding};
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! std::fs::write("roof.obj", "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nf 1 2 3 4\n")?;
//!
//! let asset = Asset::load("roof.obj")?;
//! assert_eq!(asset.parts[0].mesh.triangles().len(), 2);
//! asset.save("roof.stl", Encoding::Exact)?;
//! # Ok::<(), uvn_asset::Error>(())
//! ```
//!
//! A missing material or texture is a [warning](Asset::warnings), and the geometry still loads.
//! The files that a model names must lie in its own folder tree, or under [`Options::root`].
//!
//! Each format is a feature (`3mf`, `gltf`, `obj`, `off`, `ply`, `stl`, `xyz`), and so is each
//! codec of geometry (`draco`, `meshopt`) and of images besides PNG (`bmp`, `gif`, `jpeg`, `ktx2`,
//! `tga`, `webp`). All are on by default.

#![forbid(unsafe_code)]
#![cfg_attr(
    not(feature = "formats"),
    allow(unused, reason = "each format uses only some of what they share")
)]

// Each group imports only from those above it.
mod error;

mod memory;
mod options;
mod output;

mod color;
mod image;

mod texture;

mod material;

mod model;

mod files;

mod formats;

mod load;
mod save;

pub use color::Color;
pub use error::{AssetError, Cause, LoadCause, LoadError, Place, ReadError};
pub use formats::{Encoding, Format};
pub use image::{Difference, Image, Rect, Rgba};
pub use material::{AlphaMode, Cull, Material, Pbr, Shading, Slot, SpecularGlossiness};
pub use model::{
    Animation, Asset, AssetCamera, AssetLight, AssetScene, Attribute, Channel, Deformation,
    Influence, Interpolation, Key, Keyframes, LightKind, MorphTarget, Node, NodeTransform, Number,
    Part, PlacedPart, Posture, Property, Skin, Smoothing, Summary, Target, Trs,
};
pub use options::{Limits, Options, Reach};
pub use texture::{Filter, Sampler, Texture, TextureImage, Wrap};
pub use uvn_kernel as kernel;
pub use uvn_kernel::{Error, Result};

/// What uvn's other crates share with this one. It may change in any version.
#[doc(hidden)]
pub mod internal {
    pub use crate::color::{decode_srgb, pack};
    pub use crate::error::plain_text;
    pub use crate::formats::{between, decode_text};
    pub use crate::image::{MAX_TEXTURE_SIDE, check_size};
    pub use crate::memory::ensure_room;
    pub use crate::output::{destination, save};
}
