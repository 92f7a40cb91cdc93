//! Statistics over records. Nothing here knows a puzzle. docs/analysis.md defines each figure.

mod bootstrap;
mod comparison;
mod conditions;
mod growth;
mod series;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use comparison::{Baseline, Comparer, Comparison, Pairing};
pub(crate) use conditions::{Conditions, distinct};
pub(crate) use growth::{Fit, Model, fit_growth};
pub(crate) use series::{Cell, Metric, Series, into_series};
pub(crate) use summary::{Summary, Tally};
