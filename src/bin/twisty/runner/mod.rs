//! Running days: find the crate and its inputs, execute each variant in a worker, and judge what
//! comes back.

pub mod answers;
mod cargo;
pub mod day;
mod execute;
mod foreign;
pub mod inputs;
pub mod project;
pub mod record;
pub mod registry;
pub mod report;
pub mod session;
pub mod timing;
pub mod worker;
