//! See `rastrum_fuzz::map_file`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rastrum_fuzz::map_file(input);
});
