//! Colour, metric depth, normals and ids from calibrated cameras, with one load for all poses.

use uvn_raster::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scene = Scene::from(&Asset::load(std::env::args().nth(1).ok_or("give a model file")?)?);
    let intrinsics =
        Intrinsics { fx: 525.0, fy: 525.0, cx: 319.5, cy: 239.5, width: 640.0, height: 480.0 };
    let lens = Lens::from_intrinsics(intrinsics, 0.01, 100.0)?;
    // The rows of [R|t], as solvePnP gives them: three units away, from the front and from the right.
    let poses = [
        [[1.0, 0.0, 0.0, 0.0], [0.0, -1.0, 0.0, 0.0], [0.0, 0.0, -1.0, 3.0]],
        [[0.0, 0.0, -1.0, 0.0], [0.0, -1.0, 0.0, 0.0], [-1.0, 0.0, 0.0, 3.0]],
    ];

    let mut renderer = Renderer::new().with_all_cores()?;
    let mut frame =
        Frame::new(640, 480)?.with_samples(Samples::Four).with_depth().with_normals().with_ids();
    for (view, pose) in poses.into_iter().enumerate() {
        renderer.render(&scene, &Camera::new(Pose::from_extrinsics(pose)?, lens), &mut frame)?;
        frame.color().save_png(format!("color-{view}.png"))?;
        frame.depth().unwrap().save_npy(format!("depth-{view}.npy"))?;
        frame.ids().unwrap().save_npy(format!("ids-{view}.npy"))?;
        let in_opencv_axes = frame.normals().unwrap().map(|[x, y, z]| [x, -y, -z]);
        in_opencv_axes.save_npy(format!("normals-{view}.npy"))?;
    }
    Ok(())
}
