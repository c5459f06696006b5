//! Makes unspecified texels visibly wrong under validation.
//!
//! A software driver starts a texture as zeros and keeps a discarded target as it was. A GPU does neither, so a caller
//! that relies on them would pass every test and fail on hardware.

use super::{Driver, Texture};
use crate::{Command, Frame, Load, Result};

/// Neither zero nor infinite in any format.
const BYTE: u8 = 0x5A;
const MAGENTA: [f32; 4] = [1.0, 0.0, 1.0, 1.0];

/// Overwrites every level of a new texture.
pub fn fill<D: Driver>(driver: &mut D, texture: &Texture<D>) -> Result<()> {
    (0..texture.levels).try_for_each(|level| {
        let size = texture.size.mip(level);
        driver.write_texture(texture, level, size.into(), &vec![BYTE; texture.format.bytes(size) as usize])
    })
}

/// Makes `copy` the same as `frame`, but with a clear for each discard.
pub fn spoil_discards<'a>(frame: &Frame, copy: &'a mut Frame) -> &'a Frame {
    let Frame { commands, draws, bindings, uniforms, measure } = frame;
    copy.commands.clone_from(commands);
    copy.draws.clone_from(draws);
    copy.bindings.clone_from(bindings);
    copy.uniforms.clone_from(uniforms);
    copy.measure = *measure;
    for command in &mut copy.commands {
        if let Command::Pass { load: load @ Load::Discard, .. } = command {
            *load = Load::Clear(MAGENTA);
        }
    }
    copy
}
