//! See `rastrum_fuzz::backends`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rastrum_fuzz::backends(input);
});
