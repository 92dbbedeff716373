//! A pool of search state. Each query borrows one state for its duration.

use std::sync::{Mutex, PoisonError};

use crate::route::error::RouteError;

/// The memory that must remain free after a large allocation, for the many small ones that follow.
/// An allocation of under an eighth of this is not checked.
const HEADROOM: usize = 192 << 20;

/// Whether `bytes` more can be allocated. Checking first gives an error where a failed allocation
/// would abort the process.
pub fn has_room(bytes: usize) -> bool {
    bytes < HEADROOM / 8
        || Vec::<u8>::new().try_reserve_exact(bytes.saturating_add(HEADROOM)).is_ok()
}

/// The idle states. The pool grows to the number of threads that query at once.
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// Runs `work` on an idle state, or on one that `make` fills with about `bytes`.
    pub fn lend<R>(
        &self,
        bytes: usize,
        make: impl FnOnce() -> T,
        work: impl FnOnce(&mut T) -> R,
    ) -> Result<R, RouteError> {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The lock is held while a state is made, so that two threads do not count on the same memory.
        let state = idle().pop().or_else(|| has_room(bytes).then(|| Box::new(make())));
        let mut state = state.ok_or(RouteError::OutOfMemory(bytes >> 20))?;
        let result = work(&mut state);
        idle().push(state);
        Ok(result)
    }
}
