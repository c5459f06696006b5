//! The fields that scripts see even where a file leaves them out.

use emberglass_formats::json::Fields;
use serde_json::Value;

use super::datum::Type::{self, Flag, Text};
use crate::Owner;

const NUMBER: Type = Type::Numbers(1);
const VEC2: Type = Type::Numbers(2);
const VEC3: Type = Type::Numbers(3);

/// A key, its type and its default.
pub(super) type Row = (&'static str, Type, &'static str);

/// Keys that say how a scene is put together, which no script may change.
pub(super) const STRUCTURAL: [&str; 7] = ["id", "parent", "image", "particle", "model", "file", "animation"];

const GENERAL: &[Row] = &[
    ("ambientcolor", VEC3, "0.3"),
    ("bloom", Flag, "false"),
    ("bloomstrength", NUMBER, "2"),
    ("bloomthreshold", NUMBER, "0.65"),
    ("bloomtint", VEC3, "1"),
    ("camerafade", Flag, "true"),
    ("cameraparallax", Flag, "false"),
    ("cameraparallaxamount", NUMBER, "0.5"),
    ("cameraparallaxdelay", NUMBER, "0.1"),
    ("cameraparallaxmouseinfluence", NUMBER, "0.5"),
    ("camerashake", Flag, "false"),
    ("camerashakeamplitude", NUMBER, "0.5"),
    ("camerashakeroughness", NUMBER, "1"),
    ("camerashakespeed", NUMBER, "3"),
    ("clearcolor", VEC3, "0"),
    ("clearenabled", Flag, "true"),
    ("farz", NUMBER, "10000"),
    ("fov", NUMBER, "50"),
    ("nearz", NUMBER, "0.01"),
    ("skylightcolor", VEC3, "0.3"),
    ("zoom", NUMBER, "1"),
];

const CAMERA: &[Row] = &[("center", VEC3, "0 0 -1"), ("eye", VEC3, "0"), ("up", VEC3, "0 1 0")];

const NAMED: &[Row] = &[("name", Text, ""), ("visible", Flag, "true")];

const LAYER: &[Row] = &[
    ("alpha", NUMBER, "1"),
    ("angles", VEC3, "0"),
    ("brightness", NUMBER, "1"),
    ("color", VEC3, "1"),
    ("colorBlendMode", NUMBER, "0"),
    ("disablepropagation", Flag, "false"),
    ("origin", VEC3, "0"),
    ("parallaxDepth", VEC2, "1"),
    ("perspective", Flag, "false"),
    ("scale", VEC3, "1"),
    ("size", VEC2, "0"),
    ("solid", Flag, "true"),
];

const TEXT: &[Row] = &[
    ("anchor", Text, "none"),
    ("backgroundcolor", VEC3, "0"),
    ("font", Text, ""),
    ("horizontalalign", Text, "center"),
    ("limitrows", Flag, "false"),
    ("limitwidth", Flag, "false"),
    ("maxrows", NUMBER, "1"),
    ("maxwidth", NUMBER, "500"),
    ("opaquebackground", Flag, "false"),
    ("padding", NUMBER, "0"),
    ("pointsize", NUMBER, "32"),
    ("text", Text, ""),
    ("verticalalign", Text, "center"),
];

/// The further fields of a layer that has the given key.
const BY_KIND: &[(&str, &[Row])] = &[
    ("image", &[("alignment", Text, "center")]),
    ("text", TEXT),
    ("sound", &[("volume", NUMBER, "1")]),
    ("light", &[("intensity", NUMBER, "1"), ("radius", NUMBER, "1")]),
    ("camera", &[("fov", NUMBER, "50"), ("zoom", NUMBER, "1")]),
];

const PARTICLES: &[Row] = &[
    ("alpha", NUMBER, "1"),
    ("brightness", NUMBER, "1"),
    ("colorn", VEC3, "1"),
    ("controlpoint0", VEC3, "0"),
    ("controlpoint1", VEC3, "0"),
    ("controlpoint2", VEC3, "0"),
    ("controlpoint3", VEC3, "0"),
    ("controlpoint4", VEC3, "0"),
    ("controlpoint5", VEC3, "0"),
    ("controlpoint6", VEC3, "0"),
    ("controlpoint7", VEC3, "0"),
    ("count", NUMBER, "1"),
    ("lifetime", NUMBER, "1"),
    ("rate", NUMBER, "1"),
    ("size", NUMBER, "1"),
    ("speed", NUMBER, "1"),
];

const CLIP: &[Row] = &[("blend", NUMBER, "1"), ("rate", NUMBER, "1")];

/// The fields of an owner whose JSON is `json`.
pub(super) fn rows(owner: Owner, json: &Value) -> impl Iterator<Item = &'static Row> {
    let common: &[&[Row]] = match owner {
        Owner::General => &[GENERAL],
        Owner::Camera => &[CAMERA],
        Owner::Layer { .. } => &[NAMED, LAYER],
        Owner::Effect { .. } => &[NAMED],
        Owner::Clip { .. } => &[NAMED, CLIP],
        Owner::Particles { .. } => &[PARTICLES],
        Owner::Pass { .. } | Owner::Material { .. } => &[],
    };
    let applies = move |kind| matches!(owner, Owner::Layer { .. }) && json.member(kind).is_some();
    let special = BY_KIND.iter().filter(move |(kind, _)| applies(kind)).map(|(_, rows)| *rows);
    common.iter().copied().chain(special).flatten()
}
