"""All that we take from Hydra's private modules. The pin on its minor version keeps them as they are.

The public `compose` needs Hydra's global state, which a calling Hydra app already holds. It also reads files by
YAML's guesses, and does not tell which file set which key.
"""

from hydra._internal.config_repository import ConfigRepository
from hydra._internal.defaults_list import DefaultsList, create_defaults_list
from hydra.core.default_element import InputDefault
from omegaconf import DictConfig

__all__ = ["DefaultsList", "Repository", "create_defaults_list"]


class Repository(ConfigRepository):
    """A source of configs without a search path."""

    def __init__(self) -> None:
        self.sources = []

    def pop_defaults(self, config: DictConfig, file_name: str) -> list[InputDefault]:
        """Take the `defaults` list out of a file's config, and parse it."""
        return self._create_defaults_list(file_name, self._extract_defaults_list(file_name, config))
