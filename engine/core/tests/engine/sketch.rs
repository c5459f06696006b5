//! Small scenes, made in memory.

use emberglass_engine::Content;
use emberglass_engine::formats::files::MemoryFiles;
use emberglass_engine::formats::texture::{Sampling, StoredFormat, TextureWriter};
use serde_json::{Value, json};
use std::sync::Arc;

pub type Color = [u8; 4];

pub const BLACK: Color = [0, 0, 0, 255];
pub const WHITE: Color = [255; 4];
pub const RED: Color = [255, 0, 0, 255];
pub const GREEN: Color = [0, 255, 0, 255];
pub const BLUE: Color = [0, 0, 255, 255];

const VERTEX: &str = "uniform mat4 g_ModelViewProjectionMatrix;
attribute vec3 a_Position;
attribute vec2 a_TexCoord;
varying vec2 uv;
void main() { gl_Position = mul(vec4(a_Position, 1.0), g_ModelViewProjectionMatrix); uv = a_TexCoord; }";

const DECLARATIONS: &str = "uniform sampler2D g_Texture0;
uniform sampler2D g_Texture1;
uniform float g_Time;
varying vec2 uv;";

/// A scene on a black background. Fields can be set directly.
#[derive(Clone)]
pub struct Sketch {
    pub size: [u32; 2],
    pub general: Value,
    pub objects: Vec<Value>,
    pub properties: Value,
    files: Vec<(String, Vec<u8>)>,
}

pub fn texels([width, height]: [u32; 2], paint: impl Fn(u32, u32) -> Color) -> Vec<u8> {
    (0..width * height).flat_map(|index| paint(index % width, index / width)).collect()
}

/// `base` with the members of `extra`.
pub fn with(mut base: Value, extra: Value) -> Value {
    base.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    base
}

impl Sketch {
    pub fn new(width: u32, height: u32) -> Self {
        let general = json!({ "orthogonalprojection": { "width": width, "height": height }, "clearcolor": "0 0 0" });
        Self { size: [width, height], general, objects: Vec::new(), properties: json!({}), files: Vec::new() }
    }

    /// Adds a file, and returns its path.
    pub fn file(&mut self, path: &str, contents: impl Into<Vec<u8>>) -> String {
        self.files.push((path.to_owned(), contents.into()));
        path.to_owned()
    }

    pub fn json(&mut self, folder: &str, contents: Value) -> String {
        self.file(&format!("{folder}/{}.json", self.files.len()), contents.to_string())
    }

    /// Adds a `.tex` file, and returns its name.
    pub fn stored(&mut self, writer: &TextureWriter<'_>) -> String {
        let name = format!("texture{}", self.files.len());
        self.file(&format!("materials/{name}.tex"), writer.finish());
        name
    }

    pub fn texture(&mut self, size: [u32; 2], paint: impl Fn(u32, u32) -> Color) -> String {
        let clamped = Sampling { clamp: true, ..Default::default() };
        self.stored(&TextureWriter::new(StoredFormat::Rgba8, size).sampling(clamped).image(&texels(size, paint)))
    }

    /// Adds an object at the centre, as large as the scene unless `fields` say otherwise, and returns its id.
    pub fn object(&mut self, fields: Value) -> usize {
        let ([width, height], id) = (self.size, self.objects.len() + 1);
        let origin = format!("{} {} 0", width as f32 / 2.0, height as f32 / 2.0);
        let base =
            json!({ "id": id, "name": format!("layer{id}"), "origin": origin, "size": format!("{width} {height}") });
        self.objects.push(with(base, fields));
        id
    }

    pub fn layer_blended(&mut self, texture: &str, blending: &str, fields: Value) -> usize {
        let pass = json!({ "shader": "genericimage2", "textures": [texture], "blending": blending });
        let material = self.json("materials", json!({ "passes": [pass] }));
        let model = self.json("models", json!({ "material": material }));
        self.object(with(json!({ "image": model }), fields))
    }

    pub fn layer(&mut self, texture: &str, fields: Value) -> usize {
        self.layer_blended(texture, "translucent", fields)
    }

    /// Adds one of the stock layers, such as `solidlayer`.
    pub fn special(&mut self, kind: &str, fields: Value) -> usize {
        self.object(with(json!({ "image": format!("models/util/{kind}.json") }), fields))
    }

    /// Adds a material whose fragment shader is `declarations` and then writes `color`, and returns its path.
    pub fn material(&mut self, declarations: &str, color: &str) -> String {
        let name = format!("shader{}", self.files.len());
        self.file(&format!("shaders/{name}.vert"), VERTEX);
        let fragment = format!("{DECLARATIONS}\n{declarations}\nvoid main() {{ gl_FragColor = {color}; }}");
        self.file(&format!("shaders/{name}.frag"), fragment);
        self.json("materials", json!({ "passes": [{ "shader": name }] }))
    }

    /// An entry for an object's `effects`: one pass that writes `color`, with `overrides` for it.
    pub fn effect_with(&mut self, declarations: &str, color: &str, overrides: Value) -> Value {
        let material = self.material(declarations, color);
        json!({ "file": self.json("effects", json!({ "passes": [{ "material": material }] })), "passes": [overrides] })
    }

    pub fn effect(&mut self, color: &str) -> Value {
        self.effect_with("", color, json!({}))
    }

    /// An effect that shows the mean of the layer and of what it showed in the frame before.
    pub fn trail(&mut self) -> Value {
        let accumulate = self.material("", "mix(texSample2D(g_Texture0, uv), texSample2D(g_Texture1, uv), 0.5)");
        let combine = self.material("", "texSample2D(g_Texture0, uv)");
        let effect = json!({
            "fbos": [{ "name": "sum", "scale": 1 }, { "name": "past", "scale": 1, "unique": true }],
            "passes": [
                { "material": accumulate, "target": "sum",
                  "bind": [{ "name": "previous", "index": 0 }, { "name": "past", "index": 1 }] },
                { "command": "copy", "source": "sum", "target": "past" },
                { "material": combine, "bind": [{ "name": "sum", "index": 0 }] },
            ],
        });
        json!({ "file": self.json("effects", effect) })
    }

    pub fn content(&self) -> Content {
        content_of(self.all_files())
    }

    pub fn all_files(&self) -> Vec<(String, Vec<u8>)> {
        let general = json!({ "properties": self.properties, "supportsaudioprocessing": true });
        let project = json!({ "type": "scene", "file": "scene.json", "general": general });
        let scene = json!({ "general": self.general, "objects": self.objects });
        let manifests = [("project.json", project), ("scene.json", scene)];
        let manifests = manifests.map(|(path, json)| (path.to_owned(), json.to_string().into_bytes()));
        self.files.iter().cloned().chain(manifests).collect()
    }
}

pub fn content_of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Content {
    Content::from_files("sketch", Arc::new(files.into_iter().collect::<MemoryFiles>())).unwrap()
}

/// A field with a script whose `update(value)` has this body.
pub fn scripted(value: impl Into<Value>, body: &str) -> Value {
    json!({ "value": value.into(), "script": format!("export function update(value) {{ {body} }}") })
}
