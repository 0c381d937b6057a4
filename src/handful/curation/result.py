"""What the results of `select`, `audit` and `annotate` share."""

from abc import ABC, abstractmethod
from html import escape


class Result(ABC):
    """Prints as its summary, and shows its report in a notebook."""

    @property
    @abstractmethod
    def summary(self) -> str: ...

    @property
    @abstractmethod
    def report(self) -> str: ...

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        # A frame of its own keeps the page's style out of the notebook.
        style = "width: 100%; height: 40rem; border: 0; resize: vertical"
        page = escape(self.report)
        sandbox = (
            "allow-scripts allow-downloads"  # For the decisions; it cannot reach the notebook.
        )
        return (
            f'<iframe sandbox="{sandbox}" title="Handful" style="{style}" srcdoc="{page}"></iframe>'
        )
