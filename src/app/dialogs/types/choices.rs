use egui::Ui;
use lucide_icons::Icon;

use super::Change;
use crate::app::widgets::{self, form};
use crate::edit::TypeEdit;
use crate::model::{ChoiceList, unused_name};

pub fn show(ui: &mut Ui, old: &ChoiceList) -> Option<Change> {
    let (mut new, mut change, list) = (old.clone(), None, old.id);
    widgets::header(ui, "List of choices", |ui| {
        change = widgets::icon_button(ui, Icon::Trash2, "Delete List")
            .clicked()
            .then_some(("Delete List", TypeEdit::RemoveChoices { list }));
    });
    form::set(&mut new.name, |name| form::row(ui, "List name", |ui| form::text(ui, name, "")));
    widgets::section(ui, "Choices", |ui| {
        if widgets::icon_button(ui, Icon::Plus, "Add Choice").clicked() {
            new.options.push(unused_name("choice", |name| old.options.iter().any(|option| option == name)));
        }
    });
    for (number, option) in (1..).zip(&old.options) {
        form::row(ui, &format!("Choice {number}"), |ui| {
            if let Some(to) = form::before_icons(ui, 1, |ui| form::text(ui, option, "")) {
                change = Some(("Rename Choice", TypeEdit::RenameOption { list, from: option.clone(), to }));
            }
            if widgets::icon_button(ui, Icon::X, &format!("Remove {option}")).clicked() {
                new.options.retain(|other| other != option);
            }
        });
    }
    change.or((new != *old).then(|| ("Change List", TypeEdit::PutChoices { list: new.into() })))
}
