//! The cells that lines and ellipses cover.

use super::{CellPos, CellRect, CellSet};

/// The cells from `from` to `to`, both included, each touching the one before at least at a corner.
pub fn line(from: CellPos, to: CellPos) -> impl Iterator<Item = CellPos> {
    let (across, down) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
    let steps = across.abs().max(down.abs());
    let share = move |length: i64, step: i64| (length as f64 * step as f64 / steps.max(1) as f64).round() as i32;
    (0..=steps).map(move |step| from + CellPos::new(share(across, step), share(down, step)))
}

/// The cells whose centres lie in the ellipse that fills `rect`.
pub fn ellipse(rect: CellRect) -> CellSet {
    let (half_width, half_height) = (f64::from(rect.width()) / 2.0, f64::from(rect.height()) / 2.0);
    let mut cells = CellSet::default();
    for row in 0..rect.height() {
        let down = (f64::from(row) + 0.5 - half_height) / half_height;
        let inset = ((half_width * (1.0 - (1.0 - down * down).sqrt())).round() as i32).min((rect.width() - 1) / 2);
        cells.insert_rect(CellRect::new(rect.min + CellPos::new(inset, row), rect.width() - 2 * inset, 1));
    }
    cells
}

/// The cells on and inside the closed path through `corners`.
pub fn polygon(corners: &[CellPos]) -> CellSet {
    let (mut cells, mut crossings) = (CellSet::default(), Vec::new());
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        cells.extend(line(from, to));
        let slope = f64::from((to - from).x) / f64::from((to - from).y);
        let rows = from.y.min(to.y)..from.y.max(to.y);
        crossings.extend(rows.map(|y| (y, from.x + (f64::from(y - from.y) * slope).round() as i32)));
    }
    crossings.sort_unstable();
    for &[(y, left), (_, right)] in crossings.as_chunks().0 {
        cells.insert_rect(CellRect::spanning(CellPos::new(left, y), CellPos::new(right, y)));
    }
    cells
}
