"""Jinja's sandbox, with limits on a template's time and memory, and its errors as problems."""

import re
import time
import traceback
from collections.abc import Callable, Container, ItemsView, Iterable, Iterator, KeysView, Mapping, Sized, ValuesView
from functools import partial, wraps
from pathlib import Path
from types import BuiltinMethodType
from typing import Any

from jinja2 import StrictUndefined, TemplateNotFound, TemplateSyntaxError, UndefinedError, nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace, missing
from jinja2.visitor import NodeTransformer

from deckgen.base import limits
from deckgen.base.files import is_bundled
from deckgen.base.languages import capitals, mended_capitals
from deckgen.base.problems import BadInput, DeckError, Place, Problem, suggest
from deckgen.model.catalogue import English
from deckgen.model.layout import fields_in
from deckgen.model.theme import Words
from deckgen.rulebook.source import marked
from deckgen.rulebook.variables import Record

_SYNTAX_HINT = "check that every {{ has its }}, every {% its %}, and every if, for and block its end tag"

_LARGEST_VALUE = 2 * limits.TEMPLATE_OUTPUT_CHARACTERS  # with room for the marks of `source`
_ALL_VALUES = 50 * _LARGEST_VALUE
_LARGEST_NUMBER_BITS = 1_000
_WIDEST_PADDING = 1_000
_ENDLESS_WORD = re.compile(r"[^\s|\-\u0e00-\u0eff\u2e80-\ud7ff]{80,}")  # Thai and CJK break without spaces
_ENDLESS_WORDS = 20_000
_WIDE_FIELD = re.compile(r"\*|\d{4}")

_PLAIN_FILTERS = (
    "abs count d default dictsort first float groupby int items last length list lower map max min "
    "reject rejectattr reverse select selectattr sort string truncate unique wordcount"
)
_GROWING_FILTERS = "batch center indent join replace round slice trim"
_METHODS = "capitalize count endswith get items join keys lower replace split startswith strip title upper values"
_RAISING = ("capitalize", "title", "upper")
_CHARGE = "_charge"
_MAKES_VALUES = (nodes.Call, nodes.BinExpr, nodes.Concat, nodes.List, nodes.Dict, nodes.Getitem, nodes.Compare)


class NotFound(TemplateNotFound):
    """Jinja's own kind of error, so that `ignore missing` works, carrying our message."""

    def __init__(self, cause: BadInput) -> None:
        super().__init__(cause.message)
        self.cause = cause


class UnknownName(UndefinedError):
    """A variable, or a field with its `known` neighbours. Jinja adds a message of its own, which is not shown."""

    def __init__(self, noun: str, name: str, known: Iterable[str] | None, message: str) -> None:
        super().__init__(message)
        self.noun, self.name, self.known = noun, name, known


