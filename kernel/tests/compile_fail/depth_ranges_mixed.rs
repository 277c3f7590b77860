use uvn_kernel::prelude::*;

fn outcode(camera: Camera, volume: ClipVolume<ZeroToOne>) -> Outcode {
    volume.outcode(camera.view_projection(MinusOneToOne) * point3(0.0, 0.0, 0.0))
}

fn main() {}
