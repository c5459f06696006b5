//! Turns images that are each written once into steps that overwrite memory.
//!
//! A draw works in place on the image under it whenever nothing will read that image again, and on a copy otherwise.
//! A run of such versions is a chain, and each chain lives in one target.

use super::slots::{self, Chain};
use super::{Action, Carried, Place, Plan, PlannedTexture, Step, Traffic, call, traffic};
use crate::blending::ColorRange;
use crate::{Draw, Graph, ImageId, Op, Rate, Rules, region};
use emberglass_device::{Load, Rect};
use std::sync::Arc;

pub(super) fn schedule(graph: &Graph, rules: Rules) -> Plan {
    let rates = if rules.hoist { paces(graph) } else { vec![Rate::Frame; graph.len()] };
    let mut scheduler = Scheduler {
        graph,
        places: vec![None; graph.len()],
        readers_left: graph.reader_counts(),
        chains: Vec::new(),
        plan: Plan {
            targets: Vec::new(),
            textures: Vec::new(),
            steps: Vec::new(),
            vertices: Vec::new(),
            output: 0,
            histories: graph.histories.iter().map(|history| Carried { key: history.key, target: 0 }).collect(),
            swaps: Vec::new(),
            inputs: graph.inputs.clone(),
            restless: !rules.hoist || !graph.histories.is_empty(),
        },
    };

    // What never changes comes first, so that its scratch targets are free again before the frame proper begins.
    let mut order: Vec<ImageId> = graph.ids().collect();
    order.sort_by_key(|id| rates[id.index()] != Rate::Never);
    let needs_memory = blanks_that_are_read(graph);
    for id in order.into_iter().filter(|&id| !graph[id].is_blank() || needs_memory[id.index()]) {
        scheduler.place(id, &rates);
    }

    let carried: Vec<[usize; 2]> = (graph.histories.iter())
        .map(|history| [scheduler.chain_of(history.previous), scheduler.carry(history.next)])
        .collect();
    scheduler.pin_output(&rates[graph.output.index()]);
    if rules.hoist {
        scheduler.restore_only_damage();
    }
    slots::assign(scheduler.plan, &scheduler.chains, &carried, rules.alias)
}

/// When each image is really drawn: one that is not kept is drawn again for its readers.
fn paces(graph: &Graph) -> Vec<Rate> {
    let mut rates = graph.rates();
    for id in graph.ids().rev() {
        for image in graph[id].reads().filter(|&image| !graph[image].cached) {
            rates[image.index()] = rates[image.index()].clone().or(&rates[id.index()]);
        }
    }
    rates
}

/// A blank image needs a target of its own only if it is read by something other than a pass that starts from it.
fn blanks_that_are_read(graph: &Graph) -> Vec<bool> {
    let mut read = vec![false; graph.len()];
    for image in graph.ids().flat_map(|id| graph[id].sampled()).chain(graph.results()) {
        read[image.index()] = true;
    }
    read
}

/// Until [`slots::assign`] runs, the plan's targets are indices into `chains`.
struct Scheduler<'a> {
    graph: &'a Graph,
    places: Vec<Option<Place>>,
    readers_left: Vec<u32>,
    chains: Vec<Chain>,
    plan: Plan,
}

