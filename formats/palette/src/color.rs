//! sRGB, linear light and OKLab. Powers and roots come from `libm`, so every platform gives the same bits.

use glam::{DMat3, DVec3};
use std::sync::LazyLock;

/// A colour as 8-bit sRGB.
pub type Srgb = [u8; 3];

// Björn Ottosson's matrices, by column.
const LINEAR_TO_CONES: DMat3 = DMat3::from_cols_array_2d(&[
    [0.4122214708, 0.2119034982, 0.0883024619],
    [0.5363325363, 0.6806995451, 0.2817188376],
    [0.0514459929, 0.1073969566, 0.6299787005],
]);
const CONES_TO_OKLAB: DMat3 = DMat3::from_cols_array_2d(&[
    [0.2104542553, 1.9779984951, 0.0259040371],
    [0.7936177850, -2.4285922050, 0.7827717662],
    [-0.0040720468, 0.4505937099, -0.8086757660],
]);

static DECODED: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f64 / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => libm::pow((value + 0.055) / 1.055, 2.4),
    })
});

/// The colour in linear light, from 0 to 1.
pub fn linear(color: Srgb) -> DVec3 {
    color.map(|level| DECODED[usize::from(level)]).into()
}

/// The nearest sRGB colour to one in linear light.
pub fn srgb(linear: DVec3) -> Srgb {
    linear.to_array().map(|value| {
        let encoded = if value <= 0.0031308 { value * 12.92 } else { 1.055 * libm::pow(value, 1.0 / 2.4) - 0.055 };
        (encoded * 255.0).round() as u8
    })
}

/// Lightness, a and b of a colour in linear light.
pub fn linear_to_oklab(linear: DVec3) -> DVec3 {
    CONES_TO_OKLAB * (LINEAR_TO_CONES * linear).map(libm::cbrt)
}

/// Lightness, a and b of an sRGB colour.
pub fn oklab(color: Srgb) -> DVec3 {
    linear_to_oklab(linear(color))
}

/// Reads `rrggbb`, with or without a leading `#`.
pub fn parse_hex(text: &str) -> Option<Srgb> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
    Some(rgb)
}

/// Writes `#rrggbb`.
pub fn hex([red, green, blue]: Srgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
