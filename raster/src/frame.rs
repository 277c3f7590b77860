//! What a render fills.

use crate::error::Result;
use crate::image::{Image, check_size};

/// The colour of each pixel and, on request, its depth and triangle. Reuse one for many renders.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub(crate) color: Image,
    pub(crate) depth: Option<Image<f32>>,
    pub(crate) ids: Option<Image<u32>>,
}

impl Frame {
    /// The longest side of a frame, within which coverage is exact in 32-bit integers.
    pub const MAX_SIDE: u32 = 8192;

    /// A frame that keeps colour only. Fails if a side is zero or too long.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_size(width, height, Self::MAX_SIDE)?;
        let color = Image::new(width, height, vec![[0; 4]; width as usize * height as usize])?;
        Ok(Self { color, depth: None, ids: None })
    }

    /// The frame, keeping [`depth`](Self::depth) too.
    pub fn with_depth(self) -> Self {
        Self { depth: Some(self.color.filled_like(0.0)), ..self }
    }

    /// The frame, keeping [`ids`](Self::ids) too.
    pub fn with_ids(self) -> Self {
        Self { ids: Some(self.color.filled_like(0)), ..self }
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

    /// The picture.
    pub fn color(&self) -> &Image {
        &self.color
    }

    /// The distance along the view axis at each pixel's centre, or 0 where nothing is drawn.
    pub fn depth(&self) -> Option<&Image<f32>> {
        self.depth.as_ref()
    }

    /// One more than the index of the triangle at each pixel's centre, or 0 where nothing is drawn.
    /// Triangles count on through the scene's objects in order.
    pub fn ids(&self) -> Option<&Image<u32>> {
        self.ids.as_ref()
    }
}
