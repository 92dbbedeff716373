//! The commands that deal with the site, run in this process against a fake one.

mod guarantees;
mod released;
mod submit;
mod world;
