use serde::{Deserialize, Serialize};

/// How a document's levels are played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaySettings {}
