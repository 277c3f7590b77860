//! The MTL reader.

#![no_main]

use uvn_testkit::files::check_mtl;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_mtl(bytes));
