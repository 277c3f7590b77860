//! Drawing an orthographic view between the nearest and the farthest that it shows.
//!
//! Its depths are spread evenly from the near plane to the far one, so planes that are far apart
//! would leave few depths for the scene between them. Perspective has no such trouble.

use uvn_kernel::prelude::*;

use crate::error::Result;
use crate::geometry::Primitives;
use crate::scene::{Object, Scene};

/// Within so many windows' widths, `f32` tells depths apart far more finely than pixels.
const SHORT: f64 = 64.0;

/// The least and the greatest distance along the view axis. It is empty if they are reversed.
type Span = [f64; 2];

const EMPTY: Span = [f64::INFINITY, f64::NEG_INFINITY];

/// The camera with clip planes that cut away no more of this scene, and the background's depth
/// between those. The picture has this width and height.
pub(super) fn tightened(
    scene: &Scene,
    placements: &[Affine3<Model, World>],
    camera: &Camera,
    size: [u32; 2],
) -> Result<(Camera, f32)> {
    let Camera { pose, lens } = *camera;
    let (near, far) = (lens.near(), lens.far().unwrap_or(f64::INFINITY));
    let width = lens.window().size().length();
    // A user's vertex stage can put a vertex anywhere.
    let has_shaders = || scene.objects.iter().any(|object| object.shader.is_some());
    if lens.is_perspective() || far - near <= SHORT * width {
        return Ok((*camera, scene.background_depth));
    } else if has_shaders() {
        let fits = ((far - near) as f32).is_finite();
        return fits
            .then_some((*camera, scene.background_depth))
            .ok_or(Error::Overflow("far plane"));
    }

    let mut seen = EMPTY;
    for (object, &to_world) in scene.objects.iter().zip(placements) {
        if object.is_drawn(to_world) {
            let [front, back] = span_of(object, pose.view() * to_world, lens, size);
            if front <= far && near <= back {
                include(&mut seen, [front, back]);
            }
        }
    }
    let [front, back] = if seen == EMPTY { [near; 2] } else { seen.map(|it| it.clamp(near, far)) };
    let margin = (back - front + width) / 64.0 + back.abs() * 1e-12;
    let [front, back] = [front - margin, back + margin].map(|it| it.clamp(near, far));
    let background = near.lerp(far, scene.background_depth.into());
    let background_depth = ((background - front) / (back - front)).clamp(0.0, 1.0) as f32;
    Ok((Camera::new(pose, lens.with_clip_planes(front, back)?), background_depth))
}

/// Holds all of an object that lies within the window.
fn span_of(object: &Object, to_view: Affine3<Model, View>, lens: Lens, size: [u32; 2]) -> Span {
    let (window, geometry) = (lens.window(), &object.geometry.0);
    // A wide line or a large point shows from beyond the picture's edge.
    let overhang = f64::from(object.style.line_width + object.style.point_size + 2.0);
    let half = [0, 1].map(|i| window.size()[i] * (0.5 + overhang / f64::from(size[i])));
    let place = |point: Point3<Model>| {
        let seen = to_view * point;
        let [x, y] = [0, 1].map(|i| (seen[i] - window.center()[i]) / half[i]);
        (Homogeneous3::<Clip<ZeroToOne>>::from([x, y, 0.5, 1.0]), -seen.z)
    };

    let (volume, mut span) = (ClipVolume::new(), EMPTY);
    let Some(corners) = object.geometry.bounds().map(|bounds| bounds.corners().map(place)) else {
        return span;
    };
    if Outcode::verdict(corners.map(|(at, _)| volume.outcode(at))) == Verdict::Reject {
        return span;
    }
    include(&mut span, corners.map(|(_, distance)| distance));
    if span[1] - span[0] <= SHORT * window.size().length() {
        return span;
    }

    // The box may be long because of what is out of sight.
    span = EMPTY;
    for kind in [Primitives::Triangles, Primitives::Lines, Primitives::Points] {
        for vertices in geometry.list(kind) {
            let corners = vertices.map(|vertex| place(geometry.positions.exact[vertex as usize]));
            match Outcode::verdict(corners.map(|(at, _)| volume.outcode(at))) {
                Verdict::Reject => {}
                Verdict::Accept => include(&mut span, corners.map(|(_, distance)| distance)),
                _ => {
                    let kept = volume.clip_polygon(corners);
                    include(
                        &mut span,
                        kept.iter().flat_map(|it| it.iter()).map(|it| it.attributes),
                    );
                }
            }
        }
    }
    span
}

fn include(span: &mut Span, distances: impl IntoIterator<Item = f64>) {
    for distance in distances {
        if distance < span[0] {
            span[0] = distance;
        }
        if distance > span[1] {
            span[1] = distance;
        }
    }
}
