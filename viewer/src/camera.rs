//! One camera, as the command line describes it.

use uvn_raster::{CameraSpec, Side, ViewDirection};

use crate::numbers::{direction, number, numbers};

// A doc comment here would replace the command's help.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct CameraArgs {
    /// Where the camera stands.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    eye: Option<[f64; 3]>,
    /// Looks from front, back, left, right, top, bottom or a direction, at whatever distance shows everything.
    #[arg(long, value_name = "SIDE|x,y,z", value_parser = view_direction, allow_hyphen_values = true, conflicts_with_all = ["eye", "camera_from_world", "camera"])]
    from: Option<ViewDirection>,
    /// What it looks at.
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    target: Option<[f64; 3]>,
    /// What is up in the picture [default: z for STL and 3MF, else y].
    #[arg(long, value_name = "x,y,z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    up: Option<[f64; 3]>,
    /// The vertical field of view. With --ortho and --eye, the angle covered at the target.
    #[arg(long, value_name = "DEG", value_parser = number, allow_hyphen_values = true)]
    fov: Option<f64>,
    /// Projects in parallel.
    #[arg(long)]
    ortho: bool,
    /// The share of the picture that a fitted camera leaves free at each side [default: 0.05].
    #[arg(long, value_name = "SHARE", value_parser = margin, allow_hyphen_values = true)]
    margin: Option<f64>,
    /// The distance of the near plane.
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    near: Option<f64>,
    /// The distance of the far plane.
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    far: Option<f64>,
    /// OpenCV's pinhole camera, with pixel centres at whole numbers. It needs --size.
    #[arg(long, value_name = "fx,fy,cx,cy", value_parser = numbers::<4>, allow_hyphen_values = true, conflicts_with_all = ["fov", "ortho"])]
    intrinsics: Option<[f64; 4]>,
    /// The 12 numbers of [R|t], row by row, into OpenCV's axes: x right, y down, z forward.
    #[arg(long, value_name = "ROWS", value_parser = numbers::<12>, allow_hyphen_values = true, conflicts_with_all = ["eye", "target", "up"])]
    camera_from_world: Option<[f64; 12]>,
}

impl From<CameraArgs> for CameraSpec {
    fn from(args: CameraArgs) -> Self {
        let CameraArgs {
            eye,
            from,
            target,
            up,
            fov,
            ortho,
            margin,
            near,
            far,
            intrinsics,
            camera_from_world,
        } = args;
        Self { eye, from, target, up, fov, ortho, margin, near, far, intrinsics, camera_from_world }
    }
}

fn view_direction(text: &str) -> Result<ViewDirection, String> {
    if text.contains(',') {
        return Ok(ViewDirection::Vector(direction(text)?.to_array()));
    }
    let side = serde_json::from_value::<Side>(text.into()).map(Into::into);
    side.map_err(|_| "expected front, back, left, right, top, bottom or x,y,z".into())
}

fn margin(text: &str) -> Result<f64, String> {
    let share = Some(number(text)?).filter(|share| (0.0..0.5).contains(share));
    share.ok_or("it must be at least 0 and less than 0.5".into())
}
