//! See `rastrum_fuzz::tiled`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rastrum_fuzz::tiled(input);
});
