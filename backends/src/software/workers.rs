//! The backend's own threads. The caller's thread works too, and all end with the backend.

use super::band::Scratch;
use crate::thread::Thread;
use rastrum_core::{Result, fail};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Memory bandwidth limits 2D drawing well before this many threads.
const MAX_DEFAULT_THREADS: usize = 8;

pub(super) struct Workers {
    pool: Option<ThreadPool>,
    /// Dropped after the pool, which only tells them to end. They must be gone before the library is.
    threads: Vec<Thread>,
    /// The caller's first.
    scratches: Vec<Scratch>,
}

/// The threads to draw with, the caller's included, when so many are asked for. Zero is one per core.
pub(super) fn count(asked: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if asked == 0 { cores().min(MAX_DEFAULT_THREADS) } else { asked }
}

impl Workers {
    /// `count` includes the caller's thread.
    pub fn new(count: usize) -> Result<Self> {
        let scratches = (0..count).map(|_| Scratch::default()).collect();
        let mut workers = Self { pool: None, threads: Vec::new(), scratches };
        if count > 1 {
            let builder = ThreadPoolBuilder::new().num_threads(count - 1).spawn_handler(|worker| {
                // The pool passes a panic on to the call that the worker worked for.
                Thread::spawn(|| worker.run()).map(|thread| workers.threads.push(thread))
            });
            let pool = builder.build().or_else(|error| fail!(OutOfMemory, "no thread: {error}"))?;
            workers.pool = Some(pool);
        }
        Ok(workers)
    }

    pub fn count(&self) -> usize {
        self.scratches.len()
    }

    /// Runs `work` on so many threads at once, each with its number, and returns when all have finished.
    pub fn run(&mut self, count: usize, work: &(dyn Fn(usize, &mut Scratch) + Sync)) {
        let (own, others) = self.scratches[..count].split_first_mut().expect("at least one thread");
        match &self.pool {
            Some(pool) if count > 1 => pool.in_place_scope(|scope| {
                (1..)
                    .zip(others)
                    .for_each(|(thread, scratch)| scope.spawn(move |_| work(thread, scratch)));
                work(0, own);
            }),
            _ => work(0, own),
        }
    }
}
