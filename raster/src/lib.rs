//! A software rasterizer that gives the same bytes on every machine.
//!
//! ```
//! use uvn_raster::prelude::*;
//!
//! let corners = vec![point3(0., 0., 0.), point3(1., 0., 0.), point3(0., 1., 0.), point3(0., 0., 1.)];
//! let mesh = Mesh::new(corners, vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
//!
//! let scene = Scene::from(&mesh);
//! let mut frame = Frame::new(320, 240)?;
//! let camera = scene.fit_camera(Framing::default(), frame.aspect())?;
//! Renderer::new().render(&scene, &camera, &mut frame)?;
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! frame.color().save_png("tetrahedron.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Pixel centres lie at half-integers from the top left corner. Positions snap to 1/256 of a pixel,
//! a centre on an edge belongs to the triangle on its right or below it, and of two equal depths the
//! first drawn wins. Light adds up linearly, and images hold sRGB.

// Each group imports only from those above it.
mod error;
mod packet;

mod color;
mod image;

mod builder;
mod difference;
mod frame;
mod geometry;
mod light;
mod shader;
mod style;
mod texture;

mod material;

mod setup;

mod shading;

mod draw;

mod reference;
mod tiled;

mod scene;

mod renderer;

#[cfg(feature = "export")]
mod export;
#[cfg(feature = "import")]
pub mod import;

pub use builder::{Builder, Topology};
pub use color::Color;
pub use difference::Difference;
pub use error::{Error, Result};
#[cfg(feature = "export")]
pub use export::Svg;
pub use frame::{Frame, Samples};
pub use geometry::Geometry;
pub use image::{Image, Rect, Rgba};
pub use light::{Direction, Light, Source};
pub use material::{AlphaMode, Cull, Material, Shading};
pub use renderer::Renderer;
pub use scene::{Object, Pick, Scene};
pub use shader::{Pixel, Shader, Transforms, Varyings, Vertex};
pub use style::{DepthOffset, DepthTest, Fill, Style, Winding};
pub use texture::{Filter, Sampler, Texture, Wrap};
pub use uvn_kernel as kernel;

/// The names that most programs need, the kernel's among them.
///
/// ```
/// use uvn_raster::prelude::*;
///
/// let frame = Frame::new(600, 400)?;
/// assert_eq!(Lens::perspective(degrees(90.0), frame.aspect(), 0.1, 10.0)?.aspect(), 1.5);
/// # Ok::<(), Error>(())
/// ```
///
/// `Error` is this crate's. The kernel's is under [`kernel`].
pub mod prelude {
    pub use uvn_kernel::prelude::*;

    pub use crate::{
        AlphaMode, Builder, Color, Cull, DepthTest, Error, Fill, Filter, Frame, Geometry, Image,
        Light, Material, Object, Rect, Renderer, Samples, Scene, Shader, Shading, Style, Texture,
        Topology, Wrap,
    };
}
