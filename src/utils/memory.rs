//! Asks for memory before it is needed, since a failed allocation aborts the process.

/// Whether the system would give `bytes` more.
pub fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let fits = probe.try_reserve_exact(bytes).is_ok();
    // Otherwise the compiler may remove the allocation, and assume that it succeeds.
    std::hint::black_box(probe);
    fits
}
