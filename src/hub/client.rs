//! Requests to a hub. Each waits for its answer, so the editor makes them on other threads.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::http::{Method, Request, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::protocol::{
    About, Account, Credentials, Details, Item, MOST_PER_PAGE, Page, PasswordChange, Query, Refusal, Scope, Session,
    Upload, VERSION,
};
use super::{Address, Cause, Definition, HubError};
use crate::model::limits::FILE_BYTES;
use crate::model::{Id, sha256};

/// The longest that a hub may be silent.
const PATIENCE: Duration = Duration::from_secs(10);
/// A hub reads and draws an upload before it answers.
const UPLOAD_PATIENCE: Duration = Duration::from_secs(120);
/// Of any answer but an item's file.
const MOST_ANSWER_BYTES: u64 = 16 << 20;
const MOST_LIBRARY_PAGES: usize = 100;

#[derive(Clone)]
pub struct Client {
    address: Address,
    token: Option<String>,
    agent: Agent,
}

impl Client {
    pub fn new(address: Address, token: Option<String>) -> Self {
        let config = Agent::config_builder()
            .user_agent(concat!("tilewright/", env!("CARGO_PKG_VERSION")))
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .proxy(Proxy::try_from_env().filter(|_| !address.is_loopback()))
            .http_status_as_error(false)
            // The user agreed to contact this address, and no other.
            .max_redirects(0)
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE))
            .timeout_per_write(Some(PATIENCE));
        Self { address, token, agent: config.build().new_agent() }
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Fails unless it is a hub that this program can talk to.
    pub fn about(&self) -> Result<About, HubError> {
        let about: About = self.get("")?;
        if about.protocol != VERSION {
            let (hub, theirs) = (&self.address, about.protocol);
            let older = if theirs > VERSION { "Tilewright" } else { "the hub" };
            return Err(HubError::refused(format!("{hub} speaks version {theirs}, not {VERSION}; update {older}")));
        }
        Ok(about)
    }

    pub fn register(&self, credentials: &Credentials) -> Result<Session, HubError> {
        self.exchange(Method::POST, "/accounts", credentials)
    }

    pub fn sign_in(&self, credentials: &Credentials) -> Result<Session, HubError> {
        self.exchange(Method::POST, "/sessions", credentials)
    }

    /// Revokes this client's token, or every token of its account.
    pub fn sign_out(&self, everywhere: bool) -> Result<(), HubError> {
        self.order(Method::DELETE, if everywhere { "/sessions" } else { "/session" })
    }

    pub fn change_password(&self, change: &PasswordChange) -> Result<Session, HubError> {
        self.exchange(Method::PUT, "/account/password", change)
    }

    pub fn account(&self) -> Result<Account, HubError> {
        self.get("/account")
    }

    pub fn list(&self, query: &Query) -> Result<Page, HubError> {
        self.get(&format!("/items?{}", serde_urlencoded::to_string(query).map_err(HubError::refused)?))
    }

    /// The official assets, and the account's own and added ones.
    pub fn library(&self) -> Result<Vec<Item>, HubError> {
        let mut query = Query { scope: Scope::Library, limit: Some(MOST_PER_PAGE), ..Query::default() };
        let mut items = Vec::new();
        for _ in 0..MOST_LIBRARY_PAGES {
            let page = self.list(&query)?;
            items.extend(page.items);
            query.after = page.next;
            if query.after.is_none() {
                return Ok(items);
            }
        }
        Err(HubError::refused(format!("the library has more than {} assets, the limit", items.len())))
    }

    pub fn item(&self, id: Id) -> Result<Item, HubError> {
        self.get(&format!("/items/{id}"))
    }

    /// Fails unless what arrives has that hash.
    pub fn file(&self, id: Id, expected_sha256: &str) -> Result<Vec<u8>, HubError> {
        let bytes = self.send(Method::GET, &format!("/items/{id}/file"), Vec::new(), FILE_BYTES)?;
        if sha256(&bytes) != expected_sha256 {
            let address = self.address.file_of(id);
            return Err(HubError::refused(format!("{address} is not the file that was expected: its hash differs")));
        }
        Ok(bytes)
    }

    pub fn thumbnail(&self, id: Id) -> Result<Vec<u8>, HubError> {
        self.send(Method::GET, &format!("/items/{id}/thumbnail"), Vec::new(), MOST_ANSWER_BYTES)
    }

    pub fn definition(&self, id: Id) -> Result<Definition, HubError> {
        self.get(&format!("/items/{id}/definition"))
    }

    pub fn upload(&self, upload: &Upload) -> Result<Item, HubError> {
        self.check_size(&upload.file.0)?;
        self.exchange(Method::POST, "/items", upload)
    }

    /// Puts a new version of a map at the same address.
    pub fn replace_map(&self, id: Id, file: Vec<u8>) -> Result<Item, HubError> {
        self.check_size(&file)?;
        self.parse(&self.send(Method::PUT, &format!("/items/{id}/file"), file, MOST_ANSWER_BYTES)?)
    }

    pub fn describe(&self, id: Id, details: &Details) -> Result<Item, HubError> {
        self.exchange(Method::PUT, &format!("/items/{id}"), details)
    }

    pub fn delete(&self, id: Id) -> Result<(), HubError> {
        self.order(Method::DELETE, &format!("/items/{id}"))
    }

    /// Adds an asset to the account, or removes it.
    pub fn set_added(&self, id: Id, added: bool) -> Result<(), HubError> {
        self.order(if added { Method::PUT } else { Method::DELETE }, &format!("/library/{id}"))
    }

    /// Saves sending what would be refused.
    fn check_size(&self, file: &[u8]) -> Result<(), HubError> {
        let (size, limit) = (file.len() as u64, self.about()?.upload_bytes);
        if size > limit {
            let (size, limit) = (super::bytes_in_words(size), super::bytes_in_words(limit));
            return Err(HubError::refused(format!("the file is {size}, and this hub takes {limit} at most")));
        }
        Ok(())
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, HubError> {
        self.parse(&self.send(Method::GET, path, Vec::new(), MOST_ANSWER_BYTES)?)
    }

    fn order(&self, method: Method, path: &str) -> Result<(), HubError> {
        self.send(method, path, Vec::new(), MOST_ANSWER_BYTES).map(drop)
    }

    fn exchange<T: DeserializeOwned>(&self, method: Method, path: &str, body: &impl Serialize) -> Result<T, HubError> {
        let body = serde_json::to_vec(body).map_err(HubError::refused)?;
        self.parse(&self.send(method, path, body, MOST_ANSWER_BYTES)?)
    }

    fn parse<T: DeserializeOwned>(&self, answer: &[u8]) -> Result<T, HubError> {
        serde_json::from_slice(answer).map_err(|error| self.not_a_hub(error))
    }

    fn not_a_hub(&self, evidence: impl std::fmt::Display) -> HubError {
        HubError::refused(format!("{} does not answer as a Tilewright hub does ({evidence})", self.address))
    }

    fn send(&self, method: Method, path: &str, body: Vec<u8>, most_bytes: u64) -> Result<Vec<u8>, HubError> {
        let failed = |error| HubError::from_transport(&self.address, error);
        let patience = if !body.is_empty() && path.starts_with("/items") { UPLOAD_PATIENCE } else { PATIENCE };
        let mut request = Request::builder().method(method).uri(format!("{}/api{path}", self.address));
        if let Some(token) = &self.token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let request = request.header(header::CONTENT_TYPE, "application/json").body(body);
        let request = self.agent.configure_request(request.map_err(|error| failed(error.into()))?);
        let (head, body) =
            self.agent.run(request.timeout_per_read(Some(patience)).build()).map_err(failed)?.into_parts();
        let answer = body.into_with_config().limit(most_bytes).read_to_vec().map_err(failed)?;
        if head.status.is_success() {
            return Ok(answer);
        }
        let cause = match head.status {
            StatusCode::UNAUTHORIZED => Cause::Unauthorised,
            StatusCode::INSUFFICIENT_STORAGE => Cause::Refused,
            StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => Cause::Unavailable,
            status if status.is_server_error() => Cause::Unavailable,
            _ => Cause::Refused,
        };
        let moved_to = head.headers.get(header::LOCATION).and_then(|location| location.to_str().ok());
        Err(match (serde_json::from_slice(&answer), moved_to) {
            (Ok(Refusal { error }), _) => HubError::new(cause, error),
            (_, Some(location)) => HubError::refused(format!("{} has moved to {location}", self.address)),
            // A proxy speaks for a hub that is down.
            _ if cause == Cause::Unavailable => {
                HubError::new(cause, format!("{} is down ({})", self.address, head.status))
            }
            _ => self.not_a_hub(head.status),
        })
    }
}
