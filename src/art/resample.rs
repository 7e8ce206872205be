use std::ops::Range;

use super::{Pixel, Pixmap};
use crate::geom::Size;
use crate::model::Flip;

impl Pixmap {
    /// Averaged along an axis that shrinks, and repeated along one that grows.
    pub fn resized(&self, size: Size) -> Self {
        self.resized_part([0, 0], self.size, size)
    }

    /// [`Self::resized`] for one rectangle, which must lie within the picture.
    pub(crate) fn resized_part(&self, [left, top]: [u32; 2], part: Size, size: Size) -> Self {
        let mut resized = Self::new(size);
        if part.width == 0 || part.height == 0 {
            return resized;
        }
        let columns: Vec<_> = sources(part.width, size.width).collect();
        let mut sums = vec![[0u32; 4]; part.width as usize];
        for (y, rows) in sources(part.height, size.height).enumerate() {
            sums.fill([0; 4]);
            for row in rows.clone() {
                let channels = self.row(top as usize + row)[left as usize..].as_flattened();
                sums.as_flattened_mut().iter_mut().zip(channels).for_each(|(sum, &value)| *sum += u32::from(value));
            }
            for (pixel, columns) in resized.row_mut(y).iter_mut().zip(&columns) {
                *pixel = mean(&sums[columns.clone()], rows.len());
            }
        }
        resized
    }

    /// Mirrored in its diagonal first, then left to right, then top to bottom.
    pub fn flipped(self, flip: Flip) -> Self {
        if flip == Flip::NONE {
            return self;
        }
        let swapped = flip.has(Flip::DIAGONAL);
        let size = if swapped { Size::new(self.size.height, self.size.width) } else { self.size };
        Self::from_fn(size, |x, y| {
            let x = if flip.has(Flip::HORIZONTAL) { size.width - 1 - x } else { x };
            let y = if flip.has(Flip::VERTICAL) { size.height - 1 - y } else { y };
            if swapped { self.get(y, x) } else { self.get(x, y) }
        })
    }
}

/// For each of `to` pixels, those of `from` that it stands for.
fn sources(from: u32, to: u32) -> impl Iterator<Item = Range<usize>> {
    let at_half_step = move |halves: u64| (halves * u64::from(from) / (2 * u64::from(to))) as usize;
    (0..u64::from(to)).map(move |index| {
        if to < from {
            at_half_step(2 * index)..at_half_step(2 * index + 2)
        } else {
            let nearest = at_half_step(2 * index + 1);
            nearest..nearest + 1
        }
    })
}

fn mean(column_sums: &[[u32; 4]], rows: usize) -> Pixel {
    let add = |total: [f32; 4], sum: &[u32; 4]| std::array::from_fn(|channel| total[channel] + sum[channel] as f32);
    let share = 1.0 / (column_sums.len() * rows) as f32;
    column_sums.iter().fold([0.0; 4], add).map(|total| (total * share + 0.5) as u8)
}
