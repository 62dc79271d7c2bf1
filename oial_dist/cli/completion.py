"""`oial completion`: scripts that make a shell ask us what may follow, and the answers in each shell's form."""

import re
import shlex
import sys
from contextlib import suppress

from oial_dist.base.commands import option
from oial_dist.cli.candidates import candidates
from oial_dist.cli.command import Arguments, command

ASK = "__complete"  # Users keep the scripts, so this name and its arguments must stay.

_SCRIPTS = {
    "bash": r"""_oial() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
        ASK "${COMP_LINE:0:COMP_POINT}" "$COMP_LINE" "$2" 2>/dev/null)
    if [[ ${COMPREPLY[0]-} == *[=./] ]]; then compopt -o nospace; fi
}
complete -F _oial oial""",
    "zsh": r"""_oial() {
    local -a found whole unfinished
    found=(${(f)"$(ASK "${words[1,CURRENT-1]} ${(q)${(Q)PREFIX}}" "$words" 2>/dev/null)"})
    whole=(${${(M)found:#.*}#?}) unfinished=(${${(M)found:#+*}#?})
    compset -P '*[=,/]'
    _describe oial whole -- unfinished -S ''
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -D -i }
compdef _oial oial""",
    "fish": r"""function __oial_complete
    set -l before (commandline -cp | string collect)
    set -l line (commandline -p | string collect)
    ASK "$before" "$line" 2>/dev/null
end
complete -c oial -f -a '(__oial_complete)'""",
}
_PLAIN = r"\w./=,:@+-"  # No shell gives these a meaning inside a word.


@command(
    "print a script that makes Tab complete commands, keys and presets",
    option("shell", choices=list(_SCRIPTS), help='to try it in bash or zsh: eval "$(oial completion SHELL)"'),
    examples=["bash >> ~/.bashrc", "zsh >> ~/.zshrc", "fish > ~/.config/fish/completions/oial.fish"],
    takes_keys=False,
)
def completion(args: Arguments) -> None:
    # Without -P, Python would import modules from whatever folder the user is in.
    ask = shlex.join([sys.executable, "-P", "-m", "oial_dist", ASK, args.shell])
    print(_SCRIPTS[args.shell].replace("ASK", ask))


def answer(shell: str = "", before_cursor: str = "", line: str = "", replaced: str = "", *_: str) -> None:
    """Print what may follow. `replaced` is the end of the word as it was typed, from where bash splits it."""
    (*earlier, word), closing = _split(before_cursor)
    for found, about in candidates(earlier[1:], word, _split(line)[0]).items():
        if not found.isprintable():
            continue
        if shell == "fish":
            print(f"{found}\t{about}")
        elif shell == "zsh":
            tail = re.sub(r"[\\:]", r"\\\g<0>", found[len(re.sub("[^=,/]*$", "", word)) :])
            print(f"{'+' if found.endswith(('=', '.', '/')) else '.'}{tail}{f':{about}' if about else ''}")
        # Bash puts the answer on the line as it is, so all that we add must be inert there.
        elif closing in ("", "\\"):
            escaped = re.sub(f"[^{_PLAIN}]", r"\\\g<0>", found[len(word) :])
            print(f"{replaced[:-1] if closing else replaced}{escaped}")
        elif re.fullmatch(f"[ {_PLAIN}]*", rest := found[len(word) :]):
            print(replaced + rest)


def _split(line: str) -> tuple[list[str], str]:
    """The words of an unfinished line, the last perhaps empty, and the quote or backslash that is left open."""
    for closing in ("", "'", '"'):
        with suppress(ValueError):
            *earlier, last = shlex.split(f"{line}\0{closing}")
            is_escaping = (len(line) - len(line.rstrip("\\"))) % 2
            if not (is_escaping and closing):
                return [*earlier, last[:-1]], "\\" if is_escaping else closing
    return [""], ""
