//! A sweep's progress and summary, kept in memory that does not grow with the runs.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::progress::Status;
use crate::{
    analysis::Tally,
    experiment::{Observer, Plan},
    puzzle::Control,
    report::{Table, Value},
    results::{Record, Setup},
    text::duration,
};

/// A solver's failures after this many are in the CSV's `note` column only.
const NOTES_SHOWN: u32 = 3;

pub(super) struct Scoreboard<'a> {
    plan: &'a Plan,
    total: u64,
    control: &'a Control,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    done: u64,
    current: String,
    /// By the plan's part, its solver and size.
    tallies: BTreeMap<(usize, usize, u32), Tally>,
    notes_shown: BTreeMap<(usize, usize), u32>,
}

impl<'a> Scoreboard<'a> {
    pub fn new(plan: &'a Plan, control: &'a Control) -> Self {
        Self { plan, total: plan.runs(), control, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn missing(&self) -> u64 {
        self.total - self.state().done
    }

    pub fn status(&self) -> Status {
        let state = self.state();
        Status::Runs { done: state.done, total: self.total, current: state.current.clone() }
    }

    /// The table, and whether any run was wrong or crashed.
    pub fn summary(self) -> (Table, bool) {
        let (mut table, mut has_faults) =
            (Table::new("", &["puzzle", "solver", ">size", ">solved", ">mean", ">median", "unsolved"]), false);
        let summaries: Vec<_> =
            std::mem::take(&mut self.state().tallies).into_iter().map(|(key, tally)| (key, tally.summary())).collect();
        // The sizes that a solver skipped share one line.
        for lines in summaries.chunk_by(|(one, first), (other, second)| {
            (one.0, one.1) == (other.0, other.1) && first.runs + second.runs == 0
        }) {
            let ((part, solver, size), summary) = lines[0];
            let setup = &self.plan.parts[part].solvers[solver].setup;
            if summary.runs == 0 {
                let sizes = lines[1..].last().map_or(size.to_string(), |((.., last), _)| format!("{size}–{last}"));
                table
                    .rows
                    .push([&setup.puzzle, &setup.solver, &sizes, "-", "-", "-", "skipped"].map(Value::from).into());
                continue;
            }
            has_faults |= crate::Status::ALL.iter().any(|&status| status.is_fault() && summary.count(status) > 0);
            let mean = Value::number(summary.mean, |mean| format!("{}{}", summary.bound_mark(), duration(mean)));
            let names =
                [&setup.puzzle, &setup.solver, &size.to_string(), &format!("{}/{}", summary.solved, summary.runs)]
                    .map(Value::from);
            table.rows.push(
                names
                    .into_iter()
                    .chain([mean, Value::number(summary.median, duration), summary.others().into()])
                    .collect(),
            );
        }
        (table, has_faults)
    }
}

impl Observer for Scoreboard<'_> {
    fn starting(&self, setup: &Setup, size: u32) {
        self.state().current = format!("{} {size}×{size}, {}", setup.puzzle, setup.solver);
    }

    fn recorded(&self, record: &Record) {
        let Some((part, solver)) = self.plan.locate(record) else { return };
        let mut state = self.state();
        state.done += 1;
        state
            .tallies
            .entry((part, solver, record.size))
            .or_insert_with(Tally::bounded)
            .add(record.status, record.time_ns);
        if !record.note.is_empty() {
            let shown = state.notes_shown.entry((part, solver)).or_insert(0);
            *shown = shown.saturating_add(1);
            if *shown <= NOTES_SHOWN {
                let rest = if *shown == NOTES_SHOWN { " (later notes on this solver are in the CSV only)" } else { "" };
                self.control.warn(format!(
                    "{}, {} size {}, test {}: {}: {}{rest}",
                    record.solver(),
                    record.puzzle(),
                    record.size,
                    record.test,
                    record.status,
                    record.note
                ));
            }
        }
    }
}
