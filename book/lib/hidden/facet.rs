//! What the algorithms take and give.

use uvn_raster::prelude::*;

use crate::Result;

/// The width and height of their pictures.
pub const SIDE: u32 = 128;

/// A triangle on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    /// What its pixels hold. The background is 0.
    pub id: u32,
    /// The corners, in pixels.
    pub corners: [Point2<Screen>; 3],
    /// Their pseudodepths, from 0 at the near plane to 1 at the far one.
    pub depths: [f64; 3],
}

/// A rectangle of pixels that all hold one id.
pub type Patch = (Rect, u32);

impl Facet {
    /// Whether a point is within the facet or on its boundary.
    pub fn covers(&self, point: Point2<Screen>) -> bool {
        let location = Triangle::new(self.corners).and_then(|triangle| triangle.locate(point));
        matches!(location, Ok(Location::Inside | Location::Boundary))
    }

    /// The depth of its plane at any point. A facet that is seen edge on is infinitely far.
    pub fn depth_at(&self, point: Point2<Screen>) -> f64 {
        let blend = |weights: [f64; 3]| (0..3).map(|i| weights[i] * self.depths[i]).sum();
        point.barycentric_on_triangle(self.corners).map_or(f64::INFINITY, blend)
    }
}

pub(super) fn nearest(
    facets: impl IntoIterator<Item = Facet>,
    point: Point2<Screen>,
) -> Option<Facet> {
    facets.into_iter().min_by(|a, b| a.depth_at(point).total_cmp(&b.depth_at(point)))
}

pub(super) fn center(x: u32, y: u32) -> Point2<Screen> {
    Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

/// The picture of these patches, each painted over the ones before.
pub fn paint(patches: &[Patch]) -> Result<Image<u32>> {
    let mut image = Image::from_fn(SIDE, SIDE, |_, _| 0)?;
    for &(rect, id) in patches {
        image.rows_mut(rect).for_each(|row| row.fill(id));
    }
    Ok(image)
}
