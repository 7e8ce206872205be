use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::id_index::{IdIndex, Places};
use super::sharing::{object_bytes, without_shared_ends};
use super::{Id, Object, Shared};
use crate::geom::PixelRect;

const SEGMENT_LENGTH: usize = 64;
const MOST_WEIGHED: usize = 1000;

/// What a search reads, kept beside the pointer so that it need not follow it.
#[derive(Clone, Debug)]
struct Entry {
    id: Id,
    bounds: PixelRect,
    name_hash: u32,
    names_others: bool,
    object: Arc<Object>,
}

impl Entry {
    fn new(object: Arc<Object>) -> Self {
        let (name_hash, names_others) = (name_hash(&object.name), !object.targets().is_empty());
        Self { id: object.id, bounds: object.bounds(), name_hash, names_others, object }
    }
}

fn name_hash(name: &str) -> u32 {
    Id::hashed(name).0 as u32
}

type Segment = Arc<Vec<Entry>>;
/// A segment, and a place in it.
type Place = [u32; 2];

impl Places<Place> for Vec<Segment> {
    fn id_at(&self, [number, place]: Place) -> Option<Id> {
        Some(self.get(number as usize)?.get(place as usize)?.id)
    }

    fn places(&self) -> impl Iterator<Item = (Id, Place)> {
        self.iter().enumerate().flat_map(|(number, segment)| {
            segment.iter().enumerate().map(move |(place, entry)| (entry.id, [number as u32, place as u32]))
        })
    }
}

/// Objects from the bottom up, shared between clones in short segments, so a change costs what it touches.
#[derive(Clone, Debug, Default)]
pub struct ObjectList {
    segments: Arc<Vec<Segment>>,
    index: IdIndex<Vec<Segment>, Place>,
}

