#!/usr/bin/env python3
"""list_api.py INCLUDE > api.def: lists what the public headers declare, for a release."""
import pathlib
import re
import subprocess
import sys
import tempfile

# A program may rely on the C library's headers that one of Tenon's includes.
FROM_LIBC = {
    "math.h": "FUNCTION(sinf, float, float)",
    "stdarg.h": "MACRO(va_end(a))",
    "stdbool.h": "TYPE(bool, _Bool)",
    "stddef.h": "MACRO(offsetof(a, b))",
    "stdint.h": "MACRO(UINT32_MAX)",
    "stdio.h": "FUNCTION(puts, int, const char *)",
}
OPAQUE = {"tn_row_block", "tn_lookup"}


def split(text, separator):
    """Splits outside brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "({[") - (character in ")}]")
        if character == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def parameter_types(text):
    return ", ".join(part if part in ("void", "...") else declarator(part)[1]
                     for part in split(text, ","))


def declarator(text):
    """The name that a declaration declares, and its type."""
    if pointer := re.fullmatch(r"([^(]*)\(\*(\w+)\)\((.*)\)", text):
        return pointer[2], f"{pointer[1]}(*)({parameter_types(pointer[3])})"
    before, name, bounds = re.fullmatch(r"(.*?)(\w+)((?:\[\w+\])*)", text).groups()
    return name, before.strip() + bounds


def members(body):
    for declaration in split(body, ";"):
        if union := re.fullmatch(r"union \{(.*)\} (\w+)", declaration):
            yield from ((f"{union[2]}.{name}", kind) for name, kind in members(union[1]))
            continue
        first, *others = split(declaration, ",")
        yield declarator(first)
        base = re.sub(r"\**(\[.*)?$", "", declarator(first)[1])
        yield from (declarator(f"{base.strip()} {other}") for other in others)


def fields(struct, body, ordered):
    before = None
    for name, kind in [] if struct in OPAQUE else members(body):
        if name.endswith("_"):
            ordered = False
        elif not ordered or "." in name:
            yield f"FIELD({struct}, {name}, {kind})"
        elif before:
            yield f"NEXT({struct}, {before}, {name}, {kind})"
        else:
            yield f"FIRST({struct}, {name}, {kind})"
        before = name


def number(name):
    grows = name.startswith("TN_MAX_") or name.endswith("_COUNT")
    return f"{'AT_LEAST' if grows else 'VALUE'}({name}, @{name}@)"


def macros(text):
    seen = set()
    for name, parameters, body in re.findall(r"^#define (\w+)(\(.*?\))?(.*)", text, re.M):
        if name.endswith("_") or name in seen:
            continue
        seen.add(name)
        if parameters:
            yield f"MACRO({name}{parameters.replace('...', 'a, b')})"
        elif body.strip().startswith('"'):
            yield f'WORDS({name}, "{"".join(body.split(chr(34))[1::2])}")'
        elif re.search(r"\d|MAX|TN_SECOND", body) and not re.search(r"[{.]", body):
            yield number(name)
        else:
            yield f"MACRO({name})"


def declarations(text, ordered):
    text = re.sub(r"^#.*|TN_API_\w+|TN_PRINTF\(.*?\)|TN_ALIGNAS\(.*?\)", "", text, flags=re.M)
    text = re.sub(r"^static inline ([^{]*)\{.*?^\}", r"\1;", text, flags=re.M | re.S)
    for line in split(" ".join(text.split()), ";"):
        if found := re.fullmatch(r"(?:typedef )?struct (\w+) \{(.*)\}( \w+)?", line):
            yield f"TYPE({found[1]}, struct {found[1]})"
            yield from fields(found[1], found[2], ordered)
        elif found := re.fullmatch(r"(?:typedef )?enum (\w* ?)\{(.*)\}( \w+)?", line):
            if found[3]:
                yield f"TYPE({found[3].strip()}, enum {found[1].strip()})"
            yield from (number(item.split()[0]) for item in split(found[2], ","))
        elif found := re.fullmatch(r"typedef void (\w+)\((.*)\)", line):
            yield f"TYPE({found[1]}, void({parameter_types(found[2])}))"
        elif line.startswith("typedef "):
            yield "TYPE({}, {})".format(*declarator(line.removeprefix("typedef ")))
        elif found := re.fullmatch(r"TN_DECLARE\((\w+)\)", line):
            yield f"VARIABLE(tn_type_of_{found[1]}, const tn_type)"
        elif line.startswith("extern "):
            yield "VARIABLE({}, {})".format(*declarator(line.removeprefix("extern ")))
        elif found := re.fullmatch(r"([^(]*?)(\w+)\((.*)\)", line):
            types = parameter_types(found[3])
            form = "NULLARY" if types == "void" else "VARIADIC" if "..." in types else "FUNCTION"
            yield f"{form}({found[2]}, {found[1].strip()}, {types})"
        elif not re.fullmatch(r"(struct|union) \w+", line):
            sys.exit(f"cannot read: {line}")


def with_numbers(text, include):
    """Replaces each @NAME@ with what the compiler makes of it."""
    names = re.findall(r"@(\w+)@", text)
    prints = "".join(f'printf("%lld ", (long long){name});' for name in names)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-I", include, "-o", f"{folder}/a", "-x", "c", "-"], check=True,
                       input=f"#include <tenon/tenon.h>\nint main(void) {{{prints}}}".encode())
        values = dict(zip(names, subprocess.check_output(f"{folder}/a", text=True).split()))
    return re.sub(r"@(\w+)@", lambda name: values[name[1]], text)


def main(include):
    root = pathlib.Path(include, "tenon")
    texts = {str(path.relative_to(root)): re.sub(r"//.*|\\\n", "", path.read_text())
             for path in sorted(root.rglob("*.h"))}
    includes = {name: re.findall(r"#include <tenon/(.*)>", text) for name, text in texts.items()}
    print("// The released API, as list_api.py wrote it. Lines may be added, and none may change.")
    print("// A section is on when its header is, and turns on the headers that this one includes.")
    lines = []
    while texts:
        name = next(one for one in texts if not any(one in includes[other] for other in texts))
        text = texts.pop(name)
        lines += ["", f"#ifdef {re.sub('[/.]', '_', name)}"]
        lines += [f"#define {re.sub('[/.]', '_', other)} 1" for other in includes[name]]
        lines += [FROM_LIBC[other] for other in re.findall(r"#include <([\w.]*)>", text)]
        lines += [*macros(text), *declarations(text, not name.startswith("components/")), "#endif"]
    print(with_numbers("\n".join(lines), include))


main(sys.argv[1])
