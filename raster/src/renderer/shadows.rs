//! The cameras through which lights see a scene.

use arrayvec::ArrayVec;
use uvn_asset::Image;
use uvn_asset::internal::check_size;
use uvn_kernel::prelude::*;

use crate::error::Result;
use crate::light::{Light, Source};
use crate::scene::{Object, Scene};
use crate::shading::ShadowMap;

/// Texels around the part of a map that it is in charge of, for the filter and the lift to reach.
const BORDER: u32 = 6;

/// One light's view.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ShadowView {
    pub(super) camera: Camera,
    pub(super) side: u32,
}

/// The corners of the box of each object that is drawn and `counts`.
pub(super) fn corners<'a>(
    scene: &'a Scene,
    placements: &'a [Affine3<Model, World>],
    counts: fn(&Object) -> bool,
) -> impl Iterator<Item = Point3> + Clone + 'a {
    let objects = scene
        .objects
        .iter()
        .zip(placements)
        .filter(move |(it, at)| it.is_drawn(**at) && counts(it));
    let boxes =
        objects.filter_map(|(object, &to_world)| Some((object.geometry.bounds()?, to_world)));
    boxes.flat_map(|(bounds, to_world)| bounds.corners().map(|corner| to_world * corner))
}

/// The views that together see all that `light` shines on: none if it casts no shadows.
pub(super) fn views(
    light: &Light,
    size: u32,
    scene: &Scene,
    placements: &[Affine3<Model, World>],
    viewer: Pose,
) -> Result<ArrayVec<ShadowView, 6>> {
    // What lies beside a directional light's map is lit, and what lies beyond it is tested all the same.
    let is_distant = matches!(light.source, Source::Directional(_));
    let corners =
        corners(scene, placements, if is_distant { Object::casts_shadows } else { |_| true });
    let mut views = ArrayVec::new();
    let Some(bounds) = light.shadows.then(|| Aabb::around(corners.clone()).ok()).flatten() else {
        return Ok(views);
    };
    check_size(size, size, super::windows::MAX_SIDE)?;

    let widened = |side: u32| f64::from(side) / f64::from(side - 2 * BORDER);
    let mut from_point = |eye: Point3, forward: Unit3, slope: f64, side: u32| -> Result<()> {
        let side = side.max(8 * BORDER);
        let up = if forward.y.abs() < 0.9 { Unit3::y() } else { Unit3::x() };
        let step = forward * bounds.center().distance_to(eye).clamp(1.0, f64::MAX);
        let reach = [-slope, slope].map(|slope| slope * widened(side));
        let camera = Camera::new(
            Pose::look_at(eye, eye + step, up)?,
            Lens::frustum(reach, reach, 1.0, 2.0)?,
        );
        views.push(ShadowView {
            camera: camera.fit_clip_planes(bounds.corners(), None, None)?,
            side,
        });
        Ok(())
    };
    match light.source {
        Source::Spot { position, direction, outer, .. }
            if (0.5..60.0).contains(&outer.degrees()) =>
        {
            let (sin, cos) = outer.sin_cos();
            from_point(position, direction, sin / cos, size)?;
        }
        Source::Point(position) | Source::Spot { position, .. } => {
            for axis in
                [Unit3::x(), Unit3::y(), Unit3::z()].into_iter().flat_map(|axis| [axis, -axis])
            {
                from_point(position, axis, 1.0, size / 2)?;
            }
        }
        Source::Directional(from) => {
            let distance = bounds.size().length()
                + bounds.center().to_vector().length() * 1e-6
                + f64::MIN_POSITIVE;
            let eye = bounds.center() + from.in_world(viewer) * distance;
            let framing = Framing {
                eye: Some(eye),
                target: Some(bounds.center()),
                projection: Projection::Orthographic,
                ..Framing::default()
            };
            let Camera { pose, lens } = framing.fit(corners, 1.0)?;
            let side = size.max(8 * BORDER);
            views.push(ShadowView {
                camera: Camera::new(pose, lens.zoom(1.0 / widened(side))?),
                side,
            });
        }
    }
    Ok(views)
}

impl ShadowView {
    /// The map of this view, for a viewer whose lighting has this scale. It reuses `old`'s memory.
    pub(super) fn map(
        &self,
        viewer: Pose,
        scale: f64,
        old: Option<ShadowMap>,
    ) -> Result<ShadowMap> {
        let depths = match old {
            Some(old) if old.depths.width() == self.side => old.depths,
            _ => Image::from_fn(self.side, self.side, |_, _| 0.0)?,
        };
        let Camera { pose, lens } = self.camera;
        let to_light = pose.view() * viewer.placement() * Affine3::scale(1.0 / scale);
        // With perspective w is a distance, so it too must be in the lighting's units.
        let (w_scale, texel_scale) =
            if lens.is_perspective() { (scale, 1.0) } else { (1.0, scale) };
        let rows = to_light
            .then(lens.projection(OneToZero))
            .to_rows()
            .map(|row| row.map(|entry| entry * w_scale));
        Ok(ShadowMap {
            depths,
            to_clip: Projective::from_rows(rows)?.cast(),
            texel: (lens.window().size().x / f64::from(self.side) * texel_scale) as f32,
            reach: 1.0 - (2 * BORDER - 1) as f32 / self.side as f32,
        })
    }
}
