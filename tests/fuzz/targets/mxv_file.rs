//! See `rastrum_fuzz::mxv_file`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rastrum_fuzz::mxv_file(input);
});
