"""Our templates compile to plain calls, which holds only while they keep to what those can do."""

from jinja2 import Environment, nodes

from solver.document.templating import built_in_loader, configured


def test_a_macro_that_is_given_an_argument_by_name_has_a_default():
    environment = configured(Environment, built_in_loader())
    names = environment.list_templates(["j2"])
    trees = [environment.parse(environment.loader.get_source(environment, name)[0]) for name in names]
    macros = [macro for tree in trees for macro in tree.find_all(nodes.Macro)]
    plain = {macro.name for macro in macros if not macro.defaults}
    called_by_name = {
        (getattr(call.node, "attr", None) or call.node.name, call.kwargs[0].key)
        for tree in trees
        for call in tree.find_all(nodes.Call)
        if call.kwargs
    }
    parameters = {(macro.name, each.name) for macro in macros for each in macro.args}
    assert called_by_name & parameters
    assert not {call for call in called_by_name & parameters if call[0] in plain}