impl Scheduler<'_> {
    fn place(&mut self, id: ImageId, rates: &[Rate]) {
        let (node, rate) = (&self.graph[id], &rates[id.index()]);
        for image in node.reads() {
            self.readers_left[image.index()] -= 1;
        }
        let chain = match &node.op {
            Op::Texture(texture) => {
                let planned = PlannedTexture {
                    upload: texture.upload.clone(),
                    page: texture.page,
                    revision: texture.revision,
                    setup_only: true,
                };
                self.places[id.index()] = Some(Place::Texture(self.plan.textures.len()));
                return self.plan.textures.push(planned);
            }
            Op::History => {
                let chain = self.new_chain(id);
                self.chains[chain].is_history = true;
                chain
            }
            Op::Undefined | Op::Clear(_) => self.start_from(id, id, rate),
            Op::Copy(source) => self.start_from(*source, id, rate),
            Op::Draw { onto, draw } => {
                let chain = match rates[onto.index()] == *rate && self.can_overwrite(*onto, draw) {
                    true => self.chain_of(*onto),
                    false => self.start_from(*onto, id, rate),
                };
                self.draw(id, draw, chain, rate);
                chain
            }
        };
        self.chains[chain].is_exclusive |= node.cached;
        self.places[id.index()] = Some(Place::Target(chain));
    }

    fn can_overwrite(&self, onto: ImageId, draw: &Draw) -> bool {
        let node = &self.graph[onto];
        !node.is_blank()
            && !node.cached
            && self.readers_left[onto.index()] == 0
            && draw.textures.iter().all(|texture| texture.image != onto)
    }

    fn chain_of(&self, image: ImageId) -> usize {
        match self.places[image.index()] {
            Some(Place::Target(chain)) => chain,
            _ => unreachable!("only a target that has been scheduled is drawn on, copied or carried"),
        }
    }

    fn new_chain(&mut self, id: ImageId) -> usize {
        let node = &self.graph[id];
        self.chains.push(Chain::new(node.label.clone(), node.buffer));
        self.chains.len() - 1
    }

    /// A new chain for `id` that begins with the pixels of `base`.
    fn start_from(&mut self, base: ImageId, id: ImageId, rate: &Rate) -> usize {
        let chain = self.new_chain(id);
        let (node, format) = (&self.graph[id], self.graph[id].buffer.format);
        let region = node.visible.unwrap_or(node.buffer.size.into());
        let (action, traffic) = match self.graph[base].op {
            Op::Undefined => (Action::Begin(Load::Discard), Traffic::default()),
            Op::Clear(color) => {
                // Drivers round a tie either way, and the optimiser has assumed one.
                let stored = ColorRange::point(color).stored(format).as_point().unwrap_or(color);
                (Action::Begin(Load::Clear(stored)), traffic::of_clear(node.buffer))
            }
            _ => (Action::Copy { source: self.chain_of(base), region }, traffic::of_copy(region, format)),
        };
        self.plan.steps.push(Step { label: node.label.clone(), rate: rate.clone(), target: chain, action, traffic });
        chain
    }

    fn draw(&mut self, id: ImageId, draw: &Draw, chain: usize, rate: &Rate) {
        let node = &self.graph[id];
        let place = |image: ImageId| self.places[image.index()].expect("an image is scheduled before its readers");
        let call = call::build(node, draw, place, &mut self.plan.vertices);
        let (action, traffic) = (Action::Draw(Box::new(call)), traffic::of_draw(self.graph, node, draw));
        self.plan.steps.push(Step { label: node.label.clone(), rate: rate.clone(), target: chain, action, traffic });
        if draw.blend.is_some() || draw.placement().is_none() {
            self.chains[chain].stale.extend(draw.reach(node.buffer.size));
        }
        self.chains[chain].drawn.extend(draw.reach(node.buffer.size));
    }

    /// A chain that holds `next` when the frame ends, and that is free to trade places with a history.
    fn carry(&mut self, next: ImageId) -> usize {
        let mut chain = self.chain_of(next);
        if self.chains[chain].is_exclusive || self.chains[chain].is_carried {
            chain = self.start_from(next, next, &Rate::Frame);
        }
        self.chains[chain].is_carried = true;
        chain
    }

    /// The picture's target never changes, so that a host can show it again at any time.
    fn pin_output(&mut self, rate: &Rate) {
        let output = self.graph.output;
        let mut chain = self.chain_of(output);
        if self.chains[chain].is_history || self.chains[chain].is_carried {
            chain = self.start_from(output, output, rate);
        }
        self.chains[chain].is_exclusive = true;
        self.plan.output = chain;
    }

    /// The picture outlives the frame. So if it begins as a copy of something still, then after the first frame only
    /// the pixels that the frame both changes and reads have to be copied again.
    fn restore_only_damage(&mut self) {
        let (steps, output) = (&mut self.plan.steps, self.plan.output);
        let Some(first) = steps.iter().position(|step| step.target == output) else { return };
        let Action::Copy { source, .. } = steps[first].action else { return };
        if steps[first].rate == Rate::Never
            || steps.iter().any(|step| step.target == source && step.rate != Rate::Never)
        {
            return;
        }
        let chain = &self.chains[output];
        if self.chains[source].is_history {
            return;
        }
        let is_read_midway = steps.iter().any(|step| slots::reads(step).any(|chain| chain == output));
        let damage: Option<Rect> = region::hull(if is_read_midway { &chain.drawn } else { &chain.stale }.clone());
        if damage == Some(chain.buffer.size.into()) {
            return;
        }
        let whole = Step { rate: Rate::Never, label: Arc::clone(&steps[first].label), ..steps[first].clone() };
        match damage {
            Some(region) => {
                steps[first].action = Action::Copy { source, region };
                steps[first].traffic = traffic::of_copy(region, chain.buffer.format);
            }
            None => drop(steps.remove(first)),
        }
        steps.insert(steps.partition_point(|step| step.rate == Rate::Never), whole);
    }
}