impl ObjectList {
    fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.segments.iter().flat_map(|segment| segment.iter())
    }

    /// How many objects it holds.
    pub fn len(&self) -> usize {
        self.segments.iter().map(|segment| segment.len()).sum()
    }

    /// True where it holds none.
    pub fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    /// As listed, which under [`ObjectOrder::Feet`](super::ObjectOrder::Feet) is not as they are drawn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<Object>> {
        self.entries().map(|entry| &entry.object)
    }

    /// Many calls in a row take a constant time each.
    pub fn get(&self, id: Id) -> Option<&Arc<Object>> {
        let [number, place] = self.index.find(&self.segments, id)?;
        Some(&self.segments[number as usize][place as usize].object)
    }

    /// Those with exactly that name.
    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Arc<Object>> {
        let hash = name_hash(name);
        self.entries().filter(move |it| it.name_hash == hash && it.object.name == name).map(|entry| &entry.object)
    }

    /// The objects whose identities pass `test`.
    pub(crate) fn with_ids(&self, test: impl Fn(Id) -> bool) -> impl DoubleEndedIterator<Item = &Arc<Object>> {
        self.entries().filter(move |entry| test(entry.id)).map(|entry| &entry.object)
    }

    /// Quicker than reading them from the objects.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.entries().map(|entry| entry.id)
    }

    /// The [`Object::bounds`] of the objects whose identities pass `test`.
    pub fn bounds_with_ids(&self, test: impl Fn(Id) -> bool) -> impl Iterator<Item = PixelRect> {
        self.entries().filter(move |entry| test(entry.id)).map(|entry| entry.bounds)
    }

    /// The objects whose [`Object::bounds`] touch `area`.
    pub fn touching(&self, area: PixelRect) -> impl DoubleEndedIterator<Item = &Arc<Object>> {
        self.entries().filter(move |entry| entry.bounds.touches(area)).map(|entry| &entry.object)
    }

    /// The objects that have [`Object::targets`], each after its identity and bounds, which are quicker to read here.
    pub(crate) fn naming_others(&self) -> impl Iterator<Item = (Id, PixelRect, &Arc<Object>)> {
        self.entries().filter(|entry| entry.names_others).map(|entry| (entry.id, entry.bounds, &entry.object))
    }

    pub(crate) fn bounds(&self) -> PixelRect {
        self.entries().fold(PixelRect::NOTHING, |all, entry| all.union(entry.bounds))
    }

    /// Adds an object on top.
    pub fn push(&mut self, object: impl Into<Arc<Object>>) {
        let (segments, entry) = (Arc::make_mut(&mut self.segments), Entry::new(object.into()));
        match segments.last_mut().filter(|segment| segment.len() < SEGMENT_LENGTH) {
            Some(segment) => Arc::make_mut(segment).push(entry),
            None => segments.push(Arc::new(vec![entry])),
        }
    }

    /// Adds objects so that the first of them has `index` others beneath it. An index past the end is on top.
    #[doc(hidden)]
    pub fn insert(&mut self, mut index: usize, objects: impl IntoIterator<Item = Arc<Object>>) {
        let segments = Arc::make_mut(&mut self.segments);
        let mut at = 0;
        while at + 1 < segments.len() && index > segments[at].len() {
            index -= segments[at].len();
            at += 1;
        }
        let mut entries = segments.get(at).map_or_else(Vec::new, |segment| segment.to_vec());
        let index = index.min(entries.len());
        entries.splice(index..index, objects.into_iter().map(Entry::new));
        let replaced = at..segments.len().min(at + 1);
        segments.splice(replaced, entries.chunks(SEGMENT_LENGTH).map(|part| Arc::new(part.to_vec())));
    }

    /// Changes the objects whose identities pass `test`.
    pub fn update(&mut self, test: impl Fn(Id) -> bool, mut change: impl FnMut(&mut Object)) {
        self.rewrite_segments(&test, |entries| {
            for entry in entries.iter_mut().filter(|entry| test(entry.id)) {
                change(Arc::make_mut(&mut entry.object));
                *entry = Entry::new(entry.object.clone());
            }
        });
    }

    /// Puts `new` of each object's identity in its place, where there is one.
    pub fn replace<'a>(&mut self, new: impl Fn(Id) -> Option<&'a Arc<Object>>) {
        self.rewrite_segments(&|id| new(id).is_some(), |entries| {
            for entry in entries {
                new(entry.id).inspect(|&object| *entry = Entry::new(object.clone()));
            }
        });
    }

    /// Takes out the objects whose identities pass `test`.
    pub fn remove(&mut self, test: impl Fn(Id) -> bool) -> Vec<Arc<Object>> {
        let mut removed = Vec::new();
        self.rewrite_segments(&test, |entries| {
            removed.extend(entries.extract_if(.., |entry| test(entry.id)).map(|entry| entry.object));
        });
        if self.segments.iter().any(|segment| segment.is_empty()) {
            Arc::make_mut(&mut self.segments).retain(|segment| !segment.is_empty());
        }
        removed
    }

    fn rewrite_segments(&mut self, test: &impl Fn(Id) -> bool, mut rewrite: impl FnMut(&mut Vec<Entry>)) {
        for index in 0..self.segments.len() {
            if self.segments[index].iter().any(|entry| test(entry.id)) {
                rewrite(Arc::make_mut(&mut Arc::make_mut(&mut self.segments)[index]));
            }
        }
    }

    /// True when neither has been written to since one was cloned from the other.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.segments, &other.segments)
    }

    fn segments_apart_from<'a>(&'a self, other: &Self) -> Vec<&'a Segment> {
        if self.is_same(other) {
            return Vec::new();
        }
        let (ours, theirs) = without_shared_ends(&self.segments, &other.segments);
        let theirs: FxHashSet<_> = theirs.iter().map(Arc::as_ptr).collect();
        ours.iter().filter(|segment| !theirs.contains(&Arc::as_ptr(segment))).collect()
    }

    /// The objects that `other` does not hold the very same version of. It says nothing of their order.
    pub(crate) fn apart_from<'a>(&'a self, other: &Self) -> Vec<&'a Arc<Object>> {
        let theirs = other.segments_apart_from(self).into_iter().flat_map(|segment| segment.iter());
        let theirs: FxHashSet<_> = theirs.map(|entry| Arc::as_ptr(&entry.object)).collect();
        let ours = self.segments_apart_from(other).into_iter().flat_map(|segment| segment.iter());
        ours.map(|entry| &entry.object).filter(|object| !theirs.contains(&Arc::as_ptr(object))).collect()
    }
}

impl Shared for ObjectList {
    fn bytes_apart_from(&self, other: &Self) -> usize {
        let entries: usize = self.segments_apart_from(other).iter().map(|segment| segment.len()).sum();
        let spine = if self.is_same(other) { 0 } else { size_of_val(self.segments.as_slice()) };
        // A sample is weighed, since reading them all would hold the window.
        let objects = self.apart_from(other);
        let step = objects.len() / MOST_WEIGHED + 1;
        let sampled: usize = objects.iter().step_by(step).map(|object| object_bytes(object)).sum();
        spine + entries * size_of::<Entry>() + sampled * step
    }
}

impl PartialEq for ObjectList {
    fn eq(&self, other: &Self) -> bool {
        if self.is_same(other) {
            return true;
        }
        let [ours, theirs] = <[_; 2]>::from(without_shared_ends(&self.segments, &other.segments))
            .map(|segments| segments.iter().flat_map(|segment| segment.iter()).map(|entry| &entry.object));
        ours.clone().count() == theirs.clone().count() && ours.zip(theirs).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
    }
}

impl<Item: Into<Arc<Object>>> FromIterator<Item> for ObjectList {
    fn from_iter<I: IntoIterator<Item = Item>>(objects: I) -> Self {
        let mut list = Self::default();
        objects.into_iter().for_each(|object| list.push(object));
        list
    }
}

impl Serialize for ObjectList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for ObjectList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Arc<Object>>::deserialize(deserializer).map(Self::from_iter)
    }
}
