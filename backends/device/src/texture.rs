use std::fmt;

/// A size in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extent {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Extent {
    /// `width` by `height`.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// The size of a mip level.
    pub fn mip(self, level: u32) -> Self {
        let shrink = |side: u32| side.checked_shr(level).unwrap_or(0).max(1);
        Self::new(shrink(self.width), shrink(self.height))
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of pixels, measured from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// Its size.
    pub size: Extent,
}

impl From<Extent> for Rect {
    fn from(size: Extent) -> Self {
        Self { x: 0, y: 0, size }
    }
}

/// How texels are stored. Sampling gives 0 for a missing colour channel and 1 for a missing alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are the graphics APIs' own")]
pub enum Format {
    R8,
    Rg8,
    Rgba8,
    R8Uint,
    Rgb10A2,
    R16Float,
    Rg16Float,
    Rgba16Float,
    /// For data only: it can be neither filtered nor drawn to.
    Rgba32Float,
    Bc1,
    Bc2,
    Bc3,
    Bc7,
}

impl Format {
    /// Whether texels come in 4x4 blocks. The top level of such a texture is a whole number of blocks.
    pub const fn is_compressed(self) -> bool {
        matches!(self, Self::Bc1 | Self::Bc2 | Self::Bc3 | Self::Bc7)
    }

    /// The bytes of one texel, or of one block.
    pub const fn block_bytes(self) -> u32 {
        match self {
            Self::R8 | Self::R8Uint => 1,
            Self::Rg8 | Self::R16Float => 2,
            Self::Rgba8 | Self::Rgb10A2 | Self::Rg16Float => 4,
            Self::Rgba16Float | Self::Bc1 => 8,
            Self::Rgba32Float | Self::Bc2 | Self::Bc3 | Self::Bc7 => 16,
        }
    }

    /// The bytes of a tightly packed image.
    pub const fn bytes(self, size: Extent) -> u64 {
        let side = if self.is_compressed() { 4 } else { 1 };
        Extent::new(size.width.div_ceil(side), size.height.div_ceil(side)).area() * self.block_bytes() as u64
    }
}

/// A texture to create.
#[derive(Clone, Copy, Debug)]
pub struct TextureDesc<'a> {
    /// A name for error messages and debuggers.
    pub label: &'a str,
    /// The size of level 0.
    pub size: Extent,
    /// How texels are stored.
    pub format: Format,
    /// The number of mip levels. The chain need not reach 1x1.
    pub levels: u32,
    /// Whether it can be drawn to, copied, read back and presented. A target has one level.
    pub target: bool,
}

impl TextureDesc<'_> {
    /// The bytes of all levels.
    pub fn bytes(&self) -> u64 {
        (0..self.levels).map(|level| self.format.bytes(self.size.mip(level))).sum()
    }
}

/// How texels are blended when sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest texel of the nearest level.
    Nearest,
    /// Four texels of each of the two nearest levels.
    #[default]
    Linear,
}

/// What lies outside a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Its edge.
    #[default]
    Clamp,
    /// Itself, again.
    Repeat,
}

/// How a texture is read. A texture of one level is sampled with mip filtering off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Between texels.
    pub filter: Filter,
    /// Beyond the edges.
    pub wrap: Wrap,
}
