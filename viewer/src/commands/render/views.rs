//! The cameras to render from, on the command line and in JSON.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};
use uvn_raster::prelude::*;

use crate::numbers::{number, numbers};

const MOST_VIEWS: u32 = 100_000;

#[derive(clap::Args)]
pub(super) struct Views {
    #[command(flatten)]
    camera: CameraSpec,
    /// Renders a view for each camera in a JSON list, as --json prints them. The options above fill
    /// in what a camera leaves out.
    #[arg(long, value_name = "FILE.json")]
    cameras: Option<PathBuf>,
    /// Renders this many views in a circle about the up axis.
    #[arg(long, value_name = "N", conflicts_with_all = ["cameras", "camera_from_world"], value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_VIEWS)))]
    turntable: Option<u32>,
}

// What is known of one camera. A doc comment here would replace the command's help.
#[derive(Clone, Copy, Default, clap::Args, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CameraSpec {
    /// Where the camera stands.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    eye: Option<[f64; 3]>,
    /// What it looks at.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    target: Option<[f64; 3]>,
    /// What is up in the picture [default: z for STL, else y].
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    up: Option<[f64; 3]>,
    /// The vertical field of view. With --ortho and --eye, the angle covered at the target.
    #[arg(long, value_name = "DEG", value_parser = number, allow_hyphen_values = true)]
    fov: Option<f64>,
    /// Projects in parallel.
    #[arg(long)]
    ortho: bool,
    /// The distance of the near plane.
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    near: Option<f64>,
    /// The distance of the far plane.
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    far: Option<f64>,
    /// OpenCV's pinhole camera for --size, with pixel centres at whole numbers.
    #[arg(long, value_name = "fx,fy,cx,cy", value_parser = numbers::<4>, allow_hyphen_values = true, conflicts_with_all = ["fov", "ortho"])]
    intrinsics: Option<[f64; 4]>,
    /// The 12 numbers of [R|t], row by row, into OpenCV's axes: x right, y down, z forward.
    #[arg(long, value_name = "ROWS", value_parser = numbers::<12>, allow_hyphen_values = true, conflicts_with_all = ["eye", "target", "up"])]
    camera_from_world: Option<[f64; 12]>,
}

/// A camera, and the description that gives it again.
pub(super) struct Shot {
    pub(super) camera: Camera,
    pub(super) spec: CameraSpec,
}

impl Views {
    /// The cameras of the file, or else the one of the command line.
    pub(super) fn list(&self) -> Result<Vec<CameraSpec>> {
        let Some(path) = &self.cameras else { return Ok(vec![self.camera]) };
        let specs = read_cameras(path).with_context(|| path.display().to_string())?;
        Ok(specs.into_iter().map(|spec| spec.or(self.camera)).collect())
    }

    /// How many views there are, if they are to be numbered.
    pub(super) fn count(&self, specs: &[CameraSpec]) -> Option<usize> {
        self.turntable.map(|count| count as usize).or(self.cameras.as_ref().map(|_| specs.len()))
    }

    /// Every view of a scene with this outline and this way up.
    pub(super) fn fit(
        &self,
        specs: &[CameraSpec],
        outline: &[Point3],
        up: Unit3,
        size: [u32; 2],
    ) -> Result<Vec<Shot>> {
        let mut shots = Vec::new();
        for (index, spec) in specs.iter().enumerate() {
            let cameras = spec.fit(outline, up, size, self.turntable);
            let cameras = cameras.with_context(|| {
                if specs.len() > 1 { format!("camera {index}") } else { "the camera".into() }
            })?;
            shots.extend(
                cameras.into_iter().map(|camera| Shot { camera, spec: spec.completed(camera) }),
            );
        }
        Ok(shots)
    }
}

fn read_cameras(path: &Path) -> Result<Vec<CameraSpec>> {
    let text =
        BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?));
    let list: Vec<serde_json::Value> = serde_json::from_reader(text)?;
    ensure!(
        (1..=MOST_VIEWS as usize).contains(&list.len()),
        "expected from 1 to {MOST_VIEWS} cameras"
    );
    let read = |(index, item): (usize, &serde_json::Value)| {
        CameraSpec::deserialize(item.get("camera").unwrap_or(item))
            .with_context(|| format!("camera {index}"))
    };
    list.iter().enumerate().map(read).collect()
}

impl CameraSpec {
    pub(super) fn is_opencv(&self) -> bool {
        self.intrinsics.is_some()
    }

    /// This camera, with `other`'s pose, lens and planes where it has none.
    fn or(self, other: Self) -> Self {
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

    fn fit(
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
    fn completed(self, Camera { pose, lens }: Camera) -> Self {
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
