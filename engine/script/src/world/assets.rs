//! What scripts need from files other than `scene.json`.
//!
//! A file that cannot be read counts as empty here: whoever draws the scene reports it.

use emberglass_formats::files::Files;
use emberglass_formats::json::Fields;
use emberglass_formats::scene::{Action, Effect, Material, Model};
use emberglass_formats::texture::Texture;
use glam::Vec2;
use serde_json::{Map, Value, json};

/// The constants of a material's first pass as written, with those that `usershadervalues` links as bindings.
pub(super) fn material_constants(files: &dyn Files, path: &str) -> Value {
    let material = files.read_json(path).unwrap_or_default();
    let pass = &material["passes"][0];
    let mut constants = pass["constantshadervalues"].as_object().cloned().unwrap_or_default();
    for (property, key) in pass.entries("usershadervalues") {
        if let Some(constant) = key.as_str().and_then(|key| constants.get_mut(key)).filter(|value| !value.is_object()) {
            *constant = json!({ "user": property, "value": constant.take() });
        }
    }
    constants.into()
}

/// The constants of an image's material.
pub(super) fn image_constants(files: &dyn Files, model: &str) -> Value {
    Model::load(files, model).map(|model| material_constants(files, &model.material)).unwrap_or_default()
}

/// The constants of each of an effect's drawing passes.
pub(super) fn effect_constants(files: &dyn Files, path: &str) -> Vec<Value> {
    let passes = Effect::load(files, path).map(|effect| effect.passes).unwrap_or_default();
    let constants = passes.iter().filter_map(|pass| match &pass.action {
        Action::Draw { material, .. } => Some(material_constants(files, material)),
        _ => None,
    });
    constants.take(super::MAX_PASSES).collect()
}

/// `base` with the members of `overrides` in place of its own.
pub(super) fn overridden(base: &Value, overrides: &Value) -> Value {
    let members = [base, overrides].into_iter().filter_map(Value::as_object).flatten();
    members.map(|(key, value)| (key.clone(), value.clone())).collect::<Map<_, _>>().into()
}

/// The size of an image that states none. A script may ask for it before the host has seen the layer.
pub(super) fn image_size(files: &dyn Files, model: &str) -> Option<Vec2> {
    let model = Model::load(files, model).ok()?;
    let of_texture = || {
        let material = Material::load(files, &model.material).ok()?;
        let texture = Texture::load(files, material.passes[0].inputs.textures.first()?.as_ref()?).ok()??;
        Some(texture.sprites.map_or(texture.image_size, |table| table.cell_size).as_vec2())
    };
    model.size.filter(|_| !model.autosize).or_else(of_texture)
}

/// Where an asset is that a script names. The editor moves those of a Workshop script into a folder of their own.
pub(crate) fn locate(files: &dyn Files, path: &str, workshop_id: Option<&str>) -> String {
    let moved = path.split_once('/').zip(workshop_id).map(|((top, rest), id)| format!("{top}/workshop/{id}/{rest}"));
    moved.filter(|moved| files.locate(moved).is_some()).unwrap_or_else(|| path.to_owned())
}
