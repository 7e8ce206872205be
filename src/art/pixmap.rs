use crate::geom::Size;

/// Red, green, blue and alpha, premultiplied.
pub type Pixel = [u8; 4];

/// A picture in memory, row by row from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pixmap {
    /// Says how long a row is.
    pub size: Size,
    /// As many as its width times its height.
    pub pixels: Vec<Pixel>,
}

pub fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> Pixel {
    let scale = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}

/// The colour as picture files hold it, with its channels not scaled by its alpha.
pub fn straight(pixel: Pixel) -> [u8; 4] {
    let [red, green, blue, alpha] = pixel.map(u32::from);
    if alpha == 0 || alpha == 255 {
        return pixel;
    }
    let scale = |channel: u32| ((channel * 255 + alpha / 2) / alpha).min(255) as u8;
    [scale(red), scale(green), scale(blue), pixel[3]]
}

impl Pixmap {
    /// All transparent.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![[0; 4]; size.width as usize * size.height as usize] }
    }

    /// Asks for each pixel by its column and row, row by row.
    pub fn from_fn(size: Size, mut pixel: impl FnMut(u32, u32) -> Pixel) -> Self {
        let places = (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y)));
        Self { size, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    /// Transparent outside the picture.
    pub fn get(&self, x: u32, y: u32) -> Pixel {
        if x < self.size.width && y < self.size.height { self.row(y as usize)[x as usize] } else { [0; 4] }
    }

    /// Panics past the last one.
    pub fn row(&self, y: usize) -> &[Pixel] {
        let width = self.size.width as usize;
        &self.pixels[y * width..][..width]
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [Pixel] {
        let width = self.size.width as usize;
        &mut self.pixels[y * width..][..width]
    }

    /// A copy of one rectangle, transparent where that leaves the picture.
    pub fn cropped(&self, [left, top]: [u32; 2], size: Size) -> Self {
        let mut part = Self::new(size);
        let width = size.width.min(self.size.width.saturating_sub(left)) as usize;
        let height = if width == 0 { 0 } else { size.height.min(self.size.height.saturating_sub(top)) };
        for y in 0..height as usize {
            part.row_mut(y)[..width].copy_from_slice(&self.row(top as usize + y)[left as usize..][..width]);
        }
        part
    }

    /// Empty for a picture with no pixels, which PNG cannot hold.
    pub fn to_png(&self) -> Vec<u8> {
        let colors: Vec<_> = self.pixels.iter().copied().map(straight).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(colors.as_flattened()));
        written.map_or_else(|_| Vec::new(), |()| bytes)
    }
}
