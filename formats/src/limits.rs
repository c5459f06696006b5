//! The sizes past which files are refused.

use crate::Cause;

/// The bytes of a file that is read into memory rather than mapped.
pub const FILE_BYTES: u64 = 1 << 30;
/// The bytes of a JSON or shader file.
pub const TEXT_BYTES: u64 = 32 << 20;
/// The entries of a package.
pub const PACKAGE_ENTRIES: u64 = 1 << 20;
/// The pixels along one side of a texture.
pub const TEXTURE_SIDE: u64 = 1 << 15;
/// The bytes of one decoded mip level.
pub const MIP_BYTES: u64 = 1 << 30;
/// The images, sprite frames, variants or patches of a texture.
pub const TEXTURE_PARTS: u64 = 1 << 16;
/// The bytes of a custom image's file.
pub const CUSTOM_FILE_BYTES: u64 = 32 << 20;
/// The bytes of that file which are not pixels.
pub const CUSTOM_METADATA_BYTES: u64 = 1 << 20;
/// The pixels along one side of a custom image.
pub const CUSTOM_SIDE: u64 = 1 << 14;
/// The pixels of a custom image, which are enough for 7680 by 4320.
pub const CUSTOM_PIXELS: u64 = 1 << 25;
/// The pixels of a picture that conversion halves to make a custom image.
pub const CONVERTED_PIXELS: u64 = 4 * CUSTOM_PIXELS;

pub(crate) fn check(what: &'static str, amount: u64, limit: u64) -> Result<(), Cause> {
    if amount > limit { Err(Cause::Limit { what, amount, limit }) } else { Ok(()) }
}
