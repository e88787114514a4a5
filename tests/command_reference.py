"""Writes docs/commands.md from the commands themselves: `python -m tests.command_reference`."""

from collections import Counter
from pathlib import Path

from typer.main import get_command

from engine.cli import build

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
OPENING = """# Commands

This page is made from the commands, by `python -m tests.command_reference`. `facedown COMMAND --help` says what each
option does. [The command line and Python](command-line-and-python.md) has their JSON.
"""
SHARED_BY = 5


def spelled(option):
    if option.param_type_name == "argument":
        return f"`{(option.metavar or option.name).upper()}`"
    return f"`{min(option.opts, key=len)}`" + "".join(f", `{other}`" for other in option.secondary_opts)


def reference():
    commands = get_command(build()).commands
    options = {name: [one for one in command.params if not one.hidden] for name, command in commands.items()}
    uses = Counter((spelled(one), one.help) for each in options.values() for one in each)
    shared = {option: text for (option, text), times in uses.items() if times >= SHARED_BY}
    filters = [spelled(one) for one in options["games"] if one.rich_help_panel]
    lines = [OPENING, "| Command | Does | Takes |", "|---|---|---|"]
    for name, command in commands.items():
        own = [spelled(one) for one in options[name] if spelled(one) not in ("`--db`", "`--json`")]
        if set(filters) <= set(own):
            own = [*(option for option in own if option not in filters), "the filters"]
        lines.append(f"| `{name}` | {' '.join(command.help.split(chr(10) * 2)[0].split())} | {', '.join(own)} |")
    lines += ["", "| Shared option | Meaning |", "|---|---|"]
    lines += [f"| {option}{' (a filter)' * (option in filters)} | {text} |" for option, text in shared.items()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
