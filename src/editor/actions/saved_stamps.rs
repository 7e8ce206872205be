use super::Action;

macro_rules! on_digits {
    ($($digit:literal)*) => {
        pub const TAKE: &[Action] = &[$(
            Action::new(concat!("stamp.take-", $digit), concat!("Take Stamp ", $digit), |editor| editor.take_saved_stamp($digit))
                .keys(&[concat!($digit)])
                .when(|editor| editor.is_editing() && editor.saved_stamp($digit).is_some()),
        )*];
        pub const SAVE: &[Action] = &[$(
            Action::new(concat!("stamp.save-", $digit), concat!("Save as Stamp ", $digit), |editor| editor.save_stamp($digit))
                .keys(&[concat!("Ctrl+", $digit)]),
        )*];
    };
}

on_digits!(1 2 3 4 5 6 7 8 9);
