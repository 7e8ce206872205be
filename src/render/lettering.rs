//! A three by five pixel face, for numbering missing art and for text markers where there is no window and no font.

use std::sync::Arc;

use super::sprites::{Sprite, Sprites};
use crate::art::{Pixel, Pixmap};
use crate::geom::Size;

/// The room that a letter takes, with the gap after and beneath it.
pub(super) const LETTER: Size = Size::new(4, 6);
const LARGEST_PLACEHOLDER: u32 = 512;

/// From space to underscore. Each octal digit is a row.
const GLYPHS: [u16; 64] = [
    0o00000, 0o22202, 0o55000, 0o57575, 0o36236, 0o51245, 0o25253, 0o22000, 0o12221, 0o42224, 0o05250, 0o02720,
    0o00024, 0o00700, 0o00002, 0o11244, 0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122,
    0o75757, 0o75717, 0o02020, 0o02024, 0o12421, 0o07070, 0o42124, 0o61202, 0o25743, 0o25755, 0o65656, 0o34443,
    0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447, 0o57755, 0o65555, 0o25552,
    0o65644, 0o25563, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247, 0o32223,
    0o44211, 0o62226, 0o25000, 0o00007,
];

/// Whether a line of text inks the pixel at `x`, `y`. A letter that the face lacks is a block.
pub(super) fn inks(line: &[char], x: u32, y: u32) -> bool {
    let Some(letter) = line.get((x / LETTER.width) as usize) else { return false };
    let glyph = GLYPHS.get((letter.to_ascii_uppercase() as usize).wrapping_sub(32)).unwrap_or(&0o77777);
    let column = x % LETTER.width;
    column < 3 && y < 5 && glyph >> ((4 - y) * 3 + 2 - column) & 1 == 1
}

/// A labelled box that stands in for art of that size.
pub(super) fn placeholder(sprites: &Sprites, size: Size, label: &str) -> Arc<Sprite> {
    const FRAME: Pixel = [214, 84, 120, 255];
    const FILL: Pixel = [70, 26, 44, 200];
    let size = Size::from([size.width, size.height].map(|side| side.clamp(1, LARGEST_PLACEHOLDER)));
    sprites.made(("placeholder", size, label), || {
        let label: Vec<char> = label.chars().collect();
        let text = Size::new((label.len() as u32 * LETTER.width).saturating_sub(1), LETTER.height - 1);
        let dot = (size.width / (text.width + 4)).min(size.height / (2 * text.height)).max(1);
        let left = size.width.saturating_sub(text.width * dot) / 2;
        let top = size.height.saturating_sub(text.height * dot) / 2;
        Pixmap::from_fn(size, |x, y| {
            if x >= left && y >= top && inks(&label, (x - left) / dot, (y - top) / dot) {
                [255; 4]
            } else if x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1 {
                FRAME
            } else {
                FILL
            }
        })
    })
}
