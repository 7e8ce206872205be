//! Work that is usually quick and now and then is not. It runs on another thread, and the frame waits for it as long
//! as it can spare.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Jobs;

#[derive(Default)]
pub(super) struct Patience {
    /// `None` is no limit.
    allowed: Cell<Option<Duration>>,
    /// In this frame: when its work began, and how long it has waited.
    began: Cell<Option<Instant>>,
    waited: Cell<Duration>,
    /// Each piece of work holds a clone until it is done.
    in_progress: Arc<()>,
}

impl Patience {
    pub fn begin_frame(&self) -> Instant {
        let began = self.began.get().unwrap_or_else(Instant::now);
        self.began.set(Some(began));
        began
    }

    /// A frame that is slow by itself waits less, but always a little, or its work would never be on time.
    fn left(&self) -> Option<Duration> {
        let allowed = self.allowed.get()?;
        Some(allowed.saturating_sub(self.begin_frame().elapsed()).max((allowed / 8).saturating_sub(self.waited.get())))
    }
}

/// A result that did not come in time. The window is woken when it does. Dropping it leaves the work to end unseen.
pub struct Late<T> {
    result: Receiver<thread::Result<T>>,
    pub started: Instant,
}

impl<T> Late<T> {
    /// The result, once it is there.
    pub fn take(&self) -> Option<T> {
        self.within(Duration::ZERO)
    }

    fn within(&self, wait: Duration) -> Option<T> {
        Some(self.result.recv_timeout(wait).ok()?.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl Jobs {
    /// How far into the next frame attempts may keep it waiting. The window renews it as each frame ends.
    /// With `None`, which an editor starts with, nothing is ever late.
    pub fn allow(&self, patience: Option<Duration>) {
        let Patience { allowed, began, waited, .. } = &self.patience;
        // The next frame will have as much of its own to do as this one, some of it after the waiting.
        let own_work = began.take().map(|began| began.elapsed()).unwrap_or_default().saturating_sub(waited.take());
        allowed.set(patience.map(|patience| patience - own_work.min(patience / 2)));
    }

    /// Tells whether this frame still has time for work that it could as well leave out.
    pub fn spare_time(&self) -> impl Fn() -> bool + use<> {
        let until = self.patience.allowed.get().map(|allowed| self.patience.begin_frame() + allowed / 2);
        move || until.is_none_or(|until| Instant::now() < until)
    }

    /// Whether any attempt is still being worked on.
    pub fn has_late_work(&self) -> bool {
        Arc::strong_count(&self.patience.in_progress) > 1
    }

    /// The result of `work`, if it comes before the patience runs out.
    pub fn attempt<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Late<T>> {
        let Some(left) = self.patience.left() else { return Ok(work()) };
        let ((sender, result), given_up) = (channel(), Arc::new(AtomicBool::new(left.is_zero())));
        let (is_late, wake, in_progress) = (given_up.clone(), self.waker(), self.patience.in_progress.clone());
        let late = Late { result, started: Instant::now() };
        on_idle_thread(Box::new(move || {
            let _held_until_done = in_progress;
            if sender.send(catch_unwind(AssertUnwindSafe(work))).is_ok() && is_late.load(SeqCst) {
                wake();
            }
        }));
        if left.is_zero() {
            return Err(late);
        }
        let result = late.within(left).or_else(|| {
            given_up.store(true, SeqCst);
            // It may have come too soon to see that.
            late.take()
        });
        self.patience.waited.update(|waited| waited + late.started.elapsed());
        result.ok_or(late)
    }
}

type Task = Box<dyn FnOnce() + Send>;

/// Threads are kept, since every move of a brush takes one. A pool of a fixed size would put short work behind long.
fn on_idle_thread(task: Task) {
    static IDLE: Mutex<Vec<Sender<Task>>> = Mutex::new(Vec::new());
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let waiting = idle().pop();
    let inbox = waiting.unwrap_or_else(|| {
        let (inbox, tasks) = channel::<Task>();
        let own = inbox.clone();
        thread::spawn(move || {
            for task in tasks {
                task();
                idle().push(own.clone());
            }
        });
        inbox
    });
    // The thread holds a sender itself, so it never stops listening.
    let _ = inbox.send(task);
}
