//! Random control flow over small integers, which leaves rounding no say.

use fastrand::Rng;

/// What may be jumped out of.
#[derive(Clone, Copy)]
struct Scope {
    depth: u32,
    in_loop: bool,
    may_call: bool,
}

/// The functions and the body of a fragment shader.
pub fn generate(seed: u64) -> (String, String) {
    let mut writer = Writer(Rng::with_seed(seed));
    let [inner, outer] = [false, true].map(|may_call| writer.block(Scope { depth: 3, in_loop: false, may_call }));
    let functions = format!(
        "int cells[4];
        int inner(inout int a, int b) {{ int c = 2; {inner} return c; }}
        int outer(inout int a, inout int b) {{ int c = int(gain.w); {outer} return c; }}"
    );
    let body = "int a = int(uv.x * 8.0), b = int(uv.y * 8.0);
        for (int i = 0; i < 4; i++) cells[i] = i;
        int c = outer(a, b);
        int sum = cells[0] + 3 * cells[1] + 5 * cells[2] + 7 * cells[3] + int(uv.x * 8.0);
        color = vec4(a, b, c & 15, sum & 15) / 16.0;";
    (functions, body.to_owned())
}

struct Writer(Rng);

impl Writer {
    fn variable(&mut self) -> &'static str {
        ["a", "b", "c"][self.0.usize(..3)]
    }

    fn place(&mut self) -> String {
        if self.0.u8(..4) == 0 { format!("cells[{} & 3]", self.variable()) } else { self.variable().to_owned() }
    }

    /// A number from 0 to 15.
    fn number(&mut self) -> String {
        let (a, b, constant) = (self.place(), self.place(), self.0.u8(1..8));
        match self.0.u8(..7) {
            0 => constant.to_string(),
            1 => format!("(({a} + {b}) & 15)"),
            2 => format!("(({a} * {constant} + 1) % 13)"),
            3 => format!("({a} / ({b} + 1))"),
            4 => format!("abs({a} - {b})"),
            5 => format!("max({a} >> 1, {b})"),
            _ => format!("({} ? {a} : {constant})", self.condition()),
        }
    }

    fn condition(&mut self) -> String {
        match self.0.u8(..8) {
            0 => format!("({} && {})", self.condition(), self.condition()),
            1 => format!("(!{} || {})", self.condition(), self.condition()),
            _ => format!(
                "({} {} {})",
                self.place(),
                ["<", "<=", ">", ">=", "==", "!="][self.0.usize(..6)],
                self.number()
            ),
        }
    }

    fn block(&mut self, scope: Scope) -> String {
        (0..self.0.u32(1..=scope.depth + 1)).map(|_| self.statement(scope) + "\n").collect()
    }

    fn statement(&mut self, scope: Scope) -> String {
        let Scope { depth, in_loop, may_call } = scope;
        let nested = Scope { depth: depth.saturating_sub(1), ..scope };
        match self.0.u8(..12) {
            0 | 1 if depth > 0 => {
                format!("if {} {{ {} }} else {{ {} }}", self.condition(), self.block(nested), self.block(nested))
            }
            2 | 3 if depth > 0 => {
                let limit = if self.0.bool() { "2" } else { "int(uv.y * 3.0)" };
                let body = self.block(Scope { in_loop: true, ..nested });
                format!("for (int i = 0; i < {limit}; i++) {{ {body} }}")
            }
            4 if depth > 0 => {
                let [first, second, third] = [(); 3].map(|()| self.statement(Scope { depth: 0, ..scope }));
                let selector = self.variable();
                format!("switch ({selector} & 3) {{ case 0: {first} case 2: {second} break; default: {third} }}")
            }
            5..8 if in_loop => format!("if {} {};", self.condition(), ["break", "continue"][self.0.usize(..2)]),
            8 => format!("if ({} && {}) return {};", self.condition(), self.condition(), self.number()),
            9 if may_call => format!("c = inner({}, {});", ["a", "b"][self.0.usize(..2)], self.number()),
            _ => format!("{} = {};", self.place(), self.number()),
        }
    }
}
