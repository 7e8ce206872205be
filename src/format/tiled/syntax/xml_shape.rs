//! Where the XML form's shape differs from the JSON form's.

/// A list whose members stand straight in their owner: the owner's element, the member's, and the JSON field.
pub const BARE_LISTS: [(&str, &str, &str); 10] = [
    ("map", "tileset", "tilesets"),
    ("tileset", "tile", "tiles"),
    ("objectgroup", "object", "objects"),
    ("data", "chunk", "chunks"),
    ("wangset", "wangcolor", "colors"),
    ("wangset", "wangcornercolor", "cornercolors"),
    ("wangset", "wangedgecolor", "edgecolors"),
    ("wangset", "wangtile", "wangtiles"),
    ("property", "item", "value"),
    ("item", "item", "value"),
];

/// A list with an element of its own: that element, the member's, and the JSON field.
pub const WRAPPED_LISTS: [(&str, &str, &str); 4] = [
    ("properties", "property", "properties"),
    ("animation", "frame", "animation"),
    ("wangsets", "wangset", "wangsets"),
    ("terraintypes", "terrain", "terrains"),
];

/// A layer's element, and its JSON `type`.
pub const LAYER_KINDS: [(&str, &str); 4] =
    [("layer", "tilelayer"), ("objectgroup", "objectgroup"), ("imagelayer", "imagelayer"), ("group", "group")];

/// The attributes of `<image>`, and the fields of its owner that JSON has for them.
pub const IMAGE_FIELDS: [(&str, &str); 4] =
    [("source", "image"), ("trans", "transparentcolor"), ("width", "imagewidth"), ("height", "imageheight")];

/// Empty elements that stand for a field that is true.
pub const FLAGS: [&str; 3] = ["ellipse", "point", "capsule"];
