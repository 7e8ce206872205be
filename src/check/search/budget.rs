use std::cell::Cell;

/// Ticks between two looks at whether the search has been called off.
const ATTENTION: u64 = 8192;

/// How long a search may go on. It counts ticks played, not seconds, so a verdict is the same on every machine.
/// What takes memory is charged for too.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub ticks: u64,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self { ticks: 40_000_000, is_cancelled: &|| false }
    }
}

pub(super) struct Meter<'a> {
    left: Cell<u64>,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { left: budget.ticks.into(), is_cancelled: budget.is_cancelled }
    }

    #[inline]
    pub fn spend(&self, ticks: usize) {
        let (before, left) = (self.left.get(), self.left.get().saturating_sub(ticks as u64));
        let is_called_off = before / ATTENTION != left / ATTENTION && (self.is_cancelled)();
        self.left.set(if is_called_off { 0 } else { left });
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }
}
