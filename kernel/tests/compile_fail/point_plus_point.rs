use uvn_kernel::prelude::*;

fn main() {
    let _ = point3(1.0, 2.0, 3.0) + point3(4.0, 5.0, 6.0);
}