def as_problem(error: Exception, path: Path, loaded: Container[Path], variables: Mapping[str, Any]) -> Problem:
    """`error`, from running `path`, at the innermost line of the `loaded` templates; a user's before ours."""
    frames = [(Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [Place(file, line) for file, line in frames if file in loaded]
    place = ([place for place in places if not is_bundled(place.file)] or places or [Place(path, 1)])[-1]
    message, hint = f"the template fails here: {error}", "check the names and values used on this line"
    if isinstance(error, DeckError):
        return error.problems[0]
    if isinstance(error, NotFound):
        return error.cause.at(place)
    if isinstance(error, BadInput):
        return error.at(place)
    if isinstance(error, TemplateSyntaxError):
        place = Place(Path(error.filename or path), error.lineno)
        message, hint = str(error.message), _SYNTAX_HINT
    elif isinstance(error, SecurityError):
        message, hint = f"a template may not do this: {error}", "use the variables and filters in docs/rulebooks.md"
    elif isinstance(error, RecursionError | SyntaxError | MemoryError):
        message, hint = "the template is nested too deeply", "look for a macro or a file that uses itself"
    elif isinstance(error, UnknownName):
        message = f'there is no {error.noun} called "{error.name}"'
        hint = suggest(error.name, error.known or [known for known in variables if known != "built_in"])
    elif isinstance(error, UndefinedError):
        message = str(error)
    return Problem("error", "bad-template", message[:300], place, hint)


def too_much() -> BadInput:
    message = f"the template makes too much: the limit is {limits.TEMPLATE_OUTPUT_CHARACTERS:,} characters"
    return BadInput("too-large", message, "look for a very long loop, or text or a number that is multiplied")


class Budget:
    """Counted at each step, since signals and memory caps work neither on every system nor on every thread."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + limits.TEMPLATE_SECONDS
        self._work_deadline = time.thread_time() + limits.TEMPLATE_SECONDS
        self._spent = 0

    def charge(self, value: Any) -> Any:
        """Counts a value that the template has made, and hands it back."""
        # The clock is quick to read; processor time decides, so that a busy computer causes no error.
        if time.monotonic() > self._deadline and time.thread_time() > self._work_deadline:
            message = f"the template is still running after the limit of {limits.TEMPLATE_SECONDS} seconds"
            raise BadInput("too-slow", message, "look for loops inside loops, or a macro that calls itself")
        self._spent += len(value) if type(value) is str and len(value) < 1000 else size_of(value)
        if self._spent > _ALL_VALUES:
            raise too_much()
        return value


def size_of(value: Any) -> int:
    """Roughly how long a value is when written out. Raises BadInput when it is over the limit."""
    total, waiting = 0, [value]
    while waiting:
        item = waiting.pop()
        total += 1
        if isinstance(item, str):
            total += len(item)
        elif isinstance(item, int):
            total += item.bit_length() // 3 if item.bit_length() <= _LARGEST_NUMBER_BITS else _LARGEST_VALUE
        elif isinstance(item, dict):
            waiting += [*item, *item.values()]
        elif isinstance(item, list | tuple | KeysView | ValuesView | ItemsView):
            waiting += item
        elif isinstance(item, range):
            total += len(item)
        if total + len(waiting) > _LARGEST_VALUE:
            raise too_much()
    return total


def check_output(text: str) -> None:
    if len(text) > limits.TEMPLATE_OUTPUT_CHARACTERS:
        raise too_much()
    # A word wider than the page is broken letter by letter, which is slow.
    if sum(map(len, _ENDLESS_WORD.findall(text))) > _ENDLESS_WORDS:
        message = f"the rulebook has over {_ENDLESS_WORDS:,} characters in words too long for a line"
        raise BadInput("too-large", message, "check that it is the right file, and that no picture is pasted into it")


def check_arithmetic(operator: str, left: Any, right: Any) -> None:
    """Refuses arithmetic whose result would be too large to make at all."""
    if operator == "**" and isinstance(left, int) and isinstance(right, int):
        if abs(left) > 1 and (left.bit_length() - 1) * right > _LARGEST_NUMBER_BITS:
            raise too_much()
    elif operator == "*":
        for repeated, times in ((left, right), (right, left)):
            repeats = isinstance(repeated, str | list | tuple) and isinstance(times, int)
            if repeats and size_of(repeated) * times > 2 * _LARGEST_VALUE:
                raise too_much()
    elif operator == "%" and isinstance(left, str):
        check_format(left, right)


def check_format(pattern: Any, values: Any) -> None:
    text = str(pattern)
    fields = re.findall(r"%[^a-zA-Z%]*", re.sub(r"%\([^)]{0,200}\)", "%", text))
    is_odd = any("(" in field or ")" in field or _WIDE_FIELD.search(field) for field in fields)
    has_nested_brackets = re.search(r"%\([^)]{0,200}\(", text)
    if is_odd or has_nested_brackets or len(fields) * (size_of(values) + _WIDEST_PADDING) > _LARGEST_VALUE:
        raise too_much()


def check_growth(name: str, subject: Any, arguments: Iterable[Any], named: Mapping[str, Any]) -> None:
    """Refuses a filter or method whose one call could make far more than it was given."""
    given = [*arguments, *named.values()]
    number = max((abs(argument) for argument in given if isinstance(argument, int)), default=0)
    if name == "replace":
        old, new = (str(named.get(key, given[at] if at < len(given) else "")) for at, key in enumerate(("old", "new")))
        made = str(subject).count(old) * len(new)
    elif name == "join":
        made = len(subject) * size_of(given) if isinstance(subject, Sized) else size_of(given)
    elif name == "indent":
        made = (len(str(subject).splitlines()) + 1) * (number + size_of(given))
    elif name in ("batch", "center", "slice"):
        made = number
    elif name == "round":
        made = number * _LARGEST_VALUE // _LARGEST_NUMBER_BITS
    elif name in ("strip", "trim"):  # it makes nothing, but looks for each character among those given
        made = size_of(subject) * size_of(given) * _LARGEST_VALUE // _ALL_VALUES
    else:
        return
    if made > _LARGEST_VALUE:
        raise too_much()


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "%"})

    def __init__(self, words: Words) -> None:
        super().__init__(
            trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True, undefined=_Undefined, optimized=False
        )
        self.budget = Budget()
        self.globals = {"range": self.globals["range"], "dict": dict, "namespace": _Namespace}
        self._english = words.catalogue.english
        self.globals["in_english"] = lambda what: self._english.setdefault(str(what)) or ""
        self.globals |= _gettext_functions(words)
        stock: dict[str, Any] = self.filters
        self.filters = {name: self._charged(stock[name]) for name in _PLAIN_FILTERS.split()}
        self.filters |= {
            name: self._charged(stock[name], partial(check_growth, name)) for name in _GROWING_FILTERS.split()
        }
        self.filters |= {name: self._charged(partial(_raised, name, stock[name])) for name in _RAISING}
        self.filters["format"] = self._charged(stock["format"], lambda text, *values: check_format(text, values))
        self.filters["listed"] = self._charged(partial(_listed, words))
        self.filters["sum"] = self._charged(_sum)
        # Taking the context stops Jinja from working out constant expressions while it compiles.
        self.filters[_CHARGE] = pass_context(lambda context, value: self.budget.charge(value))
        tests: dict[str, Any] = self.tests
        self.tests = {name: self._charged(test) for name, test in tests.items()}
        for name in ("divisibleby", "even", "odd"):  # these use %, which on text is formatting
            self.tests[name] = self._charged(tests[name], lambda value, *_: float(value))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        check_arithmetic(operator, left, right)
        return super().call_binop(context, operator, left, right)

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute) if isinstance(obj, Record) else self._noted(super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        if not isinstance(obj, Record):
            return self._noted(super().getitem(obj, argument))
        value = obj.get(str(argument))
        return self.undefined(obj=obj, name=str(argument)) if value is None else value

    def wrap_str_format(self, value: Any) -> None:
        """Leaves `str.format` unwrapped, for `is_safe_attribute` to refuse."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        allowed = not isinstance(value, BuiltinMethodType) or attr in _METHODS.split()
        return allowed and super().is_safe_attribute(obj, attr, value)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(__obj, BuiltinMethodType) and isinstance(__obj.__self__, str):
            own = {name: value for name, value in kwargs.items() if not name.startswith("_")}
            if __obj.__name__ in _RAISING and not args:
                return _raised(__obj.__name__, getattr(str, __obj.__name__), __obj.__self__)
            if __obj.__name__ == "join" and args:  # the filter takes these the other way round
                check_growth("join", args[0], [__obj.__self__], own)
            else:
                check_growth(__obj.__name__, __obj.__self__, args, own)
        return __self._noted(super().call(__context, __obj, *args, **kwargs))

    def _noted(self, value: Any) -> Any:
        if isinstance(value, English):
            self._english[value] = None
        return value

    def _charged(self, function: Callable[..., Any], check: Callable[..., Any] | None = None) -> Callable[..., Any]:
        skipped = int(hasattr(function, "jinja_pass_arg"))

        @wraps(function)
        def charged(*arguments: Any, **named: Any) -> Any:
            if check:
                check(arguments[skipped], arguments[skipped + 1 :], named)
            result = function(*arguments, **named)
            return self.budget.charge(list(result) if isinstance(result, Iterator) else result)

        return charged


def _gettext_functions(words: Words) -> dict[str, Callable[..., str]]:
    """A sentence comes out as a value, so no translation can break a table or a picture."""

    def filled(text: str, fields: Mapping[str, Any]) -> str:
        for name in fields_in(text):
            if name not in fields and name not in words.nouns:
                hint = f"give it after the text, as in {name}=title, or write $$ for a $"
                raise BadInput("bad-template", f"this sentence has nothing to fill ${name} with", hint)
        if text.count("$") * size_of(fields) > _LARGEST_VALUE:
            raise too_much()
        return words.filled(text, fields)

    def pgettext(context: str, text: str, /, **fields: Any) -> str:
        return filled(words.catalogue.text(text, context), fields)

    def ngettext(one: str, other: str, count: int, /, **fields: Any) -> str:
        text = words.catalogue.plural(one, other, count)
        return filled(text, {"count": words.number(count), **fields})

    return {"_": partial(pgettext, ""), "pgettext": pgettext, "ngettext": ngettext}


def _listed(words: Words, things: Iterable[Any], last: str = "and") -> str:
    if last not in ("and", "or", ""):
        raise BadInput("bad-template", f'a list cannot end with "{last}"', 'write listed, listed("or") or listed("")')
    return words.listed(things, last)


def _raised(name: str, stock: Callable[[str], str], value: Any) -> str:
    text = str(value)
    return capitals(text) if name == "upper" else mended_capitals(text, stock(text))


def _sum(items: Iterable[Any], attribute: str | None = None) -> Any:
    """Jinja's, without `start`, which can make it join lists very slowly."""
    return sum(item if attribute is None else item.get(attribute) for item in items)


class _Undefined(StrictUndefined):
    """Says which variable or field is missing, as data."""

    def __init__(
        self, hint: str | None = None, obj: Any = missing, name: Any = None, exc: Any = UndefinedError
    ) -> None:
        if hint is None and obj is missing:
            exc = partial(UnknownName, "variable", name, None)
        elif exc is UndefinedError and isinstance(obj, Record):
            exc = partial(UnknownName, "field", name, obj.names)
        super().__init__(hint, obj, name, exc)


class _Namespace(Namespace):
    def __repr__(self) -> str:
        """The stock one prints all that it holds, which `size_of` cannot measure."""
        return "namespace"


class Metering(NodeTransformer):
    """Rewrites a template so that its own text is marked and whatever it makes is charged."""

    def __init__(self, sandbox: Sandbox, path: Path) -> None:
        self._sandbox, self._path = sandbox, path

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        called = node.call if isinstance(node, nodes.CallBlock) else None
        node = super().generic_visit(node)
        if isinstance(node, nodes.TemplateData):
            return nodes.Const(marked(node.data, self._path, node.lineno), lineno=node.lineno)
        if isinstance(node, nodes.CallBlock) and called:
            node.call = called  # Jinja needs the bare call here
        elif isinstance(node, nodes.Output | nodes.Concat):
            node.nodes = [self._charge(child) for child in node.nodes]
        elif isinstance(node, nodes.For):
            node.iter = self._charge(node.iter)
            node.body.insert(0, nodes.ExprStmt(self._charge(nodes.Const("", lineno=node.lineno)), lineno=node.lineno))
        elif isinstance(node, nodes.Include | nodes.Import | nodes.FromImport | nodes.Extends):
            node.template = self._charge(node.template)
        elif isinstance(node, nodes.Filter) and node.name not in self._sandbox.filters:
            known = [name for name in self._sandbox.filters if name != _CHARGE]
            self._refuse(node, f'there is no filter called "{node.name}"', suggest(node.name, known))
        elif isinstance(node, nodes.EvalContextModifier):
            self._refuse(node, "autoescape is for web pages", "here values always print as typed")
        if isinstance(node, _MAKES_VALUES) or (isinstance(node, nodes.Tuple) and node.ctx == "load"):
            return self._charge(node)
        return node

    def _charge(self, node: Any) -> nodes.Filter:
        if isinstance(node, nodes.Filter):
            return node
        return nodes.Filter(node, _CHARGE, [], [], None, None, lineno=node.lineno, environment=self._sandbox)

    def _refuse(self, node: nodes.Node, message: str, hint: str) -> None:
        raise DeckError([Problem("error", "bad-template", message[:300], Place(self._path, node.lineno), hint)])
