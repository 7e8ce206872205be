//! The gallery, and an author's part of it.

use std::sync::Arc;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::Uri;
use axum::response::Response;
use maud::{Markup, html};

use super::{Content, GALLERY, author_link, date, is_enlarged, kind_label, link, respond};
use crate::hub::bytes_in_words;
use crate::hub::protocol::{Item, Kind, Page, Query, Scope, Sort};
use crate::hub::server::api::ListQuery;
use crate::hub::server::fault::{Fault, Result};
use crate::hub::server::inspect::THUMBNAIL_SIDE;
use crate::hub::server::{Hub, records};

/// It fills the last row of two, three, four or six cards.
const PER_PAGE: u32 = 48;

pub async fn everything(State(hub): State<Arc<Hub>>, uri: Uri, query: Result<ListQuery>) -> Response {
    let content = async { gallery(&hub, None, query?.0).await };
    respond(&hub, &uri, content.await)
}

pub async fn of_author(
    State(hub): State<Arc<Hub>>,
    uri: Uri,
    name: Result<Path<String>, PathRejection>,
    query: Result<ListQuery>,
) -> Response {
    let content = async {
        // An account with nothing public has no page, just as a name with no account.
        let unknown = || Fault::not_found("nobody of that name has shared anything");
        let author = name.ok().map(|name| name.0).filter(|name| !name.trim().is_empty()).ok_or_else(unknown)?;
        let newest = public(&hub, Query { author, limit: Some(1), ..Query::default() }).await?.items.pop();
        gallery(&hub, Some(newest.ok_or_else(unknown)?.author), Query { author: String::new(), ..query?.0 }).await
    };
    respond(&hub, &uri, content.await)
}

async fn public(hub: &Hub, query: Query) -> Result<Page> {
    hub.records.read(move |database| records::list(database, None, &Query { scope: Scope::Public, ..query })).await
}

async fn gallery(hub: &Hub, author: Option<String>, query: Query) -> Result<Content> {
    let by = author.clone().unwrap_or_else(|| query.author.clone());
    let page = public(hub, Query { author: by, limit: query.limit.or(Some(PER_PAGE)), ..query.clone() }).await?;
    let path = author.as_ref().map_or(GALLERY.into(), |author| format!("authors/{author}"));
    let title = author.as_ref().map_or("Art and maps".into(), |author| format!("Shared by {author}"));
    let from = |after: Option<String>| link(&path, &Query { after, ..query.clone() });
    let unfiltered = Query { sort: query.sort, limit: query.limit, after: query.after.clone(), ..Query::default() };
    let main = html! {
        h1 { (title) }
        (filters(&path, &query, author.is_none()))
        @if !page.items.is_empty() {
            ul.cards { @for item in &page.items { (card(item)) } }
        } @else if query == Query::default() {
            .notice {
                h2 { "Nothing has been shared yet" }
                p { "Upload art or publish a map from the editor's Hub panel." }
            }
        } @else {
            .notice { h2 { "Nothing matches" } p { "Try fewer words or filters." } }
        }
        nav.pages aria-label="Pages" {
            @if query != unfiltered { a.button href=(path) { "Clear filters" } }
            @if query.after.is_some() { a.button href=(from(None)) { "First page" } }
            @if page.next.is_some() { a.button.primary rel="next" href=(from(page.next)) { "Next page" } }
        }
    };
    Ok(Content { title, main })
}

fn filters(path: &str, query: &Query, with_author: bool) -> Markup {
    let field = |label: &str, name: &str, value: &str| {
        html! { label { span { (label) } input name=(name) value=(value) placeholder="Any" autocapitalize="off"; } }
    };
    html! {
        form.filters action=(path) role="search" {
            label.wide {
                span { "Words" }
                input type="search" name="text" value=(query.text) placeholder="Name, tag or author";
            }
            label {
                span { "Kind" }
                select name="kind" {
                    option value="" { "Any" }
                    @for kind in Kind::ALL {
                        option value=(kind.name()) selected[query.kind == Some(kind)] { (kind_label(kind)) }
                    }
                }
            }
            (field("Category", "category", &query.category))
            (field("Tag", "tag", &query.tag))
            @if with_author { (field("Author", "author", &query.author)) }
            label {
                span { "Order" }
                select name="sort" {
                    @for sort in Sort::ALL {
                        option value=(sort.name()) selected[query.sort == sort] { (sort.label()) }
                    }
                }
            }
            button.button.primary { "Search" }
        }
    }
}

fn card(item: &Item) -> Markup {
    html! {
        li.card {
            a.opens href={ "items/" (item.id) } {
                .art {
                    img.sharp[is_enlarged(item, THUMBNAIL_SIDE)] src={ "api/items/" (item.id) "/thumbnail" }
                        alt="" loading="lazy";
                }
                h2 dir="auto" title=(item.details.name) { (item.details.name) }
            }
            @if item.official { span.badge { "Official" } }
            p { (kind_label(item.kind)) " by " (author_link(item)) }
            p.ends { (date(item)) " " span { (bytes_in_words(item.bytes)) } }
        }
    }
}
