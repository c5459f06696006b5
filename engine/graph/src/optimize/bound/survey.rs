//! The forward half of Bound: what each tile of each image can hold, and what each draw does there.

use super::grid;
use crate::blending::ColorRange;
use crate::optimize::knowledge::{self, Knowledge};
use crate::summary::{TileRanges, footprint};
use crate::{Domain, Draw, Geometry, Graph, ImageId, Input, Op, Placement, Summary, region};
use emberglass_device::{Extent, Rect};
use emberglass_kernel::{Interval, Kernel, Ranges};
use rayon::prelude::*;
use std::array::from_fn;
use std::sync::Arc;

/// A history that is still spreading after this many rounds is taken to reach everywhere.
const ROUNDS: usize = 3;
/// A sprite sheet with more frames than this is bounded as a whole.
const MOST_STATES: usize = 64;

/// What a draw does in one tile.
#[derive(Clone, Debug)]
pub(super) struct Visit {
    /// The part of the tile that the draw reaches.
    pub pixels: Rect,
    /// It leaves the tile as it was.
    pub is_idle: bool,
    /// Nothing that was in the tile shows through.
    pub hides: bool,
    /// Tiles with the same signature narrow the kernel in the same way.
    pub signature: Option<u64>,
    /// The texels that it may read from each of its textures.
    pub footprints: Vec<Option<Rect>>,
}

pub(super) struct Survey {
    contents: Vec<Arc<Summary>>,
    /// For each draw, one entry for each tile: `None` where it does not reach.
    pub visits: Vec<Vec<Option<Visit>>>,
}

impl Survey {
    pub fn of(graph: &Graph) -> Self {
        let mut survey = Self { contents: vec![Arc::default(); graph.len()], visits: vec![Vec::new(); graph.len()] };
        let mut is_stale = vec![true; graph.len()];
        for history in &graph.histories {
            let buffer = graph[history.previous].buffer;
            survey.contents[history.previous.index()] =
                uniform(buffer.size, ColorRange::point([0.0; 4]).stored(buffer.format));
        }
        for round in 1.. {
            for id in graph.ids() {
                is_stale[id.index()] |= graph[id].reads().any(|image| is_stale[image.index()]);
                if is_stale[id.index()] {
                    survey.update(graph, id);
                }
            }
            is_stale.fill(false);
            for history in &graph.histories {
                is_stale[history.previous.index()] =
                    survey.widen(graph, history.previous, history.next, round >= ROUNDS);
            }
            if !is_stale.contains(&true) {
                break;
            }
        }
        survey
    }

    /// Makes a history's bounds hold what comes round to it, and says whether that changed them.
    fn widen(&mut self, graph: &Graph, previous: ImageId, next: ImageId, everywhere: bool) -> bool {
        let buffer = graph[previous].buffer;
        let any = ColorRange::of_format(buffer.format);
        let (assumed, found) = (self.contents[previous.index()].tiles(), self.contents[next.index()].tiles());
        let widened: Vec<ColorRange> = (assumed.iter().zip(found))
            .map(|(assumed, found)| {
                ColorRange(from_fn(|it| if found[it].within(assumed[it]) { assumed[it] } else { any[it] }))
            })
            .collect();
        let has_changed = widened != assumed;
        if has_changed {
            self.contents[previous.index()] =
                if everywhere { uniform(buffer.size, any) } else { tiled(buffer.size, widened) };
        }
        has_changed
    }

    fn update(&mut self, graph: &Graph, id: ImageId) {
        let node = &graph[id];
        let (size, format) = (node.buffer.size, node.buffer.format);
        self.contents[id.index()] = match &node.op {
            Op::History => return,
            Op::Texture(texture) => texture.summary.clone().unwrap_or_else(|| uniform(size, node.range)),
            Op::Undefined => uniform(size, ColorRange::of_format(format)),
            Op::Clear(color) => uniform(size, ColorRange::point(*color).stored(format)),
            Op::Copy(source) => Arc::clone(&self.contents[source.index()]),
            Op::Draw { onto, draw } => {
                let (tiles, visits) = self.visit(graph, id, *onto, draw);
                self.visits[id.index()] = visits;
                tiled(size, tiles)
            }
        };
    }

