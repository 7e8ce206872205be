//! Uploading an asset, publishing a map, and changing what is said of either.

use std::sync::Arc;

use crate::art::{Pictures, Pixmap};
use crate::edit::{SheetCut, SpritePicture};
use crate::editor::sheet_guess::likeliest_cut;
use crate::editor::tab::short_name;
use crate::editor::{Dialog, Editor, FileKind};
use crate::geom::Size;
use crate::hub::protocol::{Details, Item, Kind, MOST_PER_PAGE, Page, Query, Scope, Upload};
use crate::hub::{Client, Definition, HubError, pack_map};
use crate::model::{Document, Id, Image, ImageBytes, Listing};

const SENDING: &str = "Sending to the hub";

/// The form that goes with something that is being shared.
#[derive(Clone)]
pub struct Sharing {
    pub subject: Subject,
    /// Its tags are those of `tags`.
    pub details: Details,
    /// As typed, with commas between them.
    pub tags: String,
}

#[derive(Clone)]
pub enum Subject {
    /// From a file, so the user says what it is.
    Picture { image: Arc<Image>, kind: Kind, cut: SheetCut },
    /// From the document.
    Asset { image: Arc<Image>, kind: Kind, definition: Box<Definition> },
    /// `earlier` are the user's maps on the hub, of which it can replace one.
    Map { document: Box<Document>, earlier: Vec<Item>, replacing: Option<Id> },
    /// On the hub already.
    Item(Box<Item>),
}

impl Sharing {
    fn new(subject: Subject, details: Details) -> Self {
        Self { subject, tags: details.tags.join(", "), details }
    }

    /// Chooses the earlier map that this one replaces, and takes over its details.
    pub fn replace(&mut self, item: Option<Id>) {
        let Subject::Map { earlier, replacing, .. } = &mut self.subject else { return };
        *replacing = item;
        if let Some(old) = earlier.iter().find(|old| Some(old.id) == item) {
            (self.tags, self.details) = (old.details.tags.join(", "), old.details.clone());
        }
    }

    /// Why it cannot be sent yet.
    pub fn lack(&self) -> Option<&'static str> {
        let needs = [(&self.details.name, "It needs a name."), (&self.details.licence, "It needs a licence.")];
        needs.into_iter().find(|(text, _)| text.trim().is_empty()).map(|(_, lack)| lack)
    }

    fn send(self, client: &Client) -> Result<Item, HubError> {
        let details = Details { tags: Listing::tags_from(&self.tags), ..self.details };
        let (kind, definition, file) = match self.subject {
            Subject::Item(item) => return client.describe(item.id, &details),
            Subject::Map { document, replacing: Some(id), .. } => {
                // Whichever step fails, no version that was meant to be private is public.
                let file = pack_map(&document)?;
                if details.public {
                    return client.replace_map(id, file).and_then(|_| client.describe(id, &details));
                }
                return client.describe(id, &details).and_then(|_| client.replace_map(id, file));
            }
            Subject::Map { document, .. } => {
                (Kind::Map, Definition::default(), Some(ImageBytes(pack_map(&document)?.into())))
            }
            Subject::Asset { image, kind, definition } => (kind, *definition, file_of(&image)),
            Subject::Picture { image, kind, cut } => (kind, guessed(&image, kind, cut), image.data.clone()),
        };
        let file = file.ok_or_else(|| HubError::refused("its picture is missing; locate it first"))?;
        client.upload(&Upload { kind, details, definition, file })
    }
}

/// A palette swap has only its original's bytes, so it is drawn in its own colours.
fn file_of(image: &Image) -> Option<ImageBytes> {
    match image.recolor {
        Some(_) => Some(ImageBytes(Pictures::default().get(image, None)?.to_png().into())),
        None => image.data.clone(),
    }
}

/// Ground has no holes.
fn likely_kind(picture: Option<&Pixmap>) -> Kind {
    if picture.is_some_and(|it| it.pixels.iter().any(|pixel| pixel[3] == 0)) { Kind::Sprite } else { Kind::Texture }
}

fn guessed(image: &Arc<Image>, kind: Kind, SheetCut { tile_size, margin, spacing, .. }: SheetCut) -> Definition {
    let plain = Definition::default();
    match kind {
        Kind::Sprite => {
            Definition { footprint: SpritePicture::guessed(image.clone(), &Pictures::default()).footprint, ..plain }
        }
        Kind::Tileset => Definition { tile_size: Some(tile_size), margin, spacing, ..plain },
        Kind::Texture | Kind::Map => plain,
    }
}

impl Editor {
    pub fn ask_to_upload(&mut self) {
        self.with_account(Self::choose_pictures);
    }

