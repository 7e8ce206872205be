use crate::geom::{CellPos, CellRect};
use crate::model::{Case, TerrainLayer};

/// A block of a terrain layer with a rim one cell wide, copied out so that looking at neighbours is cheap.
pub struct Values {
    area: CellRect,
    rows: Vec<u8>,
}

impl Values {
    /// Reads `cells` and their neighbours. `bounds` are the level's, in the layer's cells.
    pub fn read(layer: &TerrainLayer, bounds: Option<CellRect>, cells: CellRect) -> Self {
        let area = cells.grown(1);
        let mut values = Self { area, rows: vec![0; area.area() as usize] };
        let inside = bounds.map_or(area, |bounds| bounds.intersection(area));
        if inside.is_empty() {
            return values;
        }
        let (first, end) = ((inside.min.x - area.min.x) as usize, (inside.end.x - area.min.x) as usize);
        for (y, row) in (area.min.y..).zip(values.rows.chunks_mut(area.width() as usize)) {
            let nearest = y.clamp(inside.min.y, inside.last().y);
            if nearest == y || layer.continues_past_edge {
                layer.cells.read_row(CellPos::new(inside.min.x, nearest), &mut row[first..end]);
            }
            if layer.continues_past_edge {
                let (left, right) = (row[first], row[end - 1]);
                row[..first].fill(left);
                row[end..].fill(right);
            }
        }
        values
    }

    /// Zero outside what was read.
    pub fn get(&self, cell: CellPos) -> u8 {
        let CellPos { x, y } = cell - self.area.min;
        if self.area.contains(cell) { self.rows[y as usize * self.area.width() as usize + x as usize] } else { 0 }
    }

    /// Which of a cell's eight neighbours pass `test`.
    pub fn case(&self, cell: CellPos, test: impl Fn(u8) -> bool) -> Case {
        Case::from_steps(|step| test(self.get(cell + step.into())))
    }

    /// Whether any value that was read passes `test`.
    pub fn any(&self, test: impl Fn(u8) -> bool) -> bool {
        self.rows.iter().any(|&value| test(value))
    }
}
