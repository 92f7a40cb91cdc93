//! The conditions under which some results were measured.

use super::Series;
use crate::{
    results::Setup,
    text::{round_duration, some_of},
};

const UNKNOWN: &str = "not recorded";

/// Sorted, with each item once.
pub(crate) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}

/// The distinct values of each condition, as text.
pub(crate) struct Conditions {
    pub machines: Vec<String>,
    pub builds: Vec<String>,
    pub limits: Vec<String>,
    pub seeds: Vec<String>,
    pub jobs: Vec<String>,
}

impl Conditions {
    pub fn of<'s, 'a: 's>(all: impl IntoIterator<Item = &'s Series<'a>>) -> Self {
        let setups: Vec<&Setup> = all.into_iter().flat_map(|series| series.setups.iter().copied()).collect();
        let values = |value: fn(&Setup) -> Option<String>| {
            let mut values = distinct(setups.iter().map(|setup| value(setup).filter(|text| !text.is_empty())));
            // Known values come first.
            let unknown = usize::from(values.first() == Some(&None));
            values.rotate_left(unknown);
            values.into_iter().map(|value| value.unwrap_or_else(|| UNKNOWN.to_owned())).collect()
        };
        Self {
            machines: values(|setup| Some(setup.machine.clone())),
            builds: values(|setup| Some(setup.build.clone())),
            limits: values(|setup| setup.limit_ns.map(|limit| round_duration(limit as f64))),
            seeds: values(|setup| Some(setup.seed.clone())),
            jobs: values(|setup| setup.jobs.map(|jobs| jobs.to_string())),
        }
    }

    /// What makes these results less than directly comparable.
    pub fn warnings(&self) -> Vec<String> {
        let known_jobs: Vec<String> = self.jobs.iter().filter(|jobs| *jobs != UNKNOWN).cloned().collect();
        let differences = [
            (
                "machines",
                &self.machines,
                "no single factor converts their times; --metric nodes does not depend on the machine",
            ),
            ("builds", &self.builds, "a difference may come from the build"),
            ("time limits", &self.limits, "solved counts and lower bounds are not like for like"),
            ("seeds", &self.seeds, "runs on different boards cannot be paired"),
            ("job counts", &known_jobs, "runs that share a machine slow each other"),
        ];
        let mixed = differences.into_iter().filter(|(_, values, _)| values.len() > 1);
        mixed.map(|(what, values, effect)| format!("the {what} differ ({}): {effect}", some_of(values, 4))).collect()
    }
}
