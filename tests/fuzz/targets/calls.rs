//! See `rastrum_fuzz::calls`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rastrum_fuzz::calls(input);
});
