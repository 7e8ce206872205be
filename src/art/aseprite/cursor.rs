const CUT_SHORT: &str = "the Aseprite file ends too early; it may have been cut short";

/// The part of a file that is still to be read. Its numbers are little-endian.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..count).ok_or(CUT_SHORT)
    }

    pub fn skip(&mut self, count: usize) -> Result<&mut Self, &'static str> {
        self.bytes(count).map(|_| self)
    }

    pub fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], &'static str> {
        self.bytes(LENGTH)?.try_into().map_err(|_| CUT_SHORT)
    }

    pub fn byte(&mut self) -> Result<u8, &'static str> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, &'static str> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn long(&mut self) -> Result<u32, &'static str> {
        self.array().map(u32::from_le_bytes)
    }
}
