//! Measuring, mending and simplifying real solids.

use uvn_kernel::prelude::*;
use uvn_kernel::simplify::Simplification;
use uvn_raster::import::Asset;
use uvn_testkit::surfaces::meshes::{
    check_oriented_bounds, check_repair, check_simplified, check_volume, is_solid,
};

use crate::files::files;

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn solids_are_measured_mended_and_simplified() {
    for path in files("solids/meshes", "obj") {
        println!("{}", path.display());
        let mesh = Asset::load(path).unwrap().to_mesh().unwrap();
        check_volume(&mesh);
        check_oriented_bounds(&mesh);
        check_repair(&mesh);
        if is_solid(&mesh) && Bvh::new(&mesh).self_intersections().is_empty() {
            let turned_back = mesh.clone().flipped().oriented().unwrap();
            assert_eq!(turned_back.volume(), mesh.volume().map(f64::abs));
        }
        let size = mesh.bounds().unwrap().size().length();
        check_simplified(&mesh, Simplification::to_count(mesh.triangles().len() / 10));
        check_simplified(&mesh, Simplification::within(size / 200.0));
    }
}
