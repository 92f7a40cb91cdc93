//! A process and its descendants.

use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Finding new descendants means reading every process's entry, so it is done less often than reading their memory.
const CENSUS_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Family {
    system: System,
    /// The solver first.
    members: Vec<Pid>,
    last_census: Instant,
}

impl Family {
    /// `None` on a system whose processes cannot be listed.
    pub fn of(id: u32) -> Option<Self> {
        Some(Self { system: System::new().ok()?, members: vec![Pid::from_u32(id)], last_census: Instant::now() })
    }

    fn refresh(system: &mut System, which: ProcessesToUpdate) {
        system.refresh_processes_specifics(which, true, ProcessRefreshKind::nothing().without_tasks().with_memory());
    }

    fn census(&mut self) {
        Self::refresh(&mut self.system, ProcessesToUpdate::All);
        self.members.truncate(1);
        let mut next = 0;
        while let Some(&parent) = self.members.get(next) {
            let children = self.system.processes().values().filter(|process| process.parent() == Some(parent));
            let new: Vec<Pid> =
                children.map(sysinfo::Process::pid).filter(|child| !self.members.contains(child)).collect();
            self.members.extend(new);
            next += 1;
        }
        self.last_census = Instant::now();
    }

    /// The resident bytes of all members.
    pub fn memory(&mut self) -> u64 {
        if self.last_census.elapsed() >= CENSUS_INTERVAL {
            self.census();
        } else {
            Self::refresh(&mut self.system, ProcessesToUpdate::Some(&self.members));
        }
        self.members.iter().filter_map(|&member| self.system.process(member)).map(sysinfo::Process::memory).sum()
    }

    /// Kills the descendants, even those that left the process group. The solver must not have been reaped yet.
    pub fn kill_descendants(&mut self) {
        self.census();
        self.members[1..]
            .iter()
            .filter_map(|&member| self.system.process(member))
            .for_each(|process| _ = process.kill());
    }
}
