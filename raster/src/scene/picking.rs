//! Finding what is under a pointer: by the id buffer, by a ray, or by bounds on the screen.

use std::collections::BTreeSet;

use uvn_asset::Rect;
use uvn_kernel::prelude::*;

use super::Scene;
use crate::error::{RenderError, Result};
use crate::frame::Frame;

/// A point of a triangle that was picked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    /// The index of the object in its scene.
    pub object: usize,
    /// The index of the triangle in that object's mesh.
    pub triangle: usize,
    /// The point, in the world.
    pub point: Point3,
}

impl Frame {
    /// The objects that show within a rectangle, by index, lowest first. One pixel is a click.
    /// Fails unless the frame keeps [`objects`](Self::with_objects).
    pub fn pick(&self, rect: Rect) -> Result<Vec<usize>> {
        let rows = self.objects().ok_or(RenderError::NoObjectIds)?.rows(rect);
        let runs = rows.flat_map(|row| row.chunk_by(u32::eq));
        let ids: BTreeSet<_> = runs.map(|run| run[0]).collect();
        Ok(ids.into_iter().filter_map(|id| id.checked_sub(1)).map(|index| index as usize).collect())
    }
}

impl Scene {
    /// The first triangle that a ray meets within the clip planes, such as a camera's `pick_ray`.
    ///
    /// This needs no picture, and sees the meshes themselves: both sides, whatever their alpha or
    /// shader. A geometry's first pick builds its BVH. Fails as [`placements`](Self::placements) does.
    pub fn pick_ray(&self, ray: Ray3) -> Result<Option<Pick>> {
        let (mut start, mut end) = (0.0, f64::INFINITY);
        for plane in &self.clip_planes {
            let (height, climb) =
                (plane.signed_distance(ray.origin()), plane.normal().dot(ray.direction()));
            match -height / climb {
                t if climb > 0.0 && t > start => start = t,
                t if climb < 0.0 && t < end => end = t,
                _ if climb == 0.0 && height < 0.0 => return Ok(None),
                _ => {}
            }
        }
        let (origin, mut reach, mut nearest) = (ray.at(start), end - start, None);
        for (index, (object, to_world)) in self.objects.iter().zip(self.placements()?).enumerate() {
            let geometry = &object.geometry.0;
            let Ok(to_model) = to_world.inverse() else { continue };
            let hit = geometry
                .bvh()?
                .closest_hit(Ray::new(to_model * origin, to_model * ray.direction())?);
            if let Some(hit) = hit.filter(|hit| hit.t < reach) {
                reach = hit.t;
                nearest = Some(Pick {
                    object: index,
                    triangle: geometry.source_of(hit.triangle),
                    point: ray.at(start + hit.t),
                });
            }
        }
        Ok(nearest)
    }

    /// The objects whose boxes' bounds on the screen meet a rectangle, hidden ones too, lowest first.
    /// Fails as [`placements`](Self::placements) does.
    pub fn pick_bounds(
        &self,
        camera: &Camera,
        viewport: Viewport,
        rect: Aabb2<Screen>,
    ) -> Result<Vec<usize>> {
        const FACES: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let (volume, to_screen) = (ClipVolume::new(), viewport.transform(OneToZero));
        let mut picked = Vec::new();
        for (index, (object, to_world)) in self.objects.iter().zip(self.placements()?).enumerate() {
            let Some(bounds) = object.geometry.bounds() else { continue };
            let to_clip = to_world.then(camera.pose.view()).then(camera.lens.projection(OneToZero));
            let corners = bounds.corners().map(|corner| to_clip * corner);
            let mut pixels = Vec::new();
            for face in FACES {
                let kept = volume.clip_polygon(face.map(|corner| corners[corner]))?;
                let seen = kept
                    .iter()
                    .flat_map(|vertex| vertex.position.to_ndc())
                    .map(|ndc| to_screen * ndc);
                pixels.extend(seen.map(|pixel| Point2::new(pixel.x, pixel.y)));
            }
            let meets = |seen: Aabb2<Screen>| {
                (0..2).all(|i| seen.min()[i] <= rect.max()[i] && rect.min()[i] <= seen.max()[i])
            };
            picked.extend(Aabb::around(pixels).is_ok_and(meets).then_some(index));
        }
        Ok(picked)
    }
}
