//! The values of numbers as they are written.

use crate::types::Kind;

pub fn number(text: &str) -> Option<(Kind, f64)> {
    let hexadecimal = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    if hexadecimal.is_none() && text.contains(['.', 'e', 'E', 'f', 'F', 'h', 'H']) {
        return float(text.trim_end_matches(['f', 'F', 'h', 'H', 'l', 'L']));
    }
    let digits = hexadecimal.unwrap_or(text).trim_end_matches(['u', 'U', 'l', 'L']);
    let is_octal = digits.starts_with('0') && !digits.contains(['8', '9']);
    let radix = match hexadecimal {
        Some(_) => 16,
        None if is_octal => 8,
        None => 10,
    };
    match u32::from_str_radix(digits, radix) {
        Ok(value) if text.contains(['u', 'U']) || i32::try_from(value).is_err() => Some((Kind::Uint, value.into())),
        Ok(value) => Some((Kind::Int, value.into())),
        // No integer holds it, but the float that it meets will.
        Err(_) if radix == 10 => float(digits),
        Err(_) => None,
    }
}

fn float(digits: &str) -> Option<(Kind, f64)> {
    Some((Kind::Float, digits.parse::<f32>().ok()?.min(f32::MAX).into()))
}
