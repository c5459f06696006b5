//! Small scenes, 32 by 18.

use crate::desk::Desk;
use emberglass_engine::formats::files::write_package;
use serde_json::{Value, json};

const VERTEX_SHADER: &str = "uniform mat4 g_ModelViewProjectionMatrix;
attribute vec3 a_Position;
attribute vec2 a_TexCoord;
varying vec2 v_TexCoord;
void main() {
    gl_Position = mul(vec4(a_Position, 1.0), g_ModelViewProjectionMatrix);
    v_TexCoord = a_TexCoord;
}";

const UNIFORMS: &str = "varying vec2 v_TexCoord;
uniform sampler2D g_Texture0;
uniform float g_Time;
uniform vec2 g_PointerPosition;
uniform float g_AudioSpectrum64Left[64];
uniform float g_AudioSpectrum64Right[64];";

/// A project whose first object is a layer over the whole canvas.
pub struct Scene {
    pub project: Value,
    pub objects: Vec<Value>,
    pub files: Vec<(&'static str, Vec<u8>)>,
}

impl Scene {
    /// Filled with the property `paint`, which starts red.
    pub fn solid() -> Self {
        let properties = json!({ "paint": { "type": "color", "text": "Paint", "value": "1 0 0" } });
        let general = json!({ "supportsaudioprocessing": true, "properties": properties });
        let layer = json!({
            "id": 1, "name": "Layer", "image": "models/util/solidlayer.json", "origin": "16 9 0", "size": "32 18",
            "color": { "user": "paint", "value": "1 0 0" },
        });
        let project = json!({ "title": "Sample", "type": "scene", "file": "scene.json", "general": general });
        Self { project, objects: vec![layer], files: Vec::new() }
    }

    /// Filled with the colour that a script gives.
    pub fn scripted(script: &str) -> Self {
        let mut scene = Self::solid();
        scene.objects[0]["color"] = json!({ "value": "1 0 0", "script": script });
        scene
    }

    /// Filled with a `vec3` expression.
    pub fn shaded(color: &str) -> Self {
        Self::with_effect(color, json!({ "passes": [{ "material": "materials/shade.json" }] }))
    }

    /// Gains 10 levels of red each time that it is drawn.
    pub fn frame_counter() -> Self {
        let buffer = |name| json!({ "name": name, "scale": 1, "format": "rgba8888", "unique": true });
        let shade = |from| json!({ "material": "materials/shade.json", "bind": [{ "name": from, "index": 0 }] });
        let mut count = shade("_rt_Before");
        count["target"] = "_rt_After".into();
        let keep = json!({ "command": "copy", "source": "_rt_After", "target": "_rt_Before" });
        let effect = json!({
            "fbos": [buffer("_rt_Before"), buffer("_rt_After")],
            "passes": [count, shade("_rt_Before"), keep],
        });
        Self::with_effect("vec3(texSample2D(g_Texture0, v_TexCoord).r + 10.0 / 255.0, 0.0, 0.0)", effect)
    }

    fn with_effect(color: &str, effect: Value) -> Self {
        let mut scene = Self::solid();
        scene.objects[0]["effects"] = json!([{ "file": "effects/shade.json" }]);
        let fragment = format!("{UNIFORMS}\nvoid main() {{ gl_FragColor = vec4({color}, 1.0); }}");
        scene.files = vec![
            ("effects/shade.json", bytes(effect)),
            ("materials/shade.json", bytes(json!({ "passes": [{ "shader": "shade", "blending": "normal" }] }))),
            ("shaders/shade.vert", VERTEX_SHADER.into()),
            ("shaders/shade.frag", fragment.into()),
        ];
        scene
    }

    /// Filled with `materials/art.tex`, which it does not hold.
    pub fn textured() -> Self {
        let mut scene = Self::solid();
        scene.objects[0]["image"] = "models/art.json".into();
        scene.objects[0]["color"] = "1 1 1".into();
        scene.files = vec![
            ("models/art.json", bytes(json!({ "material": "materials/art.json" }))),
            ("materials/art.json", bytes(json!({ "passes": [{ "shader": "genericimage2", "textures": ["art"] }] }))),
        ];
        scene
    }

    /// Red, with a layer called `name` whose shader does not compile.
    pub fn with_gap(name: &str) -> Self {
        let mut scene = Self::shaded("not a colour");
        scene.objects[0]["id"] = 2.into();
        scene.objects[0]["name"] = name.into();
        scene.objects.splice(..0, Self::solid().objects);
        scene
    }

    /// Writes `project.json` and `scene.pkg`.
    pub fn save(mut self, desk: &Desk, folder: &str) {
        let general = json!({ "orthogonalprojection": { "width": 32, "height": 18 }, "clearcolor": "0 0 0" });
        self.files.insert(0, ("scene.json", bytes(json!({ "general": general, "objects": self.objects }))));
        desk.write(&format!("{folder}/project.json"), bytes(self.project));
        desk.write(&format!("{folder}/scene.pkg"), write_package(&self.files));
    }

    /// A new desk with this in its folder `scene`.
    pub fn on_desk(self) -> Desk {
        let desk = Desk::new();
        self.save(&desk, "scene");
        desk
    }
}

fn bytes(json: Value) -> Vec<u8> {
    json.to_string().into()
}
