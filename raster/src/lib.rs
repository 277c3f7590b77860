//! A software rasterizer that gives the same bytes on every machine.
//!
//! ```
//! use uvn_raster::kernel::shapes::teapot;
//! use uvn_raster::prelude::*;
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! uvn_raster::render(teapot(12)?, &RenderOptions::default())?.color().save_png("teapot.png")?;
//! # Ok::<(), Error>(())
//! ```
//!
//! [`render`] takes a file too. Beneath it, a [`Renderer`] draws a [`Scene`] through a camera into a
//! [`Frame`].
//!
//! Pixel centres lie at half-integers from the top left corner. Positions snap to 1/256 of a pixel,
//! a centre on an edge belongs to the triangle on its right or below it, and of two equal depths the
//! first drawn wins. Light adds up linearly, and images hold sRGB.

// Each group imports only from those above it.
mod error;
mod packet;

mod builder;
mod frame;
mod geometry;
mod light;
mod shader;
mod style;
mod texture;

mod environment;
mod setup;

mod shading;

mod draw;

mod reference;
mod tiled;

mod scene;

mod renderer;

mod export;
mod view;

pub use builder::{Builder, Topology};
pub use environment::Environment;
pub use error::RenderError;
pub use export::{Npy, Svg};
pub use frame::{Frame, Samples};
pub use geometry::Geometry;
pub use light::{Direction, Light, Source};
pub use renderer::Renderer;
pub use scene::{Object, Pick, Scene, SceneModel};
pub use shader::{Pixel, Shader, Transforms, Varyings, Vertex};
pub use shading::ToneMap;
#[doc(hidden)]
pub use shading::split_sum;
pub use style::{DepthOffset, DepthTest, Fill, Style, Winding};
pub use texture::SampleTexture;
pub use uvn_asset as import;
pub use uvn_asset::{
    AlphaMode, Color, Cull, Difference, Filter, Image, Material, Pbr, Rect, Rgba, Sampler, Shading,
    Slot, Texture, Wrap,
};
pub use uvn_kernel as kernel;
pub use uvn_kernel::{Error, Result};
pub use view::{
    Arrays, CameraSpec, Lighting, Look, Navigator, RenderOptions, Rendering, Side, Step, Subject,
    ViewDirection, WorldLight, render,
};

/// The names that most programs need, the kernel's among them.
///
/// ```
/// use uvn_raster::prelude::*;
///
/// let frame = Frame::new(600, 400)?;
/// assert_eq!(Lens::perspective(degrees(90.0), frame.aspect(), 0.1, 10.0)?.aspect(), 1.5);
/// # Ok::<(), Error>(())
/// ```
pub mod prelude {
    pub use uvn_kernel::prelude::*;

    pub use crate::import::Asset;
    pub use crate::{
        AlphaMode, Arrays, Builder, CameraSpec, Color, Cull, DepthTest, Environment, Fill, Filter,
        Frame, Geometry, Image, Light, Look, Material, Npy, Object, Pbr, Rect, RenderOptions,
        Renderer, SampleTexture, Samples, Scene, Shader, Shading, Style, Texture, ToneMap,
        Topology, Wrap,
    };
}
