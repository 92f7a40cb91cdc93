//! A running external solver.
//!
//! One thread does the blocking writes and reads, and holds the clock, so no hand-over between threads is timed.
//! The caller meanwhile watches the limits, and never blocks on a pipe that the solver could hold open.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStderr, Command, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::family::Family;
use crate::{
    platform,
    puzzle::{Control, Limits, Stop},
};

/// Room for a tour of 2000×2000, or for the longest reduction of a sliding board.
const MAX_LINE_BYTES: u64 = 64 << 20;
const STANDARD_ERROR_KEPT: usize = 400;
const POLL: Duration = Duration::from_millis(10);
/// How long an ending process gets to be seen to end, and its last words to arrive.
const GRACE: Duration = Duration::from_millis(100);

pub(super) enum Failure {
    Stopped(Stop),
    Flood,
    /// How it ended, as words that follow "it".
    Ended(String),
}

/// A line, and how long it took from the start of the request.
type Answer = (Duration, io::Result<Vec<u8>>);

pub(super) struct Process {
    child: Child,
    family: Option<Family>,
    requests: Sender<Option<String>>,
    answers: Receiver<Answer>,
    last_words: Arc<Mutex<Vec<u8>>>,
    listener: Option<JoinHandle<()>>,
    memory_checked: Instant,
    is_reaped: bool,
}

impl Process {
    pub fn spawn(words: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        platform::isolate(&mut command);
        let ((requests, inbox), (outbox, answers), (birth, born)) = (mpsc::channel(), mpsc::channel(), mpsc::channel());
        // The child may be tied to the life of the thread that starts it, and this thread lives as long as `requests`.
        thread::Builder::new().spawn(move || {
            let mut child = command.spawn();
            let pipes = child.as_mut().ok().and_then(|child| child.stdin.take().zip(child.stdout.take()));
            if let (Ok(()), Some((input, output))) = (birth.send(child), pipes) {
                converse(input, BufReader::new(output), &inbox, &outbox);
            }
        })?;
        let mut child: Child = born.recv().map_err(io::Error::other)??;
        let last_words = Arc::default();
        let listener = child.stderr.take().map(|stream| listen(stream, Arc::clone(&last_words)));
        Ok(Self {
            family: Family::of(child.id()),
            child,
            requests,
            answers,
            last_words,
            listener,
            memory_checked: Instant::now(),
            is_reaped: false,
        })
    }

    /// Sends `request`, if there is one, and waits within the limits for a line.
    pub fn exchange(
        &mut self,
        request: Option<String>,
        limits: Limits,
        control: &Control,
    ) -> (Duration, Result<Vec<u8>, Failure>) {
        let (started, limit) = (Instant::now(), limits.time.unwrap_or(Duration::MAX));
        // If the thread has gone, receiving says so.
        let _ = self.requests.send(request);
        loop {
            let received = self.answers.recv_timeout(limit.saturating_sub(started.elapsed()).min(POLL));
            let elapsed = received.as_ref().map_or_else(|_| started.elapsed(), |(elapsed, _)| *elapsed);
            let outcome = match received {
                _ if self.is_over_memory(limits.memory) => Err(Failure::Stopped(Stop::Memory)),
                _ if elapsed >= limit => Err(Failure::Stopped(Stop::Timeout)),
                Ok((_, Ok(line))) if line.len() as u64 >= MAX_LINE_BYTES => Err(Failure::Flood),
                Ok((_, Ok(line))) if !line.is_empty() => Ok(line),
                _ if control.is_cancelled() => Err(Failure::Stopped(Stop::Cancelled)),
                // A descendant may hold the pipe open after the solver has gone.
                Err(RecvTimeoutError::Timeout) if self.exit(Duration::ZERO).is_none() => continue,
                Err(RecvTimeoutError::Timeout)
                    if let Ok((elapsed, Ok(line))) = self.answers.recv_timeout(POLL)
                        && !line.is_empty() =>
                {
                    return (elapsed, Ok(line));
                }
                _ => Err(Failure::Ended(self.exit(GRACE).unwrap_or_else(|| "closed its input or output".to_owned()))),
            };
            return (elapsed, outcome);
        }
    }

    fn is_over_memory(&mut self, limit: u64) -> bool {
        self.memory_checked.elapsed() >= POLL && {
            self.memory_checked = Instant::now();
            self.family.as_mut().is_some_and(|family| family.memory() > limit)
        }
    }

    /// How the process ended, if it does so within `patience`.
    fn exit(&mut self, patience: Duration) -> Option<String> {
        wait_until(patience, || !matches!(self.child.try_wait(), Ok(None)));
        let status = self.child.try_wait().ok()??;
        self.is_reaped = true;
        Some(format!("ended ({status})"))
    }

    /// Ends the process, and gives the end of its standard error.
    pub fn finish(mut self) -> String {
        let (listener, last_words) = (self.listener.take(), Arc::clone(&self.last_words));
        drop(self);
        wait_until(GRACE, || listener.as_ref().is_none_or(JoinHandle::is_finished));
        let text = String::from_utf8_lossy(&last_words.lock().unwrap_or_else(PoisonError::into_inner)).into_owned();
        text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" | ")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_reaped {
            self.family.iter_mut().for_each(Family::kill_descendants);
        }
        platform::kill_group(&mut self.child);
        let _ = self.child.wait();
    }
}

fn wait_until(patience: Duration, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < patience {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Answers each request with the solver's next line that is not empty. An empty answer is the end of its output.
fn converse(
    mut input: impl Write,
    mut output: impl BufRead,
    requests: &Receiver<Option<String>>,
    answers: &Sender<Answer>,
) {
    for request in requests {
        let mut line = Vec::with_capacity(4096);
        let mut output = output.by_ref().take(MAX_LINE_BYTES);
        let started = Instant::now();
        let read = request.map_or(Ok(()), |request| input.write_all(request.as_bytes())).and_then(|()| {
            while let count @ 1.. = output.read_until(b'\n', &mut line)? {
                if !line[line.len() - count..].trim_ascii().is_empty() {
                    break;
                }
            }
            Ok(())
        });
        if answers.send((started.elapsed(), read.map(|()| line))).is_err() {
            return;
        }
    }
}

/// Drains standard error, so that a talkative solver never blocks, and keeps its end.
fn listen(mut stream: ChildStderr, last_words: Arc<Mutex<Vec<u8>>>) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = stream.read(&mut buffer) {
            let mut kept = last_words.lock().unwrap_or_else(PoisonError::into_inner);
            kept.extend(&buffer[count.saturating_sub(STANDARD_ERROR_KEPT)..count]);
            let excess = kept.len().saturating_sub(STANDARD_ERROR_KEPT);
            kept.drain(..excess);
        }
    })
}
