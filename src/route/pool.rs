//! Search state, lent to one query at a time.

use std::sync::{Condvar, Mutex, PoisonError};

use super::error::RouteError;

/// Left free beyond a large table, for all the small things that follow it.
const HEADROOM: usize = 192 << 20;

/// Whether the system would grant `bytes` more. Asking first turns an abort into an error.
pub fn has_room(bytes: usize) -> bool {
    bytes < HEADROOM / 8
        || Vec::<u8>::new().try_reserve_exact(bytes.saturating_add(HEADROOM)).is_ok()
}

/// It grows to the number of threads that ask at once, as far as memory allows. Past that, they
/// take turns.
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
        // Waking is a system call, which would outlast a quick query.
        if stock.waiting > 0 {
            self.pool.returned.notify_one();
        }
    }
}
