//! One camera, of which any part may be left out.

use serde::{Deserialize, Serialize};
use uvn_kernel::prelude::*;

use super::direction::ViewDirection;
use super::matrices;
use crate::error::{RenderError, Result};

/// What is known of one camera. [`fit`](Self::fit) chooses the rest, as a [`Framing`] does.
///
/// As JSON it is the `camera` of `uvn render --json`. Its lists may also be nested, as NumPy writes
/// them: `intrinsics` as the 3×3 matrix K, and `camera_from_world` as 3×4 or 4×4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CameraSpec {
    /// Where the camera stands.
    #[serde(deserialize_with = "matrices::vector")]
    pub eye: Option<[f64; 3]>,
    /// The direction that it looks from, at whatever distance shows everything. It rules out `eye`
    /// and `camera_from_world`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<ViewDirection>,
    /// What it looks at.
    #[serde(deserialize_with = "matrices::vector")]
    pub target: Option<[f64; 3]>,
    /// What is up in the picture.
    #[serde(deserialize_with = "matrices::vector")]
    pub up: Option<[f64; 3]>,
    /// The vertical field of view in degrees. With `ortho` and an eye, the angle covered at the target.
    pub fov: Option<f64>,
    /// Whether it projects in parallel.
    pub ortho: bool,
    /// The share of the picture that a fitted camera leaves free at each side. By default 0.05.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// The distance of the near plane.
    pub near: Option<f64>,
    /// The distance of the far plane.
    pub far: Option<f64>,
    /// OpenCV's fx, fy, cx and cy, with pixel centres at whole numbers. They rule out `fov` and `ortho`.
    #[serde(deserialize_with = "matrices::intrinsics")]
    pub intrinsics: Option<[f64; 4]>,
    /// [R|t] row by row, into OpenCV's axes: x right, y down, z forward. It rules out `eye`,
    /// `target` and `up`.
    #[serde(deserialize_with = "matrices::extrinsics")]
    pub camera_from_world: Option<[f64; 12]>,
}

impl CameraSpec {
    /// This camera, with `other`'s pose, lens and planes where it has none.
    pub fn or(self, other: Self) -> Self {
        let has_pose = self.camera_from_world.is_some();
        let pose = if has_pose { self } else { other };
        let place = if self.eye.is_some() || self.from.is_some() { self } else { pose };
        let lens = if self.intrinsics.is_some() || self.fov.is_some() || self.ortho {
            self
        } else {
            other
        };
        Self {
            eye: place.eye,
            from: place.from,
            margin: self.margin.or(other.margin),
            target: self.target.or(pose.target),
            up: self.up.or(pose.up),
            camera_from_world: pose
                .camera_from_world
                .filter(|_| has_pose || self.eye.or(self.target).is_none() && self.from.is_none()),
            near: self.near.or(other.near),
            far: self.far.or(other.far),
            ..lens
        }
    }

    /// The same view for a picture of another size. Only intrinsics change.
    pub fn resized(self, from: [u32; 2], to: [u32; 2]) -> Self {
        let [x, y] = [0, 1].map(|i| f64::from(to[i]) / f64::from(from[i]));
        let scaled = |[fx, fy, cx, cy]: [f64; 4]| {
            [fx * x, fy * y, (cx + 0.5) * x - 0.5, (cy + 0.5) * y - 0.5]
        };
        if from == to { self } else { Self { intrinsics: self.intrinsics.map(scaled), ..self } }
    }

    /// The camera that shows an [outline](crate::Scene::outline) in a picture of this size, with
    /// `up` as the model's way up. Fails if what was given conflicts or is degenerate.
    pub fn fit(&self, outline: &[Point3], up: Unit3, size: [u32; 2]) -> Result<Camera> {
        Ok(self.fit_all(outline, up, size, None)?[0])
    }

    /// So many cameras that circle the up axis in even steps, and each show the outline.
    pub fn fit_turntable(
        &self,
        outline: &[Point3],
        up: Unit3,
        size: [u32; 2],
        count: usize,
    ) -> Result<Vec<Camera>> {
        self.fit_all(outline, up, size, Some(count))
    }

