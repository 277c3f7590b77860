//! What a render fills.

use uvn_asset::internal::{check_size, ensure_room};
use uvn_asset::{Image, Rect, Rgba};

use crate::error::Result;

/// The picture and, on request, arrays that describe each pixel. Reuse one for many renders.
///
/// The arrays are always taken at pixel centres, so they line up and antialiasing never blurs them.
/// In them, a blended surface counts as opaque wherever its opacity is above zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub(crate) samples: Samples,
    pub(crate) color: Image,
    pub(crate) depth: Option<Image<f32>>,
    pub(crate) normals: Option<Image<[f32; 3]>>,
    pub(crate) ids: Option<Image<u32>>,
    pub(crate) objects: Option<Image<u32>>,
}

/// At how many places in a pixel coverage and depth are tested. Shading is once a pixel either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Samples {
    /// At its centre, which leaves edges jagged.
    #[default]
    One,
    /// At the four standard places of Vulkan and Direct3D, averaged in linear light.
    Four,
}

impl Samples {
    /// From the pixel's centre, in sub-pixels right and down.
    pub(crate) fn offsets(self) -> &'static [[i32; 2]] {
        match self {
            Self::One => &[[0, 0]],
            Self::Four => &[[-32, -96], [96, -32], [-96, 32], [32, 96]],
        }
    }
}

impl Frame {
    /// The longest side of a frame.
    pub const MAX_SIDE: u32 = 32_768;

    /// A frame that keeps colour only, with one sample a pixel. Fails if a side is zero or too long.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_size(width, height, Self::MAX_SIDE)?;
        ensure_room(width as usize * height as usize, size_of::<Rgba>(), "the frame")?;
        let color = Image::new(width, height, vec![[0; 4]; width as usize * height as usize])?;
        Ok(Self {
            samples: Samples::One,
            color,
            depth: None,
            normals: None,
            ids: None,
            objects: None,
        })
    }

    /// The frame with so many samples a pixel.
    pub fn with_samples(self, samples: Samples) -> Self {
        Self { samples, ..self }
    }

    /// The frame, keeping [`depth`](Self::depth) too.
    pub fn with_depth(self) -> Self {
        Self { depth: Some(self.color.filled_like(0.0)), ..self }
    }

    /// The frame, keeping [`normals`](Self::normals) too.
    pub fn with_normals(self) -> Self {
        Self { normals: Some(self.color.filled_like([0.0; 3])), ..self }
    }

    /// The frame, keeping [`ids`](Self::ids) too.
    pub fn with_ids(self) -> Self {
        Self { ids: Some(self.color.filled_like(0)), ..self }
    }

    /// The frame, keeping [`objects`](Self::objects) too.
    pub fn with_objects(self) -> Self {
        Self { objects: Some(self.color.filled_like(0)), ..self }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.color.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.color.height()
    }

    /// Width over height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.width()) / f64::from(self.height())
    }

    /// All of its pixels.
    pub fn rect(&self) -> Rect {
        self.color.rect()
    }

    /// The picture. It is transparent until the first render.
    pub fn color(&self) -> &Image {
        &self.color
    }

    /// The picture, without the rest.
    pub fn into_color(self) -> Image {
        self.color
    }

    /// The distance along the view axis, or 0 where nothing is drawn. `None` without
    /// [`with_depth`](Self::with_depth).
    pub fn depth(&self) -> Option<&Image<f32>> {
        self.depth.as_ref()
    }

    /// The unit normal of the side that shows, in view axes: x right, y up, z towards the viewer.
    /// It is the face's under flat shading, and zero where there is none. `None` without
    /// [`with_normals`](Self::with_normals).
    pub fn normals(&self) -> Option<&Image<[f32; 3]>> {
        self.normals.as_ref()
    }

    /// One more than the index of the triangle, counting on through the scene's objects in order.
    /// It is 0 where nothing is drawn, and on lines and points. `None` without
    /// [`with_ids`](Self::with_ids).
    pub fn ids(&self) -> Option<&Image<u32>> {
        self.ids.as_ref()
    }

    /// One more than the index of the object in the scene, or 0 where nothing is drawn. `None`
    /// without [`with_objects`](Self::with_objects).
    pub fn objects(&self) -> Option<&Image<u32>> {
        self.objects.as_ref()
    }
}
