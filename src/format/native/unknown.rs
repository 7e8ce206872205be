//! Fields that this version does not know. Only a file that has some pays for finding and writing them.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_ignored::Path;
use serde_json::value::RawValue;

use crate::model::{Id, UnknownField};

/// Nothing with an id is under these keys.
const WITHOUT_OWNERS: [&str; 5] = ["rows", "chunks", "loose", "properties", "foreign"];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Key(String),
    Index(usize),
    /// Into the one field of an enum's value, whose key the parser does not tell.
    Variant,
}

/// The ways to the values that the parser passed over.
#[derive(Default)]
pub struct Ignored(BTreeMap<Step, Ignored>);

impl Ignored {
    pub fn note(&mut self, path: &Path) {
        if !matches!(path, Path::Map { parent: Path::Root, key } if key == "format" || key == "version") {
            self.reach(path);
        }
    }

    fn reach(&mut self, path: &Path) -> &mut Self {
        let (parent, step) = match path {
            Path::Root => return self,
            Path::Some { parent } | Path::NewtypeStruct { parent } => return self.reach(parent),
            Path::Map { parent, key } => (parent, Step::Key(key.clone())),
            Path::Seq { parent, index } => (parent, Step::Index(*index)),
            Path::NewtypeVariant { parent } => (parent, Step::Variant),
        };
        self.reach(parent).0.entry(step).or_default()
    }

    /// Takes them out of the text that was parsed.
    pub fn fields(&self, text: &str) -> Vec<UnknownField> {
        let mut found = Vec::new();
        if !self.0.is_empty() {
            self.collect(text.trim(), None, &[], &mut found);
        }
        found
    }

    fn collect(&self, text: &str, owner: Option<Id>, route: &[String], found: &mut Vec<UnknownField>) {
        if self.0.is_empty() {
            // Line breaks in JSON text are never part of a value.
            let value = text.lines().map(str::trim).collect();
            return found.push(UnknownField { owner, route: route.to_vec(), value });
        }
        let parts = parts(text);
        let (owner, route) = id_of(&parts).filter(|_| !route.is_empty()).map_or((owner, route), |id| (Some(id), &[]));
        let way_to = |key: &String| [route, std::slice::from_ref(key)].concat();
        let is_told = |key: &String| self.0.contains_key(&Step::Key(key.clone()));
        match parts.first() {
            // The parser tells no step at all for a variant that has fields.
            Some((key, inner)) if parts.len() == 1 && text.starts_with('{') && !is_told(key) => {
                self.0.get(&Step::Variant).unwrap_or(self).collect(inner, owner, &way_to(key), found);
            }
            _ => {
                for (index, (key, part)) in parts.iter().enumerate() {
                    let inner = self.0.get(&Step::Index(index)).or_else(|| self.0.get(&Step::Key(key.clone())));
                    inner.inspect(|inner| inner.collect(part, owner, &way_to(key), found));
                }
            }
        }
    }
}

/// The fields of a map, or the items of a list, each under its name or its place if it has one, or else its index.
fn parts(text: &str) -> IndexMap<String, &str> {
    if !text.starts_with('[') {
        let fields: IndexMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        return fields.into_iter().map(|(key, value)| (key, value.get())).collect();
    }
    let mut items = IndexMap::new();
    for item in serde_json::from_str::<Vec<&RawValue>>(text).unwrap_or_default() {
        let fields = if item.get().starts_with('{') { parts(item.get()) } else { IndexMap::new() };
        let name = Vec::from_iter(["name", "x", "y"].iter().filter_map(|key| fields.get(*key).copied())).join(",");
        let is_its_own = !name.is_empty() && !items.contains_key(&name);
        items.insert(if is_its_own { name } else { format!("#{}", items.len()) }, item.get());
    }
    items
}

fn id_of(parts: &IndexMap<String, &str>) -> Option<Id> {
    serde_json::from_str(parts.get("id")?).ok()
}

/// A field, and what is left of its route.
type OnItsWay<'a> = (&'a [String], &'a str);

struct Insertions<'a> {
    by_owner: FxHashMap<Option<Id>, Vec<OnItsWay<'a>>>,
    /// By their addresses in the text.
    texts: BTreeMap<usize, String>,
}

/// Writes a document's `text` with the fields put back. Those whose place is gone are left out.
pub fn write_with(fields: &[UnknownField], text: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut insertions = Insertions { by_owner: FxHashMap::default(), texts: BTreeMap::new() };
    for UnknownField { owner, route, value } in fields {
        insertions.by_owner.entry(*owner).or_default().push((route, value));
    }
    let documents_own = insertions.by_owner.remove(&None).unwrap_or_default();
    insertions.find(text.trim_end(), documents_own);
    let mut done = 0;
    for (address, insertion) in insertions.texts {
        let offset = address - text.as_ptr().addr();
        write!(out, "{}{insertion}", &text[std::mem::replace(&mut done, offset)..offset])?;
    }
    out.write_all(&text.as_bytes()[done..])
}

impl<'a> Insertions<'a> {
    fn find(&mut self, text: &str, mut fields: Vec<OnItsWay<'a>>) {
        let parts = parts(text);
        fields.extend(id_of(&parts).and_then(|id| self.by_owner.get(&Some(id))).into_iter().flatten());
        let (mut added, mut further) = (IndexMap::new(), IndexMap::<_, Vec<_>>::new());
        for (route, value) in fields {
            match route {
                [key] if text.starts_with('{') && !parts.contains_key(key) => _ = added.insert(key, value.to_owned()),
                [key, rest @ ..] => further.entry(key).or_default().push((rest, value)),
                [] => {}
            }
        }
        for (key, part) in parts.iter().filter(|(_, part)| part.starts_with(['{', '['])) {
            let fields = further.swap_remove(key).unwrap_or_default();
            if !fields.is_empty() || !self.by_owner.is_empty() && !WITHOUT_OWNERS.contains(&key.as_str()) {
                self.find(part, fields);
            }
        }
        // The play settings are left out while all that we know of them is the default.
        if let Some((key, fields)) = further.into_iter().find(|(key, _)| *key == "play") {
            let own = fields
                .into_iter()
                .filter_map(|(route, value)| Some((route.first().filter(|_| route.len() == 1)?, value)));
            added.insert(key, format!("{{{}}}", listed(own)));
        }
        if !added.is_empty() {
            let (comma, end) = (if parts.is_empty() { "" } else { ", " }, text.as_ptr().addr() + text.len() - 1);
            self.texts.insert(end, format!("{comma}{}", listed(added.iter().map(|(key, it)| (*key, it.as_str())))));
        }
    }
}

fn listed<'a>(fields: impl Iterator<Item = (&'a String, &'a str)>) -> String {
    Vec::from_iter(fields.map(|(key, value)| format!("{}: {value}", serde_json::json!(key)))).join(", ")
}
