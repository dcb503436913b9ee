//! See `rastrum_fuzz::backends`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| _ = rastrum_fuzz::backends(input));
