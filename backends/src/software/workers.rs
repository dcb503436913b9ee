//! The backend's own threads. The caller's thread works too, and all end with the backend.
//!
//! A general pool would allocate for each job, and make the caller wait for a thread to wake.

use super::band::Scratch;
use crate::thread::Thread;
use rastrum_core::{Result, fail};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// Memory bandwidth limits 2D drawing well before this many threads.
const MAX_DEFAULT_THREADS: usize = 8;
/// How often a thread looks again before it sleeps: for about as long as waking it would take.
const LOOKS: usize = 64;

type Work<'a> = &'a (dyn Fn(usize, &mut Scratch) + Sync);

#[derive(Default)]
struct State {
    /// By number, the work that no thread has taken yet.
    waiting: Vec<Option<Work<'static>>>,
    /// How much has been taken and is not done.
    running: usize,
    panic: Option<Box<dyn Any + Send>>,
    is_ending: bool,
}

#[derive(Default)]
struct Board {
    state: Mutex<State>,
    posted: Condvar,
    finished: Condvar,
}

pub(super) struct Workers {
    board: Arc<Board>,
    /// Each is joined as it is dropped. They must be gone before the library is.
    threads: Vec<Thread>,
    scratch: Scratch,
}

/// The threads to draw with, the caller's included, when so many are asked for. Zero is one per core.
pub(super) fn count(asked: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if asked == 0 { cores().min(MAX_DEFAULT_THREADS) } else { asked }
}

impl Board {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_when(
        &self,
        signal: &Condvar,
        is_ready: impl Fn(&State) -> bool,
    ) -> MutexGuard<'_, State> {
        for _ in 0..LOOKS {
            if let Some(state) = Some(self.lock()).filter(|state| is_ready(state)) {
                return state;
            }
            std::thread::yield_now();
        }
        signal
            .wait_while(self.lock(), |state| !is_ready(state))
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Does the work with a number, unless it has been taken.
    fn take(&self, mut state: MutexGuard<'_, State>, number: usize, scratch: &mut Scratch) {
        let Some(work) = state.waiting[number].take() else { return };
        state.running += 1;
        drop(state);
        let outcome = catch_unwind(AssertUnwindSafe(|| work(number, scratch)));
        let mut state = self.lock();
        state.running -= 1;
        state.panic = state.panic.take().or(outcome.err());
        drop(state);
        self.finished.notify_one();
    }

    /// The life of a thread.
    fn serve(&self, number: usize) {
        let mut scratch = Scratch::default();
        loop {
            let state = self.lock_when(&self.posted, |state| {
                state.is_ending || state.waiting[number].is_some()
            });
            if state.is_ending {
                return;
            }
            self.take(state, number, &mut scratch);
        }
    }
}

impl Workers {
    /// `count` includes the caller's thread.
    pub fn new(count: usize) -> Result<Self> {
        let mut workers =
            Self { board: Arc::default(), threads: Vec::new(), scratch: Scratch::default() };
        workers.board.lock().waiting = vec![None; count];
        for number in 1..count {
            let board = Arc::clone(&workers.board);
            let thread = Thread::spawn(move || board.serve(number));
            workers.threads.push(thread.or_else(|error| fail!(OutOfMemory, "no thread: {error}"))?);
        }
        Ok(workers)
    }

    pub fn count(&self) -> usize {
        self.threads.len() + 1
    }

    /// Runs `work` once with each number below `count`, and returns when all have finished. Each
    /// has a thread of its own, unless the caller gets to it first. A panic is passed on.
    pub fn run(&mut self, count: usize, work: Work<'_>) {
        let Self { board, scratch, .. } = self;
        if count == 1 {
            return work(0, scratch);
        }
        // SAFETY: before this returns or unwinds, every copy has been taken and none is running.
        let work = unsafe { std::mem::transmute::<Work<'_>, Work<'static>>(work) };
        board.lock().waiting[..count].fill(Some(work));
        board.posted.notify_all();
        (0..count).for_each(|number| board.take(board.lock(), number, scratch));
        let panic = board.lock_when(&board.finished, |state| state.running == 0).panic.take();
        if let Some(panic) = panic {
            resume_unwind(panic);
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.board.lock().is_ending = true;
        self.board.posted.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    #[test]
    fn each_number_runs_once_and_a_panic_on_any_thread_reaches_the_caller() {
        let mut workers = Workers::new(3).unwrap();
        for panicking in 0..4 {
            let (all_started, done) = (Barrier::new(3), AtomicUsize::new(0));
            let work = |number: usize, _: &mut Scratch| {
                all_started.wait();
                done.fetch_add(1 << (8 * number), Relaxed);
                assert_ne!(number, panicking);
            };
            let outcome = catch_unwind(AssertUnwindSafe(|| workers.run(3, &work)));
            assert_eq!((outcome.is_err(), done.into_inner()), (panicking < 3, 0x01_01_01));
        }
    }
}
