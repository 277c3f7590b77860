//! The glTF and GLB reader, the detection of formats, and drawing whatever loads.

#![no_main]

use uvn_raster::import::{Limits, Options};
use uvn_raster::prelude::*;
use uvn_testkit::files::check_mesh;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    let limits = Limits { primitives: 500, parts: 50, image_side: 64, ..Limits::default() };
    let Ok(asset) = Asset::from_bytes(bytes, &Options { limits, ..Options::default() }) else {
        return;
    };
    assert!(asset.parts.len() <= limits.parts);
    for part in &asset.parts {
        check_mesh(&part.mesh);
    }
    if let Ok(summary) = asset.summary() {
        assert!(summary.triangles + summary.lines + summary.points <= limits.primitives);
        assert!(summary.area >= 0.0);
    }
    let mut scene = Scene::from(&asset);
    // A refusal is an answer too.
    let _ = scene.pose(0, 0.5);
    let fitted = scene.fit_camera(Framing::default(), 1.0);
    for camera in scene.camera(0, 1.0).into_iter().chain(fitted) {
        let _ = Renderer::reference().render(&scene, &camera, &mut Frame::new(4, 4).unwrap());
    }
}
