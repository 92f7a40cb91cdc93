//! Records, and the CSV files that hold them. docs/results.md describes the format.

mod columns;
mod escape;
mod group;
mod number;
mod read;
mod record;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use escape::guard;
pub(crate) use group::{DEFAULT_GROUP_FOLDER, read_group};
pub(crate) use read::Reader;
pub use read::{ReadError, Results};
pub(crate) use record::{Origin, Setup};
pub use record::{Record, Status};
pub(crate) use write::{ResultsFile, archive};

/// The version of the format that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;
