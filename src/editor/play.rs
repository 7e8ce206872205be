//! Playing the open level in the canvas.

use super::{Camera, Editor};
use crate::play::{Input, Run, Start};

const TICK_SECONDS: f64 = 1.0 / 60.0;
/// After a longer stall the game goes on from where it was, instead of racing to catch up.
const MOST_TICKS_A_FRAME: f64 = 8.0;

pub struct Play {
    pub run: Run,
    zoom: f64,
    pub seconds: f64,
    /// Time that has passed and not yet been played.
    owed_seconds: f64,
}

impl Play {
    pub fn advance(&mut self, seconds: f64, input: Input) {
        self.owed_seconds = (self.owed_seconds + seconds).min(MOST_TICKS_A_FRAME * TICK_SECONDS);
        while self.owed_seconds >= TICK_SECONDS {
            self.owed_seconds -= TICK_SECONDS;
            self.seconds += TICK_SECONDS;
            self.run.tick(input);
        }
    }

    pub fn camera(&self) -> Camera {
        Camera { centre: self.run.camera(), zoom: self.zoom }
    }
}

impl Editor {
    pub fn start_playing(&mut self, from_cursor: bool) {
        let tab = self.tab_mut();
        tab.finish_gesture();
        let (camera, cursor) = (tab.camera(), tab.pointer().filter(|_| from_cursor));
        let start = cursor.map_or(Start::Level { fallback: Some(camera.centre) }, |pointer| Start::At(pointer.at));
        match Run::new(tab.document(), tab.level().id, start) {
            Ok(run) => {
                let used_fallback = run.used_fallback();
                tab.play = Some(Play { run, zoom: camera.zoom, seconds: 0.0, owed_seconds: 0.0 });
                if used_fallback {
                    self.notices.inform("This level has no start, so play begins at the centre of the view.");
                }
            }
            Err(error) => self.notices.refusal(error),
        }
    }
}
