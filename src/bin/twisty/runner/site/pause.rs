//! The pause between requests, which all of a user's `twisty` processes keep together.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, thread};

use crate::shell::lock::Lock;
use crate::shell::options;

/// The site asks tools to leave a few seconds between requests.
const PAUSE: Duration = Duration::from_secs(3);

/// A stand-in gets a pause only if `TWISTY_PAUSE` gives its seconds.
pub fn length(is_stand_in: bool) -> Duration {
    let given = || options::seconds(&env::var("TWISTY_PAUSE").ok()?).ok();
    if is_stand_in { given().unwrap_or_default() } else { PAUSE }
}

/// Makes a request once `pause` has passed since the last one, which a file's date shows.
pub fn in_turn<T>(pause: Duration, request: impl FnOnce() -> T) -> T {
    if pause.is_zero() {
        return request();
    }
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let cache =
        cache.or_else(|| Some(env::home_dir()?.join(".cache"))).unwrap_or_else(env::temp_dir);
    let path = cache.join("twisty/last-request");
    let lock = Lock::acquire(&path);
    let last = path.metadata().and_then(|about| about.modified());
    let elapsed = last.map_or(pause, |last| last.elapsed().unwrap_or_default());
    let stamp = || lock.is_ok() && fs::write(&path, "\n").is_ok();
    thread::sleep(pause.saturating_sub(elapsed));
    if !stamp() {
        // Where nothing can be written, the only safe way is to wait in full every time.
        thread::sleep(elapsed.min(pause));
    }
    let reply = request();
    stamp();
    reply
}
