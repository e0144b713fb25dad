"""Jinja's sandbox, narrowed so that every step a template takes is charged to its budget."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from pathlib import Path
from types import BuiltinMethodType
from typing import Any

from jinja2 import StrictUndefined, UndefinedError, nodes, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace, missing
from jinja2.visitor import NodeTransformer

from deckgen.problems import Place, suggest
from deckgen.rulebook.template.budget import Budget, check_arithmetic, check_format, check_growth
from deckgen.rulebook.template.errors import NotAllowed, UnknownName
from deckgen.rulebook.template.source import marked
from deckgen.rulebook.template.variables import Record

_PLAIN_FILTERS = (
    "abs capitalize count d default dictsort first float groupby int items last length list lower map max min "
    "reject rejectattr reverse select selectattr sort string title truncate unique upper wordcount"
)
_GROWING_FILTERS = "batch center indent join replace round slice trim"
_METHODS = "capitalize count endswith get items join keys lower replace split startswith strip title upper values"
_CHARGE = "_charge"
_MAKES_VALUES = (nodes.Call, nodes.BinExpr, nodes.Concat, nodes.List, nodes.Dict, nodes.Getitem, nodes.Compare)


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "%"})

    def __init__(self) -> None:
        super().__init__(
            trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True, undefined=_Undefined, optimized=False
        )
        self.budget = Budget()
        self.globals = {"range": self.globals["range"], "dict": dict, "namespace": _Namespace}
        stock: dict[str, Any] = self.filters
        self.filters = {name: self._charged(stock[name]) for name in _PLAIN_FILTERS.split()}
        self.filters |= {
            name: self._charged(stock[name], partial(check_growth, name)) for name in _GROWING_FILTERS.split()
        }
        self.filters["format"] = self._charged(stock["format"], lambda text, *values: check_format(text, values))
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
        if isinstance(obj, Record):
            return self._field(obj, attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, Record):
            return self._field(obj, str(argument))
        return super().getitem(obj, argument)

    def wrap_str_format(self, value: Any) -> None:
        """Leaves `str.format` unwrapped, for `is_safe_attribute` to refuse."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        allowed = not isinstance(value, BuiltinMethodType) or attr in _METHODS.split()
        return allowed and super().is_safe_attribute(obj, attr, value)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(__obj, BuiltinMethodType) and isinstance(__obj.__self__, str):
            own = {name: value for name, value in kwargs.items() if not name.startswith("_")}
            if __obj.__name__ == "join" and args:  # the filter takes these the other way round
                check_growth("join", args[0], [__obj.__self__], own)
            else:
                check_growth(__obj.__name__, __obj.__self__, args, own)
        return super().call(__context, __obj, *args, **kwargs)

    def _field(self, record: Record, name: str) -> Any:
        if (value := record.get(name)) is not None:
            return value
        return self.undefined(obj=record, name=name)

    def _charged(self, function: Callable[..., Any], check: Callable[..., Any] | None = None) -> Callable[..., Any]:
        skipped = int(hasattr(function, "jinja_pass_arg"))

        @wraps(function)
        def charged(*arguments: Any, **named: Any) -> Any:
            if check:
                check(arguments[skipped], arguments[skipped + 1 :], named)
            result = function(*arguments, **named)
            return self.budget.charge(list(result) if isinstance(result, Iterator) else result)

        return charged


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
        """The stock one prints all that it holds, which `weight` cannot see."""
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
        raise NotAllowed(message, hint, Place(self._path, node.lineno))
