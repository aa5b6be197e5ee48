//! Turns a result that is too large for memory into an error. A failed allocation would end the
//! process, so the system is asked first.

use crate::system::{Error, Result};

/// Fails unless the system would grant this many bytes, and enough beside them to go on working.
pub fn require_memory(bytes: usize) -> Result<()> {
    const WORKING_ROOM: usize = 40 << 20;
    let mut probe = Vec::<u8>::new();
    let granted = probe.try_reserve_exact(bytes.saturating_add(WORKING_ROOM));
    // An allocation that nothing uses may be optimised away, and then never fails.
    std::hint::black_box(&probe);
    granted.map_err(|_| Error::out_of_memory())
}
