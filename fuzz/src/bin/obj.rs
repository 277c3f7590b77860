//! The OBJ reader.

#![no_main]

use uvn_fuzz::validators::files::check_reading;
use uvn_kernel::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_reading(Format::Obj, bytes));
