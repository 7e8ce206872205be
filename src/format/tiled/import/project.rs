//! The classes and enums of the Tiled project that a map belongs to.

use std::path::Path;
use std::sync::Arc;

use super::{Reader, Source, take_color};
use crate::format::tiled::conventions::Scope;
use crate::format::tiled::kept;
use crate::format::tiled::syntax::{Fault, Item, Node};
use crate::format::{absolute, referred_path};

use crate::model::{ChoiceList, Color, Field, Id, ObjectType};

/// How many folders are searched for a project, from the map's own upwards.
const SEARCHED_FOLDERS: usize = 4;
const USUAL_COLOR: Color = Color::rgb(0xa0a0a4);

impl Reader<'_> {
    /// Takes in the types of the nearest project that lists the map's folder. A map opens well enough without.
    pub fn project_of(&mut self, map: &Path) {
        let (files, map) = (self.intake.files, absolute(map));
        let folders = map.ancestors().skip(1).take(SEARCHED_FOLDERS);
        let paths = folders.flat_map(|folder| files.list(folder).into_iter().map(|name| folder.join(name)));
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "tiled-project")) {
            let Ok(bytes) = files.read(&path) else { continue };
            match self.read(&path, bytes, |reader, root| reader.project(&path, &map, root)) {
                Ok(true) => return,
                Ok(false) => {}
                Err(error) => self.intake.warnings.push(format!("{error}; the project's types are left out")),
            }
        }
    }

    fn project(&mut self, path: &Path, map: &Path, mut root: Node) -> Result<bool, Fault> {
        let folders = if let Some(Item::List(folders)) = root.remove("folders") { folders } else { vec![".".into()] };
        let holds_map = |folder: &Item| matches!(folder, Item::Text(it) if map.starts_with(referred_path(path, it)));
        if !folders.iter().any(holds_map) {
            return Ok(false);
        }
        let (enums, classes): (Vec<_>, Vec<_>) =
            root.nodes("propertyTypes")?.into_iter().partition(|node| node.text("type") == Some("enum"));
        enums.into_iter().try_for_each(|node| self.choice_list(node))?;
        for class in &classes {
            for member in class.children("members") {
                let key = [class, member].map(|node| node.text("name").unwrap_or_default().to_owned());
                let mut typed = Node::default();
                typed.set_some("type", member.read::<String>("type")?);
                typed.set_some("propertytype", member.read::<String>("propertyType")?);
                self.member_types.insert(key, typed);
            }
        }
        let source = Source { file: path, map, scope: Scope::SHARED };
        classes.into_iter().try_for_each(|node| self.object_type(source, node)).map(|()| true)
    }

    fn choice_list(&mut self, mut node: Node) -> Result<(), Fault> {
        let name: String = node.require("name")?;
        // Several flags at once are no one choice, so they stay as Tiled stores them.
        if let (Some(Item::List(values)), false) = (node.remove("values"), node.take_or_default("valuesAsFlags")?) {
            let options = values.into_iter().map(|value| node.convert("values", value)).collect::<Result<_, _>>()?;
            self.intake.document.choice_lists.put(ChoiceList { id: Id::hashed("enum").derive(&name), name, options });
        }
        Ok(())
    }

    fn object_type(&mut self, source: Source, mut node: Node) -> Result<(), Fault> {
        if matches!(node.get("useAs"), Some(Item::List(uses)) if !uses.contains(&"object".into())) {
            return Ok(());
        }
        let name: String = node.require("name")?;
        let color = take_color(&mut node, "color")?.unwrap_or(USUAL_COLOR);
        let mut kind = ObjectType::new(Id::hashed("class").derive(&name), name, color);
        kind.foreign.insert(kept::PROJECT_TYPE.into(), true.into());
        for mut member in node.nodes("members")? {
            kind.fields.push(Field::new(member.require::<String>("name")?, self.value(source, member, 0)?));
        }
        self.intake.document.object_types.put(Arc::new(kind));
        Ok(())
    }
}
