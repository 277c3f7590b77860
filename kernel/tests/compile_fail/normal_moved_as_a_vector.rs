use uvn_kernel::prelude::*;

fn stretch(scale: Affine3, normal: Normal3) {
    let _ = scale * normal;
}

fn main() {}
