//! Small scenes, and a host that steps them.

use std::sync::Arc;

use emberglass_formats::files::MemoryFiles;
use emberglass_formats::project::Project;
use emberglass_script::{Change, Fatal, Limits, Output, Request, Setup, Vm};
use glam::Vec2;
use serde_json::{Value, json};

/// Exact in binary, so that times add up exactly.
pub const FRAME_TIME: f64 = 0.125;
/// 2024-02-29 18:30:15, a Thursday.
pub const LOCAL_TIME: f64 = 1_709_231_415.0;

pub fn project(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Project {
    Project::from_files(Arc::new(files.into_iter().collect::<MemoryFiles>())).unwrap()
}

pub fn setup_of(project: &Project) -> Setup {
    Setup {
        scene: project.files.read_json(&project.entry).unwrap(),
        properties: project.properties.clone(),
        values: project.default_values(),
        files: project.files.clone(),
        facts: Vec::new(),
        screen: Vec2::new(1280.0, 720.0),
        canvas: Vec2::new(1920.0, 1080.0),
        seed: 1,
        storage: String::new(),
        limits: Limits::default(),
    }
}

/// A scene of `objects`, with a few user properties, and an image and an effect to use.
pub fn setup(objects: Value) -> Setup {
    let properties = json!({
        "speed": { "type": "slider", "value": 2, "min": 0, "max": 10 },
        "tint": { "type": "color", "value": "1 0.5 0" },
        "mode": { "type": "combo", "value": "a", "options": [{ "value": "a" }, { "value": "b" }] },
    });
    let material = |constants| json!({ "passes": [{ "shader": "any", "constantshadervalues": constants }] });
    let passes = json!([{ "material": "materials/a.json" }, { "command": "swap", "source": "x", "target": "y" }, { "material": "materials/b.json" }]);
    let files = [
        ("project.json", json!({ "type": "scene", "file": "scene.json", "general": { "properties": properties } })),
        ("scene.json", json!({ "general": {}, "objects": objects })),
        ("models/plain.json", json!({ "material": "materials/a.json", "width": 30, "height": 20 })),
        ("models/workshop/77/plain.json", json!({ "material": "materials/a.json" })),
        ("models/pulse.json", json!({ "material": "materials/pulse.json" })),
        ("materials/a.json", material(json!({ "radius": 3 }))),
        ("materials/b.json", material(json!({ "offset": "1 2" }))),
        ("materials/pulse.json", material(json!({ "Alpha": updated(1, "return value / 2") }))),
        ("effects/blur.json", json!({ "passes": passes })),
    ];
    setup_of(&project(files.map(|(path, json)| (path.into(), json.to_string().into()))))
}

/// A field with a script.
pub fn scripted(value: impl Into<Value>, source: &str) -> Value {
    json!({ "value": value.into(), "script": source })
}

/// A field whose script has only an `update`.
pub fn updated(value: impl Into<Value>, body: &str) -> Value {
    scripted(value, &format!("export function update(value) {{ {body} }}"))
}

/// A node with a script.
pub fn director(source: &str) -> Value {
    json!({ "id": 1, "name": "director", "visible": scripted(true, source) })
}

/// A node that runs one step on each frame.
pub fn steps(steps: &[&str]) -> Value {
    let steps: Vec<_> = steps.iter().map(|step| format!("() => {{ {step} }}")).collect();
    director(&format!("const steps = [{}]; export function update() {{ steps.shift()?.(); }}", steps.join(", ")))
}

/// What an expression gives, as a string.
pub fn evaluate(expression: &str) -> String {
    let imports = ["WEMath", "WEVector", "WEColor"].map(|name| format!("import * as {name} from '{name}';")).concat();
    let source = format!("{imports} export function init() {{ console.log({expression}); }}");
    Stage::of(json!([director(&source)])).console().concat()
}

pub struct Stage {
    vm: Vm,
    /// The next request. What is news for only one frame is cleared after it.
    pub request: Request,
}

impl Stage {
    pub fn new(setup: Setup) -> Self {
        let request = Request { frame_time: FRAME_TIME, local_time: LOCAL_TIME, ..Request::default() };
        Self { vm: Vm::new(setup).unwrap(), request }
    }

    pub fn of(objects: Value) -> Self {
        Self::new(setup(objects))
    }

    pub fn try_step(&mut self) -> Result<Output, Fatal> {
        let output = self.vm.run(&self.request);
        self.request.runtime += self.request.frame_time;
        self.request.local_time += self.request.frame_time;
        self.request.properties.clear();
        self.request.facts.clear();
        output
    }

    /// One frame, in which no script may throw.
    #[track_caller]
    pub fn step(&mut self) -> Output {
        let output = self.try_step().unwrap();
        assert_eq!(output.errors, []);
        output
    }

    #[track_caller]
    pub fn changes(&mut self) -> Vec<Change> {
        self.step().changes
    }

    #[track_caller]
    pub fn console(&mut self) -> Vec<String> {
        self.step().console
    }

    /// One frame's errors, in words.
    pub fn errors(&mut self) -> Vec<String> {
        self.try_step().unwrap().errors.iter().map(ToString::to_string).collect()
    }
}

pub const NOTHING: [&str; 0] = [];
