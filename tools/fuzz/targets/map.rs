//! libFuzzer's way in to [`ledge_fuzz::map`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ledge_fuzz::map(bytes);
});
