"""Seeded random array programs, from the grammar in array_forms.py.

Sizes are variables, and a program runs a few times with different ones, so that plans and what
weft has learnt about a line are reused where they may not fit.
"""

import math
import random
import re

from differential import array_forms as grammar

Shape = tuple[str, ...]  # the variables that hold the extents, or "1"

# Around vector widths, GPU subgroups, interpreter blocks, strips and the runs of folds.
EXTENTS = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 45, 46, 63, 64, 65, 70, 127, 129, 255]
EXTENTS += [256, 257, 600, 1023, 1025, 2047, 2048, 2049, 4096, 4097, 9000, 33000, 66000]
# For each remainder of the seed: the size from which arrays are recorded, and their sizes.
SCALES = [(2, 2, 200)] * 3 + [(2, 100, 3000), (40, 30, 300), (40, 30, 300)]
SCALES = [*SCALES, (2048, 2000, 4200), (2048, 2000, 4200), (2048, 2000, 4200)] * 2
SCALES += [(2, 2, 200), (2048, 8000, 70_000)]
KINDS = ["real"] * 5 + ["whole"] * 4 + ["mask", "integer", "integer", "complex"]
KINDS = [*KINDS, *KINDS, "half", "text"]
PLACEHOLDER = re.compile(r"<([a-z]+)([?~.]?)>|\$([a-z]+)(2?)")


def fuse_from(seed: int) -> int:
    return SCALES[seed % len(SCALES)][0]


