//! `emberglass inspect`: what content is, without a device.

use crate::flags::{ContentFlags, INPUT_HELP};
use anyhow::Result;
use clap::Args;
use emberglass_engine::Report;
use emberglass_engine::device::{Extent, Limits};
use emberglass_engine::formats::project::{Property, PropertyKind};
use emberglass_host::Input;
use emberglass_host::flags::{self, LimitsFlag};
use emberglass_host::terminal::{self, one_line};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Args)]
pub struct Inspect {
    #[arg(help = INPUT_HELP)]
    input: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also print the plan, with each pass's size, rate and bytes
    #[arg(long)]
    plan: bool,
    /// The size of the picture to plan for
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = flags::size)]
    size: Extent,
    #[command(flatten)]
    content: ContentFlags,
    #[command(flatten)]
    cap: LimitsFlag,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        let content = Input::resolve(&self.input)?.open()?;
        let (options, _leases) = self.content.options(&content, self.size)?;
        let limits = self.cap.limits.unwrap_or(Limits::DESKTOP);
        let report = content.inspect(&options, limits)?;
        let plan = self.plan.then(|| content.plan(&options, limits)).transpose()?;
        terminal::print(if self.json { format!("{:#}", as_json(&report, plan)) } else { as_text(&report, plan) })
    }
}

fn as_json(report: &Report, plan: Option<String>) -> Value {
    let mut json = json!({
        "kind": report.kind,
        "title": report.title,
        "complete": report.is_complete(),
        "gaps": report.gaps,
        "substitutes": report.substitutes,
        "properties": Value::from_iter(report.properties.iter().map(property_as_json)),
    });
    if let Some(plan) = plan {
        json["plan"] = plan.into();
    }
    json
}

fn property_as_json(Property { name, text, kind, value, condition, .. }: &Property) -> Value {
    let mut json = json!({ "name": name, "type": kind.name(), "text": text, "value": value, "condition": condition });
    match kind {
        PropertyKind::Slider(slider) => (json["min"], json["max"]) = (slider.min.into(), slider.max.into()),
        PropertyKind::Combo(options) => {
            json["options"] = options.iter().map(|it| json!({ "label": it.label, "value": it.value })).collect();
        }
        _ => {}
    }
    json
}

fn property_as_text(Property { name, text, kind, value, condition, .. }: &Property) -> Option<String> {
    let condition = condition.as_ref().map_or(String::new(), |condition| format!("; its control shows if {condition}"));
    match kind {
        PropertyKind::Group => Some(format!("[{text}]")),
        kind => kind.is_settable().then(|| format!("{name} = {value}, and takes {}{condition}", kind.allowed())),
    }
}

fn as_text(report: &Report, plan: Option<String>) -> String {
    let state = if report.is_complete() { "complete" } else { "incomplete" };
    let title = if report.title.is_empty() { "Untitled" } else { &report.title };
    let mut text = format!("{}: {}, {state}\n", one_line(title), report.kind);

    let properties = report.properties.iter().filter_map(property_as_text);
    for (heading, items) in
        [("Gaps", &report.gaps), ("Substitutes", &report.substitutes), ("Properties", &properties.collect())]
    {
        if !items.is_empty() {
            text += &format!("\n{heading}:\n");
            text.extend(items.iter().map(|item| format!("  {}\n", one_line(item))));
        }
    }
    text.extend(plan.map(|plan| format!("\nPlan:\n{plan}")));
    text
}
