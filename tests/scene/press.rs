//! Prints one grid of any layout. Places are in cells from its first corner.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use sudolens::puzzle::{Cage, Cell, Grid, Rule, Size};

use super::style::{Colour, Stroke};
use super::variants::are_adjacent;
use super::{Extra, Face, Page, Style, Variant, between};

type Place = (f32, f32);

const PEN: Colour = [30, 50, 150];
const TINTS: [Colour; 9] = [
    [250, 215, 40],
    [60, 150, 235],
    [240, 90, 100],
    [70, 185, 90],
    [170, 110, 220],
    [250, 250, 250],
    [245, 140, 30],
    [30, 195, 200],
    [125, 115, 105],
];
/// From the middle of one character to that of the next, in heights.
const ADVANCE: f32 = 0.74;
const CAGE_WIDTH: f32 = 0.024;

pub struct Press<'a> {
    pub page: &'a mut Page,
    pub corner: (f32, f32),
    pub pitch: f32,
    pub style: Style,
    pub variant: &'a Variant,
}

impl Press<'_> {
    pub fn print(&mut self, extra: Option<Extra>) {
        let (Variant { layout, givens, .. }, style) = (self.variant, self.style);
        let is_jigsaw = layout.has(Rule::Jigsaw);
        let cages = layout.cages().iter().map(|cage| cage.cells.clone()).collect_vec();
        self.shade(extra);
        if is_jigsaw && style.has_jigsaw_colours {
            self.colour(&layout.regions().cells());
        }
        if extra == Some(Extra::KenKen) {
            self.rule(|[one, other]| layout.cage_of(one) != layout.cage_of(other));
            return layout.cages().iter().for_each(|cage| self.operation(cage));
        }
        match style.cage {
            Some(stroke) => layout.cages().iter().for_each(|cage| self.outline(cage, stroke)),
            None => self.colour(&cages),
        }
        if extra == Some(Extra::Thermometers) {
            self.thermometers();
        }
        if let Some(stroke) = style.diagonal.filter(|_| layout.has(Rule::Diagonal)) {
            let side = self.size().side() as f32;
            for ends in [[(0.0, 0.0), (side, side)], [(side, 0.0), (0.0, side)]] {
                self.stroke(ends, stroke, style.widths[0], 0.6);
            }
        }
        let has_lines = !is_jigsaw || style.has_jigsaw_lines;
        self.rule(|edge| {
            has_lines && !edge.map(|cell| layout.regions().of(cell)).iter().all_equal()
        });
        if extra == Some(Extra::Dots) {
            self.dots();
        }
        layout.cages().iter().for_each(|cage| self.label(cage, &cage.sum.to_string()));
        // Givens leave room for the sums.
        let height = if cages.is_empty() { style.height } else { style.height.min(0.44) };
        for (cell, digit) in givens.filled() {
            let name = layout.symbols().name(digit);
            let height = if layout.size() > Size::CLASSIC { 0.85 * height } else { height };
            self.text(&name, style.face, middle(cell), height, style.ink);
        }
    }

    pub fn play(&mut self, entries: &Grid) {
        let rng = &mut Rng::with_seed(entries.count() as u64);
        for (cell, digit) in entries.filled() {
            let (name, (x, y)) = (self.variant.layout.symbols().name(digit), middle(cell));
            let at = (x + between(rng, -0.06, 0.08), y + between(rng, -0.03, 0.08));
            self.text(&name, Face::Hand, at, between(rng, 0.45, 0.58), PEN);
        }
    }

    fn size(&self) -> Size {
        self.variant.layout.size()
    }

    fn value(&self, cell: Cell) -> u8 {
        self.variant.solution[cell].unwrap().get()
    }

    fn shade(&mut self, extra: Option<Extra>) {
        let (layout, side) = (&self.variant.layout, self.size().side() as u8);
        for cell in self.size().cells() {
            let (row, column) = (cell.row(), cell.column());
            let is_on_diagonal = row == column || row + column == side + 1;
            if layout.has(Rule::Diagonal) && self.style.diagonal.is_none() && is_on_diagonal
                || layout.has(Rule::Windoku) && row % 4 != 1 && column % 4 != 1
                || extra == Some(Extra::Decoration) && layout.regions().of(cell) % 2 == 0
                || extra == Some(Extra::Highlight) && (row == 2 || column == side - 2)
            {
                self.fill(cell, self.style.shade, 1.0);
            }
        }
    }

    /// Gives each group the first colour that none of its neighbours has.
    fn colour(&mut self, groups: &[Vec<Cell>]) {
        let mut tints = Vec::new();
        for group in groups {
            let touches =
                |other: &[Cell]| iproduct!(group, other).any(|(&a, &b)| are_adjacent(a, b));
            let near = groups.iter().zip(&tints).filter(|(other, _)| touches(other));
            let taken = near.map(|(_, &tint)| tint).collect_vec();
            let tint = TINTS.into_iter().find(|tint| !taken.contains(tint)).unwrap();
            group.iter().for_each(|&cell| self.fill(cell, tint, self.style.tint));
            tints.push(tint);
        }
    }

    fn rule(&mut self, is_thick: impl Fn([Cell; 2]) -> bool) {
        let ([thin, thick, border], side) = (self.style.widths, self.size().side() as f32);
        for edge in self.size().edges() {
            let [(x, y), (other_x, other_y)] = edge.map(middle);
            let ends = [(other_x - 0.5, other_y - 0.5), (x + 0.5, y + 0.5)];
            let (width, strength) =
                if is_thick(edge) { (thick, 1.0) } else { (thin, self.style.thin) };
            self.stroke(ends, Stroke::Solid, width, strength);
        }
        let corners = [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side), (0.0, 0.0)];
        for &ends in corners.array_windows() {
            self.stroke(ends, Stroke::Solid, border, 1.0);
        }
    }

    /// Leaves a gap for the sum.
    fn outline(&mut self, cage: &Cage, stroke: Stroke) {
        let (inset, height) = (self.style.inset, self.style.sum_height);
        let holds = |at: Place| cage.cells.iter().any(|&cell| middle(cell) == at);
        let sum_width = ADVANCE * height * cage.sum.to_string().len() as f32;
        let outwards = [(0.0, -1.0), (-1.0, 0.0), (0.0, 1.0), (1.0, 0.0_f32)];
        for (&cell, (out_x, out_y)) in iproduct!(&cage.cells, outwards) {
            let (x, y) = middle(cell);
            let place = |out: f32, along: f32| {
                (x + out * out_x + along * out_y.abs(), y + out * out_y + along * out_x.abs())
            };
            let reach = |along: f32| match (holds(place(0.0, along)), holds(place(1.0, along))) {
                (false, _) => 0.5 - inset,
                (true, false) => 0.5,
                (true, true) => 0.5 + inset,
            };
            let gap = match (cell == cage.cells[0], out_x, out_y) {
                (true, _, -1.0) => sum_width + 0.04,
                (true, -1.0, _) => height + 0.04,
                _ => 0.0,
            };
            if !holds(place(1.0, 0.0)) {
                let ends = [gap - reach(-1.0), reach(1.0)].map(|along| place(0.5 - inset, along));
                self.stroke(ends, stroke, CAGE_WIDTH, 0.9);
            }
        }
    }

    fn label(&mut self, cage: &Cage, text: &str) {
        let (Style { sum_face, sum_height, inset, ink, .. }, (x, y)) =
            (self.style, middle(cage.cells[0]));
        let (first, width) =
            (inset.max(0.1) - 0.52, ADVANCE * sum_height * text.chars().count() as f32);
        let at = (x + first + width / 2.0, y + first + sum_height / 2.0);
        self.text(text, sum_face, at, sum_height, ink);
    }

    fn operation(&mut self, cage: &Cage) {
        let values = cage.cells.iter().map(|&cell| u32::from(self.value(cell))).collect_vec();
        let text = match values[..] {
            [only] => only.to_string(),
            [one, other] if cage.sum % 2 == 1 => format!("{}−", one.abs_diff(other)),
            [_, _] | [_, _, _] => format!("{}×", values.iter().product::<u32>()),
            _ => format!("{}+", cage.sum),
        };
        self.label(cage, &text);
    }

    /// Digits rise from each bulb.
    fn thermometers(&mut self) {
        let mut free = self.size().cells().collect_vec();
        for bulb in self.size().cells().step_by(5) {
            let next = |&from: &Cell| {
                let rises =
                    |&to: &Cell| are_adjacent(from, to) && self.value(to) > self.value(from);
                free.iter().copied().filter(rises).min_by_key(|&to| self.value(to))
            };
            let path = std::iter::successors(Some(bulb), next).collect_vec();
            if path.len() > 2 && free.contains(&bulb) {
                free.retain(|cell| !path.contains(cell));
                self.disc(middle(bulb), 0.36, self.style.shade);
                for ends in path.array_windows().map(|step: &[Cell; 2]| step.map(middle)) {
                    let [from, to] = ends.map(|end| self.on_page(end));
                    self.page.line(from, to, 0.26 * self.pitch, self.style.shade, 1.0);
                }
            }
        }
    }

    fn dots(&mut self) {
        for [one, other] in self.size().edges() {
            if self.value(one).abs_diff(self.value(other)) == 1 {
                let [(x, y), (other_x, other_y)] = [one, other].map(middle);
                let at = (x.midpoint(other_x), y.midpoint(other_y));
                self.disc(at, 0.13, self.style.lines);
                self.disc(at, 0.1, [240; 3]);
            }
        }
    }

    fn on_page(&self, (x, y): Place) -> (f32, f32) {
        (self.corner.0 + x * self.pitch, self.corner.1 + y * self.pitch)
    }

    fn fill(&mut self, cell: Cell, colour: Colour, strength: f32) {
        let (x, y) = middle(cell);
        let [from, to] = [-0.5, 0.5].map(|half| self.on_page((x + half, y + half)));
        self.page.fill(
            (from.0.round(), from.1.round()),
            (to.0.round(), to.1.round()),
            colour,
            strength,
        );
    }

    fn disc(&mut self, middle: Place, radius: f32, colour: Colour) {
        let middle = self.on_page(middle);
        self.page.line(middle, middle, 2.0 * radius * self.pitch, colour, 1.0);
    }

    fn stroke(&mut self, ends: [Place; 2], stroke: Stroke, width: f32, strength: f32) {
        let [from, to] = ends.map(|end| self.on_page(end));
        let length = (to.0 - from.0).hypot(to.1 - from.1) / self.pitch;
        let (dash, period) = match stroke {
            Stroke::Solid => (length, length),
            // Each dash has round ends.
            Stroke::Broken(dash, period) => ((dash - width).max(0.0), period),
        };
        let at = |along: f32| {
            let share = (along / length).min(1.0);
            (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
        };
        for start in (0..(length / period).ceil() as usize).map(|count| count as f32 * period) {
            self.page.line(
                at(start),
                at(start + dash),
                width * self.pitch,
                self.style.lines,
                strength,
            );
        }
    }

    /// Centred on `at`.
    fn text(&mut self, text: &str, face: Face, (x, y): Place, height: f32, ink: Colour) {
        let middle = (text.chars().count() - 1) as f32 / 2.0;
        for (place, character) in text.chars().enumerate() {
            let at = self.on_page((x + (place as f32 - middle) * ADVANCE * height, y));
            self.page.write(character, face, at, height * self.pitch, ink);
        }
    }
}

fn middle(cell: Cell) -> Place {
    (f32::from(cell.column()) - 0.5, f32::from(cell.row()) - 0.5)
}
