//! Analyses set out for reading: tables in several formats, and the HTML page.

mod findings;
mod page;
mod repeat;
mod table;

pub(crate) use findings::Findings;
pub(crate) use page::page;
pub(crate) use table::{Table, Value};
