//! The libraries start threads only where the caller chose that, so a forked child cannot hang.
//!
//! This is the only test of its program, since others would start threads beside it.
#![cfg(target_os = "linux")]

use uvn_kernel::prelude::*;
use uvn_kernel::shapes::torus;
use uvn_raster::prelude::*;

fn threads() -> usize {
    std::fs::read_dir("/proc/self/task").unwrap().count()
}

/// It also shows that the two preludes go together, and that one `?` serves for every error.
#[test]
fn no_thread_starts_unasked() -> Result<(), Error> {
    let (before, folder) = (threads(), tempfile::tempdir()?);
    let file = folder.path().join("ring.ply");
    let ring = torus(2.0, 1.0, [400, 200])?.without_attributes();
    Asset::from(ring).save(&file, uvn_raster::import::Encoding::Exact)?;
    let scene = Scene::from(Asset::load(&file)?);
    let alone = uvn_raster::render(&scene, &RenderOptions::default())?;
    assert_eq!(threads(), before);

    let mut renderer = Renderer::new().with_threads(3)?;
    assert!(renderer.render_view(&file, &RenderOptions::default())?.frame == alone.frame);
    assert_eq!(threads(), before + 2);
    Ok(())
}
