//! A pool of search state. Each query borrows one state for its duration.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::route::error::RouteError;
use crate::utils::memory::can_allocate;

/// The memory that must remain free after a large allocation, for the many small ones that follow.
/// An allocation of under an eighth of this is not checked.
const HEADROOM: usize = 192 << 20;

/// Whether `bytes` more can be allocated, and leave the [`HEADROOM`].
pub fn has_room(bytes: usize) -> bool {
    bytes < HEADROOM / 8 || can_allocate(bytes.saturating_add(HEADROOM))
}

/// The pool grows to the number of threads that query at once. If memory runs short, a thread waits
/// for another to finish.
pub struct Pool<T> {
    stock: Mutex<Stock<T>>,
    returned: Condvar,
}

struct Stock<T> {
    idle: Vec<Box<T>>,
    lent: usize,
    waiting: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self {
            stock: Mutex::new(Stock { idle: Vec::new(), lent: 0, waiting: 0 }),
            returned: Condvar::new(),
        }
    }
}

/// Gives the state back, even if the caller's own closure panics.
struct Loan<'a, T> {
    pool: &'a Pool<T>,
    state: Option<Box<T>>,
}

impl<T> Pool<T> {
    /// Runs `work` on an idle state, or on one that `make` fills with about `bytes`.
    pub fn lend<R>(
        &self,
        bytes: usize,
        make: impl FnOnce() -> T,
        work: impl FnOnce(&mut T) -> R,
    ) -> Result<R, RouteError> {
        let mut stock = self.stock.lock().unwrap_or_else(PoisonError::into_inner);
        while stock.idle.is_empty() && !has_room(bytes) {
            if stock.lent == 0 {
                return Err(RouteError::OutOfMemory(bytes >> 20));
            }
            stock.waiting += 1;
            stock = self.returned.wait(stock).unwrap_or_else(PoisonError::into_inner);
            stock.waiting -= 1;
        }
        let state = stock.idle.pop().unwrap_or_else(|| Box::new(make()));
        stock.lent += 1;
        drop(stock);
        let mut loan = Loan { pool: self, state: None };
        Ok(work(loan.state.insert(state)))
    }
}

impl<T> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        let mut stock = self.pool.stock.lock().unwrap_or_else(PoisonError::into_inner);
        stock.idle.extend(self.state.take());
        stock.lent -= 1;
        // Notifying is a system call, which takes longer than a quick query.
        if stock.waiting > 0 {
            self.pool.returned.notify_one();
        }
    }
}
