//! The tests that were here are now beside `census`, `mine` and `engine::retrograde`.
