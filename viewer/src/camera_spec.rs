//! One camera, as the command line and JSON describe it.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use uvn_raster::prelude::*;

use crate::numbers::{number, numbers};

// What is known of one camera. A doc comment here would replace the command's help.
#[derive(Clone, Copy, Default, clap::Args, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CameraSpec {
    /// Where the camera stands.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    pub(crate) eye: Option<[f64; 3]>,
    /// What it looks at.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    pub(crate) target: Option<[f64; 3]>,
    /// What is up in the picture [default: z for STL, else y].
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    pub(crate) up: Option<[f64; 3]>,
    /// The vertical field of view. With --ortho and --eye, the angle covered at the target.
    #[arg(long, value_name = "DEG", value_parser = number, allow_hyphen_values = true)]
    pub(crate) fov: Option<f64>,
    /// Projects in parallel.
    #[arg(long)]
    pub(crate) ortho: bool,
    /// The distance of the near plane.
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    pub(crate) near: Option<f64>,
    /// The distance of the far plane.
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    pub(crate) far: Option<f64>,
    /// OpenCV's pinhole camera for --size, with pixel centres at whole numbers.
    #[arg(long, value_name = "fx,fy,cx,cy", value_parser = numbers::<4>, allow_hyphen_values = true, conflicts_with_all = ["fov", "ortho"])]
    pub(crate) intrinsics: Option<[f64; 4]>,
    /// The 12 numbers of [R|t], row by row, into OpenCV's axes: x right, y down, z forward.
    #[arg(long, value_name = "ROWS", value_parser = numbers::<12>, allow_hyphen_values = true, conflicts_with_all = ["eye", "target", "up"])]
    pub(crate) camera_from_world: Option<[f64; 12]>,
}

impl CameraSpec {
    pub(crate) fn is_opencv(&self) -> bool {
        self.intrinsics.is_some()
    }

    /// This camera, with `other`'s pose, lens and planes where it has none.
    pub(crate) fn or(self, other: Self) -> Self {
        let has_pose = self.camera_from_world.is_some();
        let pose = if has_pose { self } else { other };
        let lens = if self.intrinsics.is_some() || self.fov.is_some() || self.ortho {
            self
        } else {
            other
        };
        Self {
            eye: self.eye.or(pose.eye),
            target: self.target.or(pose.target),
            up: self.up.or(pose.up),
            camera_from_world: pose
                .camera_from_world
                .filter(|_| has_pose || self.eye.or(self.target).is_none()),
            near: self.near.or(other.near),
            far: self.far.or(other.far),
            ..lens
        }
    }

    pub(crate) fn fit(
        &self,
        outline: &[Point3],
        up: Unit3,
        size: [u32; 2],
        turntable: Option<u32>,
    ) -> Result<Vec<Camera>> {
        ensure!(
            self.intrinsics.is_none() || !(self.ortho || self.fov.is_some()),
            "intrinsics rule out fov and ortho"
        );
        ensure!(
            self.camera_from_world.and(self.eye.or(self.target).or(self.up)).is_none(),
            "camera_from_world rules out eye, target and up"
        );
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
            target: pose.map(Pose::target).or(self.target.map(Into::into)),
            up: pose.map(|pose| *pose.v()).or(self.up.map(Into::into)),
            projection: if self.ortho { Projection::Orthographic } else { Projection::Perspective },
            fov: lens.map(Lens::fov).or(self.fov.map(degrees)),
            near: self.near,
            far: self.far,
        };
        let fit = |framing: Framing| match turntable {
            Some(count) => framing.fit_turntable(points.clone(), width / height, count as usize),
            None => framing.fit(points.clone(), width / height).map(|camera| vec![camera]),
        };
        let cameras = match fit(Framing { up: framing.up.or(Some(*up)), ..framing }) {
            // Straight down the model's own up axis, the far side goes at the top of the picture.
            Err(uvn_raster::kernel::Error::UpAlongView) if framing.up.is_none() => {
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
    pub(crate) fn completed(self, Camera { pose, lens }: Camera) -> Self {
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
            ..self
        }
    }
}
