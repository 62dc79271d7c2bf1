"""One command's parser, which its help and its completion also read."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from oial_dist.base.configurable import ROOT, SUFFIXES, PrimaryConfig
from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.cli import listing_keys
from oial_dist.cli.command import COMMANDS, Arguments
from oial_dist.studies.commands import USUAL_KIND, commands

OVERRIDE = re.compile(r"[+~]{0,2}[A-Za-z_][\w.@/]*=|~[A-Za-z_][\w.@]*$")

_KEYS_ELSEWHERE = "KEY=VALUE words, such as store=DIR, are those that `oial run --help` lists."
# What to say of Hydra's flags where a command lacks them.
_INSTEAD = {
    ("--config-path", "-cp"): "give --config-dir DIR, whose files win over the built-in ones.",
    ("--run", "-r"): "leave it out. One run is what you get without -m.",
    ("--hydra-help",): "`oial run --help` lists the flags of Hydra's that work here.",
    ("--shell-completion", "-sc"): "see `oial completion --help`.",
    ("--experimental-rerun",): "`oial run rules=PATH/config.yaml` plays a run again from the file kept with it.",
    ("--cfg", "-c", "--resolve", "--package", "-p", "--info", "-i"): "only `oial run` shows the configuration.",
    (
        "--multirun",
        "-m",
    ): "only `oial run`, `oial rare` and `oial submit` take a sweep by this flag. A race needs none.",
}


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, words: Sequence[str]) -> None:
        self.name, self.words, self.command = name, words, COMMANDS[name]
        super().__init__(
            prog=f"oial {name}",
            description=f"{self.command.summary[0].upper()}{self.command.summary[1:]}.",
            allow_abbrev=False,
        )
        # The study that follows `submit` brings its own arguments, in place of those that name a job.
        sent = commands().get(words[0]) if name == "submit" and words else None
        usual = commands()[USUAL_KIND].options if name == "submit" else []
        options = list(self.command.options)
        options[1:2] = sent.options if sent else [*options[1:2], *usual]
        for add_to in options:
            add_to(self)
        if self.command.takes_keys:
            add = self.add_argument_group("options of every command").add_argument
            add("--json", action="store_true", help="print JSON Lines")
            add("-cd", "--config-dir", metavar="DIR", help="a folder of your own presets, such as DIR/rules/mine.yaml")
            add("-cn", "--config-name", metavar="NAME", help="take DIR/NAME.yaml as the primary config")
        self.flags = self._option_string_actions
        self.positionals = self._get_positional_actions()

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{without_credentials(message)}. See `{self.prog} --help`.")

    def format_help(self) -> str:
        keys = (
            listing_keys.as_help(self.value_of("-cd", "--config-dir")) if self.name == USUAL_KIND else _KEYS_ELSEWHERE
        )
        examples = (f"  {self.prog} {example}".rstrip() for example in self.command.examples)
        parts = [super().format_help().rstrip(), *([keys] if self.command.takes_keys else [])]
        return "\n\n".join([*parts, "\n".join(["examples:", *examples, ""])])

    def value_of(self, *names: str) -> str | None:
        """The last value of a flag or a key, on a line that may be unfinished or wrong."""
        pairs = zip(["", *self.words], self.words, strict=False)
        joined = [f"{previous}={word}" if previous in names else word for previous, word in pairs]
        return next(
            (value for name, _, value in (w.partition("=") for w in joined[::-1]) if name in names and value), None
        )

    def takes_value(self, word: str) -> bool:
        return word in self.flags and self.flags[word].nargs not in (0, "?")

    def parse(self) -> Arguments:
        """The command's own arguments, and the KEY=VALUE words among them as `overrides`."""
        own: list[str] = []
        overrides: list[str] = []
        for previous, word in zip(["", *self.words], self.words, strict=False):
            is_override = self.command.takes_keys and OVERRIDE.match(word) and not self.takes_value(previous)
            (overrides if is_override else own).append(word)
        for flags, advice in _INSTEAD.items():
            if lacking := {word.partition("=")[0] for word in own}.intersection(flags) - self.flags.keys():
                raise InputError(f"{min(lacking)}: {advice}")
        args = self.parse_intermixed_args(own, Arguments(prog=self.prog, overrides=overrides, config_name=None))
        if args.config_name is not None and args.config_dir is not None:
            args.config_dir = PrimaryConfig(args.config_dir, args.config_name)
        elif args.config_name not in (None, ROOT, ROOT + SUFFIXES[0]):
            file = Path(printable(args.config_name))
            raise InputError(f"--config-name {file}: give its folder too, as in `-cd {file.parent} -cn {file.name}`.")
        return args
