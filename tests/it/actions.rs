//! The table of actions.

use std::collections::HashMap;

use tilewright::app::keys;
use tilewright::edit::templates::SAMPLES;
use tilewright::editor::{Editor, actions};

#[test]
fn actions_have_their_own_ids_and_keys_that_can_be_pressed() {
    for (index, (_, action)) in actions::all().iter().enumerate() {
        assert!(action.keys.iter().all(|chord| keys::parse(chord).is_some()), "{}", action.id);
        assert!(actions::all()[..index].iter().all(|(_, other)| other.id != action.id), "{}", action.id);
    }
}

#[test]
fn no_key_has_two_meanings_at_once() {
    let mut editor = Editor::default();
    for sample in SAMPLES {
        editor.open_built_in(sample);
        for layer in Vec::from_iter(editor.tab().level().all_layers().iter().map(|placed| placed.layer.id)) {
            editor.tab_mut().choose_layer(layer);
            let mut meanings = HashMap::new();
            for (_, action) in actions::all().iter().filter(|(_, action)| action.applies(&editor)) {
                action.keys.iter().for_each(|key| assert_eq!(meanings.insert(key, action.id), None, "{}", action.id));
            }
        }
    }
}
