"""Compiles our own templates to plain Python calls.

Jinja sends every call through the context and wraps every macro, for features that ours do not use. That
took an eighth of a solution's time. Authors' templates are compiled as usual, in a sandbox.
"""

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef

VERSION = 3
"""Compiled templates are kept on disk under this number, so raise it with any change here."""

_NEVER_MAPPINGS = ("p", "lead", "block", "row", "item", "part", "loop", "options", "decision", "x", "y")


class _PlainCalls(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if node.dyn_args or node.dyn_kwargs:
            return super().visit_Call(node, frame, forward_caller=forward_caller)
        if isinstance(node.node, nodes.Getattr):
            self.visit(node.node.node, frame)
            self.write(f".{node.node.attr}")
        else:
            self.visit(node.node, frame)
        self.write("(")
        for argument in (*node.args, *node.kwargs):
            self.visit(argument, frame)
            self.write(", ")
        self.write("caller=caller)" if forward_caller else ")")
        return None

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if _last_word(node.node) in _NEVER_MAPPINGS:
            self.visit(node.node, frame)
            self.write(f".{node.attr}")
        else:
            super().visit_Getattr(node, frame)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        """Only a macro with defaults or a caller can be given arguments by name."""
        takes_more = macro_ref.accesses_caller or macro_ref.accesses_kwargs or macro_ref.accesses_varargs
        if takes_more or macro_ref.node.defaults:
            super().macro_def(macro_ref, frame)
        else:
            self.write("macro")


def _last_word(node: nodes.Expr) -> str:
    return node.name if isinstance(node, nodes.Name) else node.attr if isinstance(node, nodes.Getattr) else ""


class TrustedEnvironment(Environment):
    code_generator_class = _PlainCalls
