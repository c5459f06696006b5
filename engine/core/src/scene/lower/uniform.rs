//! The value of each uniform: a material's constant, an annotation's default, or what the engine gives that name.

use super::Lowering;
use super::material::{Pass, Setting};
use super::slot::Slot;
use crate::Cause;
use crate::scene::quantity::{Constant, Lens, Quantity, Transform};
use crate::scene::sprites;
use crate::scene::stage::sides;
use emberglass_audio::Channel;
use emberglass_graph::Source;
use emberglass_shader::{Interface, SceneShader, Uniform};
use glam::{Vec2, Vec4};
use std::array::from_fn;

pub(super) fn constants(values: &[f32]) -> Vec<Source> {
    values.iter().copied().map(Source::Const).collect()
}

/// Lays out a uniform block. `value_of` gives a uniform's floats, with a matrix's as a 4x4. Any that it omits are 0.
pub(super) fn block(
    interface: &Interface,
    mut value_of: impl FnMut(&Uniform) -> Result<Vec<Source>, Cause>,
) -> Result<Vec<Source>, Cause> {
    let mut block = vec![Source::Const(0.0); interface.uniform_floats as usize];
    for uniform in &interface.uniforms {
        let value = value_of(uniform)?;
        let width = if uniform.name.contains("Matrix") { 4 } else { uniform.components as usize };
        for (element, floats) in (0..uniform.elements).zip(value.chunks(width)) {
            let place =
                &mut block[(uniform.offset + element * uniform.stride) as usize..][..uniform.components as usize];
            place.iter_mut().zip(floats).for_each(|(place, &float)| *place = float);
        }
    }
    Ok(block)
}

impl Lowering<'_> {
    pub(super) fn uniform_block(
        &mut self,
        pass: &mut Pass<'_>,
        source: &SceneShader,
        interface: &Interface,
    ) -> Result<Vec<Source>, Cause> {
        block(interface, |uniform| {
            if let Some(value) = self.authored_value(pass, uniform) {
                return Ok(value);
            }
            let value = match slot_property(&uniform.name) {
                Some((slot, property)) => {
                    self.slot(pass, source, slot)?.and_then(|slot| self.of_slot(&slot, property, pass.player()))
                }
                None => self.of_scene(&uniform.name, &pass.setting),
            };
            Ok(value.unwrap_or_else(|| constants(&uniform.default)))
        })
    }

    fn authored_value(&mut self, pass: &Pass<'_>, uniform: &Uniform) -> Option<Vec<Source>> {
        let (key, given) = (uniform.key.clone()?, &pass.inputs.constants);
        let in_any_case = || given.iter().find(|(name, _)| name.eq_ignore_ascii_case(&key)).map(|(_, value)| value);
        let (authored, user) = match given.get(&key).or_else(in_any_case) {
            Some(bound) => (bound.value, bound.user.clone()),
            None if uniform.default.is_empty() => return None,
            None => (Vec4::from_array(from_fn(|index| uniform.default.get(index).copied().unwrap_or(0.0))), None),
        };
        Some(self.sources(Quantity::Constant(Constant {
            object: pass.setting.object,
            place: pass.place,
            key,
            user,
            authored,
        })))
    }

    fn of_slot(&mut self, slot: &Slot, property: &str, player: Option<usize>) -> Option<Vec<Source>> {
        let [storage, image] = self.resolution(slot);
        Some(match property {
            "Resolution" => constants(&[storage.x, storage.y, image.x, image.y]),
            "Texel" => constants(&[storage.x.recip(), storage.y.recip(), storage.x, storage.y]),
            "Translation" => self.pose(slot.sheet(), player)[sprites::TRANSLATION].to_vec(),
            "Rotation" => self.pose(slot.sheet(), player)[sprites::ROTATION].to_vec(),
            "Sheet" => constants(&slot.sheet()?.layout()),
            _ => return None,
        })
    }

    fn of_scene(&mut self, name: &str, setting: &Setting) -> Option<Vec<Source>> {
        let screen = sides(self.stage.view.output);
        let fixed: &[f32] = match name {
            "g_TexelSize" => &screen.recip().to_array(),
            "g_TexelSizeHalf" => &(Vec2::splat(0.5) / screen).to_array(),
            "g_Screen" => &[screen.x, screen.y, screen.x / screen.y],
            "g_Brightness" => &[1.0],
            "g_ViewRight" | "g_OrientationRight" => &[1.0, 0.0, 0.0],
            "g_ViewUp" | "g_OrientationUp" => &[0.0, 1.0, 0.0],
            "g_OrientationForward" => &[0.0, 0.0, 1.0],
            "g_ViewForward" => &[0.0, 0.0, -1.0],
            "g_Alpha" | "g_UserAlpha" => return Some(self.sources(Quantity::Tint(setting.object)).split_off(3)),
            _ => return Some(self.sources(quantity_named(name, setting)?)),
        };
        Some(constants(fixed))
    }
}

/// Splits a name such as `g_Texture1Resolution`.
fn slot_property(name: &str) -> Option<(usize, &str)> {
    if name == "g_SpriteSheet" {
        return Some((0, "Sheet"));
    }
    let (slot, property) = name.strip_prefix("g_Texture")?.split_at_checked(1)?;
    Some((slot.parse().ok()?, property))
}

fn quantity_named(name: &str, setting: &Setting) -> Option<Quantity> {
    if let Some(rest) = name.strip_prefix("g_AudioSpectrum") {
        let (bands, side) = rest.split_at_checked(2)?;
        let channel = [("Left", Channel::Left), ("Right", Channel::Right)].into_iter().find(|it| it.0 == side)?.1;
        return Some(Quantity::Spectrum { channel, bands: bands.parse().ok().filter(|it| [16, 32, 64].contains(it))? });
    }
    Some(match name {
        "g_Time" => Quantity::Time,
        "g_Frametime" => Quantity::FrameTime,
        "g_Daytime" => Quantity::DayTime,
        "g_PointerPosition" => Quantity::Pointer,
        "g_PointerPositionLast" => Quantity::LastPointer,
        "g_ParallaxPosition" => Quantity::ParallaxPosition,
        "g_EyePosition" => Quantity::Eye { perspective: setting.layer.lens == Lens::Camera { perspective: true } },
        "g_LightAmbientColor" => Quantity::AmbientColor,
        "g_LightSkylightColor" => Quantity::SkylightColor,
        "g_Color" | "g_Color4" => Quantity::Tint(setting.object),
        _ => match name.strip_suffix("Inverse") {
            Some(name) => Quantity::InverseMatrix(transform_named(name, setting)?),
            None => Quantity::Matrix(transform_named(name, setting)?),
        },
    })
}

fn transform_named(name: &str, setting: &Setting) -> Option<Transform> {
    let effect = if setting.is_offscreen { setting.square } else { setting.layer };
    Some(match name {
        "g_ModelViewProjectionMatrix" => setting.draw,
        "g_ModelMatrix" | "g_AltModelMatrix" => setting.draw.model(),
        "g_ViewProjectionMatrix" | "g_AltViewProjectionMatrix" => setting.draw.view_projection(),
        "g_LayerModelMatrix" => setting.layer.model(),
        "g_EffectModelMatrix" => effect.model(),
        "g_EffectModelViewProjectionMatrix" => effect,
        "g_EffectTextureProjectionMatrix" => setting.square,
        "g_NormalModelMatrix" | "g_AltNormalModelMatrix" => Transform::IDENTITY,
        _ => return None,
    })
}
