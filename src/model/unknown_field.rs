use super::Id;

/// A field that a file had and this version does not know. It is written again as it came.
#[derive(Clone, Debug, PartialEq)]
pub struct UnknownField {
    /// The innermost thing with an id that it was in, so that it follows that thing wherever it is moved.
    pub owner: Option<Id>,
    /// From the owner to the field, whose key is last.
    pub route: Vec<String>,
    /// Its JSON text.
    pub value: String,
}
