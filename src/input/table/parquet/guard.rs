//! Turns the panics that the `parquet` crate has on some damaged files into errors.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use parquet::errors::{ParquetError, Result};

use crate::system::text::shown;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Gives an error's words as they are safe to show. What `read` has changed must not be used then.
pub(super) fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T, String> {
    // A panic is printed before it can be caught. All others still reach the program's own hook.
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                hook(info);
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(false);
    match outcome {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(ParquetError::General(text))) => Err(shown(text.as_bytes())),
        Ok(Err(other)) => Err(shown(other.to_string().as_bytes())),
        Err(_) => Err("it cannot be decoded".into()),
    }
}
