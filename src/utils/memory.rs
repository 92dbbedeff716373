//! Asks for memory before it is needed, since a failed allocation aborts the process.
//!
//! Whatever grows with the size of a map or of its file asks first, with [`require`] or `grow`.

/// What must be left after a large allocation, for the small ones that do not ask. Those are the ones
/// of under an eighth of this.
const SPARE: usize = 32 << 20;

/// Checks that `bytes` more can be allocated.
///
/// # Errors
/// They cannot. The message says how much is needed.
pub fn require(bytes: usize) -> Result<(), String> {
    let fits = bytes < SPARE / 8 || can_allocate(bytes.saturating_add(SPARE));
    let lack = || format!("out of memory: another {} MiB is not available", (bytes + SPARE) >> 20);
    fits.then_some(()).ok_or_else(lack)
}

/// [`require`] for adding `more` to `items`, which at least doubles a full vector.
#[inline]
pub(crate) fn grow<T>(items: &Vec<T>, more: usize) -> Result<(), String> {
    let is_full = items.len() + more > items.capacity();
    // Linux extends a large block where it lies. Other systems may copy it.
    let copied = if cfg!(target_os = "linux") { 0 } else { items.capacity() };
    if is_full { require((copied + more.max(items.capacity())) * size_of::<T>()) } else { Ok(()) }
}

/// Whether the system would give `bytes` more.
pub(crate) fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let fits = probe.try_reserve_exact(bytes).is_ok();
    // Otherwise the compiler may remove the allocation, and assume that it succeeds.
    std::hint::black_box(probe);
    fits
}