    fn choose_pictures(&mut self) {
        self.ask_for_files("Upload a Picture", FileKind::PICTURES, |editor, path| {
            let details = Details { name: short_name(&path), ..Details::default() };
            editor.load_picture(path, |editor, image| {
                let listed = editor.hub.browser.query.kind.filter(|&kind| kind != Kind::Map);
                let guess = move || {
                    let (picture, tile) = (Pictures::default().get(&image, None), Size::square(16));
                    let cut = picture.as_ref().map_or(SheetCut::plain(tile), |sheet| likeliest_cut(sheet, tile));
                    Subject::Picture { kind: listed.unwrap_or_else(|| likely_kind(picture.as_deref())), image, cut }
                };
                editor.jobs.spawn("", guess, |editor, picture| editor.start_sharing(picture, details));
            });
        });
    }

    /// Of a texture, a sprite or a sheet of the present document.
    pub fn ask_to_share(&mut self, asset: Id) {
        let document = self.tab().document().clone();
        let texture = document.textures.get(asset).map(|it| (Kind::Texture, &it.name, it.image, Definition::default()));
        let sprite = document.sprites.get(asset).map(|it| {
            (Kind::Sprite, &it.name, it.image, Definition { footprint: it.footprint.clone(), ..Definition::default() })
        });
        let tileset = document.tilesets.get(asset);
        let tileset =
            tileset.and_then(|it| Some((Kind::Tileset, &it.name, it.sheet?.image, Definition::of_tileset(it)?)));
        let Some((kind, name, image, definition)) = texture.or(sprite).or(tileset) else { return };
        let Some(image) = document.images.get(image).cloned() else { return };
        let listing = document.textures.get(asset).map(|it| &it.listing);
        let listing = listing.or(document.sprites.get(asset).map(|it| &it.listing));
        let Listing { category, tags, .. } = listing.cloned().unwrap_or_default();
        let licence = image.credit.as_ref().map(|credit| credit.licence.clone()).unwrap_or_default();
        let details = Details { name: name.clone(), category, tags, licence, public: false };
        let asset = Subject::Asset { image, kind, definition: definition.into() };
        self.with_account(|editor| editor.start_sharing(asset, details));
    }

    pub fn ask_to_publish(&mut self) {
        self.with_account(Self::start_publishing);
    }

    fn start_publishing(&mut self) {
        self.tab_mut().finish_gesture();
        let map = Subject::Map { document: self.tab().document().clone().into(), earlier: Vec::new(), replacing: None };
        self.start_sharing(map, Details { name: self.tab().title(), ..Details::default() });
        let own = Query { scope: Scope::Own, kind: Some(Kind::Map), limit: Some(MOST_PER_PAGE), ..Query::default() };
        let offer = |editor: &mut Self, page: Page| {
            if let Some(Sharing { subject: Subject::Map { earlier, .. }, .. }) = &mut editor.hub.sharing {
                *earlier = page.items;
            }
        };
        self.ask_hub("Looking for your maps", move |client| client.list(&own), offer);
    }

    pub fn ask_to_describe(&mut self, item: &Item) {
        self.start_sharing(Subject::Item(item.clone().into()), item.details.clone());
    }

    /// Of several pictures that were chosen together, each waits its turn.
    fn start_sharing(&mut self, subject: Subject, details: Details) {
        let sharing = Sharing::new(subject, details);
        if self.hub.sharing.is_some() {
            return self.hub.waiting_to_be_shared.push(sharing);
        }
        (self.hub.sharing, self.hub.trouble) = (Some(sharing), None);
        self.dialogs.push(Dialog::Share);
    }

    pub fn is_sending(&self) -> bool {
        self.hub.is_waiting_for(SENDING)
    }

    pub fn send_to_hub(&mut self) {
        let Some(sharing) = self.hub.sharing.clone().filter(|_| !self.is_sending()) else { return };
        let form = self.hub.forms_closed;
        self.ask_hub(
            SENDING,
            |client| sharing.send(client),
            move |editor, item: Item| {
                let (name, seen_by) = (&item.details.name, if item.details.public { "everyone" } else { "only you" });
                // The Hub panel shows the item itself.
                if !editor.dialogs.iter().any(|dialog| matches!(dialog, Dialog::Hub)) {
                    editor.notices.inform(format!("“{name}” is on the hub, where {seen_by} can see it."));
                }
                if editor.hub.forms_closed == form {
                    editor.share_next();
                }
                editor.hub.browser.query = Query { scope: Scope::Own, ..Query::default() };
                editor.hub.browser.chosen = Some(item.id);
                editor.refresh_hub();
            },
        );
    }

    /// The next picture is filed as the last one was.
    fn share_next(&mut self) {
        let last = self.hub.sharing.take();
        self.hub.forms_closed += 1;
        self.hub.sharing = last.zip(self.hub.waiting_to_be_shared.pop()).map(|(last, mut next)| {
            if let (Subject::Picture { kind, .. }, Subject::Picture { kind: last, .. }) =
                (&mut next.subject, &last.subject)
            {
                *kind = *last;
            }
            Sharing { details: Details { name: next.details.name, ..last.details }, tags: last.tags, ..next }
        });
    }

    pub fn stop_sharing(&mut self) {
        self.hub.waiting_to_be_shared.clear();
        self.share_next();
    }
}
