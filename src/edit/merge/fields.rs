//! Three-way merging of anything by its serialised form, so that no field of the model needs a line here.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::{order, settled};

/// Maps of free entries, which the file leaves out while they are empty.
const OPEN_MAPS: [&str; 4] = ["properties", "foreign", "tiles", "fields"];
/// Their parts mean nothing one without another.
const INDIVISIBLE: [&str; 5] = ["sheet", "grid", "choice", "clip", "tile"];
/// Lists whose items have no identity but their value.
const SETS: [&str; 3] = ["loose", "tags", "options"];
/// Bookkeeping that nobody would want to be asked about.
const UNCONTESTED: [&str; 2] = ["source", "number"];

/// A value that the two sides changed differently.
pub struct Clash {
    pub route: Vec<String>,
    pub ours: Option<Json>,
    pub theirs: Option<Json>,
}

type Entries<'a> = IndexMap<String, &'a Json>;

/// Base, ours and theirs as one. `None` is a value that is left out.
pub fn merge(sides: [Option<&Json>; 3], route: &mut Vec<String>, clashes: &mut Vec<Clash>) -> Option<Json> {
    if let Some(value) = settled(sides) {
        return value.cloned();
    }
    let [_, ours, theirs] = sides;
    let Some(entries) = divided(sides, route) else {
        if !matches!(&route[..], [key] if UNCONTESTED.contains(&key.as_str())) {
            clashes.push(Clash { route: route.clone(), ours: ours.cloned(), theirs: theirs.cloned() });
        }
        return ours.cloned();
    };
    let keys = entries.each_ref().map(|side| Vec::from_iter(side.keys()));
    let merged = order::merge(keys.each_ref().map(Vec::as_slice)).items.into_iter().filter_map(|key| {
        route.push(key.clone());
        let value = merge(entries.each_ref().map(|side| side.get(key).copied()), route, clashes);
        route.pop().zip(value)
    });
    Some(if ours.or(theirs)?.is_array() { merged.map(|(_, item)| item).collect() } else { merged.collect() })
}

/// Each side's parts, where the value can be merged part by part.
fn divided<'a>(sides: [Option<&'a Json>; 3], route: &[String]) -> Option<[Entries<'a>; 3]> {
    let [key, outer] = [1, 2].map(|back| route.len().checked_sub(back).map_or("", |index| route[index].as_str()));
    let [base, ours, theirs] = sides.map(|side| side.map_or(Some(Entries::new()), |value| entries(value, key)));
    let (ours, theirs, is_list) = (ours?, theirs?, sides[1].or(sides[2])?.is_array());
    let is_users_key = ["properties", "fields"].contains(&outer);
    let is_open =
        !is_users_key && (OPEN_MAPS.contains(&key) || outer == "tiles" || route.first().is_some_and(|it| it == "play"));
    let is_divisible = match (sides[1], sides[2]) {
        (Some(ours), Some(theirs)) if ours.is_array() != theirs.is_array() => false,
        _ if is_list || is_open => true,
        // A map with one key may be a variant of an enum, which cannot be mixed with another.
        (Some(_), Some(_)) if ours.len() == 1 && theirs.len() == 1 => ours.keys().eq(theirs.keys()),
        (Some(_), Some(_)) => true,
        _ => false,
    };
    (is_divisible && (is_users_key || !INDIVISIBLE.contains(&key))).then(|| [base.unwrap_or_default(), ours, theirs])
}

/// The fields of a map, or the items of a list if each has an identity of its own.
fn entries<'a>(value: &'a Json, key: &str) -> Option<Entries<'a>> {
    match value {
        Json::Object(fields) => Some(fields.iter().map(|(key, field)| (key.clone(), field)).collect()),
        Json::Array(items) => {
            let entries: Option<Entries> = items.iter().map(|item| Some((identity(item, key)?, item))).collect();
            entries.filter(|entries| entries.len() == items.len())
        }
        _ => None,
    }
}

fn identity(item: &Json, list: &str) -> Option<String> {
    let named = item.get("id").or(item.get("name")).and_then(Json::as_str).map(String::from);
    named.or_else(|| SETS.contains(&list).then(|| item.to_string()))
}

/// Sets or removes the value at the end of a route. `None` where the way there is gone.
pub fn set(json: &mut Json, route: &[String], value: Option<Json>) -> Option<()> {
    let Some((step, rest)) = route.split_first() else { return value.map(|value| *json = value) };
    match json {
        Json::Array(items) => match (items.iter().position(|item| identity(item, "").as_ref() == Some(step)), value) {
            (Some(index), None) if rest.is_empty() => _ = items.remove(index),
            (Some(index), value) => set(&mut items[index], rest, value)?,
            (None, value) => items.extend(rest.is_empty().then_some(value)?),
        },
        Json::Object(fields) if rest.is_empty() && value.is_none() => _ = fields.shift_remove(step),
        Json::Object(fields) => {
            let is_list = matches!((rest, &value), ([next], Some(item)) if identity(item, "").as_ref() == Some(next));
            let empty = if is_list { Json::Array(Vec::new()) } else { Json::Object(Default::default()) };
            set(fields.entry(step).or_insert(empty), rest, value)?;
        }
        _ => return None,
    }
    Some(())
}

/// A route for people, with names in place of ids.
pub fn describe(sides: [&Json; 2], route: &[String]) -> String {
    let mut places = sides.map(Some);
    let steps = route.iter().map(|step| {
        places = places.map(|place| entries(place?, "")?.get(step).copied());
        let name = places.iter().flatten().find_map(|it| it.get("id").and(it.get("name")));
        name.map_or_else(|| step.replace('_', " "), Json::to_string)
    });
    Vec::from_iter(steps.filter(|step| step != "content")).join(" › ")
}
