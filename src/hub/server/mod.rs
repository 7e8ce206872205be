//! The hub: records in SQLite, files by their hash, a JSON API and web pages. `docs/hub-server.md` is its manual.

mod api;
mod connections;
mod details;
mod fault;
mod folder;
mod gate;
mod inspect;
pub mod inspector;
mod operator;
mod pages;
pub mod records;
mod secrets;
mod store;
mod throttle;
mod uploads;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinHandle;

pub use fault::Fault;
pub use inspector::Inspector;
pub use operator::Operator;
pub use store::Bucket;

use crate::hub::bytes_in_words;
use crate::model::limits::FILE_BYTES;
use fault::Result;
use folder::Folder;
use gate::{Gate, Shares};
use records::Records;
use store::Store;
use throttle::{Guesses, Throttle};

const HOUR: Duration = Duration::from_hours(1);

#[derive(Clone)]
pub struct Options {
    /// Holds the database, and the files unless they are in a bucket. It is made if it is missing.
    pub data: PathBuf,
    pub listen: SocketAddr,
    /// What the web pages call the hub.
    pub title: String,
    pub bucket: Option<Bucket>,
    /// The largest file that it takes.
    pub upload_bytes: u64,
    /// What one account may store.
    pub quota_bytes: u64,
    /// From one address.
    pub registrations_per_hour: u32,
    /// Takes a client's address from the end of `X-Forwarded-For`. Without a proxy in front, clients could forge that.
    pub behind_proxy: bool,
    /// How long a connection may be idle or stalled.
    pub patience: Duration,
    /// Without one, uploads are inspected in this process, with no limit on the memory or the time that a map takes.
    pub inspector: Option<Inspector>,
}

impl Options {
    pub const LISTEN: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 8470);
    pub const TITLE: &str = "Tilewright hub";
    pub const UPLOAD_BYTES: u64 = 32_000_000;
    pub const QUOTA_BYTES: u64 = 500_000_000;

    pub fn new(data: PathBuf) -> Self {
        Self {
            data,
            listen: Self::LISTEN,
            title: Self::TITLE.into(),
            bucket: None,
            upload_bytes: Self::UPLOAD_BYTES,
            quota_bytes: Self::QUOTA_BYTES,
            registrations_per_hour: 30,
            behind_proxy: false,
            patience: Duration::from_secs(30),
            inspector: None,
        }
    }
}

/// What every request shares.
struct Hub {
    options: Options,
    folder: Folder,
    records: Records,
    store: Store,
    hashing: Gate,
    inspections: Gate,
    /// Bounds the uploads that are in memory, on their way to the store.
    uploads: Arc<Semaphore>,
    uploaders: Shares<i64>,
    guesses: Guesses,
    registrations: Throttle,
    /// A map's download counts once a day for each downloader.
    downloads: Throttle,
}

impl Hub {
    async fn open(options: Options) -> Result<Self> {
        if options.upload_bytes > FILE_BYTES {
            return Err(Fault::invalid(format!("the upload limit can be at most {}", bytes_in_words(FILE_BYTES))));
        }
        let folder = Folder(options.data.clone());
        folder.create()?;

        let (records, store) = (Records::open(&folder)?, Store::open(&folder, options.bucket.as_ref())?);
        store.check(&records.read(records::files::newest_few).await?).await?;
        Ok(Self {
            folder,
            records,
            store,
            hashing: Gate::new(2),
            inspections: Gate::new(2),
            uploads: Arc::new(Semaphore::new(8)),
            uploaders: Shares::new(1),
            guesses: Guesses::default(),
            registrations: Throttle::new(options.registrations_per_hour, HOUR / options.registrations_per_hour.max(1)),
            downloads: Throttle::new(1, 24 * HOUR),
            options,
        })
    }
}

/// A hub that runs on threads of its own. Dropping it answers the requests under way, and then stops it.
pub struct Server {
    address: SocketAddr,
    stop: watch::Sender<()>,
    serving: JoinHandle<()>,
    runtime: Runtime,
}

impl Server {
    /// Returns once the hub takes requests. Neither this nor dropping it may be done from async code.
    pub fn start(options: Options) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().thread_name("hub").build()?;
        let listen = options.listen;
        let listener = runtime.block_on(TcpListener::bind(listen));
        let listener = listener.map_err(|error| Fault::internal(format!("cannot listen on {listen}: {error}")))?;
        let (address, hub) = (listener.local_addr()?, Arc::new(runtime.block_on(Hub::open(options))?));
        let router =
            Router::new().merge(api::routes()).merge(pages::routes()).method_not_allowed_fallback(api::wrong_method);
        let router = router.layer(axum::middleware::map_response(guard)).with_state(hub.clone());
        let (stop, stopped) = watch::channel(());
        runtime.spawn(uploads::collect(hub.clone()));
        let serving = runtime.spawn(connections::serve(listener, router, hub, stopped));
        Ok(Self { address, stop, serving, runtime })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Calls `ready` once Ctrl+C and SIGTERM would be caught, and stops at either.
    pub fn run_until_signalled(self, ready: impl FnOnce()) -> Result<()> {
        self.runtime.block_on(async {
            #[cfg(unix)]
            let (mut interrupt, mut terminate) = {
                use tokio::signal::unix::{SignalKind, signal};
                (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
            };
            #[cfg(windows)]
            let (mut interrupt, mut terminate) =
                (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
            ready();
            tokio::select! {
                _ = interrupt.recv() => Ok(()),
                _ = terminate.recv() => Ok(()),
            }
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.send_replace(());
        let _ = self.runtime.block_on(&mut self.serving);
    }
}

/// Unless its route says otherwise, no cache may keep an answer, and a browser may do nothing with it but show it.
async fn guard(mut response: Response) -> Response {
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'; sandbox"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
