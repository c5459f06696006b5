//! The scene's JSON.

use glam::{UVec2, Vec2, vec2};
use serde_json::{Map, Value, json};

use super::Layout;

/// The name, label and default of each slider of the CRT. The effect's constants have the same names.
const CRT_SLIDERS: [(&str, &str, f64); 6] = [
    ("curvature", "Curvature", 0.15),
    ("aberration", "Colour fringes", 0.25),
    ("scanlines", "Scan lines", 0.15),
    ("glitch", "Glitch", 0.25),
    ("noise", "Noise", 0.15),
    ("vignette", "Vignette", 0.4),
];
const CENTER: Vec2 = vec2(0.5, 0.5);

/// `project.json`.
pub fn manifest(title: &str) -> Value {
    let general = [
        ("schemecolor", json!({ "type": "color", "text": "Scheme colour", "value": "0.1 0.6 0.9" })),
        ("background", json!({ "type": "scenetexture", "text": "Background", "value": "" })),
        ("dim", json!({ "type": "bool", "text": "Dim the background", "value": false })),
        ("crt", json!({ "type": "group", "text": "CRT", "value": "" })),
    ];
    let sliders = CRT_SLIDERS.map(|(name, text, value)| {
        let range = json!({ "min": 0, "max": 1, "step": 0.01, "precision": 2, "fraction": true });
        (name, with(json!({ "type": "slider", "text": text, "value": value }), range))
    });
    let ordered = general.into_iter().chain(sliders).enumerate();
    let properties: Map<_, _> =
        ordered.map(|(order, (name, property))| (name.into(), with(property, json!({ "order": order })))).collect();
    json!({
        "title": title,
        "type": "scene",
        "file": "scene.json",
        "general": { "supportsaudioprocessing": true, "properties": properties },
    })
}

/// The model of the picture called `name`.
pub fn model(name: &str) -> Value {
    json!({ "material": format!("materials/{name}.json"), "autosize": true })
}

/// The material of the picture called `name`.
pub fn material(name: &str, blending: &str) -> Value {
    json!({ "passes": [{
        "shader": "genericimage2",
        "textures": [name],
        "blending": blending,
        "cullmode": "nocull",
        "depthtest": "disabled",
        "depthwrite": "disabled",
    }] })
}

/// `scene.json`.
pub fn scene(layout: Layout) -> Value {
    let objects = backdrop(layout).into_iter().chain(figure(layout)).chain(finish(layout));
    let objects: Vec<_> = objects.zip(1..).map(|(object, id)| with(json!({ "id": id }), object)).collect();
    json!({
        "version": 1,
        "camera": { "eye": "0 0 0", "center": "0 0 -1", "up": "0 1 0" },
        "general": {
            "orthogonalprojection": { "width": layout.composition().x, "height": layout.height },
            "clearenabled": true,
            "clearcolor": "0 0 0",
            "bloom": true,
            "bloomstrength": 0.9,
            "bloomthreshold": 0.7,
        },
        "objects": objects,
    })
}

fn backdrop(layout: Layout) -> [Value; 5] {
    let whole = layout.composition();
    let bars = json!({ "file": "effects/audio_bars/effect.json", "visible": true, "passes": [{}] });
    [
        with(
            layer(layout, "Background", "background", whole, CENTER),
            json!({ "instance": { "textures": ["background"], "usertextures": ["background"] } }),
        ),
        with(
            layer(layout, "Dimmer", "util/solidlayer", whole, CENTER),
            json!({ "color": "0 0 0.03", "alpha": 0.6, "visible": { "user": "dim", "value": false } }),
        ),
        with(
            layer(layout, "Audio bars", "util/composelayer", whole, CENTER),
            json!({ "copybackground": true, "effects": [bars, motion_blur(0.6)] }),
        ),
        with(
            layer(layout, "Beam", "beam", layout.cell(), CENTER),
            json!({ "alpha": scripted(0.6, include_str!("../../scripts/bass_alpha.js")) }),
        ),
        layer(layout, "Stage", "stage", layout.stage(), vec2(0.5, 0.125)),
    ]
}

fn figure(layout: Layout) -> [Value; 3] {
    let cell = layout.cell();
    let treble = scripted(0.2, include_str!("../../scripts/treble_alpha.js"));
    let echo_at = vec2(0.506, 0.5);
    [
        with(
            layer(layout, "Afterimage", "afterimage", cell, vec2(0.494, 0.5)),
            json!({ "alpha": with(treble, json!({ "scriptproperties": { "quiet": 0.2, "loud": 0.5 } })) }),
        ),
        with(
            layer(layout, "Echo", "echo", cell, echo_at),
            json!({
                "origin": scripted(origin(layout, echo_at), include_str!("../../scripts/jitter_origin.js")),
                "alpha": 0.35,
                "effects": [motion_blur(0.35)],
            }),
        ),
        with(layer(layout, "Dancer", "dancer", cell, CENTER), json!({ "effects": [motion_blur(0.8)] })),
    ]
}

fn finish(layout: Layout) -> [Value; 3] {
    let whole = layout.composition();
    let constant = |(name, _, value): (&str, _, f64)| (name.to_owned(), json!({ "user": name, "value": value }));
    let crt = json!({ "constantshadervalues": Map::from_iter(CRT_SLIDERS.map(constant)) });
    [
        with(
            layer(layout, "Tint", "util/solidlayer", whole, CENTER),
            json!({
                "color": scripted("0.2 0.55 1", include_str!("../../scripts/drift_color.js")),
                "alpha": 0.12,
                "colorBlendMode": 28,
            }),
        ),
        json!({
            "name": "Frame rate",
            "origin": origin(layout, vec2(0.035, 0.94)),
            "text": scripted("30 FPS", include_str!("../../scripts/frame_rate.js")),
            "font": "fonts/Alcubierre.otf",
            "pointsize": layout.height / 144,
            "horizontalalign": "left",
            "verticalalign": "center",
            "color": "0.6 0.95 1",
            "alpha": 0.8,
        }),
        with(
            layer(layout, "CRT", "util/fullscreenlayer", whole, CENTER),
            json!({ "effects": [{ "file": "effects/crt/effect.json", "visible": true, "passes": [crt] }] }),
        ),
    ]
}

/// An image object whose centre lies at a fraction of the composition, from the bottom left.
fn layer(layout: Layout, name: &str, model: &str, size: UVec2, center: Vec2) -> Value {
    json!({
        "name": name,
        "image": format!("models/{model}.json"),
        "origin": origin(layout, center),
        "size": format!("{} {}", size.x, size.y),
        "scale": "1 1 1",
    })
}

fn origin(layout: Layout, fraction: Vec2) -> String {
    let point = (layout.composition().as_vec2() * fraction).round();
    format!("{} {} 0", point.x, point.y)
}

fn motion_blur(response: f64) -> Value {
    let passes = json!([{ "constantshadervalues": { "response": response } }, {}]);
    json!({ "file": "effects/motion_blur/effect.json", "visible": true, "passes": passes })
}

fn scripted(value: impl Into<Value>, source: &str) -> Value {
    json!({ "value": value.into(), "script": source })
}

/// `object` with the members of `more` added or replaced.
fn with(mut object: Value, more: Value) -> Value {
    more.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone());
    object
}