    fn visit(&self, graph: &Graph, id: ImageId, onto: ImageId, draw: &Draw) -> (Vec<ColorRange>, Vec<Option<Visit>>) {
        let (size, format) = (graph[id].buffer.size, graph[id].buffer.format);
        let (grid, reach) = (grid(size), region::hull(draw.reach(size)));
        let examiner = self.examiner(graph, id, draw);
        let anywhere = knowledge::color_of(graph, draw);
        let whole_textures: Vec<_> = draw.textures.iter().map(|it| Some(graph[it.image].buffer.size.into())).collect();

        let tiles = self.contents[onto.index()].tiles().par_iter().enumerate();
        let visited = tiles.map_init(Ranges::new, |ranges, (tile, &under)| {
            let Some(pixels) = reach.and_then(|reach| region::intersection(reach, grid.tile(tile))) else {
                return (under, None);
            };
            let (color, signature, footprints) = match &examiner {
                Some(examiner) => examiner.examine(ranges, pixels),
                None => (anywhere, None, whole_textures.clone()),
            };
            let color = color.clamped(format);
            let fills = examiner.is_some() && pixels == grid.tile(tile);
            let is_idle = color.is_idle(under, draw.blend, format);
            let drawn = color.drawn_on(under, draw.blend, format);
            let result = match draw.geometry {
                _ if is_idle => under,
                Geometry::Instances(_) => graph[id].range,
                Geometry::Quad(_) if fills => drawn,
                Geometry::Quad(_) => drawn.hull(under),
            };
            let hides = fills && !is_idle && color.simplify(draw.blend).is_none();
            (result, Some(Visit { pixels, is_idle, hides, signature, footprints }))
        });
        visited.unzip()
    }

    /// `None` unless the draw is a known kernel that stands upright and still.
    pub fn examiner<'a>(&'a self, graph: &'a Graph, id: ImageId, draw: &'a Draw) -> Option<Examiner<'a>> {
        let (kernel, placement) = (draw.kernel()?, draw.placement().filter(|placement| placement.is_upright())?);
        let mut inputs =
            kernel.inputs().into_iter().map(|float| &graph.inputs.all()[graph.inputs.holding(float).index()]);
        let stepped = inputs.find_map(|input| match &input.domain {
            Domain::States(states) if states.len() <= MOST_STATES => Some((input, &states[..])),
            _ => None,
        });
        Some(Examiner { survey: self, graph, draw, kernel, placement, size: graph[id].buffer.size, stepped })
    }
}

/// Bounds one draw over any rectangle of its target.
pub(super) struct Examiner<'a> {
    survey: &'a Survey,
    graph: &'a Graph,
    draw: &'a Draw,
    kernel: &'a Kernel,
    placement: Placement,
    size: Extent,
    /// An input whose states are bounded one at a time, since between them lies the rest of a sprite sheet.
    stepped: Option<(&'a Input, &'a [Vec<f32>])>,
}

impl Examiner<'_> {
    fn examine(&self, ranges: &mut Ranges, pixels: Rect) -> (ColorRange, Option<u64>, Vec<Option<Rect>>) {
        let mut footprints = vec![None; self.draw.textures.len()];
        let mut color_with = |held| {
            self.evaluate(ranges, self.kernel, pixels, held, &mut footprints);
            ColorRange(self.kernel.color().map(|value| ranges.of(value)))
        };
        let (color, can_narrow) = match self.stepped {
            Some((input, states)) => {
                let colors = states.iter().map(|state| color_with(Some((input, &state[..]))));
                (colors.reduce(ColorRange::hull).unwrap_or(ColorRange::ANY), false)
            }
            None => (color_with(None), true),
        };
        (color, can_narrow.then(|| ranges.signature(self.kernel)), footprints)
    }

    /// A kernel over the draw's textures, as it simplifies in `pixels`.
    pub fn narrow(&self, ranges: &mut Ranges, kernel: &Kernel, pixels: Rect) -> Kernel {
        self.evaluate(ranges, kernel, pixels, None, &mut vec![None; self.draw.textures.len()]);
        ranges.narrow(kernel)
    }

    fn evaluate(
        &self,
        ranges: &mut Ranges,
        kernel: &Kernel,
        pixels: Rect,
        held: Option<(&Input, &[f32])>,
        footprints: &mut [Option<Rect>],
    ) {
        let [from, to] = region::corners(pixels).map(|corner| corner.as_vec2());
        let [a, b] = [from + 0.5, to - 0.5].map(|centre| self.placement.coord_at(centre, self.size));
        let coord = [0, 1].map(|axis| Interval::new(a[axis].min(b[axis]), a[axis].max(b[axis])));
        let sample = |number: usize, uv| {
            let texture = self.draw.textures[number];
            let texels = footprint(uv, self.graph[texture.image].buffer.size, texture.sampler);
            footprints[number] = region::hull(footprints[number].into_iter().chain([texels]));
            self.survey.contents[texture.image.index()].sample(uv, texture.sampler)
        };
        ranges.evaluate(kernel, coord, &mut Knowledge { inputs: &self.graph.inputs, held, sample });
    }
}

fn uniform(size: Extent, range: ColorRange) -> Arc<Summary> {
    tiled(size, vec![range; grid(size).len()])
}

fn tiled(size: Extent, tiles: Vec<ColorRange>) -> Arc<Summary> {
    Arc::new(TileRanges::new(grid(size), tiles).into())
}
