//! The web pages. They show what a stranger may see, and have no script.

mod gallery;
mod item;

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use maud::{DOCTYPE, Markup, html};

use super::Hub;
use super::fault::{Fault, Result};
use crate::hub::protocol::{Item, Kind, Query, Sort};
use crate::model::Id;

const GALLERY: &str = "./";
const STYLE: &str = include_str!("style.css");
const ICON: &str = include_str!("icon.svg");
const POLICY: &str =
    "default-src 'none'; img-src 'self'; style-src 'self'; form-action 'self'; base-uri 'self'; frame-ancestors 'none'";

/// In the addresses of the style sheet and the icon, so that browsers may keep those for good.
static EDITION: LazyLock<Id> = LazyLock::new(|| Id::hashed(STYLE).derive(ICON));

pub fn routes() -> Router<Arc<Hub>> {
    let fixed = |media_type: &'static str, text: &'static str| {
        let headers = [(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "max-age=31536000, immutable")];
        get(move || async move { (headers, text) })
    };
    Router::new()
        .route("/", get(gallery::everything))
        .route("/authors/{name}", get(gallery::of_author))
        .route("/items/{id}", get(item::page))
        .route("/style.css", fixed("text/css; charset=utf-8", STYLE))
        .route("/icon.svg", fixed("image/svg+xml", ICON))
        .fallback(nothing_here)
}

async fn nothing_here(State(hub): State<Arc<Hub>>, uri: Uri, headers: HeaderMap) -> Response {
    let fault = Fault::not_found("there is nothing at this address");
    let accepted = headers.get(header::ACCEPT).and_then(|types| types.to_str().ok()).unwrap_or_default();
    if accepted.contains("text/html") { respond(&hub, &uri, Err(fault)) } else { fault.into_response() }
}

struct Content {
    title: String,
    main: Markup,
}

/// Every link is relative to the gallery, so that a proxy may put the hub under any path.
fn respond(hub: &Hub, uri: &Uri, content: Result<Content>) -> Response {
    let status = content.as_ref().map_or_else(|fault| fault.status, |_| Default::default());
    let Content { title, main } = content.unwrap_or_else(|fault| {
        let title = status.canonical_reason().unwrap_or_default().to_owned();
        let main = html! {
            .notice { h1 { (title) } p { (fault.disclose()) "." } a.button href=(GALLERY) { "Go to the gallery" } }
        };
        Content { title, main }
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                base href={ (GALLERY) ("../".repeat(uri.path().matches('/').count().saturating_sub(1))) };
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · " (hub.options.title) }
                link rel="stylesheet" href={ "style.css?" (*EDITION) };
                link rel="icon" href={ "icon.svg?" (*EDITION) };
            }
            body {
                header {
                    a.home href=(GALLERY) {
                        img src={ "icon.svg?" (*EDITION) } alt="" width="24" height="24";
                        (hub.options.title)
                    }
                }
                main { (main) }
            }
        }
    };
    let headers = [(header::CONTENT_SECURITY_POLICY, POLICY), (header::CACHE_CONTROL, "private, no-cache")];
    (status, headers, Html(page.into_string())).into_response()
}

/// The address of a list under `path`, with only the parameters that matter.
fn link(path: &str, query: &Query) -> String {
    let limit = query.limit.map(|limit| limit.to_string()).unwrap_or_default();
    let pairs = [
        ("text", query.text.as_str()),
        ("kind", query.kind.map_or("", Kind::name)),
        ("category", &query.category),
        ("tag", &query.tag),
        ("author", &query.author),
        ("sort", if query.sort == Sort::default() { "" } else { query.sort.name() }),
        ("limit", &limit),
        ("after", query.after.as_deref().unwrap_or_default()),
    ];
    match serde_urlencoded::to_string(Vec::from_iter(pairs.into_iter().filter(|(_, value)| !value.is_empty()))) {
        Ok(parameters) if !parameters.is_empty() => format!("{path}?{parameters}"),
        _ => path.to_owned(),
    }
}

fn kind_label(kind: Kind) -> &'static str {
    match kind {
        Kind::Texture => "Texture",
        Kind::Sprite => "Sprite",
        Kind::Tileset => "Tileset",
        Kind::Map => "Map",
    }
}

fn author_link(item: &Item) -> Markup {
    html! { a href={ "authors/" (item.author) } { (item.author) } }
}

fn date(item: &Item) -> Markup {
    html! { time datetime=(item.date) { (item.date.strftime("%-d %b %Y")) } }
}

/// Whether an asset shown `side` pixels across is enlarged, and so should keep its pixels square.
fn is_enlarged(item: &Item, side: u32) -> bool {
    item.kind != Kind::Map && item.width.max(item.height) <= side
}
