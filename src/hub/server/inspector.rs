//! Inspects each upload in a process of its own, with limits on its memory and time.
//!
//! A few kilobytes of map can ask for gigabytes or hours in more ways than could be listed, and a thread can be neither
//! stopped nor refused memory. A process can, and its end costs the hub nothing.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Duration;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::fault::{Fault, Result};
use super::inspect::{Inspected, Job, inspect};
use crate::hub::bytes_in_words;

/// The program's hidden command that calls [`run`].
pub const COMMAND: &str = "inspect-upload";
const OUT_OF_TIME: i32 = 3;
/// Reading, decoding and sending back the upload take up to this many times its size.
const COPIES_OF_BODY: u64 = 8;

#[derive(Clone, Debug)]
pub struct Inspector {
    /// The `tilewright` program.
    pub program: PathBuf,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Besides copies of the upload itself. Only Linux enforces this.
    pub memory_bytes: u64,
    pub time: Duration,
}

/// A refusal is its status and its cause.
type Verdict = Result<Inspected, (u16, String)>;

impl Inspector {
    pub fn new(program: impl AsRef<Path>) -> Self {
        let limits = Limits { memory_bytes: 1_000_000_000, time: Duration::from_secs(20) };
        Self { program: program.as_ref().into(), limits }
    }

    pub(super) fn inspect(&self, job: Job, body: File) -> Result<Inspected> {
        let mut command = Command::new(&self.program);
        let memory_bytes = self.limits.memory_bytes.saturating_add(COPIES_OF_BODY * body.metadata()?.len());
        command.args([COMMAND, &serde_json::to_string(&(job, Limits { memory_bytes, ..self.limits }))?]);
        // It needs none of the store's keys, and each thread's stack counts as memory.
        command.env_remove("AWS_SECRET_ACCESS_KEY").env_remove("AWS_SESSION_TOKEN").env("RAYON_NUM_THREADS", "2");
        // Ctrl+C reaches a whole group, and a hub that is stopping still finishes its uploads.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let ended = command.stdin(body).output();
        let ended = ended.map_err(|error| Fault::internal(format!("{}: {error}", self.program.display())))?;
        let Limits { memory_bytes, time } = self.limits;
        let too_heavy = |limit| Fault::too_large(format!("opening and drawing it takes more than {limit}, the limit"));
        match ended.status.code() {
            Some(0) => serde_json::from_slice::<Verdict>(&ended.stdout)?.map_err(|(status, cause)| {
                Fault::new(StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST), cause)
            }),
            Some(OUT_OF_TIME) => Err(too_heavy(format!("{} s", time.as_secs_f64()))),
            // Rust aborts when it is refused memory.
            None => Err(too_heavy(format!("{} of memory", bytes_in_words(memory_bytes)))),
            Some(_) => {
                let complaint = String::from_utf8_lossy(&ended.stderr);
                Err(Fault::internal(format!(
                    "inspecting an upload ended with {}: {:?}",
                    ended.status,
                    complaint.trim()
                )))
            }
        }
    }
}

/// The other side of [`Inspector`]: inspects standard input, and may end the process.
pub fn run(argument: &str) -> Result<()> {
    let (job, limits): (Job, Limits) = serde_json::from_str(argument)?;
    // It keeps its own time, so that it ends even if the hub is killed.
    thread::Builder::new().spawn(move || {
        thread::sleep(limits.time);
        std::process::exit(OUT_OF_TIME)
    })?;
    #[cfg(target_os = "linux")]
    for (resource, most) in
        [(rustix::process::Resource::Data, limits.memory_bytes), (rustix::process::Resource::Core, 0)]
    {
        let most = Some(rustix::process::getrlimit(resource).current.map_or(most, |current| current.min(most)));
        rustix::process::setrlimit(resource, rustix::process::Rlimit { current: most, maximum: most })
            .map_err(io::Error::from)?;
    }
    let verdict: Verdict = inspect(job, io::stdin()).map_err(|fault| (fault.status.as_u16(), fault.to_string()));
    let mut out = io::stdout().lock();
    out.write_all(&serde_json::to_vec(&verdict)?)?;
    Ok(out.flush()?)
}
