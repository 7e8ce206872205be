use super::cursor::Cursor;

/// The colours of an indexed sprite, not premultiplied.
#[derive(Default)]
pub struct Palette(pub Vec<[u8; 4]>);

impl Palette {
    fn set_color(&mut self, index: usize, color: [u8; 4]) {
        self.0.resize(256, [0; 4]);
        if let Some(entry) = self.0.get_mut(index) {
            *entry = color;
        }
    }

    pub fn read(&mut self, mut chunk: Cursor) -> Result<(), &'static str> {
        let (first, last) = (chunk.skip(4)?.long()?, chunk.long()?);
        chunk.skip(8)?;
        for index in first..=last {
            let has_name = chunk.word()? & 1 == 1;
            self.set_color(index as usize, chunk.array()?);
            let name_length = if has_name { chunk.word()? } else { 0 };
            chunk.skip(name_length.into())?;
        }
        Ok(())
    }

    pub fn read_old(&mut self, mut chunk: Cursor) -> Result<(), &'static str> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of zero stands for 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?;
                self.set_color(index, [red, green, blue, u8::MAX]);
                index += 1;
            }
        }
        Ok(())
    }
}
