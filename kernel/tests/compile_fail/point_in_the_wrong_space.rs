use uvn_kernel::prelude::*;

fn distance_ahead(point: Point3<View>) -> f64 {
    -point.z
}

fn main() {
    distance_ahead(point3(1.0, 2.0, 3.0));
}
