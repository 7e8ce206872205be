//! The files that were open when the program last ended, and where the user was in each.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::files::OPENING;
use super::{Camera, Editor};
use crate::format;
use crate::model::Id;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenFile {
    path: PathBuf,
    level: Id,
    layer: Option<Id>,
    camera: Camera,
    in_front: bool,
}

impl Editor {
    pub(super) fn note_open_files(&mut self) {
        self.tabs.iter_mut().for_each(|tab| tab.world.close());
        let open = self.tabs().iter().filter_map(|tab| {
            let path = tab.path().filter(|path| path.to_str().is_some())?.to_owned();
            Some(OpenFile {
                path,
                level: tab.level().id,
                layer: tab.layer_id(),
                camera: tab.camera(),
                in_front: tab.id == self.tab().id,
            })
        });
        self.settings.open_files = open.collect();
    }

    /// Opens them again in the background, in their order. Those that are gone are passed over.
    pub fn restore_open_files(&mut self) {
        let mut files = self.settings.open_files.clone();
        files.retain(|file| file.path.exists());
        if files.is_empty() {
            return;
        }
        let cache = self.hub.cache.clone();
        let open = move || Vec::from_iter(files.into_iter().map(|file| (format::open_from(&file.path, &cache), file)));
        self.jobs.spawn(format!("{OPENING} your files"), open, |editor, opened| {
            let mut front = None;
            for (opened, file) in opened {
                let Ok(opened) = opened.map_err(|error| editor.notices.error(error)) else { continue };
                editor.add_opened(file.path, opened);
                let tab = editor.tab_mut();
                tab.awaits_framing = false;
                tab.choose_level(file.level);
                if let Some(layer) = file.layer {
                    tab.choose_layer(layer);
                }
                tab.camera_mut().centre = file.camera.centre;
                tab.camera_mut().zoom_to(file.camera.zoom, file.camera.centre);
                front = file.in_front.then_some(tab.id).or(front);
            }
            if let Some(tab) = front {
                editor.show_tab(tab);
            }
        });
    }
}
