//! Pixel formats, as files store them and as they are uploaded.

use glam::UVec2;

/// A pixel format of a `.tex` file, with the number that the file and `TEX<n>FORMAT` give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StoredFormat {
    /// Four bytes.
    Rgba8 = 0,
    /// Three bytes.
    Rgb8 = 1,
    /// Sixteen bits, red highest.
    Rgb565 = 2,
    /// DXT5.
    Bc3 = 4,
    /// DXT3.
    Bc2 = 6,
    /// DXT1.
    Bc1 = 7,
    /// Two bytes.
    Rg8 = 8,
    /// One byte.
    R8 = 9,
    /// Two half floats.
    Rg16Float = 10,
    /// One half float.
    R16Float = 11,
    /// BPTC.
    Bc7 = 12,
    /// Thirty-two bits, red lowest.
    Rgb10A2 = 13,
    /// Four half floats.
    Rgba16Float = 14,
    /// Three half floats.
    Rgb16Float = 15,
}

/// A pixel format that decoding gives and GPUs sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TexelFormat {
    /// One byte.
    R8,
    /// Two bytes.
    Rg8,
    /// Four bytes.
    Rgba8,
    /// Thirty-two bits, red lowest.
    Rgb10A2,
    /// One half float.
    R16Float,
    /// Two half floats.
    Rg16Float,
    /// Four half floats.
    Rgba16Float,
    /// DXT1.
    Bc1,
    /// DXT3.
    Bc2,
    /// DXT5.
    Bc3,
    /// BPTC.
    Bc7,
}

impl StoredFormat {
    /// Every format.
    pub const ALL: [Self; 14] = {
        use StoredFormat::*;
        [Rgba8, Rgb8, Rgb565, Bc3, Bc2, Bc1, Rg8, R8, Rg16Float, R16Float, Bc7, Rgb10A2, Rgba16Float, Rgb16Float]
    };

    /// What it decodes to: formats of three channels gain an opaque alpha.
    pub fn texel_format(self) -> TexelFormat {
        match self {
            Self::Rgba8 | Self::Rgb8 | Self::Rgb565 => TexelFormat::Rgba8,
            Self::Rgba16Float | Self::Rgb16Float => TexelFormat::Rgba16Float,
            Self::R8 => TexelFormat::R8,
            Self::Rg8 => TexelFormat::Rg8,
            Self::Rgb10A2 => TexelFormat::Rgb10A2,
            Self::R16Float => TexelFormat::R16Float,
            Self::Rg16Float => TexelFormat::Rg16Float,
            Self::Bc1 => TexelFormat::Bc1,
            Self::Bc2 => TexelFormat::Bc2,
            Self::Bc3 => TexelFormat::Bc3,
            Self::Bc7 => TexelFormat::Bc7,
        }
    }

    /// The bytes that a picture of `size` takes in a file, before LZ4.
    pub fn bytes(self, size: UVec2) -> u64 {
        let pixels = size.as_u64vec2().element_product();
        match self {
            Self::Rgb565 => pixels.saturating_mul(2),
            Self::Rgb8 => pixels.saturating_mul(3),
            Self::Rgb16Float => pixels.saturating_mul(6),
            _ => self.texel_format().bytes(size),
        }
    }
}

impl TexelFormat {
    /// Whether it is stored in blocks of 4 by 4 pixels.
    pub fn is_compressed(self) -> bool {
        matches!(self, Self::Bc1 | Self::Bc2 | Self::Bc3 | Self::Bc7)
    }

    /// The pixels along the side of a block; 1 when it is not compressed.
    pub fn block_side(self) -> u32 {
        if self.is_compressed() { 4 } else { 1 }
    }

    /// The bytes of one block, or of one pixel when it is not compressed.
    pub fn block_bytes(self) -> usize {
        match self {
            Self::R8 => 1,
            Self::Rg8 | Self::R16Float => 2,
            Self::Rgba8 | Self::Rgb10A2 | Self::Rg16Float => 4,
            Self::Rgba16Float | Self::Bc1 => 8,
            Self::Bc2 | Self::Bc3 | Self::Bc7 => 16,
        }
    }

    /// The columns and rows of blocks that cover `size`.
    pub fn blocks(self, size: UVec2) -> UVec2 {
        size.map(|pixels| pixels.div_ceil(self.block_side()))
    }

    /// The bytes of a picture of `size`, with no padding between rows.
    pub fn bytes(self, size: UVec2) -> u64 {
        self.blocks(size).as_u64vec2().element_product().saturating_mul(self.block_bytes() as u64)
    }
}
