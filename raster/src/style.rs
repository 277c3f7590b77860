//! How primitives cover pixels and meet the depth buffer.

use uvn_asset::Color;
use uvn_asset::Rect;
use uvn_kernel::simd::Lanes;

/// How an object's primitives become pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Whether triangles show their faces, their edges or both.
    pub fill: Fill,
    /// The width of lines and edges in pixels, measured along the nearer of the screen's axes.
    pub line_width: f32,
    /// The side of a point's square, in pixels.
    pub point_size: f32,
    /// Which way a front face's corners run, before any mirroring transform.
    pub front_face: Winding,
    /// Which surfaces show, given what is there already.
    pub depth_test: DepthTest,
    /// Whether a surface that shows replaces the depth, ids and normal. A blended one leaves the
    /// picture's depth alone either way.
    pub depth_write: bool,
    /// A nudge that settles which of two surfaces in one plane shows.
    pub depth_offset: DepthOffset,
    /// The pixels that may be drawn, counted from the viewport's corner.
    pub scissor: Option<Rect>,
}

impl Style {
    /// The widest line and the largest point, in pixels.
    pub const MAX_SIZE: f32 = 1024.0;
}

/// Filled, counter-clockwise faces, lines and points of one pixel, and the nearest surface wins.
impl Default for Style {
    fn default() -> Self {
        Self {
            fill: Fill::Solid,
            line_width: 1.0,
            point_size: 1.0,
            front_face: Winding::CounterClockwise,
            depth_test: DepthTest::Nearer,
            depth_write: true,
            depth_offset: DepthOffset::default(),
            scissor: None,
        }
    }
}

/// What a triangle shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// Its face.
    Solid,
    /// Its edges, in its own material.
    Wireframe,
    /// Its face, and over that its edges in this colour.
    Outlined(Color),
}

/// The way that corners run, as seen in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winding {
    /// Against the clock.
    CounterClockwise,
    /// With the clock.
    Clockwise,
}

/// How a surface must lie, compared with what the pixel holds, in order to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name says it all")]
pub enum DepthTest {
    Never,
    Nearer,
    NearerOrEqual,
    Equal,
    NotEqual,
    FartherOrEqual,
    Farther,
    Always,
}

impl DepthTest {
    /// Both depths are reversed, so the greater is nearer.
    #[inline(always)]
    pub(crate) fn passes<L: Lanes>(self, new: L, old: L) -> L::Mask {
        let (nearer, farther) = (old.less(new), new.less(old));
        match self {
            Self::Never => nearer & farther,
            Self::Nearer => nearer,
            Self::NearerOrEqual => !farther,
            Self::Equal => !(nearer | farther),
            Self::NotEqual => nearer | farther,
            Self::FartherOrEqual => !nearer,
            Self::Farther => farther,
            Self::Always => !(nearer & farther),
        }
    }
}

/// Moves depths towards the eye, or away for negative amounts. `Frame::depth` reports the result.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DepthOffset {
    /// In units of the primitive's own change of depth from one pixel to the next.
    pub slope: f32,
    /// In units of the depth buffer's precision at the primitive.
    pub constant: f32,
}
