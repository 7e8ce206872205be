//! The thread that writes recovery files. It sleeps while there is nothing to write.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::store::{Slot, Snapshot};
use crate::format::FileError;
use crate::model::Id;

/// Work is written once the user pauses. The pause must be a few times what the last write took, within these limits,
/// so that a small map is safe almost at once and a huge one does not keep the disk busy.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
const PAUSE_PER_WRITE: u32 = 4;
/// Work is also written when the user has gone on this long without a pause.
const LONGEST_WAIT: Duration = Duration::from_secs(15);

/// Each is about the tab with that id.
pub enum Order {
    Keep(Id, Box<Snapshot>),
    Forget(Id),
    /// The tab was recovered from this slot, which goes on serving it.
    Adopt(Id, Slot),
    /// Write what is waiting, then drop the sender.
    Flush(Sender<()>),
}

pub struct Keeper {
    orders: Sender<Order>,
    pub failures: Receiver<FileError>,
}

impl Keeper {
    pub fn start(folder: PathBuf, wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, inbox), (complaints, failures)) = (channel(), channel());
        let complain = move |error| complaints.send(error).map_or((), |()| wake());
        thread::spawn(move || serve(&inbox, &folder, complain));
        Self { orders, failures }
    }

    pub fn send(&self, order: Order) {
        // The thread ends only with this keeper.
        let _ = self.orders.send(order);
    }

    /// Returns when every order so far has been carried out.
    pub fn flush(&self) {
        let (in_progress, done) = channel();
        self.send(Order::Flush(in_progress));
        let _ = done.recv();
    }
}

/// This runs after a panic too, so the latest edits are written.
impl Drop for Keeper {
    fn drop(&mut self) {
        self.flush();
    }
}

fn serve(inbox: &Receiver<Order>, folder: &Path, complain: impl Fn(FileError)) {
    let (mut slots, mut waiting) = (FxHashMap::<Id, Slot>::default(), FxHashMap::<Id, Box<Snapshot>>::default());
    let (mut oldest, mut latest, mut is_failing) = (Instant::now(), Instant::now(), false);
    let mut pause = SHORTEST_PAUSE;
    loop {
        let patience = pause.saturating_sub(latest.elapsed()).min(LONGEST_WAIT.saturating_sub(oldest.elapsed()));
        let order = if waiting.is_empty() { inbox.recv().map_err(Into::into) } else { inbox.recv_timeout(patience) };
        let _held_until_written = match order {
            Ok(Order::Keep(tab, snapshot)) => {
                latest = Instant::now();
                oldest = if waiting.is_empty() { latest } else { oldest };
                waiting.insert(tab, snapshot);
                continue;
            }
            Ok(Order::Forget(tab)) => {
                waiting.remove(&tab);
                slots.remove(&tab).into_iter().for_each(Slot::remove);
                continue;
            }
            Ok(Order::Adopt(tab, slot)) => {
                slots.insert(tab, slot);
                continue;
            }
            Ok(Order::Flush(in_progress)) => Some(in_progress),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let started = Instant::now();
        for (tab, snapshot) in waiting.drain() {
            let slot = match slots.entry(tab) {
                Entry::Occupied(slot) => Ok(slot.into_mut()),
                Entry::Vacant(place) => Slot::create(folder.join(tab.to_string())).map(|slot| place.insert(slot)),
            };
            let failure = slot.and_then(|slot| slot.write(&snapshot)).err();
            // A full disk is reported once, not after every edit.
            let was_failing = std::mem::replace(&mut is_failing, failure.is_some());
            failure.filter(|_| !was_failing).into_iter().for_each(&complain);
        }
        pause = (started.elapsed() * PAUSE_PER_WRITE).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
    }
}
