//! The XYZ reader.

#![no_main]

use uvn_testkit::files::check_reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_reading("xyz", bytes));
