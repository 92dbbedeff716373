//! Connecting to the site on a crate's behalf.

use crate::runner::project::Crate;
use crate::runner::site::client::{self, Client};
use crate::runner::store::Store;
use crate::shell::console;
use crate::shell::exit::Fault;
use crate::shell::options::Global;

pub fn open(user_crate: &Crate, store: &Store, global: &Global) -> Result<Client, Fault> {
    let contact = client::contact(user_crate.repository.as_deref());
    let client = Client::new(store.inputs.year, global.timeout, contact.as_deref())?;
    if contact.is_none() && store.is_first_mention("contact") {
        console::note(
            "the site asks tools to name a contact, and may block those that do not; set \
             TWISTY_CONTACT to your email address, or `repository` in Cargo.toml",
        );
    }
    Ok(client)
}
