//! The 3MF reader and writer, from an archive or from the model inside one.

#![no_main]

use uvn_testkit::packages::check_3mf;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_3mf(bytes));