class Program:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.variables: dict[str, tuple[str, Shape]] = {}
        self.extents: dict[str, str] = {}
        self.is_narrow = self.chance(0.6)
        self.favourites: dict[str, list[str]] = {}
        self.integer = self.random.choice(grammar.WORDS["other"])
        _, self.fewest, self.most = SCALES[seed % len(SCALES)]
        layouts = ["m n", "m n", "m n", "m m", "m 1", "1 m", "m n p", "m n p", "m 1 n"]
        self.shape = tuple(self.random.choice(layouts).split())

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def choose(self, options: list[str]) -> str:
        """A narrow program keeps to a few of each list, which then meet again and again."""
        if not self.is_narrow or len(options) < 8:
            return self.random.choice(options)
        if (key := options[0] + options[-1]) not in self.favourites:
            self.favourites[key] = self.random.sample(options, self.random.randint(2, 6))
        return self.random.choice(self.favourites[key])

    def sizes(self) -> list[int]:
        """Values for m, n and p."""
        while True:
            chosen = {name: self.random.choice(EXTENTS) for name in "mnp"}
            count = math.prod(chosen.get(name, 1) for name in self.shape)
            if self.fewest <= count <= self.most:
                return [0 if self.chance(0.02) else extent for extent in chosen.values()]

    def extent(self, expression: str) -> str:
        if expression not in self.extents:
            self.extents[expression] = f"e{len(self.extents)}"
            self.lines.append(f"{self.extents[expression]} = {expression};")
        return self.extents[expression]

    def define(self, expression: str, kind: str, shape: Shape) -> str:
        name = f"{kind[0]}{len(self.variables) + 100}"
        self.variables[name] = kind, shape
        self.lines.append(f"{name} = {expression};")
        return name

    def variable(self, kind: str, shape: Shape) -> str:
        names = [name for name, own in self.variables.items() if own == (kind, shape)]
        if names and self.chance(0.93):
            return self.random.choice(names[-3:])
        name = self.define(self.pick(grammar.SOURCES[kind], kind, shape, 0), kind, shape)
        if self.chance(0.5):
            self.lines.append(f"stored({name});")
        return name

    def expression(self, kind: str, shape: Shape, depth: int) -> str:
        has_variables = kind in grammar.SOURCES
        if depth <= 0 or self.chance(0.3):
            if has_variables:
                return self.variable(kind, shape)
            if kind == "smooth":
                return "x"
        forms = grammar.MOVES if has_variables and self.chance(0.22) else grammar.FORMS[kind]
        return f"({self.pick(forms, kind, shape, depth - 1)})"

    def pick(self, forms: list[str], kind: str, shape: Shape, depth: int) -> str:
        return self.fill(self.choose(forms), kind, shape, depth)

    def fill(self, form: str, same: str, shape: Shape, depth: int) -> str:
        rank = len(shape)
        dim = self.random.choice([d for d in range(rank) if shape[d] != "1"] * 9 + [0])
        swap = list(range(rank))
        other = (dim + self.random.randrange(1, rank)) % rank
        swap[dim], swap[other] = other, dim
        bound: dict[str, str] = {}

        def spelled(text: str) -> str:
            before, after = ":, " * dim, ", :" * (rank - 1 - dim)
            text = re.sub(r"\[\[ ?(.*?) ?\]\](?!\])", rf"({before}\1{after})", text)
            for word, meaning in (
                ("DIM", str(dim + 1)),
                ("LEN", shape[dim]),
                ("OTHERS", " * ".join(shape[:dim] + shape[dim + 1 :])),
                ("SIZE", f"[{' '.join(shape)}]"),
                ("SWAP", str([d + 1 for d in swap])),
                ("INT", self.integer),
            ):
                text = text.replace(word, meaning)
            return text

        def replace(match: re.Match[str]) -> str:
            kind = (match[1] or match[3]).replace("same", same)
            if match[3]:
                if match[0] not in bound:
                    bound[match[0]] = self.variable(kind, shape)
                return bound[match[0]]
            if kind in grammar.WORDS:
                return spelled(self.random.choice(grammar.WORDS[kind]))
            if match[2] == "." or (match[2] == "?" and self.chance(0.3)):
                return f"({spelled(self.random.choice(grammar.SCALARS[kind]))})"
            own = shape
            if match[2] == "~":
                own = tuple(shape[d] for d in swap)
            elif match[2] == "?" and self.chance(0.25):
                own = tuple("1" if self.chance(0.5) else extent for extent in shape)
            return self.expression(kind, own, depth)

        return PLACEHOLDER.sub(replace, spelled(form))

    def statement(self, forms: list[str], kind: str, shape: Shape) -> str:
        return self.pick(forms, kind, shape, self.random.choice((0, 1, 1, 2)))

    def show(self, expression: str, how: str = "show") -> None:
        self.lines.append(f"{how}({len(self.lines)}, {expression});")

    def attempt(self, line: str) -> None:
        self.lines.append(f"try, {line}; catch problem, report(problem); end")

    def region(self, shape: Shape) -> tuple[str, Shape]:
        texts, counts = [], []
        for extent in shape:
            text = ":" if extent == "1" else self.choose(grammar.SUBSCRIPTS)
            count = "nnz" if ">" in text else "numel"
            # A subscript that depends on w would outlive the extent that was worked out for it.
            text = text.replace("(w)", "(first_w)")
            spelled = text.replace("LEN", extent)
            counts.append(extent if text == ":" else self.extent(f"{count}({spelled})"))
            texts.append(text.replace("LEN", self.random.choice((extent, "end"))))
        return ", ".join(texts), tuple(counts)

    def compute(self, kind: str, shape: Shape) -> None:
        self.define(self.expression(kind, shape, self.random.randint(1, 3)), kind, shape)

    def update(self, kind: str, shape: Shape) -> None:
        self.lines.append(self.statement(grammar.UPDATES, kind, shape) + ";")

    def index(self, kind: str, shape: Shape) -> None:
        text, counts = self.region(shape)
        self.define(f"{self.variable(kind, shape)}({text})", kind, counts)

    def assign(self, kind: str, shape: Shape) -> None:
        name = self.variable(kind, shape)
        if self.chance(0.3):
            name = self.define(name, kind, shape)
        text, counts = self.region(shape)
        values = ["<same.>", "<same>", "<same>", f"flip({name}({text}), DIM)"]
        if kind == "real":
            values += [f"{name}({text}) - <real?>"] * 2
        self.lines.append(f"{name}({text}) = {self.statement(values, kind, counts)};")

    def rearrange(self, kind: str, shape: Shape) -> None:
        order = self.random.sample(range(len(shape)), len(shape))
        turned = tuple(shape[d] for d in order)
        merged = (self.extent(f"{shape[0]} * {shape[1]}"), *shape[2:], "1")
        form, result = self.random.choice(
            [
                (f"permute(<same>, {[d + 1 for d in order]})", turned),
                (f"reshape(<same>, [{' '.join(turned)}])", turned),
                (f"reshape(<same>, [{' '.join(merged)}])", merged),
            ]
        )
        self.define(self.fill(form, kind, shape, 1), kind, result)

    def join(self, kind: str, shape: Shape) -> None:
        if sum(" + " in expression for expression in self.extents) > 1:
            return self.compute(kind, shape)  # lest arrays grow without bound
        dim = self.random.randrange(len(shape))
        extents = [shape[dim], *self.random.choices(("1", "1", "2", "0", shape[dim]), k=2)]
        self.random.shuffle(extents)
        shapes = [(*shape[:dim], extent, *shape[dim + 1 :]) for extent in extents]
        pieces = ", ".join(self.expression(kind, own, 1) for own in shapes)
        joined = (*shape[:dim], self.extent(" + ".join(extents)), *shape[dim + 1 :])
        self.define(f"cat({dim + 1}, {pieces})", kind, joined)

    def fold(self, kind: str, shape: Shape) -> None:
        dim = self.random.randrange(len(shape))
        form = self.random.choice(("sum(<whole>, #)", "sum(<mask>, #)", "any(<mask>, #)"))
        total = self.fill(form.replace("#", str(dim + 1)), "whole", shape, 2)
        self.define(f"mod({total}, 11) - 3", "whole", (*shape[:dim], "1", *shape[dim + 1 :]))

    def multiply(self, kind: str, shape: Shape) -> None:
        rows, depth, *pages = shape
        columns = self.random.choice(("1", "1", "3", "20"))
        if self.chance(0.3):
            tall = [(rows, self.random.choice("12358")) for _ in range(2)]
            a, b = (self.expression("whole", own, 2) for own in tall)
            self.define(f"mod({a}' * {b}, 11) + 0", "whole", (tall[0][1], tall[1][1]))
            return
        left = self.expression("whole", shape, 1)
        right = self.expression("whole", (depth, columns, *pages), 1)
        if pages:
            product = f"pagemtimes({left}, {right})"
        elif self.chance(0.5):
            product = f"({right}' * {left}')'"
        else:
            product = f"{left} * {right}"
        self.define(f"mod({product}, 11) + 0", "whole", (rows, columns, *pages))

    def loop(self, kind: str, shape: Shape) -> None:
        kinds = self.random.choices((kind, "real"), k=self.random.randint(1, 4))
        body = [self.statement(grammar.UPDATES, own, shape) + ";" for own in kinds]
        # Long loops that never read their counter are replayed.
        is_replayed = self.most <= 5000 and not re.search(r"\bk\b|rand", " ".join(body))
        steps = self.random.choice((2, 3, 5, *((27, 130) if is_replayed else (9, 14))))
        if self.chance(0.1):
            body = [f"for inner = 1:2, {body[0]} end", *body[1:]]
        head = f"for k = 1:{steps}"
        if self.chance(0.15):
            head = f"k = 0; while k < {min(steps, 9)}, k = k + 1;"
        if self.chance(0.1):
            leave = self.random.choice(("break", "continue"))
            body.insert(1, self.fill(f"if sum(<whole>, 'all') > 9, {leave}; end", kind, shape, 0))
        self.lines += [head, *body, "end"]

    def walk(self, kind: str, shape: Shape) -> None:
        self.lines.append(self.statement(grammar.WALKS, kind, shape))

    def risk(self, kind: str, shape: Shape) -> None:
        value = self.statement(grammar.RISKS, kind, shape)
        self.attempt(self.random.choice((f"unused = {value}", f"show(0, {value})")))

    def risk_update(self, kind: str, shape: Shape) -> None:
        self.attempt(self.statement(grammar.FAILING_UPDATES, kind, shape))

    def finish(self, kind: str, shape: Shape) -> None:
        self.attempt(f"show(0, {self.statement(grammar.ENDS, kind, shape)})")

    def call(self, kind: str, shape: Shape) -> None:
        words, how = self.random.choice((("library", "show"), ("statistic", "show_rounded")))
        argument = self.statement(grammar.ARGUMENTS, kind, shape)
        self.attempt(f"{how}(0, {self.random.choice(grammar.WORDS[words])}({argument}))")

    def round(self, kind: str, shape: Shape) -> None:
        forms = self.random.choice((grammar.FORMS["rounded"], grammar.DERIVATIVES))
        value = self.statement(forms, kind, shape)
        self.show(self.random.choice((value, value, f"rooted({value})")), "show_rounded")

    def observe(self, kind: str, shape: Shape) -> None:
        name = self.variable(kind, shape)
        forms = ("tic;", f"stored({name});", f"show(0, {name}(max(end, 1):end));")
        self.lines.append(self.random.choice(forms))

    def write(self, seed: int) -> str:
        steps = [self.compute, self.update] * 4 + [self.assign, self.loop, self.finish] * 2
        steps += [self.index, self.rearrange, self.join, self.fold, self.multiply, self.walk]
        steps += [self.risk, self.risk_update, self.round, self.observe, self.call, self.finish]
        if self.is_narrow:
            steps = self.random.sample(steps, 4)
        shape = self.shape
        for _ in range(self.random.randint(3, 9)):
            count, step = len(self.variables), self.random.choice(steps)
            step(self.choose(KINDS), shape)
            if len(self.variables) > count and self.chance(0.7):
                shape = list(self.variables.values())[-1][1]
        names = list(self.variables)
        for name in self.random.sample(names, min(len(names), 4)) + names[-2:]:
            self.show(name)
        self.show("[tally, history]")
        sizes = self.sizes()
        rounds = []
        for _ in range(self.random.choice((1, 1, 2, 3))):
            scalars = [self.random.choice((0.25, -1.5, 2, 1, 0)), self.random.randint(-3, 4)]
            rounds.append(" ".join(map(str, sizes + scalars)))
            sizes = self.sizes() if self.chance(0.5) else sizes
        # In a function, a variable that is not shown is dead after its last use.
        is_function = self.chance(0.6)
        return "\n".join(
            [
                "function main" if is_function else "",
                f"rng({seed}, '{self.random.choice(('twister', 'philox'))}');",
                f"for given = [{'; '.join(rounds)}]'",
                "m = given(1); n = given(2); p = given(3); c = given(4); w = given(5);",
                "first_w = w; k = 1; tally = 0; history = zeros(1, 4);",
                "try",
                *self.lines,
                "catch problem, report(problem); end",
                "end",
                "end" if is_function else "",
            ]
        )


def generate(seed: int) -> str:
    return Program(seed).write(seed)
