#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| tiltmill::internals::fuzz_packed(data));
