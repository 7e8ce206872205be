use std::sync::{Arc, OnceLock};

use super::Jobs;

/// Something that is worked out in the background from an input that keeps changing, as a dialog's preview is.
/// One job runs at a time, so inputs that come and go meanwhile cost nothing.
pub struct Latest<In, Out> {
    running: Option<(In, Arc<OnceLock<Arc<Out>>>)>,
    done: Option<(In, Arc<Out>)>,
}

impl<In, Out> Default for Latest<In, Out> {
    fn default() -> Self {
        Self { running: None, done: None }
    }
}

impl<In: Clone + PartialEq, Out: Send + Sync + 'static> Latest<In, Out> {
    /// Call it every frame. `work` is run where the result for `input` is neither there nor waiting its turn.
    pub fn follow(&mut self, jobs: &mut Jobs, input: &In, work: impl FnOnce() -> Out + Send + 'static) {
        if let Some((input, slot)) = self.running.take_if(|(_, slot)| slot.get().is_some()) {
            self.done = slot.get().map(|result| (input, result.clone()));
        }
        if self.running.is_none() && self.of(input).is_none() {
            let slot = self.running.insert((input.clone(), Arc::default())).1.clone();
            jobs.spawn("", move || _ = slot.set(Arc::new(work())), |_, ()| {});
        }
    }

    pub fn of(&self, input: &In) -> Option<&Arc<Out>> {
        self.done.as_ref().filter(|(done, _)| done == input).map(|(_, result)| result)
    }

    /// The newest result, which may be for an earlier input.
    pub fn last(&self) -> Option<&Arc<Out>> {
        self.done.as_ref().map(|(_, result)| result)
    }
}