    fn fit_all(
        &self,
        outline: &[Point3],
        up: Unit3,
        size: [u32; 2],
        turntable: Option<usize>,
    ) -> Result<Vec<Camera>> {
        if self.intrinsics.is_some() && (self.ortho || self.fov.is_some()) {
            return Err(RenderError::Camera("intrinsics rule out fov and ortho").into());
        } else if self.camera_from_world.and(self.eye.or(self.target).or(self.up)).is_some() {
            return Err(
                RenderError::Camera("camera_from_world rules out eye, target and up").into()
            );
        } else if self.from.is_some() && (self.eye.is_some() || self.camera_from_world.is_some()) {
            return Err(RenderError::Camera("from rules out eye and camera_from_world").into());
        }
        let model_up = self.up.and_then(|up| Vector3::from(up).normalize().ok()).unwrap_or(up);
        let ([width, height], points) = (size.map(f64::from), outline.iter().copied());
        let lens = self
            .intrinsics
            .map(|[fx, fy, cx, cy]| {
                Lens::from_intrinsics(Intrinsics { fx, fy, cx, cy, width, height }, 1.0, 2.0)
            })
            .transpose()?;
        let pose = self
            .camera_from_world
            .map(|m| Pose::from_extrinsics([0, 1, 2].map(|row| m.as_chunks().0[row])))
            .transpose()?;
        let mut framing = Framing {
            eye: pose.map(Pose::eye).or(self.eye.map(Into::into)),
            from: self.from.map(|from| from.in_world(model_up)),
            target: pose.map(Pose::target).or(self.target.map(Into::into)),
            up: pose.map(|pose| *pose.v()).or(self.up.map(Into::into)),
            projection: if self.ortho { Projection::Orthographic } else { Projection::Perspective },
            fov: lens.map(Lens::fov).or(self.fov.map(degrees)),
            near: self.near,
            far: self.far,
            margin: self.margin,
        };
        let fit = |framing: Framing| match turntable {
            Some(count) => framing.fit_turntable(points.clone(), width / height, count),
            None => framing.fit(points.clone(), width / height).map(|camera| vec![camera]),
        };
        let cameras = match fit(Framing { up: framing.up.or(Some(*up)), ..framing }) {
            // Straight down the model's own up axis, the far side goes at the top of the picture.
            Err(Error::UpAlongView) if framing.up.is_none() => {
                framing.up = Some(up.cross(Unit3::x()));
                fit(framing)?
            }
            fitted => fitted?,
        };
        let with_own = |fitted: Camera| {
            let (near, far) = (fitted.lens.near(), fitted.lens.far().unwrap_or(f64::INFINITY));
            Ok(Camera::new(
                pose.unwrap_or(fitted.pose),
                lens.unwrap_or(fitted.lens).with_clip_planes(near, far)?,
            ))
        };
        cameras.into_iter().map(with_own).collect()
    }

    /// Everything about `camera`, in the terms that this description used.
    pub fn completed(self, Camera { pose, lens }: Camera) -> Self {
        let by_eye = |value: [f64; 3]| self.camera_from_world.is_none().then_some(value);
        let at_target = Lens::frustum(
            [-1.0, 1.0],
            [lens.window().min().y, lens.window().max().y],
            pose.target_distance(),
            f64::INFINITY,
        );
        let fov = if self.ortho { at_target.unwrap_or(lens) } else { lens }.fov().degrees();
        Self {
            eye: by_eye(pose.eye().into()),
            target: by_eye(pose.target().into()),
            up: by_eye(pose.v().to_array()),
            fov: self
                .fov
                .or(Some(fov))
                .filter(|_| self.intrinsics.is_none())
                .map(|given| if self.ortho { fov } else { given }),
            near: Some(lens.near()),
            far: lens.far(),
            from: None,
            margin: None,
            ..self
        }
    }
}

/// A camera whose window is centred, by its eye, its target and its field of view.
impl From<Camera> for CameraSpec {
    fn from(Camera { pose, lens }: Camera) -> Self {
        let ortho = !lens.is_perspective();
        // With the target this far off, the angle that gives an orthographic window is a moderate one.
        let moved = pose.with_target_distance(lens.window().size().y).ok().filter(|_| ortho);
        Self { ortho, ..Self::default() }.completed(Camera::new(moved.unwrap_or(pose), lens))
    }
}
