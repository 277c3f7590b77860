use uvn_kernel::prelude::*;

fn place_and_project(model: Affine3<Model, World>, lens: Lens) {
    // The view transform is missing.
    let _ = model.then(lens.projection(ZeroToOne));
}

fn main() {}
