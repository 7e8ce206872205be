use crate::geom::{ChunkPos, PixelRect};
use crate::model::{BLOCK_SIDE, Id, MaskSamples, PaintLayer};

/// The blur's width as a share of the brush's radius.
const BLUR_SHARE: f64 = 0.15;

/// One block of a texture's mask, blurred. Beyond `area` the mask is taken to go on as it ends. `None` where neither
/// the block nor any beside it holds the texture.
pub(super) fn blurred(
    layer: &PaintLayer,
    texture: Id,
    at: ChunkPos,
    brush_radius: f64,
    area: Option<PixelRect>,
) -> Option<MaskSamples> {
    let beside = |index: usize| ChunkPos::new(at.x + index as i32 % 3 - 1, at.y + index as i32 / 3 - 1);
    let blocks: [_; 9] = std::array::from_fn(|index| layer.block(texture, beside(index)));
    blocks.iter().flatten().next()?;

    let spacing = layer.detail().pixels();
    let radius = ((brush_radius * BLUR_SHARE / spacing) as usize).clamp(1, BLOCK_SIDE / 2);
    let corner = layer.detail().block_area(beside(0));
    let inside = area.unwrap_or(corner.grown(f64::INFINITY)).moved(-corner.min);
    // Each pass of the blur uses up `radius` samples at either end.
    let places = |start: f64, end: f64| {
        let (first, last) = ((start / spacing) as usize, ((end / spacing).ceil() as usize).saturating_sub(1));
        (BLOCK_SIDE - 2 * radius..2 * BLOCK_SIDE + 2 * radius)
            .map(move |place| place.max(first).min(last).min(3 * BLOCK_SIDE - 1))
    };
    let sample = |x: usize, y: usize| {
        let block = blocks[y / BLOCK_SIDE * 3 + x / BLOCK_SIDE];
        block.map_or(0.0, |block| f32::from(block.samples()[y % BLOCK_SIDE][x % BLOCK_SIDE]))
    };
    let row = |y| places(inside.min.x, inside.max.x).map(|x| sample(x, y)).collect();
    let mut rows: Vec<Vec<f32>> = places(inside.min.y, inside.max.y).map(row).collect();
    for _ in 0..2 {
        let smooth = average_rows(&average_rows(&rows, radius), radius);
        rows = (0..smooth[0].len()).map(|x| smooth.iter().map(|row| row[x]).collect()).collect();
    }
    Some(std::array::from_fn(|y| std::array::from_fn(|x| (rows[y][x] + 0.5) as u8)))
}

/// The mean of every run of `2 * radius + 1` rows.
fn average_rows(rows: &[Vec<f32>], radius: usize) -> Vec<Vec<f32>> {
    let (span, mut sums, mut means) = (2 * radius + 1, vec![0.0; rows[0].len()], Vec::new());
    for (y, row) in rows.iter().enumerate() {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        if let Some(leaving) = (y + 1).checked_sub(span) {
            means.push(sums.iter().map(|sum| sum / span as f32).collect());
            sums.iter_mut().zip(&rows[leaving]).for_each(|(sum, value)| *sum -= value);
        }
    }
    means
}
