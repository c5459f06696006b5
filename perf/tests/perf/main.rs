//! The harness and its gate, as a user runs them.

use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const COUNTS: [&str; 6] = ["passes", "draws", "fragments", "traffic_bytes", "gpu_peak_bytes", "cpu_peak_bytes"];
const TIMES: [&str; 2] = ["frame_ms", "first_frame_ms"];

/// A folder that is both the home and the working directory.
struct Desk(TempDir);

struct Outcome {
    status: i32,
    json: Value,
    messages: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Runs `perf run` on a few small frames.
    fn run(&self, scene: &str, flags: &str) -> Outcome {
        let output = Command::new(env!("CARGO_BIN_EXE_perf"))
            .args(["run", "--scene", scene, "--size", "96x54", "--frames", "3", "--json"])
            .args(flags.split_whitespace())
            .current_dir(&self.0)
            .env_clear()
            .envs([("HOME", self.0.path()), ("PATH", self.0.path())])
            .output()
            .unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            json: serde_json::from_slice(&output.stdout).unwrap_or_default(),
            messages: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Writes a scene with nothing in it.
    fn write_scene(&self, folder: &str) {
        let folder = self.0.path().join(folder);
        fs::create_dir_all(&folder).unwrap();
        let scene = json!({ "general": { "orthogonalprojection": { "width": 96, "height": 54 } }, "objects": [] });
        fs::write(folder.join("scene.json"), scene.to_string()).unwrap();
        fs::write(folder.join("project.json"), r#"{ "type": "scene", "file": "scene.json" }"#).unwrap();
    }

    /// Records a run of the demo on Vulkan.
    fn record(&self) -> Value {
        self.run("hologram", "--backend vulkan --save saved.json").ends(0, "not gated");
        read_json(&self.0.path().join("saved.json"))[0].take()
    }

    /// Gates the same run against `record`, with some of its figures multiplied.
    fn gate(&self, record: &Value, factors: &[(&[&str], f64)]) -> Outcome {
        let mut record = record.clone();
        for &(names, factor) in factors {
            for &name in names {
                let scaled = record[name].as_f64().unwrap() * factor;
                record[name] = if record[name].is_u64() { json!(scaled as u64) } else { json!(scaled) };
            }
        }
        fs::write(self.0.path().join("edited.json"), json!([record]).to_string()).unwrap();
        self.run("hologram", "--backend vulkan --against edited.json")
    }
}

impl Outcome {
    #[track_caller]
    fn ends(self, status: i32, message: &str) -> Self {
        assert!(self.status == status && self.messages.contains(message), "status {}: {}", self.status, self.messages);
        self
    }

    /// The figures that the gate blamed.
    fn grown(&self) -> Vec<&str> {
        self.messages.lines().filter_map(|line| Some(line.trim().split_once(" grew ")?.0)).collect()
    }
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_run_reports_every_figure() {
    for backend in ["vulkan", "gles"] {
        let json = Desk::new().run("hologram", &format!("--backend {backend}")).ends(0, "not gated").json;
        assert_eq!([&json["scene"], &json["source"], &json["backend"]], ["hologram", "built-in", backend]);
        assert!(json["device"].is_string() && json["gaps"].is_array(), "{json}");
        let others = ["frame_ms_p99", "submit_ms", "unit_ms", "rss_peak_bytes"];
        for name in COUNTS.iter().chain(&TIMES).chain(&others).filter(|&&it| (it, backend) != ("fragments", "gles")) {
            assert!(json[name].as_f64() > Some(0.0), "{name} in {json}");
        }
    }
}

#[test]
fn the_gate_fails_when_a_count_grows_by_over_two_percent() {
    let desk = Desk::new();
    let record = desk.record();
    let any_time: (&[&str], f64) = (&TIMES, 1e6);
    desk.gate(&record, &[any_time, (&COUNTS, 0.99)]).ends(0, &format!("gate passed: {}", COUNTS.join(", ")));
    assert_eq!(desk.gate(&record, &[any_time, (&COUNTS, 0.97)]).ends(1, "the gate failed").grown(), COUNTS);

    let outcome = desk.gate(&record, &[any_time, (&["draws"], 0.97), (&["passes"], 2.0)]).ends(1, "edited.json");
    assert_eq!(outcome.grown(), ["draws"]);
    assert_eq!(outcome.json["draws"], record["draws"], "the figures are printed all the same");
}

#[test]
fn times_need_the_same_device_and_fragments_the_same_driver() {
    let desk = Desk::new();
    let mut record = desk.record();
    let factors: [(&[&str], f64); 2] = [(&TIMES, 1e-6), (&["fragments"], 0.5)];
    assert_eq!(desk.gate(&record, &factors).grown(), ["fragments", "frame_ms", "first_frame_ms"]);
    record["device"] = "another".into();
    assert_eq!(desk.gate(&record, &factors).grown(), ["fragments"]);
    record["driver"] = "another".into();
    desk.gate(&record, &factors).ends(0, "gate passed");
}

#[test]
fn a_baseline_keeps_one_record_a_workload_and_gates_no_other() {
    let desk = Desk::new();
    desk.write_scene("empty");
    for flags in ["", "--reference", ""] {
        assert_eq!(desk.run("empty", &format!("--save saved.json {flags}")).ends(0, "saved").json["source"], "file");
    }
    assert_eq!(read_json(&desk.0.path().join("saved.json")).as_array().unwrap().len(), 2);
    for flags in ["--exact", "--reference"] {
        desk.run("empty", &format!("--against saved.json {flags}")).ends(0, "not gated");
    }
}

#[test]
fn a_missing_or_damaged_baseline_is_an_error() {
    let desk = Desk::new();
    desk.run("hologram", "--against missing.json").ends(1, "missing.json");
    fs::write(desk.0.path().join("notes.txt"), "precious").unwrap();
    desk.run("hologram", "--save notes.txt").ends(1, "cannot read the baseline notes.txt");
    assert_eq!(fs::read(desk.0.path().join("notes.txt")).unwrap(), b"precious");
}

#[test]
fn miku_is_the_workshop_item_where_steam_has_it() {
    let desk = Desk::new();
    desk.write_scene(".local/share/Steam/steamapps/workshop/content/431960/3420277613");
    assert_eq!(desk.run("miku", "").ends(0, "not gated").json["source"], "workshop");
}

/// Without these records, the gate in `tools/test` would pass by gating nothing.
#[test]
fn the_committed_baseline_covers_the_stand_in_on_both_backends() {
    let records = read_json(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/baseline.json")));
    for backend in ["vulkan", "gles"] {
        let wanted = json!({ "scene": "miku", "source": "stand-in", "backend": backend, "size": "1920x1080" });
        let matches = |record: &Value| wanted.as_object().unwrap().iter().all(|(key, value)| record[key] == *value);
        assert!(records.as_array().unwrap().iter().any(matches), "no record of {wanted}");
    }
}

#[test]
fn tracy_says_which_capture_program_to_install() {
    Desk::new().run("hologram", "--tracy run.tracy").ends(1, "needs tracy-capture 0.14 on PATH");
}
