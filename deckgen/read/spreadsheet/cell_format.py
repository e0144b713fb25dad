"""A number, date or superscript as Excel shows it. openpyxl reads the format codes but does not apply them."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|[0#?][0#?,.]*|\.[0#?]+|.', re.I | re.S)
_DIGITS = re.compile(r"\.?[0#?]")
_FRACTION = re.compile(r"([#0?]+ +)?[#0?]+/(\?{1,4}|[1-9]\d{0,3})")
_SCIENTIFIC = re.compile(r"0(?:\.(0+))?E\+0+", re.IGNORECASE)
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
# Excel shows these in the order and language of the computer that opens the file.
_LOCAL_DATE = re.compile(r"mm-dd-yy$|m/d/yy h:mm$|\[\$-(?:F800|x-sysdate)\]", re.IGNORECASE)
_FOREIGN = re.compile(r"\[\$-(?![0-9a-f]*09\]|en)[^\]]*\].*(?:mmm|ddd)", re.IGNORECASE)
_ALREADY_HIGH = " \u00a0\n®©™°ºª*†‡'’′″"


class UnknownFormat(Exception):
    """How Excel shows this cannot be known. Its argument is the value written plainly."""


def shown(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _general(value) if code.lower() in ("general", "@", "") else _number(value, code)
    if isinstance(value, date | time | timedelta):
        return _moment(value, code)
    return "" if value is None else str(value)


def raised_or_lowered(text: str, effect: str) -> str | None:
    """The text in Unicode's "superscript" or "subscript" characters, if there is one for each."""
    forms = _forms("<super>" if effect == "superscript" else "<sub>")
    moved = re.sub("[-–]", "−", text).translate(forms)
    return moved if all(ord(letter) in forms.values() or letter in _ALREADY_HIGH for letter in moved) else None


@cache
def _forms(tag: str) -> dict[int, int]:
    parts = {code: unicodedata.decomposition(chr(code)).split() for code in range(0x2D00)}
    return {int(part[1], 16): code for code, part in parts.items() if len(part) == 2 and part[0] == tag}


def _general(number: float) -> str:
    if isinstance(number, int) or (number.is_integer() and abs(number) < 1e15):
        return str(int(number))
    text = f"{number:.10g}"
    return f"{Decimal(text):f}" if 1e-9 <= abs(number) < 1e15 else text.upper()


def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": "", "[": ""}.get(token[0], token)


def _number(number: float, code: str) -> str:
    if re.search(r"\[[<>=]|\[DBNum", code) or not abs(number) < 1e30 or len(code) > 255:
        raise UnknownFormat(_general(number))
    if scientific := _SCIENTIFIC.fullmatch(code):
        return f"{number:.{len(scientific[1] or '')}E}"
    if fraction := _FRACTION.fullmatch(code.replace("\\ ", " ")):
        return _fraction(number, bool(fraction[1]), fraction[2])

    sections = _sections(code)
    tokens, sign = sections[0], "-" if number < 0 else ""
    if number < 0 and len(sections) > 1:
        tokens, sign = sections[1], ""
    elif number == 0 and len(sections) > 2:
        tokens = sections[2]
    patterns = [token for token in tokens if _DIGITS.match(token)]
    size = Decimal(f"{abs(number):.15g}") * 100 ** min(tokens.count("%"), 2)
    if {"/", "E", "e"} & set(tokens) or (len(patterns) > 1 and re.search("[.,]", "".join(patterns))):
        raise UnknownFormat(_general(number))
    digits = _digits(size, "".join(patterns))
    pieces = []
    for token in reversed(tokens):
        if _DIGITS.match(token):
            # As in 000-0000, digits fill the groups from the right.
            patterns.pop()
            cut = max(len(digits) - len(token), 0) if patterns else 0
            pieces.append(digits[cut:])
            digits = digits[:cut]
        else:
            pieces.append(_general(abs(number)) if token.lower() == "general" else _literal(token))
    return (sign + "".join(reversed(pieces))).strip()


def _digits(size: Decimal, pattern: str) -> str:
    trimmed = pattern.rstrip(",")
    size = size.scaleb(-3 * (len(pattern) - len(trimmed)))
    before, point, after = trimmed.partition(".")
    rounded = size.quantize(Decimal(1).scaleb(-len(after)), ROUND_HALF_UP, Context(prec=400))
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    if "," in before:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    return whole + point + decimals.rstrip("0").ljust(after.count("0"), "0")


def _fraction(number: float, mixed: bool, denominator: str) -> str:
    if denominator.isdigit():
        top, bottom = round(abs(number) * int(denominator)), int(denominator)
    else:
        top, bottom = Fraction(abs(number)).limit_denominator(10 ** len(denominator) - 1).as_integer_ratio()
    whole, top = divmod(top, bottom) if mixed else (0, top)
    text = f"{whole or ''} {f'{top}/{bottom}' if top else ''}".strip() or "0"
    return "-" + text if number < 0 else text


def _moment(value: date | time | timedelta, code: str) -> str:
    start = datetime(1900, 1, 1)
    if isinstance(value, timedelta):
        moment = start + value % timedelta(days=1)
    elif isinstance(value, time):
        moment = datetime.combine(start, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    if _LOCAL_DATE.match(code) or _FOREIGN.match(code) or code.lower() == "general":
        raise UnknownFormat(moment.isoformat(" ", "minutes").removesuffix(" 00:00"))

    tokens = _sections(code)[0]
    codes = [token.lower() for token in tokens]
    seconds = int((value if isinstance(value, timedelta) else moment - start).total_seconds())
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in codes else moment.hour
    month, day = _MONTHS.split()[moment.month - 1], _DAYS.split()[moment.weekday()]
    words = {
        "yy": f"{moment.year % 100:02}",
        "yyyy": str(moment.year),
        "mmm": month[:3],
        "mmmm": month,
        "mmmmm": month[0],
        "ddd": day[:3],
        "dddd": day,
        "am/pm": "AM" if moment.hour < 12 else "PM",
        "[h]": str(seconds // 3600),
        "[hh]": f"{seconds // 3600:02}",
        "[m]": str(seconds // 60),
        "[mm]": f"{seconds // 60:02}",
        "[s]": str(seconds),
        "[ss]": f"{seconds:02}",
    }
    units = [(index, each.lstrip("[")[:1]) for index, each in enumerate(codes) if re.match(r"\[?[ymdhs]+\]?$", each)]
    pieces = []
    for index, (token, each) in enumerate(zip(tokens, codes, strict=True)):
        if each in words:
            pieces.append(words[each])
        elif each in ("m", "mm", "d", "dd", "h", "hh", "s", "ss"):
            # "m" is minutes after hours or before seconds, and otherwise the month.
            at = units.index((index, each[0]))
            is_minute = (at > 0 and units[at - 1][1] == "h") or "s" in [unit for _, unit in units[at + 1 : at + 2]]
            numbers = {"m": moment.minute if is_minute else moment.month, "d": moment.day, "h": hour}
            pieces.append(str(numbers.get(each[0], moment.second)).zfill(len(each)))
        elif each.startswith(".0"):
            pieces.append(f".{moment.microsecond:06}"[: len(each)])
        elif each[0] in "ymdhs":
            raise UnknownFormat(str(value))
        else:
            pieces.append(_literal(token))
    return "".join(pieces).strip()
